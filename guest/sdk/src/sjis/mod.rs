//! Between Rust's UTF-8 and the X68000's Shift-JIS.
//!
//! The rest of the SDK converts by itself; this is for text inside files, and for raw OS calls.
//!
//! ```
//! use x68kit_sdk::sjis;
//!
//! assert_eq!(sjis::encode("ｱ表😀"), b"\xB1\x95\x5C?");
//! assert_eq!(sjis::decode(b"\xB1\x95\x5C"), "ｱ表");
//! ```

mod two_byte;

use alloc::string::String;
use alloc::vec::Vec;

const FIRST_KANA: u8 = 0xA1;
const LAST_KANA: u8 = 0xDF;

/// Encodes text, with `?` for each character that Shift-JIS lacks.
pub fn encode(text: &str) -> Vec<u8> {
    if text.is_ascii() {
        return text.into();
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        encode_character(character, |byte| bytes.push(byte));
    }
    bytes
}

/// Gives the one or two bytes of a character to `put`.
pub(crate) fn encode_character(character: char, mut put: impl FnMut(u8)) {
    let [lead, last] = code_of(character).to_be_bytes();
    if lead != 0 {
        put(lead);
    }
    put(last);
}

fn code_of(character: char) -> u16 {
    match character {
        '\0'..='\x7f' => character as u16,
        '｡'..='ﾟ' => character as u16 - '｡' as u16 + u16::from(FIRST_KANA),
        '¥' => b'\\'.into(),
        '‾' => b'~'.into(),
        _ => two_byte::encode(character).unwrap_or(b'?'.into()),
    }
}

/// Decodes text. A character that has no Unicode equivalent becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let mut bytes = bytes.iter().copied();
    while let Some(byte) = bytes.next() {
        let character = match byte {
            ..0x80 => Some(char::from(byte)),
            FIRST_KANA..=LAST_KANA => char::from_u32('｡' as u32 + u32::from(byte - FIRST_KANA)),
            0xA0 => None,
            _ => bytes.next().and_then(|trail| two_byte::decode(byte, trail)),
        };
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_jis_x_0208_converts_as_encoding_rs_does() {
        let mut known = 0;
        for bytes in
            (0x8140..=0xEAFC).map(u16::to_be_bytes).filter(|it| !(0xA0..0xE0).contains(&it[0]))
        {
            let text = decode(&bytes);
            if text != "\u{FFFD}" {
                assert_eq!(text, encoding_rs::SHIFT_JIS.decode(&bytes).0);
                assert_eq!(encode(&text), bytes);
                known += 1;
            }
        }
        assert_eq!(known, 6879);
    }

    #[test]
    fn what_cannot_be_converted_is_marked() {
        assert_eq!(decode(b"a\x85\x40\xA0b\x95"), "a\u{FFFD}\u{FFFD}b\u{FFFD}");
        assert_eq!(encode("é〜\u{10000}"), b"?\x81\x60?");
    }
}
