//! Text in a program's own font, anywhere on the text layer.

use super::ports::{TEXT_PLANES, Words};
use super::{Ink, Point, Rectangle, Text};
use crate::sys::supervisor;

const WORDS_PER_LINE: usize = 64;
const WORDS_PER_PLANE: usize = 1024 * WORDS_PER_LINE;
/// The layer's width and height.
const SIDE: i32 = 1024;

/// A font that `x68kit-assets` made: up to 16 pixels wide, in the text layer's three colours.
#[derive(Clone, Copy, Debug)]
pub struct PixelFont {
    height: u8,
    /// In the order of their characters.
    glyphs: &'static [Glyph],
    ink: Option<Ink>,
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Glyph {
    pub character: char,
    pub advance: u8,
    /// The two planes of each row, with the leftmost pixel in the top bit.
    pub rows: &'static [[u16; 2]],
}

impl PixelFont {
    #[doc(hidden)]
    pub const fn new(height: u8, glyphs: &'static [Glyph]) -> Self {
        Self { height, glyphs, ink: None }
    }

    /// The same shapes, all in one colour.
    #[must_use]
    pub const fn in_ink(self, ink: Ink) -> Self {
        Self { ink: Some(ink), ..self }
    }

    /// The height of a line.
    pub const fn height(&self) -> u32 {
        self.height as u32
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> u32 {
        self.glyphs_of(text).map(|glyph| u32::from(glyph.advance)).sum()
    }

    /// A character that the font lacks becomes its capital, or else a question mark.
    fn glyphs_of(&self, text: &str) -> impl Iterator<Item = &'static Glyph> {
        let glyphs = self.glyphs;
        let find = move |character: char| {
            // Most fonts start with a run of ASCII, which saves the search.
            let guess = (character as usize).wrapping_sub(glyphs.first()?.character as usize);
            glyphs.get(guess).filter(|glyph| glyph.character == character).or_else(|| {
                glyphs.get(glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok()?)
            })
        };
        text.chars()
            .filter_map(move |it| [it, it.to_ascii_uppercase(), '?'].into_iter().find_map(find))
    }
}

impl Text {
    /// Draws one line of text with its top left at a pixel, in place of what was there.
    ///
    /// The layer is 1024 pixels square, and a character that is not wholly inside is left out.
    /// Characters that stay within multiples of 16 pixels are the quickest.
    pub fn draw(&mut self, text: &str, top_left: Point, font: &PixelFont) {
        let Point { mut x, y } = top_left;
        if !(0..=SIDE - i32::from(font.height)).contains(&y) {
            return;
        }
        supervisor(|| {
            for glyph in font.glyphs_of(text) {
                if (0..=SIDE - i32::from(glyph.advance)).contains(&x) {
                    draw_glyph(glyph, x as u16, y as u16, font.ink);
                }
                x = x.saturating_add(glyph.advance.into());
            }
        });
    }

    /// Makes a rectangle of pixels transparent.
    pub fn erase(&mut self, area: Rectangle) {
        let clip = |start: i32, length| {
            start.clamp(0, SIDE) as usize
                ..start.saturating_add_unsigned(length).clamp(0, SIDE) as usize
        };
        let (xs, ys) =
            (clip(area.top_left.x, area.size.width), clip(area.top_left.y, area.size.height));
        supervisor(|| {
            for word in xs.start / 16..xs.end.div_ceil(16) {
                let from = |x: usize| (0xFFFF_u32 >> x.saturating_sub(16 * word).min(16)) as u16;
                let mask = from(xs.start) & !from(xs.end);
                let top = TEXT_PLANES.at(ys.start * WORDS_PER_LINE + word);
                write_column(top, mask, ys.clone().map(|_| [0; 2]));
            }
        });
    }
}

fn draw_glyph(glyph: &Glyph, x: u16, y: u16, ink: Option<Ink>) {
    let top = TEXT_PLANES.at(usize::from(y) * WORDS_PER_LINE + usize::from(x / 16));
    let cell = !(0xFFFF_u32 >> glyph.advance.min(16)) as u16;
    let shift = x % 16;
    let rows = || {
        glyph.rows.iter().map(|&[low, high]| match ink {
            None => [low, high],
            Some(ink) => [1, 2].map(|plane| if ink as u8 & plane == 0 { 0 } else { low | high }),
        })
    };
    write_column(top, cell >> shift, rows().map(|row| row.map(|bits| bits >> shift)));
    if shift + u16::from(glyph.advance) > 16 {
        let spill = 16 - shift;
        write_column(top.at(1), cell << spill, rows().map(|row| row.map(|bits| bits << spill)));
    }
}

/// Replaces the bits in `mask` of a word on each line, in the two planes that text uses.
#[inline]
fn write_column(top: Words, mask: u16, rows: impl Iterator<Item = [u16; 2]>) {
    let (mut first, mut second) = (top, top.at(WORDS_PER_PLANE));
    for [low, high] in rows {
        first.modify(mask, low);
        second.modify(mask, high);
        (first, second) = (first.at(WORDS_PER_LINE), second.at(WORDS_PER_LINE));
    }
}
