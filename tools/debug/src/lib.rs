//! Runs an X68000 under observation: traces, profiles, crash reports, snapshots, rewinding and gdb.
//!
//! [`Session`] is the run loop that every front end shares. All of it rests on two properties of
//! the machine: it is plain data, and a run depends only on what its host answers.
//!
//! This crate is internal to x68kit, and its interface may change in any release.

mod code;
mod codec;
mod emulator;
mod error;
mod frames;
mod gdb;
mod history;
mod observers;
mod profile;
mod registers;
mod report;
mod session;
mod snapshot;
mod symbols;
mod trace;

pub use error::Error;
pub use frames::{FrameLoad, paced};
pub use history::DEFAULT_HISTORY_LIMIT;
pub use session::Session;
pub use snapshot::SnapshotError;
#[cfg(not(target_family = "wasm"))]
pub use snapshot::snapshot_config;
pub use trace::{
    Comparison, DiffOptions, Divergence, Selection, TraceError, TraceFormat, TraceReader,
    compare_traces,
};
pub use x68kit_player::Progress;
