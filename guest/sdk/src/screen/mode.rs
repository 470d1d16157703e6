//! The screen modes that have sprites.
//!
//! Reference: XEiJ's `CRTC.java` and `SpriteScreen.java`, for the timing registers.

use super::Size;
use super::ports::{self, CRTC, SPRITE_TIMING};
use crate::sys::supervisor;

/// The sizes of screen that have sprites. Each fills the 4:3 monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resolution {
    /// 256 x 256, with two backgrounds of 8 x 8 tiles.
    Square256,
    /// 512 x 512, with one background of 16 x 16 tiles.
    Square512,
    /// 384 x 256, with nearly square pixels and one background of 16 x 16 tiles. It shows 54.7
    /// frames a second.
    Wide384,
    /// 256 x 240 at 15 kHz and 61.46 frames a second, with two backgrounds of 8 x 8 tiles. Not
    /// every monitor can show it.
    Television256,
}

/// R00 to R03: a line of 70 columns, of which 48 are shown.
const HORIZONTAL_384: [u16; 4] = [69, 6, 11, 59];
/// R20's bits for the frequency and size: 31 kHz, 256 lines and the clock of 512 dots.
const SCAN_384: u16 = 0x11;
const SCAN_BITS: u16 = 0x1F;
const R20: usize = 20;

impl Resolution {
    /// The size in pixels.
    pub const fn size(self) -> Size {
        match self {
            Self::Square256 => Size::new(256, 256),
            Self::Square512 => Size::new(512, 512),
            Self::Wide384 => Size::new(384, 256),
            Self::Television256 => Size::new(256, 240),
        }
    }

    /// How many frames it shows in a second.
    pub const fn frame_rate(self) -> f32 {
        match self {
            Self::Square256 | Self::Square512 => 55.46,
            Self::Wide384 => 54.67,
            Self::Television256 => 61.46,
        }
    }

    /// The side of a background's tile, in pixels.
    pub const fn tile_size(self) -> u8 {
        if self.size().width == 256 { 8 } else { 16 }
    }

    /// How many backgrounds there are.
    pub const fn backgrounds(self) -> u8 {
        if self.tile_size() == 8 { 2 } else { 1 }
    }

    /// What to add to the number of the IOCS's 512 x 512 mode, for the nearest one that it has.
    pub(super) const fn iocs_mode(self) -> i16 {
        match self {
            Self::Square512 | Self::Wide384 => 0,
            Self::Square256 => 2,
            Self::Television256 => 3,
        }
    }

    /// The CRTC's number for the first raster of the picture.
    pub(crate) const fn first_raster(self) -> u16 {
        if matches!(self, Self::Television256) { 17 } else { 41 }
    }

    /// Whether each line is shown on two rasters.
    pub(crate) const fn is_doubled(self) -> bool {
        matches!(self, Self::Square256 | Self::Wide384)
    }

    /// Goes from the IOCS's nearest mode to this one.
    #[inline]
    pub(super) fn retime(self) {
        if self == Self::Wide384 {
            supervisor(|| {
                // To a shorter line, the mode goes first and the line's length last.
                CRTC.at(R20).modify(SCAN_BITS, SCAN_384);
                (0..4).rev().for_each(|number| CRTC.at(number).write(HORIZONTAL_384[number]));
                ports::set_slow_dot_clock(true);
                let timing = [0xFF, HORIZONTAL_384[2] + 4, self.first_raster() - 1, SCAN_384];
                SPRITE_TIMING.copy_from(&timing, |word| word);
            });
        }
    }
}
