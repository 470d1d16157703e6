//! The line that is being typed at the console, and the keys that edit it.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

/// The first five are what the arrow keys and DEL type, unless a program has changed that.
const UP: u8 = 0x01;
const RIGHT: u8 = 0x04;
const LEFT: u8 = 0x13;
const DELETE: u8 = 0x07;
const DOWN: u8 = 0x06;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;

/// A call that waits for a key starts again from the top, so the line so far is kept here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineEditor {
    /// The text on each side of the cursor.
    before: Vec<u8>,
    after: Vec<u8>,
    /// The first byte of a character whose second has not come.
    lead: Option<u8>,
    /// The last key was CR, so an LF now belongs to the same line end.
    pub after_return: bool,
    /// The line that was entered last.
    previous: Vec<u8>,
    /// What `_READ` has yet to deliver of it.
    pub left: Vec<u8>,
}

impl LineEditor {
    pub(crate) fn has_line_left(&self) -> bool {
        !self.left.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Applies a key that does not end the line, and gives what brings the screen up to date.
    pub(crate) fn edit(&mut self, key: u8, capacity: usize) -> Vec<u8> {
        let old = (self.before.clone(), self.after.clone());
        let last = self.before.len() - sjis::characters(&self.before).last().map_or(0, <[u8]>::len);
        let next = sjis::characters(&self.after).next().map_or(0, <[u8]>::len);
        match (self.lead.take(), key) {
            (Some(lead), _) => self.before.extend([lead, key]),
            (None, BACKSPACE) => self.before.truncate(last),
            (None, DELETE) => drop(self.after.drain(..next)),
            (None, LEFT) => drop(self.after.splice(..0, self.before.drain(last..))),
            (None, RIGHT) => self.before.extend(self.after.drain(..next)),
            (None, UP) => (self.before, self.after) = (self.previous.clone(), Vec::new()),
            (None, DOWN | CTRL_U) => (self.before, self.after) = (Vec::new(), Vec::new()),
            (None, CTRL_W) => {
                let space = self.before.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
                self.before.truncate(space.map_or(0, |space| space + 1));
            }
            (None, _) if sjis::is_lead(key) => self.lead = Some(key),
            (None, _) => self.before.push(key),
        }
        if self.before.len() + self.after.len() > capacity {
            (self.before, self.after) = old;
            return Vec::new();
        }
        self.redraw(&old.0, &old.1)
    }

    /// Goes back to the first character that has changed, and writes the line from there.
    fn redraw(&self, old_before: &[u8], old_after: &[u8]) -> Vec<u8> {
        let pairs = sjis::characters(old_before).zip(sjis::characters(&self.before));
        let kept: usize = pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum();
        let (erased, written, after) =
            (shown(&old_before[kept..]), shown(&self.before[kept..]), shown(&self.after));
        let blanks =
            (erased.len() + shown(old_after).len()).saturating_sub(written.len() + after.len());
        let back = vec![BACKSPACE; after.len() + blanks];
        [vec![BACKSPACE; erased.len()], written, after, vec![b' '; blanks], back].concat()
    }

    /// The line may have been begun by a call that was left, and that allowed a longer one.
    pub(crate) fn finish(&mut self, capacity: usize) -> Vec<u8> {
        self.lead = None;
        self.previous = self.before.drain(..).chain(self.after.drain(..)).take(capacity).collect();
        self.previous.clone()
    }
}

/// Text as it is echoed, a byte to a cell: a control code is `^` and a letter.
fn shown(text: &[u8]) -> Vec<u8> {
    let show = |&byte: &u8| if byte < b' ' { vec![b'^', byte + b'@'] } else { vec![byte] };
    text.iter().flat_map(show).collect()
}
