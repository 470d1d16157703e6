//! The console's input: the emulated keyboard and the host's stdin, as one stream of bytes.

use x68kit_iocs::call::{InputSource, Stream};

use super::con_driver;
use crate::kernel::prelude::*;
use crate::kernel::{in_iocs, work};
use crate::process::exit;
use crate::state::function_keys;
use crate::state::line_editor::LineEditor;

pub(super) const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const ESC: u8 = 0x1B;
/// In the result of `_B_SFTSNS`.
const SHIFT: i32 = 1;
/// What the IOCS has in its buffer for CTRL itself, which would hide the Ctrl-C behind it.
const CTRL_KEY: u16 = 0x7100;
const RELEASED: u16 = 0x8000;
/// The setting of `_BREAKCK` under which Ctrl-C is a key like any other.
const NEVER_BREAK: u8 = 2;

/// Queues the bytes that one of the IOCS's keys stands for, if any.
pub(super) fn type_key(cx: &mut Context, key: u16) -> Outcome<()> {
    let is_shifted = in_iocs(cx, x68kit_iocs::b_sftsns)? & SHIFT != 0;
    match key.to_be_bytes() {
        [scan_code, 0] => cx.state.keys.type_text_of(scan_code, is_shifted),
        [_, character] => cx.state.keys.typed.push_back(character),
    }
    Ok(())
}

/// Takes keys straight from the IOCS's buffer until one of them stands for a byte.
fn read_keyboard(cx: &mut Context) -> Outcome<()> {
    while cx.state.keys.typed.is_empty()
        && let Some(key) = in_iocs(cx, x68kit_iocs::take_key)?
    {
        type_key(cx, key)?;
    }
    Ok(())
}

/// The next byte, if there is one. It stays there. The call may have to start again first.
pub(super) fn peek(cx: &mut Context) -> Outcome<Option<u8>> {
    cx.state.keys.has_been_asked = true;
    if !con_driver::keys_are_hooked(cx) {
        read_keyboard(cx)?;
    } else if cx.state.keys.typed.is_empty() && !is_ctrl_d_typed(cx) {
        con_driver::poll_keys(cx)?;
    }
    Ok(peek_available(cx))
}

/// Whether a terminal's next key is Ctrl-D, which the IOCS could not tell from the right arrow.
fn is_ctrl_d_typed(cx: &mut Context) -> bool {
    cx.host.input_source() == InputSource::Terminal && cx.peek_stdin() == Some(CTRL_D)
}

/// The next of the bytes that DOS has already, or else of the host's stdin.
fn peek_available(cx: &mut Context) -> Option<u8> {
    while cx.state.keys.typed.is_empty()
        && cx.peek_stdin().is_some()
        && cx.host.input_source() == InputSource::Terminal
        && let [ESC, b'[' | b'O', letter, ..] = *cx.common.stdin.unread()
        && let Some(scan_code) = function_keys::arrow(letter)
    {
        cx.common.stdin.take(3);
        cx.state.keys.type_text_of(scan_code, false);
    }
    let piped = if lacks_return(cx) { Some(&b'\r') } else { cx.common.stdin.unread().first() };
    cx.state.keys.typed.front().or(piped).copied()
}

/// Whether a line of a file or pipe ends here with LF alone. It is read as if it ended in CR LF.
fn lacks_return(cx: &Context) -> bool {
    cx.common.stdin.lacks_return() && cx.host.input_source() == InputSource::Redirected
}

/// Takes the next byte, if there is one.
pub(super) fn take(cx: &mut Context) -> Outcome<Option<u8>> {
    Ok(peek(cx)?.and_then(|_| take_available(cx)))
}

fn take_available(cx: &mut Context) -> Option<u8> {
    let next = peek_available(cx);
    if next.is_some() && cx.state.keys.typed.pop_front().is_none() {
        if lacks_return(cx) {
            cx.common.stdin.give_return();
        } else {
            cx.common.stdin.take(1);
        }
    }
    next
}

