//! The video controller: the palettes, and the registers R0 to R2, which say how layers are mixed.
//!
//! Reference: XEiJ's `VideoController.java`.

use serde::{Deserialize, Serialize};

use super::Depth;
use crate::chips::sram;
use crate::memory::Memory;

const PALETTE_WORDS: usize = 256;
/// The two palettes end here, and the registers follow.
pub(super) const PALETTE_BYTES: usize = 4 * PALETTE_WORDS;

/// The bits of R2.
pub(crate) mod show {
    /// Bits 0 to 3 show the four slots of 512x512 graphics.
    pub(crate) const SLOTS: u16 = 0x000F;
    pub(crate) const LARGE_PLANE: u16 = 0x0010;
    pub(crate) const TEXT: u16 = 0x0020;
    pub(crate) const SPRITES: u16 = 0x0040;
    /// Translucent pixels mix with text and sprites behind them.
    pub(crate) const MIX_WITH_OVERLAY: u16 = 0x0100;
    /// Translucent pixels mix with the second page.
    pub(crate) const MIX_WITH_SECOND_PAGE: u16 = 0x0200;
    /// An odd index marks a pixel for the effect, rather than its colour's intensity bit.
    pub(crate) const MARK_BY_INDEX: u16 = 0x0400;
    /// The effect is translucency, rather than special priority.
    pub(crate) const TRANSLUCENT: u16 = 0x0800;
    pub(crate) const EFFECT: u16 = 0x1000;
    /// All graphics mix with text colour 0.
    pub(crate) const MIX_WITH_BACKDROP: u16 = 0x4000;
}

/// The places of the three layers, with 0 in front.
#[derive(Clone, Copy)]
pub(crate) struct Ranks {
    pub(crate) sprites: u16,
    pub(crate) text: u16,
    pub(crate) graphics: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Controller {
    pub(crate) graphics_palette: Memory<u16, PALETTE_WORDS>,
    /// Sixteen blocks for sprites, of which the first is also the text palette.
    pub(crate) overlay_palette: Memory<u16, PALETTE_WORDS>,
    /// R0.
    mode: u16,
    /// R1.
    priority: u16,
    /// R2.
    show: u16,
}

impl Controller {
    /// Text alone, in the default colours.
    pub(crate) fn new() -> Self {
        let mut overlay_palette = Memory::default();
        for (index, colour) in overlay_palette.iter_mut().enumerate().take(16) {
            *colour = sram::text_colour(index);
        }
        let graphics_palette = Memory::default();
        Self { graphics_palette, overlay_palette, mode: 4, priority: 0x06E4, show: show::TEXT }
    }

    pub(crate) fn reset(&mut self) {
        (self.mode, self.priority, self.show) = (0, 0, 0);
    }

    /// Each register repeats through 256 bytes.
    pub(crate) fn peek(&self, offset: usize) -> u16 {
        match offset >> 8 {
            0 | 1 => self.graphics_palette[offset / 2],
            2 | 3 => self.overlay_palette[offset / 2 - PALETTE_WORDS],
            4 => self.mode,
            5 => self.priority,
            6 => self.show,
            _ => 0,
        }
    }

    pub(crate) fn store(&mut self, offset: usize, value: u16) {
        match offset >> 8 {
            0 | 1 => self.graphics_palette[offset / 2] = value,
            2 | 3 => self.overlay_palette[offset / 2 - PALETTE_WORDS] = value,
            4 => self.mode = value & 0x0007,
            5 => self.priority = value & 0x3FFF,
            6 => self.show = value,
            _ => log::debug!("the video controller has no register at offset ${offset:X}"),
        }
    }

    /// How graphics VRAM is displayed, which need not be how the CPU sees it.
    pub(crate) fn depth(&self) -> Depth {
        if self.mode & 4 == 0 { Depth::from_field(self.mode) } else { Depth::LargePlane }
    }

    /// The 4-bit page that fills a slot. Slots are layers, nibbles or quadrants, by the depth.
    pub(crate) fn page_in(&self, slot: usize) -> usize {
        usize::from(self.priority) >> (slot * 2) & 3
    }

    pub(crate) fn ranks(&self) -> Ranks {
        let rank = |shift: u16| self.priority >> shift & 3;
        Ranks { sprites: rank(12), text: rank(10), graphics: rank(8) }
    }

    pub(crate) fn shows_graphics(&self) -> bool {
        self.shows(if self.depth() == Depth::LargePlane { show::LARGE_PLANE } else { show::SLOTS })
    }

    /// Whether graphics do more than cover what is behind them.
    pub(crate) fn has_effects(&self) -> bool {
        self.shows(show::MIX_WITH_BACKDROP | show::EFFECT)
    }

    /// A bit for each slot of 512x512 graphics that is shown.
    pub(crate) fn shown_slots(&self) -> u16 {
        self.show & show::SLOTS
    }

    /// Whether any of the given bits of [`show`] is set.
    pub(crate) fn shows(&self, bits: u16) -> bool {
        self.show & bits != 0
    }
}
