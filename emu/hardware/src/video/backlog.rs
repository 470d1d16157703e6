//! Deferred console drawing: a queue of edits to text VRAM, flushed when the memory is accessed.
//!
//! Scrolling a console moves 100 KB of text VRAM for each line printed, and most of what a batch
//! tool prints scrolls away unseen. So edits wait here, and those that scroll out of the window
//! are dropped. Whatever touches text VRAM flushes the backlog first, so the guest cannot tell.

use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::{ROW_BYTES, TEXT_PLANE_BYTES};

/// The lines in a character cell, which is one byte wide.
pub const CELL_HEIGHT: usize = 16;
/// The console draws in planes 0 and 1.
const PLANES: [usize; 2] = [0, TEXT_PLANE_BYTES];
const CELL_ROW_BYTES: usize = CELL_HEIGHT * ROW_BYTES;
/// More than a full screen, which bounds the backlog of a program that never scrolls.
const CAPACITY: usize = 8192;

/// A block of character cells that lies wholly inside a text plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct TextWindow {
    offset: usize,
    columns: usize,
    rows: usize,
}

impl Default for TextWindow {
    fn default() -> Self {
        Self::new(0, 1, 1)
    }
}

impl Serialize for TextWindow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// Cuts the window to the planes, as [`new`](Self::new) does.
impl<'de> Deserialize<'de> for TextWindow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).map(|it| Self::new(it.offset, it.columns, it.rows))
    }
}

impl TextWindow {
    /// The window whose top left is `offset` bytes into a plane, cut down to fit. It has at least
    /// one cell.
    pub fn new(offset: usize, columns: usize, rows: usize) -> Self {
        let line = (offset / ROW_BYTES).min((TEXT_PLANE_BYTES - CELL_ROW_BYTES) / ROW_BYTES);
        let left = offset % ROW_BYTES;
        Self {
            offset: line * ROW_BYTES + left,
            columns: columns.clamp(1, ROW_BYTES - left),
            rows: rows.clamp(1, (TEXT_PLANE_BYTES - line * ROW_BYTES) / CELL_ROW_BYTES),
        }
    }

    /// Its width in cells.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Its height in cells.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The offset within a plane of each line of a cell, from the top.
    pub fn lines(self, column: usize, row: usize) -> impl Iterator<Item = usize> {
        (self.offset + row * CELL_ROW_BYTES + column..).step_by(ROW_BYTES).take(CELL_HEIGHT)
    }
}

