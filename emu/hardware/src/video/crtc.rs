//! The CRTC's registers, and what their fields mean.
//!
//! Reference: XEiJ's `CRTC.java`.

use serde::{Deserialize, Serialize};

use super::Depth;
use super::graphics::Layout;
use crate::memory::Lanes;

pub(crate) const R00_H_TOTAL: usize = 0;
pub(crate) const R01_H_SYNC_END: usize = 1;
pub(crate) const R02_H_DISPLAY_START: usize = 2;
pub(crate) const R03_H_DISPLAY_END: usize = 3;
pub(crate) const R04_V_TOTAL: usize = 4;
pub(crate) const R06_V_DISPLAY_START: usize = 6;
pub(crate) const R07_V_DISPLAY_END: usize = 7;
pub(crate) const R09_INTERRUPT_RASTER: usize = 9;
const R10_TEXT_SCROLL: usize = 10;
const R12_GRAPHICS_SCROLL: usize = 12;
pub(crate) const R20_MODE: usize = 20;
const R21_ACCESS: usize = 21;
const R22_RASTER_COPY: usize = 22;
const R23_TEXT_MASK: usize = 23;

/// The bits that each register has.
const WIDTHS: [u16; 24] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x3FF, 0x3FF, 0x3FF, 0x3FF, 0xFF, 0x3FF, 0x3FF, 0x3FF, 0x3FF, 0x3FF,
    0x1FF, 0x1FF, 0x1FF, 0x1FF, 0x1FF, 0x1FF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF,
];

// R20.
const GRAPHICS_AS_BUFFER: u16 = 0x0800;
const LARGE_PLANE: u16 = 0x0400;
const HIGH_FREQUENCY: u16 = 0x0010;
// R21.
const TEXT_MASK_ON: u16 = 0x0200;
const SIMULTANEOUS: u16 = 0x0100;

/// How the rasters of a frame become lines of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scan {
    Single,
    /// Two rasters show one line.
    Doubled,
    /// A raster shows one of two lines, in alternate frames.
    Interlaced,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Crtc {
    registers: [u16; WIDTHS.len()],
}

impl Crtc {
    /// Screen mode 16, 768x512.
    pub(crate) fn new() -> Self {
        let mut registers = [0; WIDTHS.len()];
        registers[..9].copy_from_slice(&[137, 14, 28, 124, 567, 5, 40, 552, 27]);
        registers[R20_MODE] = 0x0416;
        registers[R21_ACCESS] = 0x0033;
        Self { registers }
    }

    pub(crate) fn reset(&mut self) {
        self.registers = [0; WIDTHS.len()];
        (self.registers[R00_H_TOTAL], self.registers[R09_INTERRUPT_RASTER]) = (1, 0x3FF);
    }

    /// What a register holds, or 0 if there is none of that number.
    pub(crate) fn register(&self, number: usize) -> u16 {
        self.registers.get(number).copied().unwrap_or(0)
    }

    /// What the CPU reads: most registers are write-only.
    pub(crate) fn peek(&self, number: usize) -> u16 {
        if matches!(number, R20_MODE | R21_ACCESS) { self.registers[number] } else { 0 }
    }

    /// Says whether the register changed.
    pub(crate) fn write(&mut self, number: usize, lanes: Lanes) -> bool {
        let Some(register) = self.registers.get_mut(number) else {
            log::debug!("the CRTC has no register R{number}");
            return false;
        };
        // A line always has an even number of columns.
        let value = lanes.over(*register) & WIDTHS[number] | u16::from(number == R00_H_TOTAL);
        std::mem::replace(register, value) != value
    }

    pub(crate) fn is_high_frequency(&self) -> bool {
        self.registers[R20_MODE] & HIGH_FREQUENCY != 0
    }

    /// 0 to 3 for nominal widths of 256, 512, 768 and 640 dots.
    pub(crate) fn width_code(&self) -> u16 {
        self.registers[R20_MODE] & 3
    }

    pub(crate) fn scan(&self) -> Scan {
        match (self.is_high_frequency(), self.registers[R20_MODE] >> 2 & 3) {
            (true, 0) => Scan::Doubled,
            (true, 1) | (false, 0) => Scan::Single,
            _ => Scan::Interlaced,
        }
    }

    /// The sprite controller cannot keep up with the fastest dot clocks.
    pub(crate) fn has_sprites(&self) -> bool {
        !self.is_high_frequency() || self.width_code() < 2
    }

    pub(crate) fn has_large_plane(&self) -> bool {
        self.registers[R20_MODE] & LARGE_PLANE != 0
    }

    /// How the CPU sees graphics VRAM.
    pub(crate) fn graphics_layout(&self) -> Layout {
        match self.registers[R20_MODE] {
            mode if mode & GRAPHICS_AS_BUFFER != 0 => Layout::Pixels(Depth::Colours65536),
            mode if mode & LARGE_PLANE != 0 => Layout::Pixels(Depth::LargePlane),
            mode if mode >> 8 & 3 == 2 => Layout::Undefined,
            mode => Layout::Pixels(Depth::from_field(mode >> 8)),
        }
    }

    pub(crate) fn text_scroll(&self) -> (usize, usize) {
        self.pair(R10_TEXT_SCROLL)
    }

    pub(crate) fn graphics_scroll(&self, page: usize) -> (usize, usize) {
        self.pair(R12_GRAPHICS_SCROLL + 2 * page)
    }

    fn pair(&self, first: usize) -> (usize, usize) {
        (self.registers[first].into(), self.registers[first + 1].into())
    }

    /// The planes that every text write goes to, if simultaneous access is on.
    pub(crate) fn simultaneous_planes(&self) -> Option<u8> {
        let access = self.registers[R21_ACCESS];
        (access & SIMULTANEOUS != 0).then_some(access as u8 >> 4)
    }

    /// The bits that a text write leaves alone.
    pub(crate) fn protected_bits(&self) -> u16 {
        if self.registers[R21_ACCESS] & TEXT_MASK_ON == 0 {
            0
        } else {
            self.registers[R23_TEXT_MASK]
        }
    }

    /// The text planes for raster copy, or the graphics pages for fast clear.
    pub(crate) fn action_planes(&self) -> u8 {
        self.registers[R21_ACCESS] as u8 & 0x0F
    }

    /// The source and the destination of raster copy.
    pub(crate) fn copy_blocks(&self) -> [usize; 2] {
        self.registers[R22_RASTER_COPY].to_be_bytes().map(usize::from)
    }
}
