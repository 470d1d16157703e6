//! Shift-JIS, the encoding of all text and file names on the X68000.
//!
//! The second byte of a two-byte character can look like a letter or like `\`, so text has to be
//! scanned from its start. [`characters`] does that. Conversions are those of `encoding_rs`, which
//! follows code page 932.

use std::borrow::Cow;
use std::ffi::OsStr;

use encoding_rs::SHIFT_JIS;

/// 〓, the printers' mark for missing type. Unlike `?`, it is no wildcard.
pub const GETA: &[u8] = b"\x81\xAC";

/// In host file names, a code that Unicode lacks is added to this, the start of a private-use plane.
const PRIVATE_USE: u32 = 0xF_0000;
/// What the decoder makes of `$80`, which on the X68000 leads a half-width hiragana.
const STRAY_LEAD: char = '\u{80}';

/// Whether `byte` begins a two-byte character. Human68k's range is wider than the standard's.
pub const fn is_lead(byte: u8) -> bool {
    matches!(byte, 0x80..=0x9F | 0xE0..=0xFF)
}

/// Splits text into characters of one or two bytes. A lead byte at the very end stands alone.
pub fn characters(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = if is_lead(*text.first()?) { 2 } else { 1 };
        text.split_off(..length.min(text.len()))
    })
}

/// Upper-cases ASCII letters, and leaves second bytes that look like letters alone.
pub fn to_uppercase(text: &[u8]) -> Vec<u8> {
    let mut upper = Vec::with_capacity(text.len());
    for character in characters(text) {
        match character {
            [single] => upper.push(single.to_ascii_uppercase()),
            pair => upper.extend_from_slice(pair),
        }
    }
    upper
}

/// Compares as Human68k compares file names.
pub fn eq_ignore_case(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && characters(a)
            .zip(characters(b))
            .all(|(a, b)| if a.len() == 1 { a.eq_ignore_ascii_case(b) } else { a == b })
}

/// Decodes text for people to read. What has no Unicode equivalent becomes U+FFFD.
pub fn decode(text: &[u8]) -> String {
    SHIFT_JIS.decode_without_bom_handling(text).0.replace(STRAY_LEAD, "\u{FFFD}")
}

/// Decodes text, unless some of it has no Unicode equivalent.
pub fn try_decode(text: &[u8]) -> Option<Cow<'_, str>> {
    let decoded = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(text)?;
    (!decoded.contains(STRAY_LEAD)).then_some(decoded)
}

/// Decodes one item of [`characters`], unless it has no Unicode equivalent.
pub fn decode_character(character: &[u8]) -> Option<char> {
    try_decode(character)?.chars().next()
}

/// Decodes a file's name so that [`encode`] gives the same bytes back, even for the X68000's own
/// characters and for those that code page 932 has twice.
pub fn decode_reversibly(name: &[u8]) -> String {
    let decode = |bytes: &[u8]| {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        decode_character(bytes)
            .filter(|it| encode(it.encode_utf8(&mut [0; 4])).is_ok_and(|back| back == bytes))
            .or(char::from_u32(PRIVATE_USE + code))
    };
    characters(name).filter_map(decode).collect()
}

/// Encodes text, or returns the first character that Shift-JIS lacks.
pub fn encode(text: &str) -> Result<Vec<u8>, char> {
    let mut encoded = Vec::with_capacity(text.len());
    for character in composed(text) {
        push_encoded(&mut encoded, character).ok_or(character)?;
    }
    Ok(encoded)
}

/// Encodes text, with `?` for each character that Shift-JIS lacks.
pub fn encode_lossy(text: &str) -> Vec<u8> {
    encode_or(text, |_| b"?")
}

/// Encodes text, with what `replacement` gives for each character that Shift-JIS lacks.
pub fn encode_or(text: &str, mut replacement: impl FnMut(char) -> &'static [u8]) -> Vec<u8> {
    let mut encoded = Vec::with_capacity(text.len());
    for character in composed(text) {
        if push_encoded(&mut encoded, character).is_none() {
            encoded.extend_from_slice(replacement(character));
        }
    }
    encoded
}

/// Encodes a name or an argument of the host's. Bytes that are not text to the host pass unchanged.
pub fn from_os_str(text: &OsStr) -> Result<Vec<u8>, char> {
    text.to_str().map_or_else(|| Ok(text.as_encoded_bytes().to_vec()), encode)
}

/// The characters of `text`, with the marks that macOS keeps apart joined to their letters.
///
/// Full normalisation would also replace kanji and signs that Shift-JIS tells apart.
pub(crate) fn composed(text: &str) -> impl Iterator<Item = char> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut letter = characters.next()?;
        while let Some(&mark) = characters.peek().filter(|mark| !mark.is_ascii())
            && let Some(joined) = unicode_normalization::char::compose(letter, mark)
        {
            letter = joined;
            characters.next();
        }
        Some(letter)
    })
}

