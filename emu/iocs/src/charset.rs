//! Character codes: Shift-JIS, JIS, and the machine's own additions.

use x68kit_formats::sjis;

use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Turns a Shift-JIS code into JIS.
    0xA0 SFTJIS => sftjis(code: D1), 160;
    /// Turns a JIS code into Shift-JIS.
    0xA1 JISSFT => jissft(code: D1), 160;
];

/// ※, which stands for a code that means nothing.
pub(crate) const UNDEFINED_JIS: u16 = 0x2228;
pub(crate) const UNDEFINED_SHIFT_JIS: u16 = 0x81A6;

/// What a code stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Character {
    /// A glyph of the one-byte fonts.
    Half(u8),
    /// The same at half height, in the upper half of its cell.
    Superscript(u8),
    /// The same in the lower half.
    Subscript(u8),
    /// A half-width character that the user defines, by its Shift-JIS code.
    UserHalf(u16),
    /// A full-width character that the user defines, by its JIS code.
    UserFull(u16),
    /// Any other full-width character, by its JIS code.
    Full(u16),
}

impl Character {
    /// From one byte, a Shift-JIS code or a JIS code.
    pub(crate) fn from_code(code: u16) -> Self {
        match code.to_be_bytes() {
            [0, byte] => Self::Half(byte),
            [0x80, byte] => Self::Half(hiragana(byte)),
            [0xF0, byte] => Self::Superscript(byte),
            [0xF1, byte] => Self::Superscript(hiragana(byte)),
            [0xF2, byte] => Self::Subscript(byte),
            [0xF3, byte] => Self::Subscript(hiragana(byte)),
            [0xF4 | 0xF5, _] => Self::UserHalf(code),
            [..0x80, _] => Self::from_jis(code),
            _ => Self::from_jis(to_jis(code).unwrap_or(UNDEFINED_JIS)),
        }
    }

    fn from_jis(code: u16) -> Self {
        match code.to_be_bytes() {
            [0x2C | 0x2D | 0x76 | 0x77, 0x21..=0x7E] => Self::UserFull(code),
            _ => Self::Full(code),
        }
    }

    pub(crate) fn is_full_width(self) -> bool {
        matches!(self, Self::UserFull(_) | Self::Full(_))
    }
}

/// The characters of Shift-JIS text.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = Character> {
    let code = |bytes: &[u8]| bytes.iter().fold(0, |code, &byte| code << 8 | u16::from(byte));
    sjis::characters(text).map(code).map(Character::from_code)
}

/// Where the one-byte fonts keep the hiragana for a half-width katakana.
fn hiragana(katakana: u8) -> u8 {
    match katakana {
        0xA6..=0xBF => katakana - 0x20,
        0xC0..=0xDD => katakana + 0x20,
        other => other,
    }
}

/// The JIS code of a Shift-JIS code.
pub(crate) fn to_jis(code: u16) -> Option<u16> {
    let [lead, trail] = code.to_be_bytes();
    let row = 0x21
        + 2 * match lead {
            0x81..=0x9F => lead - 0x81,
            0xE0..=0xEF => lead - 0xC1,
            _ => return None,
        };
    Some(u16::from_be_bytes(match trail {
        0x40..=0x7E => [row, trail - 0x1F],
        0x80..=0x9E => [row, trail - 0x20],
        0x9F..=0xFC => [row + 1, trail - 0x7E],
        _ => return None,
    }))
}

/// The Shift-JIS code of a JIS code.
pub(crate) fn from_jis(code: u16) -> Option<u16> {
    let [row @ 0x21..=0x7E, cell @ 0x21..=0x7E] = code.to_be_bytes() else { return None };
    let lead = (row - 0x21) / 2 + if row < 0x5F { 0x81 } else { 0xC1 };
    let trail = match (row % 2, cell) {
        (0, _) => cell + 0x7E,
        (_, ..0x60) => cell + 0x1F,
        _ => cell + 0x20,
    };
    Some(u16::from_be_bytes([lead, trail]))
}

/// Puts a converted code in d1 too. For a bad code the high word is all ones.
fn converted(cx: &mut Context, code: Option<u16>, undefined: u16) -> u32 {
    let result = code.map_or(0xFFFF_0000 | u32::from(undefined), u32::from);
    cx.guest.cpu.set_d(1, result);
    result
}

fn sftjis(cx: &mut Context, code: u16) -> u32 {
    converted(cx, to_jis(code), UNDEFINED_JIS)
}

fn jissft(cx: &mut Context, code: u16) -> u32 {
    // JIS leaves these rows empty.
    let is_assigned = !(0x29..0x30).contains(&(code >> 8));
    converted(cx, from_jis(code).filter(|_| is_assigned), UNDEFINED_SHIFT_JIS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_codings_map_onto_each_other() {
        assert_eq!([0x81A6, 0x889F, 0xEAA4].map(to_jis), [0x2228, 0x3021, 0x7426].map(Some));
        let pairs = (0..=u16::MAX).filter_map(|jis| Some((jis, from_jis(jis)?)));
        assert_eq!(pairs.filter(|&(jis, shifted)| to_jis(shifted) == Some(jis)).count(), 94 * 94);
    }

    #[test]
    fn the_user_defined_ranges_end_where_the_manual_says() {
        let is_users = |code| matches!(Character::from_code(code), Character::UserFull(_));
        assert_eq!([0x869F, 0x879E, 0xEB9F, 0xEC9E].map(is_users), [true; 4]);
        assert_eq!([0x869E, 0x879F, 0xEB9E, 0xEC9F].map(is_users), [false; 4]);
    }
}
