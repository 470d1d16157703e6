//! Hill climbing over the grids that the supply can make.

use alloc::vec::Vec;

use games_common::Random;

use crate::{Grid, Rules};

/// A grid that is changed a piece at a time, and keeps every change that does no harm.
pub(super) struct Climber<Score> {
    rules: Rules,
    cells: Vec<(u8, u8)>,
    pub(super) grid: Grid,
    pub(super) score: Score,
}

impl<Score: Ord> Climber<Score> {
    pub(super) fn new(rules: Rules, grid: Grid, score: Score) -> Self {
        Self { rules, cells: rules.level.cells().collect(), grid, score }
    }

    /// Tries one random change.
    pub(super) fn step(&mut self, random: &mut Random, judge: impl FnOnce(&Grid) -> Score) {
        let grid = self.neighbour(random);
        let score = judge(&grid);
        if score >= self.score {
            (self.grid, self.score) = (grid, score);
        }
    }

    /// Recolours a cell with a piece from the supply or from another cell, which gets the old one.
    fn neighbour(&self, random: &mut Random) -> Grid {
        let mut grid = self.grid;
        let cell = *random.pick(&self.cells);
        let old = grid[cell];
        let other = random.below(u16::from(self.rules.colours() - 1)) as u8;
        let new = other + u8::from(other >= old);
        let piece = usize::from(random.below(self.rules.level.pieces().into()));
        if let Some(&holder) = self.cells.iter().filter(|&&cell| grid[cell] == new).nth(piece) {
            grid[holder] = old;
        }
        grid[cell] = new;
        grid
    }
}
