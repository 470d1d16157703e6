//! Lost Woods, after a mini game by argius: a forest that lets you out only if your last four
//! steps were the right ones, and remembers them in one byte.
//!
//! ```
//! use lostwoods::{Direction::*, Steps};
//!
//! let history = [North, West, South, West].into_iter().fold(Steps::START, Steps::then);
//! assert_eq!((history, history.byte()), (Steps::FIXED_ROUTE, 0xD1));
//! ```

#![no_std]

extern crate alloc;

mod clue;
mod steps;
mod walk;

pub use clue::{Clue, MOST_CLUES, Turn};
pub use steps::{Direction, NotADirection, Steps};
pub use walk::{DAYLIGHT_SECONDS, Ending, STEP_SECONDS, Walk};
