//! Reversi on boards of triangles: the rules and the computer players.
//!
//! The idea and the outlines of the boards come from two games by TAU, and the plan of the search
//! from M.Hiroi's player. The board sizes, the start and the flipping directions are our choice.

#![no_std]

extern crate alloc;

mod evaluate;
mod game;
mod perft;
mod player;
mod position;
mod search;
mod shape;
mod tournament;

pub use game::{Game, IllegalMove, Turn};
pub use perft::perft;
pub use player::{Level, Player};
pub use position::{Position, Side};
pub use search::solve;
pub use shape::{Cell, Shape};
pub use tournament::{Tally, play_match};
