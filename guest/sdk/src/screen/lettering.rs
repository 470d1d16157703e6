//! Text on the bitmap, in the machine's own fonts.

use super::{Bitmap, Pixel, Point, Size};
use crate::sjis;
use crate::sys::iocs::{self, Symbol};

/// The built-in fonts. Kana and kanji are square, and Latin letters half as wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// 12 pixels high.
    Small,
    /// 16 pixels high.
    Medium,
    /// 24 pixels high.
    Large,
}

/// A font and its magnification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lettering {
    font: Font,
    scale: u8,
}

impl Font {
    /// This font, with each pixel drawn as a square of `scale` (at least 1) by `scale`.
    pub const fn times(self, scale: u8) -> Lettering {
        Lettering { font: self, scale: if scale == 0 { 1 } else { scale } }
    }
}

impl From<Font> for Lettering {
    fn from(font: Font) -> Self {
        font.times(1)
    }
}

impl Lettering {
    /// The room that one line of text takes.
    pub fn measure(self, text: &str) -> Size {
        let height = [12, 16, 24][self.font as usize] * u32::from(self.scale);
        Size::new(sjis::encode(text).len() as u32 * (height / 2), height)
    }
}

impl<P: Pixel> Bitmap<P> {
    /// Draws one line of text over what is there.
    pub fn draw_text(&mut self, text: &str, top_left: Point, with: impl Into<Lettering>, pixel: P) {
        let (Ok(x), Ok(y)) = (top_left.x.try_into(), top_left.y.try_into()) else { return };
        let Lettering { font, scale } = with.into();
        let Size { width, height } = self.area().size;
        iocs::direct_drawing(self.page() as u8, width as u16 - 1, height as u16 - 1);
        let symbol = Symbol { x, y, scale, color: pixel.word(), font: font as u8 };
        iocs::draw_symbol(symbol, sjis::encode(text));
    }
}
