//! Writes what GCC and the assembler are given.

mod data;
mod unit;

pub(crate) use data::{Static, data};
pub(crate) use unit::{prelude, units};