/// Waits until there is a byte, or the host's stdin has ended.
fn await_byte(cx: &mut Context) -> Outcome<()> {
    while peek(cx)?.is_none() && !cx.common.stdin.has_ended() {
        cx.await_stdin(1)?;
    }
    Ok(())
}

/// Waits for the next byte. Nothing comes once the host's stdin has ended.
pub(super) fn wait(cx: &mut Context) -> Outcome<Option<u8>> {
    await_byte(cx)?;
    take(cx)
}

/// Waits, and tells whether the host has sent Ctrl-D. The right arrow types the same code.
pub(super) fn is_ctrl_d_next(cx: &mut Context) -> Outcome<bool> {
    await_byte(cx)?;
    Ok(cx.state.keys.typed.is_empty() && cx.common.stdin.unread().first() == Some(&CTRL_D))
}

/// Waits for a byte, and takes it and up to `length` in all of those that have come.
pub(super) fn take_some(cx: &mut Context, length: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::from_iter(wait(cx)?);
    while bytes.len() < length {
        // A call that holds bytes cannot start again, as a hooked keyboard would have it.
        let next = if con_driver::keys_are_hooked(cx) { take_available(cx) } else { take(cx)? };
        let Some(byte) = next else { break };
        bytes.push(byte);
    }
    Ok(bytes)
}

/// Drops what has been typed ahead. What a file or pipe holds is not that.
pub(super) fn discard(cx: &mut Context) -> Outcome<()> {
    in_iocs(cx, |cx| {
        x68kit_iocs::clear_keys(cx);
        Ok(())
    })?;
    cx.state.keys.typed.clear();
    if cx.host.input_source() == InputSource::Terminal {
        cx.peek_stdin();
        cx.common.stdin.take(usize::MAX);
    }
    Ok(())
}

/// Acts on a Ctrl-C that is next in line.
pub(super) fn check_break(cx: &mut Context) -> Outcome<()> {
    while in_iocs(cx, x68kit_iocs::peek_key)?.is_some_and(|key| key & !RELEASED == CTRL_KEY) {
        in_iocs(cx, x68kit_iocs::take_key)?;
    }
    let is_watched =
        cx.state.keys.has_been_asked && cx.host.input_source() == InputSource::Terminal;
    let next = match cx.state.keys.typed.front() {
        Some(&byte) => Some(byte),
        // Other keys stay with the IOCS, from which the program may want them.
        None => in_iocs(cx, x68kit_iocs::peek_key)?.map(|key| key as u8),
    };
    if next.or_else(|| is_watched.then(|| cx.peek_stdin()).flatten()) == Some(CTRL_C) && breaks(cx)?
    {
        read_keyboard(cx)?;
        take_available(cx);
        return interrupt(cx);
    }
    Ok(())
}

/// Whether Ctrl-C interrupts programs at present.
pub(super) fn breaks(cx: &mut Context) -> Outcome<bool> {
    Ok(cx.guest.read_u8(work::BREAK_MODE)? != NEVER_BREAK
        && cx.guest.read_u8(work::CONTROL_KEYS)? == 0)
}

/// Does what a Ctrl-C does, which is never to return.
pub(super) fn interrupt(cx: &mut Context) -> Outcome<()> {
    cx.state.keys.editor = LineEditor::default();
    cx.state.keys.is_flushed = false;
    echo(cx, b"^C\r\n")?;
    exit::ctrlvc(cx)
}

/// Shows what is typed to the person who types it.
pub(super) fn echo(cx: &mut Context, bytes: &[u8]) -> Outcome<()> {
    match cx.host.input_source() {
        InputSource::Redirected => Ok(()),
        InputSource::Terminal if !cx.host.is_terminal(Stream::Stdout) => {
            con_driver::write(cx, Stream::Stderr, bytes)
        }
        _ => con_driver::write(cx, Stream::Stdout, bytes),
    }
}
