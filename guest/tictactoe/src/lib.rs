//! Tic-tac-toe on grids of 3x3 to 5x5, for two or three: the rules and the computer players.
//!
//! The ladder of players follows a Japanese university lecture on game AI. The larger grids, the
//! winning length and the rules for three are our choice.

#![no_std]

extern crate alloc;

mod census;
mod game;
mod player;
mod rules;
mod search;

pub use census::{Census, census};
pub use game::{Game, IllegalMove, Outcome};
pub use player::Player;
pub use rules::{Mark, Rules, RulesError};
