//! Distances through the maze, with no regard for monsters.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::search::{Search, Stop};
use crate::{Cell, Maze};

/// Estimated cycles for each cell that a [`Flood`] visits.
pub(super) const WORK_PER_FLOODED_CELL: u32 = 760;

/// The most entries in a table of [`Distances`], which takes two bytes for each.
const MAX_ENTRIES: usize = 2_500_000;

/// A breadth-first search that can be run many times without clearing the whole maze.
pub(super) struct Flood<'m> {
    maze: &'m Maze,
    distances: Vec<u16>,
    queue: Vec<Cell>,
}

impl<'m> Flood<'m> {
    pub(super) const UNREACHED: u16 = u16::MAX;

    pub(super) fn new(maze: &'m Maze) -> Self {
        let cells = maze.cell_count();
        Self { maze, distances: vec![Self::UNREACHED; cells], queue: Vec::with_capacity(cells) }
    }

    /// The distance of every cell from `source`.
    pub(super) fn distances_from(mut self, source: Cell) -> Vec<u16> {
        self.find(source, usize::MAX, |_, _| false);
        self.distances
    }

    /// The nearest cell other than `source` that is `wanted`, given its distance. It looks round at
    /// most `reach` cells.
    pub(super) fn find(
        &mut self,
        source: Cell,
        reach: usize,
        mut wanted: impl FnMut(Cell, u16) -> bool,
    ) -> Option<Cell> {
        for cell in self.queue.drain(..) {
            self.distances[cell.index()] = Self::UNREACHED;
        }
        self.distances[source.index()] = 0;
        self.queue.push(source);
        for next in 0..reach {
            let cell = *self.queue.get(next)?;
            let distance = self.distances[cell.index()] + 1;
            for &neighbour in &self.maze.floor(cell).neighbours {
                if self.distances[neighbour.index()] == Self::UNREACHED {
                    self.distances[neighbour.index()] = distance;
                    self.queue.push(neighbour);
                    if wanted(neighbour, distance) {
                        return Some(neighbour);
                    }
                }
            }
        }
        None
    }

    /// How many cells the last search reached.
    pub(super) fn reached(&self) -> u32 {
        self.queue.len() as u32
    }

    /// The way from `goal` back to the last search's source, which is left out.
    pub(super) fn way_back(&self, goal: Cell) -> Vec<Cell> {
        let nearer = |&cell: &Cell| {
            let wanted = self.distances[cell.index()].checked_sub(1).filter(|&steps| steps > 0)?;
            self.maze
                .floor(cell)
                .neighbours
                .into_iter()
                .find(|n| self.distances[n.index()] == wanted)
        };
        core::iter::successors(Some(goal), nearer).collect()
    }
}

/// The distance between every dot and every cell.
pub(super) struct Distances {
    /// By cell. Dots have a row, and other cells only where that is cheap.
    rows: Vec<Box<[u16]>>,
}

impl Distances {
    /// Builds the table, unless it would take too much of the memory or of the budget.
    pub(super) fn new(search: &mut Search) -> Result<Option<Self>, Stop> {
        const MAX_PERCENT: usize = 40;
        const CHEAP_PERCENT: usize = 5;
        let (maze, cells) = (search.maze, search.maze.cell_count());
        let per_percent = (search.work_per_percent() / WORK_PER_FLOODED_CELL) as usize;
        if cells * maze.dots().len() > MAX_ENTRIES.min(per_percent * MAX_PERCENT) {
            return Ok(None);
        }
        let all: Vec<Cell> = (0..cells as u16).map(Cell).collect();
        let is_cheap = cells * cells <= MAX_ENTRIES
            && cells * (cells - maze.dots().len()) <= per_percent * CHEAP_PERCENT;
        let mut rows = vec![Box::default(); cells];
        for &cell in if is_cheap { &all } else { maze.dots() } {
            rows[cell.index()] = Flood::new(maze).distances_from(cell).into();
            search.spend(maze.cell_count() as u32 * WORK_PER_FLOODED_CELL)?;
        }
        Ok(Some(Self { rows }))
    }

    /// The distance from `dot` to each cell.
    #[inline]
    pub(super) fn row(&self, dot: Cell) -> &[u16] {
        &self.rows[dot.index()]
    }

    pub(super) fn connects(&self, cell: Cell, dot: Cell) -> bool {
        self.row(dot)[cell.index()] != Flood::UNREACHED
    }

    #[inline]
    pub(super) fn between(&self, cell: Cell, dot: Cell) -> i32 {
        self.row(dot)[cell.index()].into()
    }
}
