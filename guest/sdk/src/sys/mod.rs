//! The layer below the safe API: raw DOS and IOCS calls, the CPU's modes, interrupt entries.

#![expect(unsafe_code, reason = "this is the boundary with the OS and the CPU")]

mod calls;
mod cpu;
mod disk_errors;
pub(crate) mod dos;
#[cfg(not(target_arch = "m68k"))]
mod host;
pub(crate) mod iocs;
#[cfg(target_arch = "m68k")]
pub(crate) mod process;
pub mod raw;

pub use cpu::{InterruptEntry, in_interrupt, supervisor, without_interrupts};
