//! The text that the function keys and the editing keys type.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// F1 to F10, and the same with SHIFT.
const FUNCTION_KEYS: usize = 20;
const FUNCTION_TEXT: usize = 32;
const EDITING_TEXT: usize = 6;
/// A function key's text may start with this and seven bytes of label, which are not typed.
const LABEL: u8 = 0xFE;
const LABEL_SIZE: usize = 8;

const F1: u8 = 0x63;
const F10: u8 = 0x6C;
const LEFT: u8 = 0x3B;
const UP: u8 = 0x3C;
const RIGHT: u8 = 0x3D;
const DOWN: u8 = 0x3E;
/// In their order in the table, by scan code, with what they type at first: ROLL UP, ROLL DOWN,
/// INS, DEL, up, left, right, down, CLR, HELP, HOME and UNDO. These are the control codes
/// of a standard system, which loads HISTORY.X. Its editing commands are left out.
const EDITING_KEYS: [(u8, &[u8]); 12] = [
    (0x38, b"\x05"),
    (0x39, b"\x17"),
    (0x5E, b""),
    (0x37, b"\x07"),
    (UP, b"\x01"),
    (LEFT, b"\x13"),
    (RIGHT, b"\x04"),
    (DOWN, b"\x06"),
    (0x3F, b""),
    (0x54, b"\x16"),
    (0x36, b""),
    (0x3A, b""),
];

/// The table that `_FNCKEY` copies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FunctionKeys(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Default for FunctionKeys {
    fn default() -> Self {
        let mut table = vec![0; FUNCTION_KEYS * FUNCTION_TEXT];
        for (_, text) in EDITING_KEYS {
            table.extend(text.iter().copied().chain([0; EDITING_TEXT]).take(EDITING_TEXT));
        }
        Self(table)
    }
}

impl FunctionKeys {
    /// What a key with no character of its own types.
    pub(crate) fn text(&self, scan_code: u8, is_shifted: bool) -> &[u8] {
        let index = match scan_code {
            F1..=F10 => {
                Some(usize::from(scan_code - F1) + usize::from(is_shifted) * FUNCTION_KEYS / 2)
            }
            _ => {
                EDITING_KEYS.iter().position(|key| key.0 == scan_code).map(|it| FUNCTION_KEYS + it)
            }
        };
        let text = index.and_then(|index| self.0.get(place(index))).unwrap_or_default();
        let text = text.get(LABEL_SIZE..).filter(|_| text[0] == LABEL).unwrap_or(text);
        text.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

/// The scan code of the key that a terminal sends as ESC, `[` and `letter`.
pub(crate) fn arrow(letter: u8) -> Option<u8> {
    [UP, DOWN, RIGHT, LEFT].get(usize::from(letter.wrapping_sub(b'A'))).copied()
}

/// Where the table has a key, counted from 0.
pub(crate) fn place(index: usize) -> Range<usize> {
    let start = |index: usize| {
        index.min(FUNCTION_KEYS) * FUNCTION_TEXT
            + index.saturating_sub(FUNCTION_KEYS) * EDITING_TEXT
    };
    start(index)..start(index + 1)
}
