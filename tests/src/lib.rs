//! Helpers that build small guests and run them, for the end-to-end tests.

#![expect(clippy::missing_panics_doc, reason = "a helper that cannot go on fails the test")]

pub mod pack;
mod run;
mod toolchain;

use std::path::{Path, PathBuf};

pub use run::{Outcome, Run, run};
pub use toolchain::{assemble, assemble_elf, relocating_program};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The path `name` in the `shared` folder beside the repository, which holds public test sets and
/// independent checkers. If it is missing, says so past the test runner's capture of output.
pub fn shared(name: &str) -> Option<PathBuf> {
    use std::io::Write;

    let path = repository().join("../shared").join(name);
    if !path.exists() {
        let _ = writeln!(std::io::stderr(), "SKIPPED: a test needs ../shared/{name}");
    }
    path.exists().then_some(path)
}
