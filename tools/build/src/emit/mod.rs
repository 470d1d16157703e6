//! Writes what GCC and the assembler are given.

mod data;
mod sections;
mod unit;

pub(crate) use data::{Static, data, write_bytes};
pub(crate) use sections::{FunctionList, Section};
pub(crate) use unit::{prelude, units};
