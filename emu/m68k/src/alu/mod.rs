//! What operations make of their operands and of the flags, apart from time and the bus. Operations
//! and sizes are types, so that every tier can compile a handler for each.

#![expect(clippy::inline_always, reason = "a handler is fast only as one straight piece of code")]

mod arithmetic;
mod bits;
mod multiply;
mod shifts;
mod width;

pub use arithmetic::*;
pub use bits::*;
pub use multiply::*;
pub use shifts::*;
pub use width::*;
