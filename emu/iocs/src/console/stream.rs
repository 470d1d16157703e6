//! What the bytes written to the console mean: characters, control codes and escape sequences.

use x68kit_formats::sjis;

use super::cursor;
use super::grid::{BOLD, Extent, Grid, REVERSE, WHITE};
use crate::charset::Character;
use crate::work;

const ESCAPE: u8 = 0x1B;
/// ESC, `[` and seven more. The bytes of a sequence past this many are dropped, but for the last.
const MAX_PENDING: usize = 9;

/// An escape sequence that the ROM leaves to the system above it.
pub struct Unclaimed {
    /// Its bytes after the ESC.
    pub sequence: Vec<u8>,
    /// How many bytes have been written, up to its end.
    pub written: usize,
}

/// What has become of a byte.
enum Taken {
    Done,
    NeedsMore,
    Unclaimed,
}

impl Grid<'_, '_> {
    /// Writes bytes, which may start or end in the middle of a character or a sequence. It stops
    /// after a sequence that is not the ROM's.
    pub(super) fn write(&mut self, bytes: &[u8]) -> Option<Unclaimed> {
        let (mut pending, mut unclaimed) =
            (std::mem::take(&mut self.cx.state.console.pending), None);
        for (written, &byte) in (1..).zip(bytes) {
            match self.take(&pending, byte) {
                Taken::Done => pending.clear(),
                Taken::NeedsMore if pending.len() >= MAX_PENDING => {}
                Taken::NeedsMore => pending.push(byte),
                Taken::Unclaimed => {
                    let sequence = pending.drain(..).skip(1).chain([byte]).collect();
                    unclaimed = Some(Unclaimed { sequence, written });
                    break;
                }
            }
        }
        self.cx.set(work::PENDING_BYTE, pending.first().copied().unwrap_or(0));
        self.cx.state.console.pending = pending;
        unclaimed
    }

    /// Acts on `byte` and the bytes before it.
    fn take(&mut self, pending: &[u8], byte: u8) -> Taken {
        match (pending, byte) {
            ([], ESCAPE) | ([ESCAPE], b'[' | b'=') | ([ESCAPE, b'='], _) => {
                return Taken::NeedsMore;
            }
            ([], _) if sjis::is_lead(byte) => return Taken::NeedsMore,
            ([], ..b' ') => self.control(byte),
            ([], _) => self.put(Character::Half(byte)),
            ([ESCAPE], _) => self.escape(byte),
            (&[ESCAPE, b'=', row], column) => {
                self.locate(column.wrapping_sub(b' ').into(), row.wrapping_sub(b' ').into());
            }
            ([ESCAPE, _, parameters @ ..], b'@'..=b'Z' | b'`'..=b'z') => {
                if !self.sequence(parameters, byte) {
                    return Taken::Unclaimed;
                }
            }
            ([ESCAPE, ..], _) => return Taken::NeedsMore,
            (&[lead, ..], _) => self.put(Character::from_code(u16::from_be_bytes([lead, byte]))),
        }
        Taken::Done
    }

    /// After the last cell of a row, every code but backspace first goes to the next row. So a full
    /// row and CR LF leave an empty one.
    fn control(&mut self, code: u8) {
        if code != 0x08 && self.column == self.window.columns() {
            self.new_line();
        }
        match code {
            0x07 => crate::sound::ring_bell(self.cx),
            0x08 => self.back(),
            0x09 => self.tab(),
            0x0A => self.down_scrolling(),
            0x0B => self.up(1),
            0x0C => self.column += 1,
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

    /// Acts on `ESC [`, `parameters` and `letter`, if the ROM knows that sequence.
    pub(super) fn sequence(&mut self, parameters: &[u8], letter: u8) -> bool {
        match (parameters, letter) {
            (b">5", b'l' | b'h') => cursor::allow(self.cx, letter == b'l'),
            (b"?4", b'l' | b'h') => log::debug!("scrolling is never smooth"),
            _ => match (numbers(parameters).as_deref(), letter) {
                (Some(&[row, column]), b'H' | b'f') => {
                    let [column, row] =
                        [column, row].map(|it| usize::from(it.unwrap_or(0).max(1)) - 1);
                    self.locate(column, row);
                }
                (Some(styles @ ([_] | [_, _] | [_, _, _])), b'm') => {
                    self.attribute =
                        styles.iter().map(|&it| low_byte(it)).fold(self.attribute, restyle);
                }
                (Some(&[number]), _) => return self.simple_sequence(number, letter),
                _ => return false,
            },
        }
        true
    }

    /// One with a single number, or none.
    fn simple_sequence(&mut self, number: Option<u16>, letter: u8) -> bool {
        let (count, cells) = (low_byte(number).max(1).into(), number.unwrap_or(1).max(1).into());
        let extent = Extent::from_code(low_byte(number).into());
        match letter {
            b'A' => self.up(count),
            b'B' => self.down(count),
            b'C' => self.right(count),
            b'D' => self.left(count),
            b'J' => extent.into_iter().for_each(|extent| self.erase_in_screen(extent)),
            b'K' => extent.into_iter().for_each(|extent| self.erase_in_line(extent)),
            b'L' => self.insert_rows(count),
            b'M' => self.delete_rows(count),
            b'@' => self.unreversed(|grid| grid.insert_cells(cells)),
            b'P' => self.delete_cells(cells),
            b'X' => self.unreversed(|grid| grid.erase_cells(cells)),
            b's' | b'u' if number.is_some() => {}
            b's' => self.cx.state.console.saved = Some((self.column, self.row, self.attribute)),
            b'u' => {
                let (column, row, attribute) = self.cx.state.console.saved.unwrap_or((0, 0, WHITE));
                (self.column, self.row) =
                    (column.min(self.window.columns()), row.min(self.window.rows() - 1));
                self.attribute = attribute;
            }
            _ => return false,
        }
        true
    }

    /// Does something whose gaps are black, whatever the attribute.
    fn unreversed(&mut self, edit: impl FnOnce(&mut Self)) {
        let attribute = std::mem::take(&mut self.attribute);
        edit(self);
        self.attribute = attribute;
    }
}

/// The numbers between the semicolons, unless there is anything but digits and spaces.
fn numbers(parameters: &[u8]) -> Option<Vec<Option<u16>>> {
    let add_digit = |number: Option<u16>, &byte: &u8| match byte {
        b' ' => Some(number),
        b'0'..=b'9' => {
            Some(Some(number.unwrap_or(0).wrapping_mul(10).wrapping_add((byte - b'0').into())))
        }
        _ => None,
    };
    parameters
        .split(|&byte| byte == b';')
        .map(|digits| digits.iter().try_fold(None, add_digit))
        .collect()
}

fn low_byte(number: Option<u16>) -> u8 {
    number.unwrap_or(0) as u8
}

/// The attribute after one parameter of `ESC [ m`. The numbers are not ANSI's.
fn restyle(attribute: u8, parameter: u8) -> u8 {
    match parameter {
        0 => WHITE,
        1 => attribute ^ BOLD,
        7 => attribute ^ REVERSE,
        30..=37 => parameter - 30,
        40..=47 => parameter - 40 + REVERSE,
        _ => attribute,
    }
}
