//! Processes: how they are loaded, started and ended, and what they are given.

mod bound;
pub(super) mod command_line;
pub(super) mod environment;
pub(super) mod exec;
pub(super) mod exit;
pub(super) mod loader;
pub(super) mod lookup;
pub(super) mod psp;

pub use loader::LoadedProgram;
pub(super) use psp::{Field, Process};
