//! `_CONCTRL` and `_KEYCTRL`, which reach the screen and the keyboard whatever is redirected.

use x68kit_iocs::call::{Family, Fault, Stub, stub};

use super::keys;
use crate::error::DosError;
use crate::kernel::in_iocs;
use crate::kernel::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Modes 0 to 18: output, colour, cursor, erasing, the function-key row, scrolling range and screen mode.
    0x23 CONCTRL => conctrl(mode), 200;
    /// Modes 0 to 4: take a key if there is one, look at it, the shift keys, a group of keys, the INS light.
    0x24 KEYCTRL => keyctrl(mode), 200;
];

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Acts on the escape sequences that the IOCS leaves to DOS.
    0xE3 ESCAPE => escape(sequence: A0), 200;
];
const ESCAPE: Stub = Family::CONTINUATION.stub(0xE3);
/// Where the IOCS has its hook for those.
const ESCAPE_HOOK: Address = Address(0x97E);

/// The IOCS calls that most modes stand for.
mod number {
    pub(super) const BITSNS: u8 = 0x04;
    pub(super) const LEDMOD: u8 = 0x0D;
    pub(super) const B_PUTC: u8 = 0x20;
    pub(super) const OS_CURON: u8 = 0xAE;
    pub(super) const OS_CUROF: u8 = 0xAF;
}

const INS_LIGHT: u32 = 4;
const SCREEN_ROWS: u16 = 32;
/// The mode of the function-key row in which it is one more row of text.
const ROW_IS_TEXT: u16 = 3;
/// For each screen mode: the IOCS's mode, and whether graphics are shown.
const SCREEN_MODES: [(i16, bool); 6] =
    [(16, false), (16, true), (4, false), (4, true), (8, true), (12, true)];

/// Keeps the last row for the function keys, and hooks the escape sequences.
pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    cx.guest.write_u32(ESCAPE_HOOK, ESCAPE.address().0)?;
    set_rows(cx, 0, text_rows(cx))
}

pub(super) fn has_foreign_escape_hook(cx: &mut Context) -> Result<bool, Fault> {
    Ok(cx.guest.read_address(ESCAPE_HOOK)? != ESCAPE.address())
}

fn escape(cx: &mut Context, sequence: Text) -> Outcome<()> {
    act_on_sequence(cx, &sequence)
}

/// A console driver may leave other bytes after a sequence.
pub(super) fn act_on_sequence(cx: &mut Context, sequence: &[u8]) -> Outcome<()> {
    match sequence {
        [b'[', b'>', b'1', b'l', ..] => set_function_row(cx, 0),
        [b'[', b'>', b'1', b'h', ..] => set_function_row(cx, ROW_IS_TEXT),
        [b'[', b'6', b'n', ..] => {
            let position = in_iocs(cx, |cx| Ok(x68kit_iocs::position(cx)))?;
            let report = format!("\x1B[{};{}R", position as u16 + 1, (position >> 16) + 1);
            cx.state.keys.typed = report.into_bytes().into();
            Ok(())
        }
        _ => {
            log::debug!("the console ignores ESC {}", sequence.escape_ascii());
            Ok(())
        }
    }
}

/// Continues in an IOCS call, through its vector, and lets that return to the caller.
fn continue_in(cx: &mut Context, number: u8) -> Outcome<u32> {
    let handler = cx.guest.read_address(stub::iocs_vector(number))?;
    cx.jump(handler);
    Err(Failure::Diverted)
}

/// Moves the next stack argument, a word, to a data register.
fn pass_word(cx: &mut Context, name: &str, register: usize) -> Outcome<()> {
    let value: i16 = cx.next(name)?;
    cx.guest.cpu.set_d(register, value as u32);
    Ok(())
}

