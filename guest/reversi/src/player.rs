//! The computer players.

use core::fmt;
use core::str::FromStr;

use games_common::Random;

use crate::position::{Position, Side};
use crate::search;
use crate::shape::Cell;

/// How hard the searching player tries, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

struct Strength {
    /// The deepest round of the middle-game search.
    plies: u8,
    /// The most positions that it evaluates.
    effort: u32,
    /// With this many vacant cells or fewer, the game is solved.
    endgame: usize,
}

const STRENGTHS: [Strength; 5] = [
    Strength { plies: 1, effort: 100, endgame: 7 },
    Strength { plies: 2, effort: 200, endgame: 8 },
    Strength { plies: 5, effort: 900, endgame: 9 },
    Strength { plies: 8, effort: 3_000, endgame: 10 },
    Strength { plies: 14, effort: 10_000, endgame: 12 },
];

impl Level {
    /// The levels, weakest first.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];
}

/// A way of choosing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Any legal move.
    Random,
    /// Alpha-beta search.
    Search(Level),
}

impl Player {
    /// A move for `side`, if it has one. `random` decides between equals.
    pub fn choose(self, position: &Position, side: Side, random: &mut Random) -> Option<Cell> {
        let mut moves = position.moves(side);
        random.shuffle(&mut moves);
        if let (Self::Search(Level(level)), 2..) = (self, moves.len()) {
            let strength = &STRENGTHS[usize::from(level - 1)];
            if position.vacant_cells().count() <= strength.endgame {
                search::rank_exactly(position, side, &mut moves);
            } else {
                search::rank(position, side, &mut moves, strength.plies, strength.effort);
            }
        }
        moves.first().copied()
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.parse() {
            Ok(level @ 1..=5) => Ok(Self::Search(Level(level))),
            _ if name.eq_ignore_ascii_case("random") => Ok(Self::Random),
            _ => Err("the computer players are random and the levels 1 to 5"),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Search(Level(level)) => write!(f, "level {level}"),
        }
    }
}
