//! The character calls, which work on the standard handles wherever those lead.

use x68kit_iocs::call::{END_OF_TEXT, Served};

use super::control::flag;
use super::keys::{self, CTRL_C};
use super::{STDAUX, STDIN, STDOUT, STDPRN, con_driver, line_editor, lines, transfer};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::kernel::work;
use crate::state::channel::{Device, Target};

pub(crate) const CALLS: &[Call] = calls![
    /// Waits for a byte of standard input, and echoes it. Acts on Ctrl-C.
    0x01 GETCHAR => getchar(), 400;
    /// Writes a byte to standard output. Acts on Ctrl-C.
    0x02 PUTCHAR => putchar(byte), 400;
    /// Reads a byte from handle 3.
    0x03 COMINP => cominp(), 400;
    /// Writes a byte to handle 3.
    0x04 COMOUT => comout(byte), 400;
    /// Writes a byte to handle 4.
    0x05 PRNOUT => prnout(byte), 400;
    /// With $FF takes a byte if there is one, with $FE looks at it, and otherwise writes the code.
    0x06 INPOUT => inpout(code), 300;
    /// Waits for a byte of standard input.
    0x07 INKEY => inkey(), 300;
    /// Waits for a byte of standard input. Acts on Ctrl-C.
    0x08 GETC => getc(), 300;
    /// Writes a string to standard output. Acts on Ctrl-C.
    0x09 PRINT => print(text), 500;
    /// Reads an edited line. Acts on Ctrl-C.
    0x0A GETS => gets(buffer), 600;
    /// Whether standard input has a byte. Acts on Ctrl-C.
    0x0B KEYSNS => keysns(), 300;
    /// Drops what has been typed ahead, and then acts as call 1, 6, 7, 8 or $A.
    0x0C KFLUSH => kflush(mode), 400;
    /// Reads an edited line.
    0x1A GETSS => getss(buffer), 600;
    /// Reads or sets whether Ctrl-C interrupts: with 2 it does not.
    0x33 BREAKCK => breakck(mode), 60;
];

/// Whether standard input leads to the keys. The emulated keyboard works beside a piped stdin.
fn reads_keys(cx: &mut Context) -> Outcome<bool> {
    let target = cx.state.handles.channel(STDIN)?.target;
    Ok(matches!(target, Target::HostStdin | Target::Device(Device::Console(_))))
}

fn reads_console(cx: &mut Context) -> Outcome<bool> {
    Ok(matches!(cx.state.handles.channel(STDIN)?.target, Target::Device(Device::Console(_))))
}

/// The next byte of standard input, if there is one now.
fn poll(cx: &mut Context, takes: bool) -> Outcome<Option<u8>> {
    if reads_keys(cx)? {
        con_driver::charge(cx, con_driver::POLL_CYCLES);
        return if takes { keys::take(cx) } else { keys::peek(cx) };
    }
    // Human68k does not look ahead in a file: it takes the next byte for a space, even at the end.
    if !takes && matches!(cx.state.handles.channel(STDIN)?.target, Target::File(_)) {
        return Ok(Some(b' '));
    }
    Ok(transfer::read_bytes(cx, STDIN, 1)?.pop())
}

fn inkey(cx: &mut Context) -> Outcome<u32> {
    let byte = if reads_keys(cx)? {
        keys::wait(cx)?
            .or_else(|| cx.common.stdin.take_end_mark())
            .ok_or(Failure::Stop(Served::EndOfInput))?
    } else {
        poll(cx, true)?.unwrap_or(END_OF_TEXT)
    };
    cx.state.keys.is_flushed = false;
    Ok(byte.into())
}

pub(super) fn getc(cx: &mut Context) -> Outcome<u32> {
    let byte = inkey(cx)?;
    if byte == CTRL_C.into() && reads_console(cx)? && keys::breaks(cx)? {
        keys::interrupt(cx)?;
    }
    Ok(byte)
}

fn getchar(cx: &mut Context) -> Outcome<u32> {
    let byte = getc(cx)?;
    if reads_console(cx)? {
        keys::echo(cx, &[byte as u8])?;
    }
    Ok(byte)
}

