//! The computer players.

use core::fmt;
use core::str::FromStr;

use games_common::Random;

use crate::position::{Position, Side};
use crate::search::{self, Reach};
use crate::shape::Cell;

/// How hard the searching player tries, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

struct Strength {
    reach: Reach,
    /// With this many vacant cells or fewer, the game is solved.
    endgame: usize,
}

/// Depth alone parts the upper levels too little, so only they weigh mobility.
const STRENGTHS: [Strength; 5] = [
    Strength { reach: Reach { plies: 1, effort: 100, weighs_mobility: false }, endgame: 7 },
    Strength { reach: Reach { plies: 3, effort: 150, weighs_mobility: false }, endgame: 8 },
    Strength { reach: Reach { plies: 5, effort: 700, weighs_mobility: false }, endgame: 9 },
    Strength { reach: Reach { plies: 5, effort: 1_500, weighs_mobility: true }, endgame: 10 },
    Strength { reach: Reach { plies: 14, effort: 10_000, weighs_mobility: true }, endgame: 12 },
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
                search::rank(position, side, &mut moves, strength.reach);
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
