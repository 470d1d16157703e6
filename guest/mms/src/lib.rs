//! Master Mind Square, a game by TAU: find a hidden grid of coloured pieces from marks given to
//! each row and column of a guess.
//!
//! The library holds the rules and the solvers. It makes the same guesses natively as on a 68000.
//!
//! ```
//! use mms::{Grid, Palette, Rules, Strategy};
//!
//! let secret: Grid = "510/351/024".parse()?;
//! let rules = Rules { level: secret.level(), palette: Palette::Six };
//! let game = mms::solve(rules, Strategy::Basic, &secret)?;
//! assert_eq!(game.count(), 5);
//! # Ok::<(), mms::GridError>(())
//! ```

#![no_std]

extern crate alloc;

pub mod best;
mod grid;
mod knowledge;
mod line_set;
mod mark;
mod rules;
mod solver;
mod statistics;

pub use grid::{Grid, GridError, Line};
pub use knowledge::Contradiction;
pub use mark::{Answer, AnswerError, Mark, Turn};
pub use rules::{Colour, Level, Palette, Rules, UnknownName};
pub use solver::{Solver, Strategy, solve};
pub use statistics::Statistics;
