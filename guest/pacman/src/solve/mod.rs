//! The solvers. [`solve`] runs one within a budget and returns the best game that it found.

mod beam;
mod bounty;
mod campaign;
mod candidates;
mod caution;
mod distances;
mod dots;
mod exact;
mod greedy;
mod guide;
mod koriym;
mod near;
mod planner;
mod positions;
mod pursuit;
mod queue;
mod route;
mod search;
mod splice;
mod staleness;
mod temper;
mod terrain;
mod trail;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::{ControlFlow, RangeInclusive};
use core::str::FromStr;

use games_common::{Arguments, UsageError};

use crate::{Maze, Move};
use search::Search;

/// A unit of effort is about this many 68000 cycles, which is ten seconds at 10 MHz.
const WORK_PER_EFFORT: u32 = 100_000_000;

/// Which solver runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solver {
    /// The beam search, and in a small maze also the exact one.
    #[default]
    Auto,
    /// Beam searches along planned routes.
    Beam,
    /// Breadth-first search through every state.
    Exact,
    /// koriym's depth-first search.
    Koriym,
}

impl FromStr for Solver {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "beam" => Ok(Self::Beam),
            "exact" => Ok(Self::Exact),
            "koriym" => Ok(Self::Koriym),
            _ => Err("expected auto, beam, exact or koriym"),
        }
    }
}

/// How to search. The same options give the same solution on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Which solver runs.
    pub solver: Solver,
    /// The budget, in units of about 100 million 68000 cycles, within [`Self::EFFORTS`].
    pub effort: u32,
    /// Seeds the random choices.
    pub seed: u32,
}

impl Options {
    /// The efforts that can be asked for.
    pub const EFFORTS: RangeInclusive<u32> = 1..=4000;

    /// Takes `--solver`, `--effort` and `--seed` from a command line.
    pub fn take_from(arguments: &mut Arguments) -> Result<Self, UsageError> {
        let default = Self::default();
        Ok(Self {
            solver: arguments.option("--solver")?.unwrap_or(default.solver),
            effort: arguments.number("--effort", Self::EFFORTS)?.unwrap_or(default.effort),
            seed: arguments.number("--seed", 0..=u32::MAX)?.unwrap_or(default.seed),
        })
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { solver: Solver::Auto, effort: 350, seed: 0 }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// How much of the budget is spent.
    pub percent: u8,
    /// The best score so far.
    pub score: u32,
}

/// The best game found. It displays as `score=41 moves=hlllk...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// What the referee gives for the moves.
    pub score: u32,
    /// A move for each tick.
    pub moves: Vec<Move>,
    /// Whether it is proved that no game scores more.
    pub optimal: bool,
}

impl Solution {
    /// The moves, as a string that [`crate::Game::replay`] takes.
    pub fn keys(&self) -> String {
        self.moves.iter().map(|step| step.key()).collect()
    }
}

impl Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "score={} moves={}", self.score, self.keys())
    }
}

/// Searches `maze`. `observer` hears of each percent of the budget, and may end the search early.
pub fn solve(
    maze: &Maze,
    options: Options,
    observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Solution {
    let effort = options.effort.clamp(*Options::EFFORTS.start(), *Options::EFFORTS.end());
    let mut search = Search::new(maze, effort * (WORK_PER_EFFORT / 100), options.seed, observer);
    // However a solver ends, the best game so far is the answer.
    let (Ok(()) | Err(search::Stop)) = match options.solver {
        Solver::Auto => campaign::run(&mut search, true),
        Solver::Beam => campaign::run(&mut search, false),
        Solver::Exact => exact::run(&mut search, 100),
        Solver::Koriym => koriym::run(&mut search),
    };
    search.best
}
