//! The battery-backed settings. Each run starts with the same ones.

use crate::keyboard::Keyboard;
use crate::memory::Memory;
use crate::system_port::FULL_CONTRAST;

pub(crate) type Sram = Memory<u8, 0x4000>;

/// A full-width X in Shift-JIS, and "68000W".
const SIGNATURE: &[u8] = b"\x82\x7768000W";
/// Text colours 0, 1, 2, 3, 4-7 and 8-15.
const TEXT_COLOURS: [u16; 6] = [0x0000, 0xF83E, 0xFFC0, 0xFFFE, 0xDE6C, 0x4022];

/// The factory's settings, but for contrast: that is full, not 14 in 15, so that a screenshot has
/// exactly the colours that the program chose.
pub(crate) fn initial(ram_size: u32) -> Sram {
    let colours = TEXT_COLOURS.map(u16::to_be_bytes);
    let settings: [(usize, &[u8]); 10] = [
        (0x00, SIGNATURE),
        (0x08, &ram_size.to_be_bytes()),
        (0x0C, &0x00BF_FFFC_u32.to_be_bytes()), // where to boot from ROM
        (0x10, &0x00ED_0100_u32.to_be_bytes()), // where to boot from SRAM
        (0x14, &[0xFF; 4]),                     // no alarm
        (0x1A, &[0x4E, 0x07]),                  // RS-232C: 9600 baud, 8 bits, 1 stop bit
        (0x1D, &[16]),                          // screen mode
        (0x28, &[FULL_CONTRAST]),
        (0x2E, colours.as_flattened()),
        (0x3A, &[Keyboard::DEFAULT_DELAY_CODE, Keyboard::DEFAULT_INTERVAL_CODE]),
    ];
    let mut sram = Sram::default();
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
