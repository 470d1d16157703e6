//! Human68k 3.02, its shell and FLOAT2.X as host code, above the IOCS of `x68kit-iocs`.
//!
//! The guest sees a real system: vectors that it may hook, a chain of memory blocks, and a work
//! area that it may read. The machine hands each host call to [`Os::serve`], and the outside
//! world is behind [`Host`].
//!
//! Each module uses only those that stand before it here: `fpack`, `drives`, `host`, `error`,
//! `state`, `kernel`, `storage`, `handles`, `process`, `io`, `threads`, `system`, `shell`,
//! `registry`, `catalogue`, `os`, `system_disk`.
//!
//! # References
//!
//! - The numbers and names of the calls: `misc/include/doscall.mac` of `XEiJ`.
//! - The work area at `$1C00`: `misc/include/doswork.equ` of the same.
//! - The shell follows COMMAND.X 3.00; `docs/batch-files.md` says where it differs.

#![expect(clippy::needless_pass_by_value, reason = "calls are handed their arguments by value")]

mod catalogue;
pub mod drives;
mod error;
mod fpack;
mod handles;
mod host;
mod io;
mod kernel;
mod os;
mod process;
mod registry;
mod shell;
mod state;
mod storage;
mod system;
pub mod system_disk;
mod threads;

pub use catalogue::catalogue;
pub use host::Host;
pub use os::Os;
pub use process::LoadError;
pub use registry::{CallId, Family};
pub use shell::BootConfig;
pub use state::LoadedProgram;
pub use x68kit_iocs::call::{
    CallRecord, Crash, Guest, InputSource, OutputError, Served, StdinRead, Stream,
};
