//! Pixel art, written in the source as rows of digits.

use alloc::vec::Vec;

use x68kit_sdk::screen::{Index4, Point, Size};

/// A small picture: each character is the hexadecimal number of a [`color`](crate::color), `.` for
/// nothing, or `*` for the colour given to [`tinted`](Self::tinted).
#[derive(Clone, Copy, Debug)]
pub struct Art {
    rows: &'static [&'static str],
    tint: Index4,
    mirrored: bool,
}

impl Art {
    /// The picture with these rows.
    ///
    /// # Panics
    /// If there are none, or their lengths differ. In a constant, that stops the build.
    pub const fn new(rows: &'static [&'static str]) -> Self {
        let mut row = rows.len() - 1;
        while row > 0 {
            assert!(rows[row].len() == rows[0].len(), "rows of art have one length");
            row -= 1;
        }
        Self { rows, tint: crate::color::WHITE, mirrored: false }
    }

    /// With `*` in this colour.
    #[must_use]
    pub const fn tinted(self, tint: Index4) -> Self {
        Self { tint, ..self }
    }

    /// With left and right exchanged.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { mirrored: !self.mirrored, ..self }
    }

    /// Its size before any magnification.
    pub const fn size(self) -> Size {
        Size::new(self.rows[0].len() as u32, self.rows.len() as u32)
    }

    /// The picture magnified over a plain background, ready to be copied to the screen quickly.
    pub fn render(self, scale: u8, background: Index4) -> Image {
        let size = self.size() * u32::from(scale);
        let (width, scale) = (size.width as usize, usize::from(scale));
        let mut pixels = alloc::vec![background; width * size.height as usize];
        self.for_each_run(|start, length, color| {
            for row in pixels.chunks_mut(width).skip(start.y as usize * scale).take(scale) {
                row[start.x as usize * scale..][..length * scale].fill(color);
            }
        });
        Image { size, pixels }
    }

    /// Visits each horizontal run of one colour: its left end, its length and the colour.
    pub(crate) fn for_each_run(self, mut visit: impl FnMut(Point, usize, Index4)) {
        for (y, row) in self.rows.iter().enumerate() {
            let mut x = 0;
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                let left = if self.mirrored { row.len() - x - run.len() } else { x };
                let color = match run[0] {
                    b'*' => Some(self.tint),
                    digit => char::from(digit).to_digit(16).map(|number| Index4::new(number as u8)),
                };
                if let Some(color) = color {
                    visit(Point::new(left as i32, y as i32), run.len(), color);
                }
                x += run.len();
            }
        }
    }
}

/// Pixels that are ready for the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: Size,
    /// Row by row.
    pub pixels: Vec<Index4>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::{BLUE, NAVY, RED};

    #[test]
    fn art_is_mirrored_tinted_and_magnified() {
        let image = Art::new(&["5*."]).tinted(BLUE).mirrored().render(2, NAVY);
        assert_eq!(image.size, Size::new(6, 2));
        assert_eq!(image.pixels, [NAVY, NAVY, BLUE, BLUE, RED, RED].repeat(2));
    }
}
