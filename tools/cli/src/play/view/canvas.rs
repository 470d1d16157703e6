//! Draws rectangles and text, in the character ROM's fonts.

use x68kit_roms::Font;

/// Pixels of `0x00RRGGBB`, row by row. Whatever falls outside them is cut off.
pub(in crate::play) struct Canvas<'a> {
    pub(in crate::play) pixels: &'a mut [u32],
    pub(in crate::play) width: usize,
}

impl Canvas<'_> {
    pub(in crate::play) fn fill(
        &mut self,
        (left, top): (usize, usize),
        size: (usize, usize),
        colour: u32,
    ) {
        for row in self.pixels.chunks_mut(self.width).skip(top).take(size.1) {
            row.iter_mut().skip(left).take(size.0).for_each(|pixel| *pixel = colour);
        }
    }

    /// Draws a line of ASCII, with `scale` pixels to each of the font's.
    pub(in crate::play) fn write(
        &mut self,
        (left, top): (usize, usize),
        text: &str,
        font: Font,
        scale: usize,
        colour: u32,
    ) {
        for (column, character) in text.chars().enumerate() {
            let code = if character.is_ascii() { character as u16 } else { b'?'.into() };
            let rows = font.glyph(code).unwrap_or_default().chunks(font.width.div_ceil(8));
            for (y, row) in rows.enumerate() {
                for x in (0..font.width).filter(|x| row[x / 8] << (x % 8) & 0x80 != 0) {
                    let corner = (left + (column * font.width + x) * scale, top + y * scale);
                    self.fill(corner, (scale, scale), colour);
                }
            }
        }
    }
}
