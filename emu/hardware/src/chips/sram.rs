//! The battery-backed SRAM, which holds the machine's settings.
//!
//! Reference: XEiJ's `SRAM.java`.

use serde::{Deserialize, Serialize};

use super::keyboard::Keyboard;
use super::system_port::FULL_CONTRAST;
use crate::device::prelude::*;
use crate::memory::{Memory, word_at};
use crate::unsaved::Unsaved;

const SRAM_BYTES: usize = 0x4000;

/// A full-width X in Shift-JIS, and "68000W".
const SIGNATURE: &[u8] = b"\x82\x7768000W";
/// Text colours 0, 1, 2, 3, 4-7 and 8-15.
const TEXT_COLOURS: [u16; 6] = [0x0000, 0xF83E, 0xFFC0, 0xFFFE, 0xDE6C, 0x4022];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sram {
    pub(crate) bytes: Memory<u8, SRAM_BYTES>,
    /// The write enable, which the system port drives.
    pub(crate) is_writable: bool,
    /// A write has changed a byte since the host last asked.
    #[serde(skip)]
    is_dirty: Unsaved<bool>,
}

impl Sram {
    pub(crate) fn take_dirty(&mut self) -> bool {
        std::mem::take(&mut *self.is_dirty)
    }
}

impl Device for Sram {
    type Output = ();

    fn new(config: Config) -> Self {
        let bytes = factory_settings(config.ram_size);
        Self { bytes, is_writable: false, is_dirty: Unsaved(false) }
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(word_at(self.bytes.as_slice(), request.offset))
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let old = word_at(self.bytes.as_slice(), request.offset);
        if !self.is_writable {
            request.log_ignored(lanes);
        } else if lanes.over(old) != old {
            self.bytes[request.offset..][..2].copy_from_slice(&lanes.over(old).to_be_bytes());
            *self.is_dirty = true;
        }
        Ok(None)
    }
}

/// The factory's settings, but for contrast: that is full, not 14 in 15, so that a screenshot has
/// exactly the colours that the program chose.
fn factory_settings(ram_size: u32) -> Memory<u8, SRAM_BYTES> {
    let colours = TEXT_COLOURS.map(u16::to_be_bytes);
    let settings: [(usize, &[u8]); 11] = [
        (0x00, SIGNATURE),
        (0x08, &ram_size.to_be_bytes()),
        (0x0C, &0x00BF_FFFC_u32.to_be_bytes()), // where to boot from ROM
        (0x10, &0x00ED_0100_u32.to_be_bytes()), // where to boot from SRAM
        (0x14, &[0xFF; 4]),                     // no alarm
        (0x1A, &[0x4E, 0x07]),                  // RS-232C: 9600 baud, 8 bits, 1 stop bit
        (0x1D, &[16]),                          // screen mode
        (0x22, &[0xFF, 0xFF, 0, 0, 7]),         // its time; it is off
        (0x28, &[FULL_CONTRAST]),
        (0x2E, colours.as_flattened()),
        (0x3A, &[Keyboard::DEFAULT_DELAY_CODE, Keyboard::DEFAULT_INTERVAL_CODE]),
    ];
    let mut sram = Memory::default();
    for (offset, bytes) in settings {
        sram[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    sram
}

/// The default colour of a text palette entry.
pub(crate) fn text_colour(index: usize) -> u16 {
    TEXT_COLOURS[match index {
        0..4 => index,
        4..8 => 4,
        _ => 5,
    }]
}
