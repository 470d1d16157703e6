//! What the games share that needs no X68000, so that their rules also run natively.

#![no_std]

extern crate alloc;

mod arguments;
mod random;
mod seat;

pub use arguments::{Arguments, UsageError};
pub use random::Random;
pub use seat::Seat;
