//! What each code stands for.

use encoding_rs::EUC_JP;

/// The full-width forms of the codes from $A1 to $DF.
const KATAKANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソ\
                        タチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
/// The two bytes of a JIS code have their top bits set in EUC-JP.
const EUC_OFFSET: u16 = 0x8080;

/// Where in a half-width font the glyph of a one-byte code is.
pub(crate) enum HalfWidth {
    JisX0201(u8),
    Latin1(u8),
}

/// The machine keeps the three ASCII characters that JIS X 0201 displaced from $80 up.
pub(crate) fn half_width(code: u8) -> Option<HalfWidth> {
    match code {
        0x20..=0x7E | 0xA1..=0xDF => Some(HalfWidth::JisX0201(code)),
        0x80..=0x82 => Some(HalfWidth::Latin1(b"\\~\xA6"[usize::from(code - 0x80)])),
        _ => None,
    }
}

/// The character of JIS X 0208 that looks like a one-byte code's.
pub(crate) fn full_width(code: u8) -> Option<char> {
    let hiragana = |katakana| match full_width(katakana)? {
        letter @ 'ァ'..='ン' => char::from_u32(u32::from(letter) - 0x60),
        mark => Some(mark),
    };
    match code {
        0x1C..=0x1F => "→←↑↓".chars().nth(usize::from(code - 0x1C)),
        b'"' => Some('”'),
        b'\'' => Some('’'),
        b'\\' => Some('￥'),
        b'~' => Some('￣'),
        0x21..=0x7D => char::from_u32(u32::from(code) + 0xFEE0),
        0x80..=0x82 => "＼～｜".chars().nth(usize::from(code - 0x80)),
        0x86..=0x9F => hiragana(code + 0x20),
        0xA1..=0xDF => KATAKANA.chars().nth(usize::from(code - 0xA1)),
        0xE0..=0xFD => hiragana(code - 0x20),
        _ => None,
    }
}

pub(crate) fn to_jis(character: char) -> Option<u16> {
    let text = character.to_string();
    let bytes = EUC_JP.encode(&text).0.as_ref().try_into().ok()?;
    Some(u16::from_be_bytes(bytes) - EUC_OFFSET)
}

pub(crate) fn from_jis(code: u16) -> Option<char> {
    let bytes = (code | EUC_OFFSET).to_be_bytes();
    EUC_JP.decode_without_bom_handling_and_without_replacement(&bytes)?.chars().next()
}