/// A change to planes 0 and 1 within a [`TextWindow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConsoleEdit {
    /// Replaces the cell at a column and row with these lines, for each plane.
    Draw(usize, usize, [[u8; CELL_HEIGHT]; 2]),
    /// Inverts these bits of the cell at a column and row.
    Invert(usize, usize, [[u8; CELL_HEIGHT]; 2]),
    /// Moves everything up a row, and clears the last.
    Scroll,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct CellEdit {
    column: usize,
    /// Counted from the row that was at the top before any of the waiting scrolls.
    row: usize,
    /// The old bits that take part: all for an inversion, none for a replacement.
    kept: u8,
    bits: [[u8; CELL_HEIGHT]; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Backlog {
    window: TextWindow,
    scrolls: usize,
    cells: VecDeque<CellEdit>,
}

impl Backlog {
    pub(super) fn is_plausible(&self) -> bool {
        let TextWindow { columns, rows, .. } = self.window;
        let is_inside =
            |cell: &CellEdit| cell.column < columns && cell.row.saturating_sub(self.scrolls) < rows;
        u32::try_from(self.scrolls).is_ok() && self.cells.iter().all(is_inside)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.scrolls == 0 && self.cells.is_empty()
    }

    #[inline]
    pub(super) fn push(&mut self, vram: &mut [u8], window: TextWindow, edit: ConsoleEdit) {
        if window != self.window || self.cells.len() == CAPACITY {
            self.flush(vram);
            self.window = window;
        }
        let (column, row, bits, kept) = match edit {
            ConsoleEdit::Draw(column, row, bits) => (column, row, bits, 0),
            ConsoleEdit::Invert(column, row, bits) => (column, row, bits, u8::MAX),
            ConsoleEdit::Scroll => {
                self.scrolls += 1;
                while self.cells.pop_front_if(|cell| cell.row < self.scrolls).is_some() {}
                return;
            }
        };
        if column < window.columns && row < window.rows {
            self.cells.push_back(CellEdit { column, row: row + self.scrolls, kept, bits });
        }
    }

    /// Carries out everything that waits.
    #[inline(never)]
    pub(super) fn flush(&mut self, vram: &mut [u8]) {
        let (window, scrolls) = (self.window, std::mem::take(&mut self.scrolls));
        if scrolls > 0 {
            scroll(vram, window, scrolls);
        }
        for cell in self.cells.drain(..).filter(|cell| cell.row >= scrolls) {
            for (plane, bits) in PLANES.into_iter().zip(cell.bits) {
                for (line, bits) in window.lines(cell.column, cell.row - scrolls).zip(bits) {
                    vram[plane + line] = vram[plane + line] & cell.kept ^ bits;
                }
            }
        }
    }

    /// What settling would leave in a byte, for an observer that may change nothing.
    pub(super) fn peek(&self, vram: &[u8], offset: usize) -> u8 {
        let plane = offset / TEXT_PLANE_BYTES;
        let within = (offset % TEXT_PLANE_BYTES).wrapping_sub(self.window.offset);
        let (column, row) = (within % ROW_BYTES, within / CELL_ROW_BYTES);
        if plane >= PLANES.len() || column >= self.window.columns || row >= self.window.rows {
            return vram[offset];
        }
        let row = row + self.scrolls;
        let old =
            if row < self.window.rows { vram[offset + self.scrolls * CELL_ROW_BYTES] } else { 0 };
        let edits = self.cells.iter().filter(|cell| (cell.column, cell.row) == (column, row));
        edits.fold(old, |byte, cell| {
            byte & cell.kept ^ cell.bits[plane][within / ROW_BYTES % CELL_HEIGHT]
        })
    }
}

fn scroll(vram: &mut [u8], window: TextWindow, distance: usize) {
    for (plane, row) in
        PLANES.into_iter().flat_map(|plane| (0..window.rows).map(move |row| (plane, row)))
    {
        for start in window.lines(0, row).map(|line| plane + line) {
            if row + distance < window.rows {
                let source = start + distance * CELL_ROW_BYTES;
                vram.copy_within(source..source + window.columns, start);
            } else {
                vram[start..][..window.columns].fill(0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_give_the_same_bytes_however_long_they_wait() {
        let mut random = fastrand::Rng::with_seed(68_000);
        let windows = [TextWindow::new(0, 5, 4), TextWindow::new(ROW_BYTES * 20 + 2, 6, 3)];
        let mut eager_vram: Vec<u8> = (0..2 * TEXT_PLANE_BYTES).map(|_| random.u8(..)).collect();
        let mut lazy_vram = eager_vram.clone();
        let (mut eager, mut lazy) = (Backlog::default(), Backlog::default());
        for round in 0..60 {
            let window = windows[round % 2];
            for _ in 0..random.usize(..40) {
                let (column, row) = (random.usize(..7), random.usize(..5));
                let bits = [random.u128(..), random.u128(..)].map(u128::to_be_bytes);
                let edit = match random.u8(..6) {
                    0 => ConsoleEdit::Scroll,
                    1 => ConsoleEdit::Invert(column, row, bits),
                    _ => ConsoleEdit::Draw(column, row, bits),
                };
                lazy.push(&mut lazy_vram, window, edit);
                eager.push(&mut eager_vram, window, edit);
                eager.flush(&mut eager_vram);
            }
            for offset in (0..80).flat_map(|line| (0..10).map(move |x| line * ROW_BYTES + x)) {
                for offset in PLANES.map(|plane| plane + offset) {
                    assert_eq!(lazy.peek(&lazy_vram, offset), eager_vram[offset], "at {offset:#x}");
                }
            }
        }
        lazy.flush(&mut lazy_vram);
        assert!(lazy_vram == eager_vram);
    }

    #[test]
    fn what_scrolls_away_is_never_kept() {
        let (mut backlog, window) = (Backlog::default(), TextWindow::new(0, 96, 32));
        for _ in 0..1000 {
            backlog.push(&mut [], window, ConsoleEdit::Draw(0, 31, Default::default()));
            backlog.push(&mut [], window, ConsoleEdit::Scroll);
        }
        assert_eq!(backlog.cells.len(), 31);
    }
}
