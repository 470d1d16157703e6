//! Line input from the console, with echo and editing.

use super::keys::{self, CTRL_C};
use crate::kernel::prelude::*;

/// The longest line that `_READ` takes from the console.
const COOKED_CAPACITY: usize = 255;

/// Reads a line without its end. A terminal's Ctrl-D on an empty line, like the end of stdin, gives nothing.
pub(super) fn read_line(cx: &mut Context, capacity: usize) -> Outcome<Option<Vec<u8>>> {
    read_line_checking(cx, capacity, true)
}

/// As [`read_line`], with Ctrl-C an ordinary key unless `checks_break`.
pub(super) fn read_line_checking(
    cx: &mut Context,
    capacity: usize,
    checks_break: bool,
) -> Outcome<Option<Vec<u8>>> {
    loop {
        let is_ending = keys::is_ctrl_d_next(cx)?;
        let key = keys::wait(cx)?;
        if key == Some(CTRL_C) && checks_break && keys::breaks(cx)? {
            keys::interrupt(cx)?;
        }
        let editor = &mut cx.state.keys.editor;
        let after_return = std::mem::replace(&mut editor.after_return, key == Some(b'\r'));
        match key {
            _ if (is_ending || key.is_none()) && editor.is_empty() => return Ok(None),
            Some(b'\n') if after_return => {}
            None | Some(b'\r' | b'\n') => {
                let line = editor.finish(capacity);
                keys::echo(cx, b"\r\n")?;
                return Ok(Some(line));
            }
            Some(key) => {
                let echo = editor.edit(key, capacity);
                keys::echo(cx, &echo)?;
            }
        }
    }
}

/// Up to `length` bytes of an edited line and its CR LF. The next call gets what is left.
pub(super) fn read_cooked(cx: &mut Context, length: usize) -> Outcome<Vec<u8>> {
    if !cx.state.keys.editor.has_line_left() {
        let line = read_line(cx, COOKED_CAPACITY)?;
        cx.state.keys.editor.left = line.map_or(Vec::new(), |line| [&line[..], b"\r\n"].concat());
    }
    let left = &mut cx.state.keys.editor.left;
    Ok(left.drain(..length.min(left.len())).collect())
}
