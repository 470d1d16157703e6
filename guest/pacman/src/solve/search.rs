//! What every solver shares: the best game so far, the budget, and the reports of progress.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use games_common::Random;

use super::distances::Flood;
use super::{Progress, Solution};
use crate::{Game, Maze, Move};

/// Estimated cycles for setting up a game and a search from it.
const WORK_PER_GAME: u32 = 200_000;
const WORK_PER_CELL: u32 = 600;

/// Estimated cycles for a tick of a [`Game`].
pub(super) fn work_per_tick(maze: &Maze) -> u32 {
    1000 + 500 * maze.monsters().len() as u32
}

/// The search has to end: its budget is spent, or its observer has had enough.
pub(super) struct Stop;

/// One run of a solver.
///
/// Work is counted in estimated 68000 cycles and never measured, so a search ends at the same
/// point on every machine.
pub(super) struct Search<'a> {
    pub(super) maze: &'a Maze,
    pub(super) random: Random,
    pub(super) best: Solution,
    /// Dots that are sealed off from the player.
    pub(super) sealed_dots: u16,
    work_per_percent: u32,
    /// The work done since `percent` last grew.
    work: u32,
    percent: u8,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        work_per_percent: u32,
        seed: u32,
        observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let distances = Flood::new(maze).distances_from(maze.start());
        let sealed = maze.dots().iter().filter(|dot| distances[dot.index()] == Flood::UNREACHED);
        Self {
            maze,
            random: Random::new(seed),
            best: Solution { score: 0, moves: Vec::new(), optimal: false },
            sealed_dots: sealed.count() as u16,
            work_per_percent,
            work: 0,
            percent: 0,
            observer,
        }
    }

    /// Counts `work` against the budget.
    pub(super) fn spend(&mut self, work: u32) -> Result<(), Stop> {
        self.work = self.work.saturating_add(work);
        while self.work >= self.work_per_percent {
            self.work -= self.work_per_percent;
            self.percent += 1;
            let progress = Progress { percent: self.percent, score: self.best.score };
            if (self.observer)(progress).is_break() || self.percent >= 100 {
                return Err(Stop);
            }
        }
        Ok(())
    }

    /// How much of the budget is spent.
    pub(super) fn percent(&self) -> u8 {
        self.percent
    }

    /// A hundredth of the budget.
    pub(super) fn work_per_percent(&self) -> u32 {
        self.work_per_percent
    }

    /// Keeps `game` unless a better one is known. Scores come from the referee alone.
    pub(super) fn offer(&mut self, game: &Game) {
        if game.score() >= self.best.score {
            self.best.score = game.score();
            self.best.moves = game.moves().collect();
        }
    }

    /// Plays `moves` on from `start`, and offers the result.
    pub(super) fn offer_continuation(&mut self, start: &Game, moves: &[Move]) {
        let mut game = start.clone();
        for &step in moves {
            game.play(step);
        }
        self.offer(&game);
    }

    /// The best game after its first `ticks` ticks.
    pub(super) fn best_game_until(&mut self, ticks: usize) -> Result<Game<'a>, Stop> {
        let mut game = Game::new(self.maze);
        for index in 0..ticks {
            game.play(self.best.moves[index]);
            self.spend(work_per_tick(self.maze))?;
        }
        self.spend(self.maze.cell_count() as u32 * WORK_PER_CELL + WORK_PER_GAME)?;
        Ok(game)
    }

    /// Whether a better game would need more than a dot in every tick, or one that is sealed off.
    pub(super) fn is_unbeatable(&self) -> bool {
        let dots = self.maze.dots().len() as u32;
        self.most_dots_left(0, self.best.score + 1).is_none_or(|most| most < dots)
    }

    /// Whether the best game eats every dot.
    pub(super) fn has_cleared(&self) -> bool {
        self.best.score as usize >= self.maze.dots().len()
    }

    /// The most dots that may be left at `time` in a game that can still reach `score`, even if
    /// it eats in every tick from then on. `None` if no game can.
    pub(super) fn most_dots_left(&self, time: u32, score: u32) -> Option<u32> {
        let dots = self.maze.dots().len() as u32;
        if self.sealed_dots > 0 && score > dots - u32::from(self.sealed_dots) {
            return None;
        }
        // Short of a clear, each tick to spare is worth a dot; after it, a point of bonus.
        (dots + (self.maze.time_limit() - time)).checked_sub(score)
    }
}
