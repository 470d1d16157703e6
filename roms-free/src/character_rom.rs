//! The character ROM: free glyphs, laid out as in Sharp's.
//!
//! Programs read glyphs straight from the ROM, so every font is at its real address. The image is
//! made by the `character-rom` example; `fonts/NOTICE.md` names its sources and their terms.

use std::ops::Range;

/// What the machine has from $F00000 to $FBFFFF.
pub static CHARACTER_ROM: &[u8; 0xC_0000] = include_bytes!("../fonts/character.rom");

/// The first byte of a JIS code skips these, which the standard leaves empty.
const MISSING_ROWS: Range<u8> = 0x29..0x30;
const CELLS_IN_A_ROW: usize = 94;

/// One font of the ROM. A glyph is stored top row first, each row padded to whole bytes, with the
/// leftmost pixel in the highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    /// Where it starts in the ROM.
    pub offset: usize,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Whether it holds JIS X 0208, rather than the 256 one-byte codes.
    pub is_kanji: bool,
}

impl Font {
    /// JIS X 0208 at 16x16.
    pub const KANJI_16: Self = Self { offset: 0, width: 16, height: 16, is_kanji: true };
    /// JIS X 0208 at 24x24.
    pub const KANJI_24: Self = Self { offset: 0x4_0000, width: 24, height: 24, is_kanji: true };
    /// One-byte codes at 6x12.
    pub const ANK_6X12: Self = Self::one_byte(0xB_F400, 6, 12);
    /// One-byte codes at 8x8.
    pub const ANK_8X8: Self = Self::one_byte(0x3_A000, 8, 8);
    /// One-byte codes at 8x16, the console's size.
    pub const ANK_8X16: Self = Self::one_byte(0x3_A800, 8, 16);
    /// One-byte codes at 12x12.
    pub const ANK_12X12: Self = Self::one_byte(0x3_B800, 12, 12);
    /// One-byte codes at 12x24.
    pub const ANK_12X24: Self = Self::one_byte(0x3_D000, 12, 24);

    const fn one_byte(offset: usize, width: usize, height: usize) -> Self {
        Self { offset, width, height, is_kanji: false }
    }

    /// The bytes of the ROM that hold the glyph of a one-byte or JIS code, if the font has room for it.
    pub fn locate(self, code: u16) -> Option<Range<usize>> {
        let index = match (self.is_kanji, code.to_be_bytes()) {
            (false, [0, code]) => usize::from(code),
            (true, [row @ 0x21..=0x74, cell @ 0x21..=0x7E]) if !MISSING_ROWS.contains(&row) => {
                let skipped = if row < MISSING_ROWS.end { 0 } else { MISSING_ROWS.len() };
                (usize::from(row - 0x21) - skipped) * CELLS_IN_A_ROW + usize::from(cell - 0x21)
            }
            _ => return None,
        };
        let size = self.width.div_ceil(8) * self.height;
        let start = self.offset + index * size;
        Some(start..start + size)
    }

    /// The glyph of a one-byte or JIS code.
    pub fn glyph(self, code: u16) -> Option<&'static [u8]> {
        self.locate(code).map(|bytes| &CHARACTER_ROM[bytes])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const ONE_BYTE_FONTS: [Font; 5] =
        [Font::ANK_6X12, Font::ANK_8X8, Font::ANK_8X16, Font::ANK_12X12, Font::ANK_12X24];

    fn has_ink(font: Font, code: u16) -> bool {
        font.glyph(code).is_some_and(|glyph| glyph.iter().any(|&row| row != 0))
    }

    #[test]
    fn glyphs_lie_at_the_addresses_that_programs_know() {
        let address = |font: Font, code| font.locate(code).map(|bytes| 0xF0_0000 + bytes.start);
        assert_eq!(address(Font::KANJI_16, 0x2228), Some(0xF0_0CA0));
        assert_eq!(address(Font::KANJI_16, 0x3021), Some(0xF0_5E00));
        assert_eq!(address(Font::KANJI_24, 0x3021), Some(0xF4_D380));
        assert_eq!(address(Font::ANK_8X16, 0x41), Some(0xF3_AC10));
        assert_eq!(address(Font::KANJI_16, 0x2921), None);
    }

    #[test]
    fn both_kanji_fonts_have_all_of_jis_x_0208() {
        for font in [Font::KANJI_16, Font::KANJI_24] {
            let inked = (0..=u16::MAX).filter(|&code| has_ink(font, code)).count();
            assert_eq!(inked, 6879 - 1, "{font:?} has all but the space");
        }
    }

    #[test]
    fn one_byte_fonts_have_ascii_katakana_and_hiragana() {
        for font in ONE_BYTE_FONTS {
            assert!(!has_ink(font, 0x20));
            let codes = [0x21..=0x7E, 0x80..=0x82, 0x86..=0x9F, 0xA1..=0xFD];
            for code in codes.into_iter().flatten() {
                assert!(has_ink(font, code), "{font:?} lacks {code:#x}");
            }
            let letters: HashSet<_> = (0x41..=0x5A).map(|code| font.glyph(code)).collect();
            assert_eq!(letters.len(), 26, "{font:?}");
        }
    }

    #[test]
    fn an_l_has_its_stem_on_the_left_and_its_foot_at_the_bottom() {
        for font in ONE_BYTE_FONTS {
            let rows = font.glyph(b'L'.into()).unwrap().chunks(font.width.div_ceil(8));
            let rows: Vec<_> = rows.map(|row| row[0]).filter(|&row| row != 0).collect();
            let (stem, foot) = (rows[rows.len() / 2], rows[rows.len() - 1]);
            assert!(foot.trailing_zeros() < stem.trailing_zeros(), "{font:?}");
        }
    }
}