fn conctrl(cx: &mut Context, mode: u16) -> Outcome<u32> {
    match mode {
        0 | 2 | 6..=13 => pass_word(cx, "value", 1)?,
        1 => {
            let text: Address = cx.next("text")?;
            cx.guest.cpu.set_a(1, text.0);
        }
        3 => {
            pass_word(cx, "column", 1)?;
            pass_word(cx, "row", 2)?;
        }
        4 | 5 => {}
        14 => return function_row(cx),
        15 => return scrolling_range(cx),
        16 => return screen_mode(cx),
        17 => return continue_in(cx, number::OS_CURON),
        18 => return continue_in(cx, number::OS_CUROF),
        _ => return Err(DosError::BadConsoleParameter.into()),
    }
    // These modes are in the order of the IOCS's own numbers.
    continue_in(cx, number::B_PUTC + mode as u8)
}

fn text_rows(cx: &Context) -> u16 {
    SCREEN_ROWS - u16::from(cx.state.screen.function_row != ROW_IS_TEXT)
}

fn set_rows(cx: &mut Context, top: u16, rows: u16) -> Outcome<()> {
    in_iocs(cx, |cx| {
        x68kit_iocs::set_rows(cx, top, rows);
        Ok(())
    })
}

fn function_row(cx: &mut Context) -> Outcome<u32> {
    let (mode, old): (u16, _) = (cx.next("row_mode")?, cx.state.screen.function_row);
    if mode <= ROW_IS_TEXT {
        set_function_row(cx, mode)?;
    }
    Ok(old.into())
}

/// The labels of the keys are not drawn, so the row is left empty.
fn set_function_row(cx: &mut Context, mode: u16) -> Outcome<()> {
    let old = std::mem::replace(&mut cx.state.screen.function_row, mode);
    let rows = text_rows(cx);
    in_iocs(cx, |cx| {
        if (mode == ROW_IS_TEXT) != (old == ROW_IS_TEXT) {
            x68kit_iocs::resize(cx, rows);
        }
        if [mode, old] != [ROW_IS_TEXT; 2] {
            x68kit_iocs::clear_row(cx, usize::from(SCREEN_ROWS - 1));
        }
        Ok(())
    })
}

fn scrolling_range(cx: &mut Context) -> Outcome<u32> {
    let (top, rows): (u16, u16) = (cx.next("top")?, cx.next("rows")?);
    if rows == 0 || top.saturating_add(rows) > text_rows(cx) {
        return Err(DosError::BadConsoleParameter.into());
    }
    set_rows(cx, top, rows).map(|()| 0)
}

fn screen_mode(cx: &mut Context) -> Outcome<u32> {
    let (mode, old): (u16, _) = (cx.next("screen_mode")?, cx.state.screen.mode);
    if usize::from(mode) < SCREEN_MODES.len() {
        set_screen_mode(cx, mode)?;
    }
    Ok(old.into())
}

pub(crate) fn set_screen_mode(cx: &mut Context, mode: u16) -> Outcome<()> {
    let &(crt_mode, has_graphics) =
        SCREEN_MODES.get(usize::from(mode)).ok_or(DosError::BadConsoleParameter)?;
    in_iocs(cx, |cx| x68kit_iocs::crtmod(cx, crt_mode))?;
    if has_graphics {
        in_iocs(cx, x68kit_iocs::g_clr_on)?;
    }
    cx.state.screen.mode = mode;
    set_rows(cx, 0, text_rows(cx))
}

fn keyctrl(cx: &mut Context, mode: u16) -> Outcome<u32> {
    match mode {
        0 => Ok(keys::take(cx)?.unwrap_or(0).into()),
        1 => Ok(keys::peek(cx)?.unwrap_or(0).into()),
        2 => {
            // The three lights that the low byte lacks move down to bits 8 to 10.
            let state = in_iocs(cx, x68kit_iocs::b_sftsns)? as u32;
            Ok(state >> 4 & 0xFF00 | state & 0xFF)
        }
        3 => {
            pass_word(cx, "group", 1)?;
            continue_in(cx, number::BITSNS)
        }
        4 => {
            let is_on = cx.next::<u16>("insert")? != 0;
            cx.guest.cpu.set_d(1, INS_LIGHT);
            cx.guest.cpu.set_d(2, is_on.into());
            continue_in(cx, number::LEDMOD)
        }
        _ => Err(DosError::BadConsoleParameter.into()),
    }
}