fn keysns(cx: &mut Context) -> Outcome<i32> {
    let byte = poll(cx, false)?;
    keys::check_break(cx)?;
    Ok(flag(byte.is_some()))
}

fn inpout(cx: &mut Context, code: u8) -> Outcome<u32> {
    match code {
        0xFE | 0xFF => Ok(poll(cx, code == 0xFF)?.unwrap_or(0).into()),
        _ => match cx.state.handles.channel(STDOUT)?.target {
            Target::Device(Device::Console(stream)) => {
                con_driver::write(cx, stream, &[code]).map(|()| 0)
            }
            _ => putchar(cx, code),
        },
    }
}

fn gets(cx: &mut Context, buffer: Address) -> Outcome<u32> {
    get_line(cx, buffer, true)
}

fn getss(cx: &mut Context, buffer: Address) -> Outcome<u32> {
    get_line(cx, buffer, false)
}

fn get_line(cx: &mut Context, buffer: Address, checks_break: bool) -> Outcome<u32> {
    let capacity = cx.guest.read_u8(buffer)?;
    let line = if reads_console(cx)? {
        line_editor::read_line_checking(cx, capacity.into(), checks_break)?
    } else {
        lines::read_line(cx, STDIN, capacity, lines::typed_line)?
    };
    // These calls have no way to report the end of input, and would be repeated for ever.
    let line = line.ok_or(Failure::Stop(Served::EndOfInput))?;
    cx.state.keys.is_flushed = false;
    lines::store_line(cx, buffer, &line)?;
    Ok(line.len() as u32)
}

fn kflush(cx: &mut Context, mode: u16) -> Outcome<u32> {
    if !cx.state.keys.is_flushed {
        keys::discard(cx)?;
    }
    cx.state.keys.is_flushed = matches!(mode, 0x01 | 0x07 | 0x08 | 0x0A);
    match mode {
        0x01 => getchar(cx),
        0x06 => {
            let code = cx.next("code")?;
            inpout(cx, code)
        }
        0x07 => inkey(cx),
        0x08 => getc(cx),
        0x0A => {
            let buffer = cx.next("buffer")?;
            gets(cx, buffer)
        }
        _ => Ok(0),
    }
}

fn putchar(cx: &mut Context, byte: u8) -> Outcome<u32> {
    transfer::write_bytes(cx, STDOUT, &[byte]).map(|_| 0)
}

fn print(cx: &mut Context, text: Text) -> Outcome<u32> {
    transfer::write_bytes(cx, STDOUT, &text).map(|_| 0)
}

fn cominp(cx: &mut Context) -> Outcome<u32> {
    Ok(transfer::read_bytes(cx, STDAUX, 1)?.pop().unwrap_or(END_OF_TEXT).into())
}

fn comout(cx: &mut Context, byte: u8) -> Outcome<u32> {
    transfer::write_bytes(cx, STDAUX, &[byte]).map(|_| 0)
}

fn prnout(cx: &mut Context, byte: u8) -> Outcome<u32> {
    transfer::write_bytes(cx, STDPRN, &[byte]).map(|_| 0)
}

/// A high byte of 1 to 5 names one control key, and the low byte then switches it off or on.
fn breakck(cx: &mut Context, mode: u16) -> Outcome<u32> {
    const ASK: u8 = 0xFF;
    let guest = &mut cx.guest;
    match mode.to_be_bytes() {
        [0 | ASK, ASK] => Ok(guest.read_u8(work::BREAK_MODE)?.into()),
        [0, setting @ 0..=2] => {
            Ok(guest.write_u8(work::BREAK_MODE, setting).map(|()| setting.into())?)
        }
        [key @ 1..=5, setting @ (0 | 1 | ASK)] => {
            let is_off = work::CONTROL_KEYS + 2 * u32::from(key - 1);
            let was_on = guest.read_u8(is_off)? == 0;
            if setting != ASK {
                guest.write_u8(is_off, setting ^ 1)?;
            }
            Ok(was_on.into())
        }
        _ => Err(DosError::BadParameter.into()),
    }
}
