//! What the bytes written to the console mean: characters, control codes and escape sequences.

use x68kit_formats::sjis;

use super::cursor;
use super::grid::{BOLD, Extent, Grid, REVERSE, WHITE};
use crate::charset::Character;
use crate::{keyboard, work};

const ESCAPE: u8 = 0x1B;
/// The bytes of a sequence past this many are dropped, but for the last.
const MAX_SEQUENCE_BYTES: usize = 32;

impl Grid<'_, '_> {
    /// Writes bytes, which may start or end in the middle of a character or a sequence.
    pub(super) fn write(&mut self, bytes: &[u8]) {
        let mut pending = std::mem::take(&mut self.cx.state.console.pending);
        for &byte in bytes {
            if self.take(&pending, byte) {
                pending.clear();
            } else if pending.len() < MAX_SEQUENCE_BYTES {
                pending.push(byte);
            }
        }
        self.cx.set(work::PENDING_BYTE, pending.first().copied().unwrap_or(0));
        self.cx.state.console.pending = pending;
    }

    /// Acts on `byte` and the bytes before it, unless more are needed.
    fn take(&mut self, pending: &[u8], byte: u8) -> bool {
        match (pending, byte) {
            ([], ESCAPE) | ([ESCAPE], b'[' | b'=') | ([ESCAPE, b'='], _) => return false,
            ([], _) if sjis::is_lead(byte) => return false,
            ([], ..b' ') => self.control(byte),
            ([], _) => self.put(Character::Half(byte)),
            ([ESCAPE], _) => self.escape(byte),
            (&[ESCAPE, b'=', row], column) => {
                self.locate(column.wrapping_sub(b' ').into(), row.wrapping_sub(b' ').into());
            }
            ([ESCAPE, parameters @ ..], b'@'..=b'Z' | b'a'..=b'z') => {
                self.sequence(&parameters[1..], byte);
            }
            ([ESCAPE, ..], _) => return false,
            (&[lead, ..], _) => self.put(Character::from_code(u16::from_be_bytes([lead, byte]))),
        }
        true
    }

    fn control(&mut self, code: u8) {
        match code {
            0x08 => self.back(),
            0x09 => self.tab(),
            0x0A => self.down_scrolling(),
            0x0B => self.up(1),
            0x0C => self.forward(),
            0x0D => self.column = 0,
            0x1A => self.erase_in_screen(Extent::All),
            0x1E => (self.column, self.row) = (0, 0),
            _ => log::debug!("the console ignores the control code ${code:02X}"),
        }
    }

    fn escape(&mut self, letter: u8) {
        match letter {
            b'D' => self.down_scrolling(),
            b'E' => self.new_line(),
            b'M' => self.up_scrolling(),
            b'*' => self.erase_in_screen(Extent::All),
            _ => log::debug!("the console ignores ESC {}", letter.escape_ascii()),
        }
    }

    /// Acts on `ESC [`, `parameters` and `letter`.
    pub(super) fn sequence(&mut self, parameters: &[u8], letter: u8) {
        let mut numbers = parameters.split(|&byte| byte == b';').map(number);
        let first = numbers.clone().next().unwrap_or(0);
        let count = first.max(1);
        match (letter, Extent::from_code(first)) {
            (b'H' | b'f', _) => {
                self.locate(numbers.nth(1).unwrap_or(0).saturating_sub(1), count - 1);
            }
            (b'A', _) => self.up(count),
            (b'B', _) => self.down(count),
            (b'C', _) => self.right(count),
            (b'D', _) => self.left(count),
            (b'J', Some(extent)) => self.erase_in_screen(extent),
            (b'K', Some(extent)) => self.erase_in_line(extent),
            (b'L', _) => self.insert_rows(count),
            (b'M', _) => self.delete_rows(count),
            (b'@', _) => self.insert_cells(count),
            (b'P', _) => self.delete_cells(count),
            (b'X', _) => self.erase(self.column..self.column + count, self.row..self.row + 1),
            (b's', _) => {
                self.cx.state.console.saved = Some((self.column, self.row, self.attribute));
            }
            (b'u', _) => {
                let (column, row, attribute) = self.cx.state.console.saved.unwrap_or((0, 0, WHITE));
                self.locate(column, row);
                self.attribute = attribute;
            }
            (b'l' | b'h', _) if parameters == b">5" => cursor::allow(self.cx, letter == b'l'),
            (b'n', _) if first == 6 => {
                for byte in format!("\x1B[{:02};{:02}R", self.row + 1, self.column + 1).bytes() {
                    keyboard::push_key(self.cx, byte.into());
                }
            }
            (b'm', _) => self.attribute = numbers.fold(self.attribute, restyle),
            _ => log::debug!(
                "the console ignores ESC [{}{}",
                parameters.escape_ascii(),
                char::from(letter)
            ),
        }
    }
}

/// A parameter's value; 0 if it is missing or no number.
fn number(digits: &[u8]) -> usize {
    str::from_utf8(digits).ok().and_then(|text| text.parse::<u16>().ok()).unwrap_or(0).into()
}

/// The attribute after one parameter of `ESC [ m`. The numbers are not ANSI's.
fn restyle(attribute: u8, parameter: usize) -> u8 {
    match parameter {
        0 => WHITE,
        1 => attribute ^ BOLD,
        7 => attribute ^ REVERSE,
        30..=37 => parameter as u8 - 30,
        40..=47 => parameter as u8 - 40 + REVERSE,
        _ => attribute,
    }
}
