//! The part of a maze that is on the screen, and its walls and dots.

use alloc::vec::Vec;
use core::ops::Range;

use arcade::color::{BLUE, NAVY, WHITE};
use arcade::{Canvas, Index4, Paint, Point, Rectangle, Size, rectangle};
use pacman::{Maze, Place};

use super::art::{FLOOR, SIDE};

const AREA: Rectangle = rectangle(0, 52, 768, 408);
const LARGEST_SCALE: u8 = 4;

/// A window moves when the player comes this near to its edge.
const MARGIN: u16 = 2;

#[derive(Clone)]
pub(super) struct Window {
    pub(super) scale: u8,
    columns: Range<u16>,
    rows: Range<u16>,
    top_left: Point,
}

impl Window {
    /// The greatest magnification at which all of `maze` is in view, or else the least.
    pub(super) fn fitting_scale(maze: &Maze) -> u8 {
        let across = AREA.size.width / u32::from(maze.width());
        let down = AREA.size.height / u32::from(maze.height());
        (across.min(down) / u32::from(SIDE)).clamp(1, LARGEST_SCALE.into()) as u8
    }

    /// The magnification after this one, in a cycle.
    pub(super) fn next_scale(&self, maze: &Maze) -> u8 {
        if self.scale < LARGEST_SCALE { self.scale + 1 } else { Self::fitting_scale(maze) }
    }

    /// The window that has `focus` as near to its middle as it can.
    pub(super) fn around(maze: &Maze, focus: Place, scale: u8) -> Self {
        let tile = u32::from(SIDE * scale);
        let span = |focus: u16, cells: u16, pixels: u32| {
            let shown = cells.min((pixels / tile) as u16);
            let first = focus.saturating_sub(shown / 2).min(cells - shown);
            first..first + shown
        };
        let columns = span(focus.x, maze.width(), AREA.size.width);
        let rows = span(focus.y, maze.height(), AREA.size.height);
        let size = Size::new(columns.len() as u32, rows.len() as u32) * tile;
        Self { scale, columns, rows, top_left: AREA.top_left + (AREA.size - size) / 2 }
    }

    /// Whether `focus` is well inside, or as well as the maze's border allows.
    pub(super) fn suits(&self, maze: &Maze, focus: Place) -> bool {
        let inside = |shown: &Range<u16>, at: u16, cells: u16| {
            at.saturating_sub(MARGIN) >= shown.start && (at + MARGIN).min(cells - 1) < shown.end
        };
        inside(&self.columns, focus.x, maze.width()) && inside(&self.rows, focus.y, maze.height())
    }

    /// The pixels of a cell, if it is in view.
    pub(super) fn tile(&self, Place { x, y }: Place) -> Option<Rectangle> {
        let side = u16::from(SIDE * self.scale);
        (self.columns.contains(&x) && self.rows.contains(&y)).then(|| {
            let (x, y) = ((x - self.columns.start) * side, (y - self.rows.start) * side);
            Rectangle::new(
                self.top_left + Size::new(x.into(), y.into()),
                Size::new_equal(side.into()),
            )
        })
    }

    /// Clears the window and draws the walls, as rounded blocks with a bright rim.
    pub(super) fn draw_walls(&self, canvas: &mut Canvas, maze: &Maze) {
        canvas.fill(AREA, FLOOR);
        let row =
            |y| self.columns.clone().map(|x| maze.cell_at(Place { y, x }).is_none()).collect();
        let walls: Vec<Vec<bool>> = self.rows.clone().map(row).collect();
        let rim = self.scale.div_ceil(2) + 1;
        // The insides follow a row behind, so that the bright blocks are hardly seen.
        for index in 0..=walls.len() {
            self.draw_blocks(canvas, &walls, index, self.scale, BLUE);
            if let Some(above) = index.checked_sub(1) {
                self.draw_blocks(canvas, &walls, above, self.scale + rim, NAVY);
            }
        }
    }

    /// Draws row `index` of `walls`, less `inset` pixels all round, and its joints to the next row.
    fn draw_blocks(
        &self,
        canvas: &mut Canvas,
        walls: &[Vec<bool>],
        index: usize,
        inset: u8,
        color: Index4,
    ) {
        let Some(row) = walls.get(index) else { return };
        let (tile, radius) = (i32::from(SIDE * self.scale), 5 * self.scale - inset);
        let inset = i32::from(inset);
        let block = |run: Range<usize>, top: i32, height: i32| {
            let corner = self.top_left + Point::new(run.start as i32, index as i32) * tile;
            let width = run.len() as i32 * tile - 2 * inset;
            rectangle(corner.x + inset, corner.y + top, width as u32, height as u32)
        };
        for run in runs(row) {
            canvas.rounded(block(run, inset, tile - 2 * inset), radius, color);
        }
        // Joining the rows from middle to middle leaves only the outer corners round.
        let Some(below) = walls.get(index + 1) else { return };
        let both: Vec<bool> = row.iter().zip(below).map(|(a, b)| a & b).collect();
        for run in runs(&both) {
            canvas.fill(block(run, tile / 2, tile), color);
        }
    }

    /// Draws as much of the dot of `tile` as lies in `clip`.
    pub(super) fn draw_dot(&self, canvas: &mut Canvas, tile: Rectangle, clip: Rectangle) {
        let (long, short) = [(2, 2), (6, 4), (8, 6), (10, 6)][usize::from(self.scale - 1)];
        for size in [Size::new(long, short), Size::new(short, long)] {
            let bar = Rectangle::new(tile.top_left + (tile.size - size) / 2, size);
            canvas.fill(bar.intersection(&clip), WHITE);
        }
    }
}

/// The stretches of `row` that are true.
fn runs(row: &[bool]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    row.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then_some(end - run.len()..end)
    })
}
