//! Colours, the three kinds of pixel, and the bitmap's palette.

use core::marker::PhantomData;

use embedded_graphics_core::pixelcolor::{PixelColor, Rgb888, RgbColor};

use super::ports::BITMAP_PALETTE;
use crate::sys::supervisor;

/// One of the machine's 65,536 colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Color(u16);

impl Color {
    /// Shows the layers behind, and black if there are none.
    pub const TRANSPARENT: Self = Self(0);
    /// A black that hides the layers behind.
    pub const BLACK: Self = Self(1);
    /// The brightest colour.
    pub const WHITE: Self = Self(0xFFFF);

    /// The nearest colour, never [`TRANSPARENT`](Self::TRANSPARENT). Each channel keeps five bits.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        let bits = (green as u16 >> 3) << 11 | (red as u16 >> 3) << 6 | (blue as u16 >> 3) << 1;
        if bits == 0 { Self::BLACK } else { Self(bits) }
    }

    /// As [`rgb`](Self::rgb), from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    /// From the hardware's `GGGGGRRRRRBBBBBI`.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The hardware's `GGGGGRRRRRBBBBBI`.
    pub const fn to_bits(self) -> u16 {
        self.0
    }
}

impl From<Rgb888> for Color {
    fn from(color: Rgb888) -> Self {
        Self::rgb(color.r(), color.g(), color.b())
    }
}

/// A pixel that names one of 16 palette entries. Entry 0 shows the pages behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Index4(u16);

impl Index4 {
    /// The entry with this number, of which the low four bits count.
    pub const fn new(index: u8) -> Self {
        Self(index as u16 & 0xF)
    }

    /// The entry's number.
    pub const fn get(self) -> u8 {
        self.0 as u8
    }
}

/// A pixel that names one of 256 palette entries. Entry 0 shows the page behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Index8(u16);

impl Index8 {
    /// The entry with this number.
    pub const fn new(index: u8) -> Self {
        Self(index as u16)
    }

    /// The entry's number.
    pub const fn get(self) -> u8 {
        self.0 as u8
    }
}

/// What a bitmap can be made of: [`Index4`], [`Index8`] or [`Color`].
///
/// Each takes a word, as in video memory, so copying to the screen converts nothing.
pub trait Pixel: PixelColor + Default + sealed::Format {}

/// The pixels that go through a [`Palette`].
pub trait Indexed: Pixel {}

mod sealed {
    pub trait Format {
        /// The IOCS's mode for 512 x 512 such pixels.
        const MODE: i16;
        /// How many of the hardware's four 4-bit pages make one page.
        const NIBBLES: usize;

        fn from_word(word: u16) -> Self;
        fn word(self) -> u16;
    }
}

macro_rules! pixels {
    ($($type:ident: mode $mode:literal, nibbles $nibbles:literal;)*) => {$(
        impl Pixel for $type {}

        impl PixelColor for $type {
            type Raw = ();
        }

        impl sealed::Format for $type {
            const MODE: i16 = $mode;
            const NIBBLES: usize = $nibbles;

            fn from_word(word: u16) -> Self {
                Self(word)
            }

            fn word(self) -> u16 {
                self.0
            }
        }
    )*};
}

pixels! {
    Index4: mode 4, nibbles 1;
    Index8: mode 8, nibbles 2;
    Color: mode 12, nibbles 4;
}

impl Indexed for Index4 {}
impl Indexed for Index8 {}

/// The colours that a bitmap's indexes show.
pub struct Palette<P>(PhantomData<P>);

impl<P> Palette<P> {
    pub(super) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<P: Indexed> Palette<P> {
    /// The colour of an entry.
    pub fn get(&self, index: P) -> Color {
        Color(supervisor(|| BITMAP_PALETTE.at(index.word().into()).read()))
    }

    /// Changes an entry, and with it every pixel that names it.
    pub fn set(&mut self, index: P, color: Color) {
        supervisor(|| BITMAP_PALETTE.at(index.word().into()).write(color.0));
    }

    /// Changes the entries from 0 up.
    ///
    /// # Panics
    /// If there are more colours than entries.
    #[track_caller]
    pub fn load(&mut self, colors: &[Color]) {
        assert!(colors.len() <= 1 << (4 * P::NIBBLES), "more colours than the palette holds");
        supervisor(|| BITMAP_PALETTE.copy_from(colors, Color::to_bits));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn channels_land_in_the_hardware_order() {
        let bits = [0x00_ff00, 0xff_0000, 0x00_00ff].map(|rgb| Color::hex(rgb).to_bits());
        assert_eq!(bits, [0xF800, 0x07C0, 0x003E]);
    }

    #[test]
    fn the_darkest_colours_are_not_transparent() {
        assert_eq!(Color::rgb(7, 7, 7), Color::BLACK);
    }
}
