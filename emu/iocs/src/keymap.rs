//! The JIS keyboard: from scan codes to characters, and back.

use x68kit_formats::sjis;

pub(crate) const SHIFT: u8 = 0x01;
pub(crate) const CONTROL: u8 = 0x02;
const OPT_1: u8 = 0x04;
const KANA: u8 = 0x10;
const CODE_INPUT: u8 = 0x40;
pub(crate) const CAPS: u8 = 0x80;

const DEL: u8 = 0x37;
const ENTER: u8 = 0x4E;
const BREAK: u8 = 0x61;
const CONTROL_C: u8 = 0x03;
const CONTROL_S: u8 = 0x13;

/// By scan code, with 0 for a key that has no character.
const PLAIN: &[u8; 0x52] = b"\0\x1B1234567890-^\\\x08\tqwertyuiop@[\rasdfghjkl;:]zxcvbnm,./\0 \0\
                             \0\0\0\0\0\0\0\0\0/*-789+456=123\r0,.";
const SHIFTED: &[u8; 0x35] = b"\0\x1B!\"#$%&'()\0=~|\x08\tQWERTYUIOP`{\rASDFGHJKL+*}ZXCVBNM<>?_";
const KANA_KEYS: &str = "\0\x1Bﾇﾌｱｳｴｵﾔﾕﾖﾜﾎﾍｰ\x08\tﾀﾃｲｽｶﾝﾅﾆﾗｾﾞﾟ\rﾁﾄｼﾊｷｸﾏﾉﾘﾚｹﾑﾂｻｿﾋｺﾐﾓﾈﾙﾒﾛ";
/// What SHIFT turns into the codes from `$A0` up.
const KANA_WITH_SHIFT: &str = "ﾛﾙﾟﾑﾈﾒﾜｱｲｳｴｵﾔﾕﾖﾂ";

/// The character of a key in a shift state, or 0.
pub(crate) fn character(scan_code: u8, shift_state: u8) -> u8 {
    let (index, holds) = (usize::from(scan_code), |bits| shift_state & bits != 0);
    let plain = PLAIN.get(index).copied().unwrap_or(0);
    let Some(&shifted) = SHIFTED.get(index) else {
        return match scan_code {
            BREAK if holds(SHIFT) => CONTROL_S,
            BREAK => CONTROL_C,
            _ => plain,
        };
    };
    match if holds(SHIFT | CONTROL) { shifted } else { plain } {
        b' '..b'@' if holds(CONTROL) => 0,
        character if holds(CONTROL) => character & 0x1F,
        _ if holds(CODE_INPUT) => plain.to_ascii_uppercase(),
        _ if holds(KANA) && !holds(OPT_1) => kana(index, holds(SHIFT)),
        letter if letter.is_ascii_alphabetic() && holds(CAPS) => letter ^ 0x20,
        character => character,
    }
}

fn kana(index: usize, is_shifted: bool) -> u8 {
    let plain = KANA_KEYS.chars().nth(index).unwrap_or_default();
    match KANA_WITH_SHIFT.chars().position(|it| it == plain).filter(|_| is_shifted) {
        Some(place) => 0xA0 + place as u8,
        None => sjis::encode_lossy(plain.encode_utf8(&mut [0; 4]))[0],
    }
}

/// Whether the keyboard uses a key to work the television instead: the arrows and the numeric pad
/// with SHIFT.
pub(crate) fn controls_television(scan_code: u8, shift_state: u8) -> bool {
    shift_state & SHIFT != 0 && (0x3B..0x52).contains(&scan_code) && scan_code != ENTER
}

/// The key that types a character, or 0 if none does.
pub(crate) fn scan_code(typed: u8) -> u8 {
    if typed == 0x7F {
        return DEL;
    }
    let keys = |shift_state| (1..BREAK).find(|&key| character(key, shift_state) == typed);
    // The main block has `*`, `+` and `=` under SHIFT; the numeric pad must not get in first.
    let in_main_block = |key: &u8| usize::from(*key) <= SHIFTED.len();
    let mut candidates = [0, SHIFT, CONTROL].into_iter().filter_map(keys);
    candidates.find(in_main_block).filter(|_| typed != 0).unwrap_or(0)
}

/// The arrow key that a terminal sends as `ESC [` and this letter.
pub(crate) fn arrow(letter: u8) -> Option<u8> {
    match letter {
        b'D' => Some(0x3B),
        b'A' => Some(0x3C),
        b'C' => Some(0x3D),
        b'B' => Some(0x3E),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_key_in_the_main_block() {
        for typed in b' '..=b'~' {
            let key = scan_code(typed);
            assert!([0, SHIFT].map(|state| character(key, state)).contains(&typed), "{typed}");
        }
        assert_eq!(b"a*\r \x03\x7F".map(scan_code), [0x1E, 0x28, 0x1D, 0x35, 0x2C, 0x37]);
    }

    #[test]
    fn caps_lock_swaps_the_case_of_letters_only() {
        assert_eq!(character(0x1E, CAPS), b'A');
        assert_eq!(character(0x1E, CAPS | SHIFT), b'a');
        assert_eq!(character(0x02, CAPS), b'1');
        assert_eq!(character(0x4F, SHIFT), b'0');
    }
}
