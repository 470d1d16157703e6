//! Streams a map of any size through the hardware's 64 x 64 cells.
//!
//! The hardware's map wraps around, and is larger than the screen. Cells are written as soon as
//! they come near it, while they are still out of sight, so this takes none of the blank.

use core::ops::Range;

use super::map::TileMap;
use crate::screen::Resolution;
use crate::screen::ports::{BACKGROUND_MAPS, Words};
use crate::sys::supervisor;

const SIDE: i32 = 64;
/// Raster effects can scroll this far beyond each edge of the screen.
const MARGIN_PIXELS: i32 = 32;

/// The hardware's map for a background. The front one has the second, so that when it is alone,
/// the first can hold patterns.
pub(super) const fn hardware_map(background: usize) -> usize {
    1 - background
}

/// The columns or rows of the map that the hardware holds.
#[derive(Clone)]
struct Axis {
    held: Range<i32>,
    /// How many to hold, or `None` if the map repeats as the hardware does, and so fits whole.
    window: Option<i32>,
}

impl Axis {
    fn new(cells: u16, pixels: u32, shift: u8) -> Self {
        let window = ((pixels as i32 + 2 * MARGIN_PIXELS) >> shift) + 1;
        let fits = cells.is_power_of_two() && i32::from(cells) <= SIDE;
        Self { held: 0..0, window: (!fits).then_some(window) }
    }

    #[inline]
    fn wanted(&self, pixel: i32, shift: u8) -> Range<i32> {
        let first = pixel.wrapping_sub(MARGIN_PIXELS) >> shift;
        self.window.map_or(0..SIDE, |window| first..first + window)
    }

    /// Moves to `wanted`, and gives the part of that which is new. Both are of one length.
    fn move_to(&mut self, wanted: Range<i32>) -> Range<i32> {
        let Range { start, end } = wanted;
        let old = core::mem::replace(&mut self.held, wanted);
        if old.is_empty() {
            start..end
        } else if start >= old.start {
            old.end.max(start)..end
        } else {
            start..old.start.min(end)
        }
    }
}

pub(super) struct Scroller {
    map: &'static TileMap,
    cells: Words,
    shift: u8,
    columns: Axis,
    rows: Axis,
}

impl Scroller {
    pub(super) fn new(background: usize, map: &'static TileMap, resolution: Resolution) -> Self {
        let (size, shift) = (resolution.size(), resolution.tile_size().ilog2() as u8);
        Self {
            map,
            cells: BACKGROUND_MAPS.at(hardware_map(background) * (SIDE * SIDE) as usize),
            shift,
            columns: Axis::new(map.columns, size.width, shift),
            rows: Axis::new(map.rows, size.height, shift),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.held.is_empty()
    }

    #[inline]
    pub(super) fn scroll_to(&mut self, x: i32, y: i32) {
        let (columns, rows) = (self.columns.wanted(x, self.shift), self.rows.wanted(y, self.shift));
        if columns != self.columns.held || rows != self.rows.held {
            self.stream(columns, rows);
        }
    }

    #[inline(never)]
    fn stream(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let new_columns = self.columns.move_to(columns.clone());
        let new_rows = self.rows.move_to(rows.clone());
        supervisor(|| {
            if new_columns == columns || new_rows == rows {
                return rows.for_each(|row| self.write_row(row));
            }
            new_rows.for_each(|row| self.write_row(row));
            new_columns.for_each(|column| self.write_column(column));
        });
    }

    fn write_row(&self, row: i32) {
        let width = usize::from(self.map.columns);
        let source = &self.map.cells[wrap(row, self.map.rows) * width..][..width];
        let target = self.cells.at((row & (SIDE - 1)) as usize * SIDE as usize);
        let Range { mut start, end } = self.columns.held;
        let mut from = wrap(start, self.map.columns);
        // In runs that end where either map wraps.
        while start < end {
            let to = start & (SIDE - 1);
            let count = ((end - start).min(SIDE - to) as usize).min(width - from);
            target.at(to as usize).copy_from(&source[from..][..count], |cell| cell);
            start += count as i32;
            from = if from + count == width { 0 } else { from + count };
        }
    }

    fn write_column(&self, column: i32) {
        let (cells, width) = (self.map.cells, usize::from(self.map.columns));
        let top = wrap(column, self.map.columns);
        let mut from = wrap(self.rows.held.start, self.map.rows) * width + top;
        let target = self.cells.at((column & (SIDE - 1)) as usize);
        for row in self.rows.held.clone() {
            target.at((row & (SIDE - 1)) as usize * SIDE as usize).write(cells[from]);
            from = if from + width < cells.len() { from + width } else { top };
        }
    }
}

#[inline]
fn wrap(cell: i32, cells: u16) -> usize {
    if (0..cells.into()).contains(&cell) {
        cell as usize
    } else {
        cell.rem_euclid(cells.into()) as usize
    }
}
