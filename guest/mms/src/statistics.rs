//! How many guesses a strategy needs over many games.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::{Grid, Rules, Solver, Strategy};

/// A count of games by their length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Entry n counts the games of n + 1 guesses.
    by_length: Vec<u32>,
}

impl Statistics {
    /// Plays a game against each of `secrets`, which must have passed [`Rules::check`].
    pub fn measure(rules: Rules, strategy: Strategy, secrets: impl Iterator<Item = Grid>) -> Self {
        let unasked = Solver::new(rules);
        let mut statistics = Self::default();
        for secret in secrets {
            let mut solver = unasked.clone();
            while !solver.is_solved() {
                solver.ask(solver.guess(strategy), &secret);
            }
            statistics.record(solver.turns().len());
        }
        statistics
    }

    /// Counts a game of `guesses` guesses, which is at least one.
    pub fn record(&mut self, guesses: usize) {
        if self.by_length.len() < guesses {
            self.by_length.resize(guesses, 0);
        }
        self.by_length[guesses - 1] += 1;
    }

    /// How many games took 1, 2, 3, ... guesses, up to the longest.
    pub fn by_length(&self) -> &[u32] {
        &self.by_length
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.by_length.iter().sum()
    }

    /// The guesses of all games together.
    pub fn total(&self) -> u32 {
        self.by_length.iter().zip(1..).map(|(games, length)| games * length).sum()
    }
}

impl Display for Statistics {
    /// `games=100 min=2 max=5 mean=3.470 lengths=0,1,53,44,2`
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let games = u64::from(self.games());
        let least = self.by_length.iter().position(|&games| games > 0).map_or(0, |n| n + 1);
        let mean = (u64::from(self.total()) * 1000 + games / 2).checked_div(games).unwrap_or(0);
        let (most, whole, thousandths) = (self.by_length.len(), mean / 1000, mean % 1000);
        write!(f, "games={games} min={least} max={most} mean={whole}.{thousandths:03}")?;
        for (index, games) in self.by_length.iter().enumerate() {
            write!(f, "{}{games}", if index == 0 { " lengths=" } else { "," })?;
        }
        Ok(())
    }
}
