//! Human68k, the IOCS and FLOAT2.X as host code.
//!
//! The guest sees a real system: vectors in low memory that it may hook, work areas that it may
//! read, and a ROM behind them. Each routine in that ROM is a stub that stops the CPU with a host
//! call, which the machine hands to [`Os::serve`]. The outside world is behind [`Host`].

mod boot;
mod call;
mod dos;
pub mod drives;
mod entry;
mod exception;
mod fpack;
mod guest;
mod host;
mod iocs;
mod os;
mod rom;
mod stdio;

pub use boot::{BootConfig, LoadError};
pub use call::{CallId, CallRecord, Family, catalogue};
pub use dos::LoadedProgram;
pub use exception::Crash;
pub use guest::Guest;
pub use host::{Host, InputSource, OutputError, StdinRead, Stream};
pub use os::{Os, Served};
