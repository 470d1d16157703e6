//! The calls with which an input method builds full-width text.

use x68kit_formats::sjis;

use crate::charset::UNDEFINED_SHIFT_JIS;
use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Turns a one-byte character into a full-width one: kana into hiragana, or with a high word into katakana.
    0xA2 AKCONV => akconv(code: D1), 200;
    /// Voices the kana before a1, or else adds ゛. Gives the number of bytes added.
    0xA4 DAKJOB => dakjob(end: A1), 300;
    /// Turns the kana before a1 from H to P, or else adds ゜. Gives the number of bytes added.
    0xA5 HANJOB => hanjob(end: A1), 300;
];

/// What the codes from `$A1` up stand for.
const HALF_WIDTH_KANA: &str = "。「」、・をぁぃぅぇぉゃゅょっーあいうえおかきくけこさしすせそたちつてと\
                               なにぬねのはひふへほまみむめもやゆよらりるれろわん゛゜";
/// In Unicode, each of these is followed by its voiced form, and the H row then by its P form.
const VOICEABLE: &str = "かきくけこさしすせそたちつてとはひふへほ";
const H_ROW: &str = "はひふへほ";
/// How far a katakana lies after its hiragana in Unicode, and a full-width form after its ASCII.
const TO_KATAKANA: u32 = 0x60;
const TO_FULL_WIDTH: u32 = 0xFEE0;

fn offset(character: char, distance: u32) -> char {
    char::from_u32(u32::from(character) + distance).unwrap_or(character)
}

fn encode(character: char) -> Vec<u8> {
    sjis::encode_lossy(character.encode_utf8(&mut [0; 4]))
}

fn akconv(_: &mut Context, code: u32) -> u32 {
    let full_width = match code as u8 {
        ..=b' ' | 0xA0 => Some('\u{3000}'),
        b'"' => Some('”'),
        b'\'' => Some('’'),
        b'\\' => Some('￥'),
        byte @ ..0x7F => Some(offset(byte.into(), TO_FULL_WIDTH)),
        byte => HALF_WIDTH_KANA.chars().nth(byte.wrapping_sub(0xA1).into()),
    };
    let bytes = match full_width {
        Some(kana @ 'ぁ'..='ん') if code >> 16 != 0 => encode(offset(kana, TO_KATAKANA)),
        Some(character) => encode(character),
        None => return 0xFFFF_0000 | u32::from(UNDEFINED_SHIFT_JIS),
    };
    bytes.into_iter().fold(0, |code, byte| code << 8 | u32::from(byte))
}

/// Whether a hiragana or a katakana is one of `row`.
fn is_among(kana: char, row: &str) -> bool {
    row.chars().any(|hiragana| kana == hiragana || kana == offset(hiragana, TO_KATAKANA))
}

/// Replaces the character before `end` with what `combine` makes of it, or else appends `mark`.
fn add_mark(
    cx: &mut Context,
    end: Address,
    mark: char,
    combine: fn(char) -> Option<char>,
) -> Outcome<i32> {
    let last = cx.guest.read_bytes(end - 2, 2)?;
    if let Some(combined) = sjis::decode_character(&last).and_then(combine) {
        cx.guest.write_bytes(end - 2, &encode(combined))?;
        return Ok(0);
    }
    let end = cx.guest.write_string(end, &encode(mark))?;
    cx.guest.cpu.set_a(1, end.0);
    Ok(2)
}

fn dakjob(cx: &mut Context, end: Address) -> Outcome<i32> {
    add_mark(cx, end, '゛', |kana| match kana {
        'ウ' => Some('ヴ'),
        _ => is_among(kana, VOICEABLE).then(|| offset(kana, 1)),
    })
}

fn hanjob(cx: &mut Context, end: Address) -> Outcome<i32> {
    add_mark(cx, end, '゜', |kana| is_among(kana, H_ROW).then(|| offset(kana, 2)))
}
