//! The text layer, addressed in character cells.

use super::ports::BLOCK_PALETTES;
use super::{Color, Size};
use crate::sjis;
use crate::sys::{iocs, supervisor};

const BOLD: u8 = 4;
const REVERSED: u8 = 8;

/// The text layer's three colours, named as they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The first.
    Cyan = 1,
    /// The second.
    Yellow = 2,
    /// The third, which the console uses.
    White = 3,
}

/// An ink, and how it is applied. A plain [`Ink`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style(u8);

impl Style {
    /// Plain characters.
    pub const fn new(ink: Ink) -> Self {
        Self(ink as u8)
    }

    /// With thicker strokes.
    #[must_use]
    pub const fn bold(self) -> Self {
        Self(self.0 | BOLD)
    }

    /// With the cell in the ink, and the character cut out of it.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self(self.0 | REVERSED)
    }
}

impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self::new(ink)
    }
}

/// Cells of 8 x 16 pixels, through which the bitmap shows. Kana and kanji take two.
///
/// `println!` writes to this layer too, but scrolls it.
pub struct Text {
    columns: u16,
    rows: u16,
}

impl Text {
    pub(super) fn new(screen: Size) -> Self {
        Self { columns: screen.width as u16 / 8, rows: screen.height as u16 / 16 }
    }

    /// The cells across the screen.
    pub fn columns(&self) -> u16 {
        self.columns
    }

    /// The cells down the screen.
    pub fn rows(&self) -> u16 {
        self.rows
    }

    /// Replaces the cells from this one on with one line of text, cut at the screen's edge.
    pub fn print(&mut self, column: u16, row: u16, style: impl Into<Style>, text: &str) {
        let bytes = sjis::encode(text);
        let width = bytes.len().min(self.columns.saturating_sub(column).into()) as u16;
        if width > 0 && row < self.rows {
            iocs::put_message(style.into().0, (column, row), width, bytes);
        }
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        iocs::clear_console();
    }

    /// Changes an ink's colour, in the text already there as well.
    pub fn set_color(&mut self, ink: Ink, color: Color) {
        supervisor(|| BLOCK_PALETTES.at(ink as usize).write(color.to_bits()));
    }
}
