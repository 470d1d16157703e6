//! The console's cells, and everything that can be done to them.

use std::ops::Range;

use x68kit_hardware::{CELL_HEIGHT, ConsoleEdit, TEXT_PLANE_BYTES, TextWindow};

use super::cursor;
use crate::charset::Character;
use crate::font::{self, Size};
use crate::prelude::*;
use crate::work;

// The bits of an attribute above its two of colour.
pub(super) const BOLD: u8 = 4;
pub(super) const REVERSE: u8 = 8;
pub(super) const WHITE: u8 = 3;

const DRAW_CYCLES: u64 = 400;
const ERASE_CYCLES: u64 = 100;
/// Raster copy moves a row of cells in the time of four lines of the picture.
const MOVE_ROW_CYCLES: u64 = 1_300;
const TAB_COLUMNS: usize = 8;

/// The part of the screen or of a line to erase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    FromCursor,
    ToCursor,
    All,
}

impl Extent {
    pub(super) fn from_code(code: usize) -> Option<Self> {
        [Self::FromCursor, Self::ToCursor, Self::All].get(code).copied()
    }
}

/// The console's window, as the work area gives it.
pub(super) fn window(cx: &Context) -> TextWindow {
    let [columns, rows] = [work::LAST_COLUMN, work::LAST_ROW].map(|last| usize::from(cx.get(last)));
    TextWindow::new(cx.get(work::CONSOLE_OFFSET) as usize, columns + 1, rows + 1)
}

/// The console while a call works on it.
pub(super) struct Grid<'c, 'a> {
    pub(super) cx: &'c mut Context<'a>,
    pub(super) window: TextWindow,
    /// After the last cell of a row has been written, this is one past it.
    pub(super) column: usize,
    pub(super) row: usize,
    pub(super) attribute: u8,
}

impl<'c, 'a> Grid<'c, 'a> {
    /// Lifts the cursor, runs `edit` and writes the result back to the work area.
    pub(super) fn edit<T>(cx: &'c mut Context<'a>, edit: impl FnOnce(&mut Self) -> T) -> T {
        cursor::erase(cx);
        let window = window(cx);
        let mut grid = Self {
            window,
            column: usize::from(cx.get(work::COLUMN)).min(window.columns()),
            row: usize::from(cx.get(work::ROW)).min(window.rows() - 1),
            attribute: cx.get(work::ATTRIBUTE),
            cx,
        };
        let result = edit(&mut grid);
        grid.cx.set(work::COLUMN, grid.column as u16);
        grid.cx.set(work::ROW, grid.row as u16);
        grid.cx.set(work::ATTRIBUTE, grid.attribute);
        result
    }

    fn apply(&mut self, edit: ConsoleEdit) {
        self.cx.guest.hardware.edit_console(self.window, edit, self.cx.guest.cpu.cycles());
    }

    fn draw_cell(&mut self, column: usize, row: usize, mut lines: [u8; CELL_HEIGHT]) {
        if self.attribute & REVERSE != 0 {
            lines = lines.map(|line| !line);
        }
        let plane = |bit: u8| if self.attribute & bit == 0 { [0; CELL_HEIGHT] } else { lines };
        self.apply(ConsoleEdit::Draw(column, row, [plane(1), plane(2)]));
    }

    /// Writes a character at the cursor, on a new line if it does not fit on this one.
    pub(super) fn put(&mut self, character: Character) {
        let glyph = font::glyph(self.cx, character, Size::Medium);
        let cells = glyph.width / 8;
        if self.column + cells > self.window.columns() {
            self.erase_cells(1);
            self.new_line();
        }
        let mut spill = [0; CELL_HEIGHT];
        for cell in 0..cells {
            let mut lines = std::array::from_fn(|line| glyph.rows[line * cells + cell]);
            if self.attribute & BOLD != 0 {
                for (line, spill) in lines.iter_mut().zip(&mut spill) {
                    *line |= *line >> 1 | std::mem::replace(spill, *line << 7);
                }
            }
            self.draw_cell(self.column, self.row, lines);
            self.column = (self.column + 1).min(self.window.columns());
            self.cx.charge(DRAW_CYCLES);
        }
    }

    /// Moves the cursor, if the cell exists.
    pub(super) fn locate(&mut self, column: usize, row: usize) -> bool {
        let exists = column < self.window.columns() && row < self.window.rows();
        if exists {
            (self.column, self.row) = (column, row);
        }
        exists
    }

    /// Does not move at all if it cannot go the whole way.
    pub(super) fn up(&mut self, count: usize) {
        self.row = self.row.checked_sub(count).unwrap_or(self.row);
    }

