//! Shift-JIS, the encoding of all text and file names on the X68000.
//!
//! The second byte of a two-byte character can look like a letter or like `\`, so text has to be
//! scanned from its start. [`characters`] does that, and everything else is built on it.

use encoding_rs::SHIFT_JIS;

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
    let mut decoded = String::with_capacity(text.len());
    for character in characters(text) {
        decoded.push(decode_character(character).unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    decoded
}

/// Decodes one item of [`characters`], unless it has no Unicode equivalent.
pub fn decode_character(character: &[u8]) -> Option<char> {
    if let [ascii @ 0..0x80] = character {
        return Some(char::from(*ascii));
    }
    let decoded = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(character)?;
    // The standard decoder takes $80 for a control code; here it leads a half-width hiragana.
    decoded.chars().next().filter(|first| !first.is_control())
}

/// Encodes text, or returns the first character that Shift-JIS lacks.
pub fn encode(text: &str) -> Result<Vec<u8>, char> {
    let mut encoded = Vec::with_capacity(text.len());
    for character in text.chars() {
        push_encoded(&mut encoded, character).ok_or(character)?;
    }
    Ok(encoded)
}

/// Encodes text, with `?` for each character that Shift-JIS lacks.
pub fn encode_lossy(text: &str) -> Vec<u8> {
    let mut encoded = Vec::with_capacity(text.len());
    for character in text.chars() {
        if push_encoded(&mut encoded, character).is_none() {
            encoded.push(b'?');
        }
    }
    encoded
}

fn push_encoded(encoded: &mut Vec<u8>, character: char) -> Option<()> {
    // Converters disagree on a few signs; the encoder knows only Microsoft's choice for each.
    let character = match character {
        '\0'..='\x7F' => {
            encoded.push(character as u8);
            return Some(());
        }
        '\u{80}' => return None,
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
    fn undefined_characters_decode_as_one_replacement_each() {
        assert_eq!(decode(b"\x80\xB1a\xB1\x95"), "\u{FFFD}aｱ\u{FFFD}");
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
