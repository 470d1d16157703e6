//! The calls that print, and the hook for the escape sequences that the ROM does not know.

use x68kit_formats::sjis;
use x68kit_hardware::TextWindow;

use super::grid::Grid;
use super::stream::Unclaimed;
use super::{PLANE_CELLS, cursor, output_stream, position};
use crate::call::{Family, Stream, detour, stub};
use crate::charset::{self, Character};
use crate::prelude::*;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Prints a byte, or a whole two-byte character.
    0x20 B_PUTC => b_putc(code: D1), 1_200;
    /// Prints a string.
    0x21 B_PRINT => b_print(text: A1), 200;
    /// Writes a field of text anywhere on the text screen, and leaves d2 and a1 after it.
    0x2F B_PUTMES => b_putmes(attribute: D1, column: D2, row: D3, last: D4, text: A1), 300;
    /// Sets the routine that gets, at a0, the `ESC [` sequences that the IOCS does not know. Gives the old one.
    0x37 EXESC => exesc(routine: D1), 60;
];

/// What the ROM takes for a character of a string, besides the drawing of its cells.
const CHARACTER_CYCLES: u64 = 1_200;

/// Writes to the console: to the emulated screen and to the host. It stops after a sequence that is
/// for the hook.
pub fn print(cx: &mut Context, stream: Stream, bytes: &[u8]) -> Outcome<Option<Unclaimed>> {
    let unclaimed = Grid::edit(cx, |grid| grid.write(bytes));
    cx.write_host(stream, &bytes[..unclaimed.as_ref().map_or(bytes.len(), |it| it.written)])?;
    Ok(unclaimed)
}

/// Ends the running call by showing the hook a sequence, and goes on at `back`.
fn pass_to_hook(cx: &mut Context, sequence: &[u8], back: Address) -> Outcome<i32> {
    let hook = Address(cx.get(work::ESCAPE_HOOK));
    cx.guest.write_string(work::ESCAPE_BUFFER, sequence)?;
    cx.guest.cpu.set_d(0, position(cx) as u32);
    cx.guest.cpu.set_a(0, work::ESCAPE_BUFFER.0);
    detour::call(cx, &[if hook.0 == 0 { stub::RTS } else { hook }], back)?;
    Err(Failure::Diverted)
}

pub(super) fn exesc(cx: &mut Context, routine: Address) -> Address {
    let old = cx.get(work::ESCAPE_HOOK);
    cx.set(work::ESCAPE_HOOK, if routine.0 == 0 { stub::RTS } else { routine }.0);
    Address(old)
}

fn b_putc(cx: &mut Context, code: u16) -> Outcome<i32> {
    let bytes = charset::from_jis(code).unwrap_or(code).to_be_bytes();
    let stream = output_stream(cx);
    match print(cx, stream, &bytes[usize::from(code < 0x100)..])? {
        Some(unclaimed) => pass_to_hook(cx, &unclaimed.sequence, stub::RTS),
        None => Ok(position(cx)),
    }
}

#[expect(clippy::needless_pass_by_value, reason = "call tables pass arguments by value")]
fn b_print(cx: &mut Context, text: Text) -> Outcome<i32> {
    let stream = output_stream(cx);
    let unclaimed = print(cx, stream, &text)?;
    let used = unclaimed.as_ref().map_or(text.len() + 1, |it| it.written);
    let printed = charset::characters(&text[..used.min(text.len())]).count();
    cx.charge(printed as u64 * CHARACTER_CYCLES);
    cx.guest.cpu.set_a(1, (text.address + used as u32).0);
    match unclaimed {
        // The call starts again with the rest.
        Some(unclaimed) => pass_to_hook(cx, &unclaimed.sequence, Family::IOCS.stub(0x21).address()),
        None => Ok(position(cx)),
    }
}

/// Gives the width of the last character.
#[expect(clippy::needless_pass_by_value, reason = "call tables pass arguments by value")]
fn b_putmes(cx: &mut Context, attribute: u8, column: u16, row: u16, last: u16, text: Text) -> u32 {
    /// Starts the label in a function key's text.
    const LABEL_MARK: u8 = 0xFE;
    const SPACE: Character = Character::Half(b' ');
    cursor::erase(cx);
    let window = TextWindow::new(0, PLANE_CELLS.0, PLANE_CELLS.1);
    let mut grid = Grid { cx, window, column: 0, row: 0, attribute };
    let (mut column, mut rest, mut width) = (usize::from(column), &text[..], 0);
    let end = column + usize::from(last) + 1;
    while column < end {
        let (character, length) = match *rest {
            [] => (SPACE, 0),
            [LABEL_MARK, ..] => (SPACE, 1),
            [lead, trail, ..] if sjis::is_lead(lead) => {
                let character = Character::from_code(u16::from_be_bytes([lead, trail]));
                if character.is_full_width() && column + 1 == end {
                    (SPACE, 1)
                } else {
                    (character, 2)
                }
            }
            [byte, ..] => (if sjis::is_lead(byte) { SPACE } else { Character::Half(byte) }, 1),
        };
        width = 1 + usize::from(character.is_full_width());
        if grid.locate(column + width - 1, row.into()) {
            grid.column = column;
            grid.put(character);
            grid.cx.charge(CHARACTER_CYCLES);
        }
        (column, rest) = (column + width, &rest[length..]);
    }
    let cpu = &mut *cx.guest.cpu;
    cpu.set_d(2, cpu.d(2) & 0xFFFF_0000 | column as u32 & 0xFFFF);
    cpu.set_d(4, cpu.d(4) | 0xFFFF);
    cpu.set_a(1, (text.address + (text.len() - rest.len()) as u32).0);
    width as u32
}
