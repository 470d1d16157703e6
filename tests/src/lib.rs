//! Helpers that build small guests and run them, for the end-to-end tests.

#![expect(clippy::missing_panics_doc, reason = "a helper that cannot go on fails the test")]

pub mod disk;
pub mod pack;
mod run;
mod toolchain;

use std::path::Path;

pub use run::{Outcome, Run, run};
pub use toolchain::{assemble, assemble_elf, relocating_program};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}
