//! UTF-8 to Shift-JIS.

use alloc::vec::Vec;

/// Encodes ASCII and half-width kana, with `?` for any other character.
pub(crate) fn encode(text: &str) -> Vec<u8> {
    let byte = |character: char| match character {
        '\0'..='\x7f' => character as u8,
        '｡'..='ﾟ' => (character as u32 - '｡' as u32) as u8 + 0xA1,
        _ => b'?',
    };
    text.chars().map(byte).collect()
}
