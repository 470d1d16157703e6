//! Runtime and safe API for Rust programs on the Sharp X68000.
//!
//! ```no_run
//! #![no_std]
//! #![cfg_attr(not(test), no_main)]
//!
//! x68kit_sdk::entry!(main);
//!
//! fn main() {
//!     x68kit_sdk::println!("hello");
//! }
//! ```
//!
//! The modules follow `std` where Human68k allows it. Strings are UTF-8 in Rust and Shift-JIS at
//! the OS.
//!
//! The crate also compiles for the host, so that clippy, editors and native tests work. There the
//! console, the arguments and the exit status are the host's, and any other OS call panics.

#![no_std]
// As in `std`: the SDK's allocator serves unless the program names a `#[global_allocator]`.
#![cfg_attr(target_arch = "m68k", feature(allocator_internals, rustc_attrs))]
#![cfg_attr(target_arch = "m68k", default_lib_allocator, allow(internal_features))]

extern crate alloc;
#[cfg(not(target_arch = "m68k"))]
extern crate std;
#[cfg(target_arch = "m68k")]
extern crate test;

mod claim;
pub mod console;
pub mod engine;
pub mod env;
pub mod fs;
pub mod input;
pub mod interrupt;
pub mod io;
pub mod process;
#[doc(hidden)]
pub mod runtime;
pub mod screen;
pub mod sjis;
pub mod sound;
pub mod sram;
pub mod sys;
pub mod time;

pub use claim::InUse;
