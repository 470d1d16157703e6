//! The console's input: the emulated keyboard and the host's stdin, as one stream of bytes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::function_keys::{self, FunctionKeys};
use super::line_editor::LineEditor;
use crate::call::prelude::*;
use crate::dos::process::exit;
use crate::dos::work;
use crate::host::{InputSource, Stream};
use crate::iocs;
use crate::os::Served;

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

/// What the console has been given and no program has taken yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::dos) struct Keys {
    /// From the emulated keyboard, and from a terminal's arrow keys.
    typed: VecDeque<u8>,
    /// A terminal is left alone until a program asks for a key.
    has_been_asked: bool,
    /// A `_KFLUSH` is waiting, and must not drop keys again each time that it starts over.
    pub(super) is_flushed: bool,
    pub(super) editor: LineEditor,
    pub(super) texts: FunctionKeys,
}

impl Keys {
    fn type_text_of(&mut self, scan_code: u8, is_shifted: bool) {
        self.typed.extend(self.texts.text(scan_code, is_shifted));
    }

    pub(super) fn has_line_left(&self) -> bool {
        self.editor.has_line_left()
    }
}

/// Takes keys from the IOCS until one of them stands for a byte.
fn peek_keyboard(cx: &mut Context) -> Outcome<Option<u8>> {
    while cx.os.dos.keys.typed.is_empty() && iocs::peek_key(cx)?.is_some() {
        let is_shifted = iocs::b_sftsns(cx)? & SHIFT != 0;
        match iocs::take_key(cx)?.unwrap_or(0).to_be_bytes() {
            [scan_code, 0] => cx.os.dos.keys.type_text_of(scan_code, is_shifted),
            [_, character] => cx.os.dos.keys.typed.push_back(character),
        }
    }
    Ok(cx.os.dos.keys.typed.front().copied())
}

/// The next byte, if there is one. It stays there.
pub(super) fn peek(cx: &mut Context) -> Outcome<Option<u8>> {
    cx.os.dos.keys.has_been_asked = true;
    while peek_keyboard(cx)?.is_none()
        && cx.peek_stdin().is_some()
        && cx.host.input_source() == InputSource::Terminal
        && let [ESC, b'[' | b'O', letter, ..] = *cx.os.stdin.unread()
        && let Some(scan_code) = function_keys::arrow(letter)
    {
        cx.os.stdin.take(3);
        cx.os.dos.keys.type_text_of(scan_code, false);
    }
    let piped = if lacks_return(cx) { Some(&b'\r') } else { cx.os.stdin.unread().first() };
    Ok(cx.os.dos.keys.typed.front().or(piped).copied())
}

/// Whether a line of a file or pipe ends here with LF alone. It is read as if it ended in CR LF.
fn lacks_return(cx: &Context) -> bool {
    cx.os.stdin.lacks_return() && cx.host.input_source() == InputSource::Redirected
}

/// Takes the next byte, if there is one.
pub(super) fn take(cx: &mut Context) -> Outcome<Option<u8>> {
    let next = peek(cx)?;
    if next.is_some() && cx.os.dos.keys.typed.pop_front().is_none() {
        if lacks_return(cx) {
            cx.os.stdin.give_return();
        } else {
            cx.os.stdin.take(1);
        }
    }
    Ok(next)
}

/// Waits until there is a byte, or the host's stdin has ended.
fn await_byte(cx: &mut Context) -> Outcome<()> {
    while peek(cx)?.is_none() && !cx.os.stdin.has_ended() {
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
    Ok(cx.os.dos.keys.typed.is_empty() && cx.os.stdin.unread().first() == Some(&CTRL_D))
}

/// Waits for a byte that the caller cannot do without.
pub(super) fn wait_for_key(cx: &mut Context) -> Outcome<u8> {
    wait(cx)?.ok_or(Failure::Stop(Served::Starved))
}

/// Waits for a byte, and takes it and up to `length` in all of those that have come.
pub(super) fn take_some(cx: &mut Context, length: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::from_iter(wait(cx)?);
    while bytes.len() < length
        && let Some(byte) = take(cx)?
    {
        bytes.push(byte);
    }
    Ok(bytes)
}

/// Drops what has been typed ahead. What a file or pipe holds is not that.
pub(super) fn discard(cx: &mut Context) {
    iocs::clear_keys(cx);
    cx.os.dos.keys.typed.clear();
    if cx.host.input_source() == InputSource::Terminal {
        cx.peek_stdin();
        cx.os.stdin.take(usize::MAX);
    }
}

/// Acts on a Ctrl-C that is next in line.
pub(super) fn check_break(cx: &mut Context) -> Outcome<()> {
    while iocs::peek_key(cx)?.is_some_and(|key| key & !RELEASED == CTRL_KEY) {
        iocs::take_key(cx)?;
    }
    let is_watched =
        cx.os.dos.keys.has_been_asked && cx.host.input_source() == InputSource::Terminal;
    let next = match cx.os.dos.keys.typed.front() {
        Some(&byte) => Some(byte),
        // Other keys stay with the IOCS, from which the program may want them.
        None => iocs::peek_key(cx)?.map(|key| key as u8),
    };
    if next.or_else(|| is_watched.then(|| cx.peek_stdin()).flatten()) == Some(CTRL_C) && breaks(cx)?
    {
        take(cx)?;
        return interrupt(cx);
    }
    Ok(())
}

/// Whether Ctrl-C interrupts programs at present.
pub(super) fn breaks(cx: &mut Context) -> Outcome<bool> {
    Ok(cx.guest.read_u8(work::BREAK_MODE)? != NEVER_BREAK)
}

/// Does what a Ctrl-C does, which is never to return.
pub(super) fn interrupt(cx: &mut Context) -> Outcome<()> {
    cx.os.dos.keys.editor = LineEditor::default();
    cx.os.dos.keys.is_flushed = false;
    echo(cx, b"^C\r\n")?;
    exit::ctrlvc(cx)
}

/// Shows what is typed to the person who types it.
pub(super) fn echo(cx: &mut Context, bytes: &[u8]) -> Outcome<()> {
    match cx.host.input_source() {
        InputSource::Redirected => Ok(()),
        InputSource::Terminal if !cx.host.is_terminal(Stream::Stdout) => {
            cx.print(Stream::Stderr, bytes)
        }
        _ => cx.print(Stream::Stdout, bytes),
    }
}
