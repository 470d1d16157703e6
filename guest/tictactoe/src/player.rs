//! The ladder of computer players.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use games_common::Random;

use crate::game::Game;
use crate::rules::Rules;
use crate::search::{Horizon, Search};

/// Moves tried after which the best player starts no deeper round.
const EFFORT: u32 = 8_000;

/// A way of choosing moves, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Any vacant cell.
    Random,
    /// Completes a line if it can.
    WinNow,
    /// Also avoids moves that let another player win before its next turn.
    AvoidLosing,
    /// Looks this many plies ahead for a forced win, or else a move that does not lose.
    Plies(u8),
    /// Deepening alpha-beta search that weighs open lines. It sees all of a 3x3 game.
    Best,
}

impl Player {
    /// Every move that this player thinks best; none if the game is over.
    pub fn candidates(self, game: &Game) -> Vec<u8> {
        if game.outcome().is_some() {
            return Vec::new();
        }
        let plies = match self {
            Self::Random | Self::Plies(0) => return game.vacant_cells().collect(),
            Self::WinNow => 1,
            Self::AvoidLosing => game.rules().marks().len() as u8,
            Self::Plies(plies) => plies,
            Self::Best => return deepen(game),
        };
        let (search, mut board) = Search::new(game, Horizon::Blind);
        search.best_cells(&mut board, plies).0
    }

    /// One of the [candidates](Self::candidates), at random.
    pub fn choose(self, game: &Game, random: &mut Random) -> Option<u8> {
        let cells = self.candidates(game);
        (!cells.is_empty()).then(|| *random.pick(&cells))
    }
}

fn deepen(game: &Game) -> Vec<u8> {
    let (search, mut board) = Search::new(game, Horizon::Evaluated);
    let small = Rules::CLASSIC.cells();
    let mut depth = if game.vacant_cells().count() <= small.into() { small } else { 1 };
    loop {
        let (cells, settled) = search.best_cells(&mut board, depth);
        if settled || board.visited >= EFFORT {
            return cells;
        }
        depth += 1;
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match (name.to_ascii_lowercase().as_str(), name.parse()) {
            ("random", _) => Ok(Self::Random),
            ("win", _) => Ok(Self::WinNow),
            ("avoid", _) => Ok(Self::AvoidLosing),
            ("best", _) => Ok(Self::Best),
            (_, Ok(plies @ 0..=9)) => Ok(Self::Plies(plies)),
            _ => Err("the computer players are random, win, avoid, best, and 0 to 9 plies"),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::WinNow => f.write_str("win now"),
            Self::AvoidLosing => f.write_str("avoid losing"),
            Self::Plies(plies) => write!(f, "{plies} plies"),
            Self::Best => f.write_str("best"),
        }
    }
}