/// Text whose format does not name its encoding: a batch file, or a name in an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmarked<'a> {
    /// It is ASCII, or not valid as UTF-8.
    ShiftJis,
    /// It is valid as UTF-8, which kanji and kana in Shift-JIS are not.
    Utf8(&'a str),
    /// Its bytes are both half-width katakana and this UTF-8: `ﾃｩ` and `é`.
    Ambiguous(&'a str),
}

impl<'a> Unmarked<'a> {
    /// Which of the three `bytes` is.
    pub fn new(bytes: &'a [u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) if bytes.iter().any(|&byte| is_lead(byte) || byte == 0xA0) => Self::Utf8(text),
            Ok(text) if !text.is_ascii() => Self::Ambiguous(text),
            _ => Self::ShiftJis,
        }
    }
}

fn push_encoded(encoded: &mut Vec<u8>, character: char) -> Option<()> {
    // Converters disagree on a few signs; the encoder knows only Microsoft's choice for each.
    let character = match character {
        '\0'..='\x7F' => {
            encoded.push(character as u8);
            return Some(());
        }
        STRAY_LEAD => return None,
        '\u{F0080}'..='\u{FFFFF}' => {
            let code = (character as u32 - PRIVATE_USE) as u16;
            encoded.extend(code.to_be_bytes().into_iter().skip((code < 0x100).into()));
            return Some(());
        }
        '\u{301C}' => '\u{FF5E}', // wave dash
        '\u{2016}' => '\u{2225}', // double vertical line
        '\u{2014}' => '\u{2015}', // dash
        '\u{A2}' => '\u{FFE0}',   // cent
        '\u{A3}' => '\u{FFE1}',   // pound
        '\u{AC}' => '\u{FFE2}',   // not
        other => other,
    };
    let mut buffer = [0; 4];
    let (bytes, _, unmappable) = SHIFT_JIS.encode(character.encode_utf8(&mut buffer));
    (!unmappable).then(|| encoded.extend_from_slice(&bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn second_bytes_are_neither_separators_nor_letters() {
        let text = encode("ソaヂ").unwrap();
        assert_eq!(text, b"\x83\x5Ca\x83a");
        assert_eq!(characters(&text).count(), 3);
        assert_eq!(to_uppercase(&text), b"\x83\x5CA\x83a");
        assert!(eq_ignore_case(b"a\x83a", b"A\x83a"));
        assert!(!eq_ignore_case(b"\x83a", b"\x83A"));
    }

    #[test]
    fn undefined_characters_are_replaced_or_refused() {
        assert_eq!(decode(b"\x80a\xB1\x95"), "\u{FFFD}aｱ\u{FFFD}");
        assert_eq!([&b"\x80a"[..], b"\x95"].map(try_decode), [None, None]);
    }

    #[test]
    fn every_character_of_a_name_comes_back_from_the_host() {
        let pairs = (0x80..=0xFF).filter(|&lead| is_lead(lead));
        let pairs = pairs.flat_map(|lead| (0x40..=0xFC).map(move |second| vec![lead, second]));
        for name in pairs.chain((0x20..0xE0).map(|byte| vec![byte])) {
            assert_eq!(encode(&decode_reversibly(&name)), Ok(name));
        }
    }

    #[test]
    fn decomposed_kana_are_composed_and_nothing_else_changes() {
        assert_eq!(encode("テ\u{3099}ハ\u{309A}"), encode("デパ"));
        assert_eq!(encode("\u{FA10}\u{212B}").unwrap(), b"\xFA\x9C\x81\xF0");
    }

    #[test]
    fn unmarked_text_is_utf8_only_where_it_cannot_be_shift_jis() {
        for text in ["完了", "Größe", "a\u{A0}b", "ﾃｷ"] {
            assert_eq!(Unmarked::new(text.as_bytes()), Unmarked::Utf8(text));
        }
        for text in ["plain", "完了", "ﾀｲﾄﾙ"] {
            assert_eq!(Unmarked::new(&encode(text).unwrap()), Unmarked::ShiftJis);
        }
        assert_eq!(Unmarked::new(&encode("ﾃｷ.SP").unwrap()), Unmarked::Ambiguous("÷.SP"));
    }

    #[test]
    fn both_spellings_of_the_wave_dash_encode_alike() {
        assert_eq!(encode("\u{301C}\u{FF5E}").unwrap(), b"\x81\x60\x81\x60");
    }

    #[test]
    fn a_missing_character_is_named_or_replaced() {
        assert_eq!(encode("café"), Err('é'));
        assert_eq!(encode_lossy("café"), b"caf?");
    }
}
