//! The maze chase from the quiz for Google Developer Day 2010 Japan: eat every dot in as few ticks
//! as possible, among monsters that follow fixed rules.
//!
//! The library holds the rules and the solvers. It finds the same moves natively as on a 68000.
//!
//! ```
//! let maze = pacman::Maze::level(1).unwrap();
//! let game = pacman::Game::replay(&maze, "hhh");
//! assert_eq!(game.to_string(), "outcome=caught dots=2/28 time=3 score=2");
//! ```

#![no_std]

extern crate alloc;

mod direction;
mod game;
mod history;
mod maze;
mod monster;
pub mod solve;

pub use direction::{Direction, Move};
pub use game::{Game, Outcome};
pub use history::History;
pub use maze::{Cell, Fault, Maze, MazeError, Place, file_text};
pub use monster::{Kind, Monster};