    pub(super) fn down(&mut self, count: usize) {
        self.row = (self.row + count).min(self.window.rows() - 1);
    }

    pub(super) fn right(&mut self, count: usize) {
        self.column = (self.column + count).min(self.window.columns() - 1);
    }

    pub(super) fn left(&mut self, count: usize) {
        self.column = self.column.saturating_sub(count);
    }

    pub(super) fn tab(&mut self) {
        if !self.locate((self.column + 1).next_multiple_of(TAB_COLUMNS), self.row) {
            self.new_line();
        }
    }

    /// One cell back, wrapping to the end of the row above.
    pub(super) fn back(&mut self) {
        match (self.column, self.row) {
            (0, 0) => {}
            (0, _) => (self.column, self.row) = (self.window.columns() - 1, self.row - 1),
            _ => self.column -= 1,
        }
    }

    pub(super) fn new_line(&mut self) {
        self.column = 0;
        self.down_scrolling();
    }

    pub(super) fn down_scrolling(&mut self) {
        if self.row + 1 < self.window.rows() {
            self.row += 1;
        } else {
            self.apply(ConsoleEdit::Scroll);
            self.cx.charge(self.row as u64 * MOVE_ROW_CYCLES);
        }
    }

    pub(super) fn up_scrolling(&mut self) {
        if self.row > 0 {
            self.row -= 1;
        } else {
            let column = self.column;
            self.insert_rows(1);
            self.column = column;
        }
    }

    /// Under a reversed attribute, erasing fills with its colour.
    fn erase(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let columns = columns.start..columns.end.min(self.window.columns());
        self.cx.charge((columns.len() * rows.len()) as u64 * ERASE_CYCLES);
        for row in rows {
            columns.clone().for_each(|column| self.draw_cell(column, row, [0; CELL_HEIGHT]));
        }
    }

    pub(super) fn erase_cells(&mut self, count: usize) {
        self.erase(self.column..self.column + count, self.row..self.row + 1);
    }

    fn erase_rows(&mut self, rows: Range<usize>) {
        self.erase(0..self.window.columns(), rows);
    }

    pub(super) fn erase_in_line(&mut self, extent: Extent) {
        let columns = match extent {
            Extent::FromCursor => self.column..self.window.columns(),
            Extent::ToCursor => 0..self.column + 1,
            Extent::All => 0..self.window.columns(),
        };
        self.erase(columns, self.row..self.row + 1);
    }

    /// Erasing everything also homes the cursor.
    pub(super) fn erase_in_screen(&mut self, extent: Extent) {
        if extent == Extent::All {
            self.locate(0, 0);
        }
        self.erase_in_line(extent);
        let above = extent == Extent::ToCursor;
        self.erase_rows(if above { 0..self.row } else { self.row + 1..self.window.rows() });
    }

    /// Copies a run of `length` cells; each end is a column and a row.
    fn copy(&mut self, from: (usize, usize), to: (usize, usize), length: usize) {
        let vram = self.cx.guest.hardware.text_vram(self.cx.guest.cpu.cycles());
        for plane in vram.chunks_mut(TEXT_PLANE_BYTES).take(2) {
            for (from, to) in self.window.lines(from.0, from.1).zip(self.window.lines(to.0, to.1)) {
                plane.copy_within(from..from + length, to);
            }
        }
        self.cx.charge(MOVE_ROW_CYCLES);
    }

    pub(super) fn insert_rows(&mut self, count: usize) {
        let gap_end = (self.row + count).min(self.window.rows());
        for row in (gap_end..self.window.rows()).rev() {
            self.copy((0, row - count), (0, row), self.window.columns());
        }
        self.erase_rows(self.row..gap_end);
        self.column = 0;
    }

    pub(super) fn delete_rows(&mut self, count: usize) {
        let gap_start = self.window.rows().saturating_sub(count).max(self.row);
        for row in self.row..gap_start {
            self.copy((0, row + count), (0, row), self.window.columns());
        }
        self.erase_rows(gap_start..self.window.rows());
        self.column = 0;
    }

    pub(super) fn insert_cells(&mut self, count: usize) {
        let gap_end = (self.column + count).min(self.window.columns());
        self.copy((self.column, self.row), (gap_end, self.row), self.window.columns() - gap_end);
        self.erase(self.column..gap_end, self.row..self.row + 1);
    }

    pub(super) fn delete_cells(&mut self, count: usize) {
        let rest = (self.column + count).min(self.window.columns());
        let kept = self.window.columns() - rest;
        self.copy((rest, self.row), (self.column, self.row), kept);
        self.erase(self.column + kept..self.window.columns(), self.row..self.row + 1);
    }
}
