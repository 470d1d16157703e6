//! An extension of the sprite controller that no real machine has, but programs are written for.
//!
//! The emulator XEiJ defines it: sixteen banks of patterns, and maps that need not overlay them.
//!
//! Reference: XEiJ's `SpriteScreen.java`.

use serde::{Deserialize, Serialize};

use super::sprites::{MAP_WORDS, PATTERN_WORDS};
use crate::memory::Memory;

pub(super) const CONTROL: usize = 0x0812;
pub(super) const SELECT: usize = 0x0814;
/// The bits that the control register has.
pub(super) const CONTROL_WIDTH: u16 = 0x0007;
const SELECT_WIDTH: u16 = 0x0F00;
/// In the control register: the maps are at [`MOVED_MAPS`].
const MAPS_ARE_MOVED: u16 = 0x0001;
const MOVED_MAPS: usize = 0x4000;
const PATTERNS: usize = 0x8000;
const FLIPS: u16 = 0xC000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Banks {
    control: u16,
    select: u16,
    maps: Memory<u16, MAP_WORDS>,
    /// Banks 1 to 15. Bank 0 is the real controller's memory.
    pub(super) patterns: Memory<u16, { 15 * PATTERN_WORDS }>,
}

impl Banks {
    pub(super) fn is_on(&self) -> bool {
        self.control != 0
    }

    pub(super) fn moved_maps(&self) -> Option<&[u16]> {
        (self.control & MAPS_ARE_MOVED != 0).then_some(self.maps.as_slice())
    }

    /// Where in [`Self::patterns`] an offset of the pattern window lies, unless it is in bank 0.
    fn selected(&self, offset: usize) -> Option<usize> {
        let bank = usize::from(self.select >> 8).checked_sub(1).filter(|_| self.is_on())?;
        Some(bank * PATTERN_WORDS + (offset - PATTERNS) / 2)
    }

    /// Nothing if the offset is left to the real controller.
    pub(super) fn peek(&self, offset: usize) -> Option<u16> {
        match offset {
            CONTROL => Some(self.control),
            SELECT => Some(self.select),
            MOVED_MAPS..PATTERNS => Some(self.moved_maps()?[(offset - MOVED_MAPS) / 2]),
            PATTERNS.. => Some(self.patterns[self.selected(offset)?]),
            _ => None,
        }
    }

    /// Nothing if the offset is left to the real controller.
    pub(super) fn store(&mut self, offset: usize, value: u16) -> Option<()> {
        match offset {
            CONTROL => self.control = value & CONTROL_WIDTH,
            SELECT => self.select = value & SELECT_WIDTH,
            MOVED_MAPS..PATTERNS => self.maps[(offset - MOVED_MAPS) / 2] = value,
            PATTERNS.. => {
                let word = self.selected(offset)?;
                self.patterns[word] = value;
            }
            _ => return None,
        }
        Some(())
    }

    /// Splits the top bits of an attribute word into the bank and the flips. `priority` is a
    /// sprite's last word, which holds the flips when the bank needs all four bits.
    pub(super) fn bank_and_flips(&self, attributes: u16, priority: u16) -> (u16, u16) {
        match self.control >> 1 {
            0 => (0, attributes & FLIPS),
            1 => (attributes >> 12 & 3, attributes & FLIPS),
            2 => (attributes >> 12, 0),
            _ => (attributes >> 12, priority & FLIPS),
        }
    }
}
