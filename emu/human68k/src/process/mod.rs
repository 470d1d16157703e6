//! Processes: how they are loaded, started and ended, and what they are given.

mod bound;
pub(crate) mod command_line;
pub(crate) mod command_x;
pub(crate) mod environment;
pub(crate) mod exec;
pub(crate) mod exit;
mod load_error;
pub(crate) mod loader;
pub(crate) mod lookup;

pub use load_error::LoadError;
