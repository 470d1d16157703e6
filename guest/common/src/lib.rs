//! What the games share besides their look: command lines and seeded random numbers.

#![no_std]

extern crate alloc;

mod arguments;
mod launch;
mod random;
mod seat;

pub use arguments::{Arguments, UsageError};
pub use launch::launch;
pub use random::Random;
pub use seat::Seat;
