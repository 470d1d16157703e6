//! Line input from the console, with echo and editing.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use super::keys::{self, CTRL_C};
use crate::call::prelude::*;

const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
/// The longest line that `_READ` takes from the console.
const COOKED_CAPACITY: usize = 255;

/// A call that waits for a key starts again from the top, so the line so far is kept here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LineEditor {
    line: Vec<u8>,
    /// The first byte of a character whose second has not come.
    lead: Option<u8>,
    /// The last key was CR, so an LF now belongs to the same line end.
    after_return: bool,
    /// What `_READ` has yet to deliver of a finished line.
    left: Vec<u8>,
}

impl LineEditor {
    pub(super) fn has_line_left(&self) -> bool {
        !self.left.is_empty()
    }

    /// Applies a key that does not end the line, and gives its echo.
    fn edit(&mut self, key: u8, capacity: usize) -> Vec<u8> {
        match (self.lead.take(), key) {
            (Some(lead), _) => self.insert(&[lead, key], capacity),
            (None, BACKSPACE) => {
                let last = sjis::characters(&self.line).last().map_or(0, <[u8]>::len);
                self.erase_from(self.line.len() - last)
            }
            (None, CTRL_W) => {
                let space = self.line.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
                self.erase_from(space.map_or(0, |space| space + 1))
            }
            (None, CTRL_U) => self.erase_from(0),
            (None, _) if sjis::is_lead(key) => {
                self.lead = Some(key);
                Vec::new()
            }
            (None, _) => self.insert(&[key], capacity),
        }
    }

    fn insert(&mut self, character: &[u8], capacity: usize) -> Vec<u8> {
        if self.line.len() + character.len() > capacity {
            return Vec::new();
        }
        self.line.extend_from_slice(character);
        shown(character)
    }

    fn erase_from(&mut self, start: usize) -> Vec<u8> {
        let cells = shown(&self.line.split_off(start)).len();
        [BACKSPACE, b' ', BACKSPACE].map(|byte| vec![byte; cells]).concat()
    }
}

/// Text as it is echoed, a byte to a cell: a control code is `^` and a letter.
fn shown(text: &[u8]) -> Vec<u8> {
    let show = |&byte: &u8| if byte < b' ' { vec![b'^', byte + b'@'] } else { vec![byte] };
    text.iter().flat_map(show).collect()
}

/// Reads a line without its end. Ctrl-D on an empty line, like the end of stdin, gives nothing.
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
        let key = keys::wait(cx)?;
        if key == Some(CTRL_C) && checks_break && keys::breaks(cx)? {
            keys::interrupt(cx)?;
        }
        let editor = &mut cx.os.dos.keys.editor;
        let after_return = std::mem::replace(&mut editor.after_return, key == Some(b'\r'));
        match key {
            None | Some(CTRL_D) if editor.line.is_empty() => return Ok(None),
            Some(b'\n') if after_return => {}
            None | Some(b'\r' | b'\n') => {
                editor.lead = None;
                let mut line = std::mem::take(&mut editor.line);
                // The line may have been begun by an interrupted call that allowed a longer one.
                line.truncate(capacity);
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
    if !cx.os.dos.keys.editor.has_line_left() {
        let line = read_line(cx, COOKED_CAPACITY)?;
        cx.os.dos.keys.editor.left = line.map_or(Vec::new(), |line| [&line[..], b"\r\n"].concat());
    }
    let left = &mut cx.os.dos.keys.editor.left;
    Ok(left.drain(..length.min(left.len())).collect())
}
