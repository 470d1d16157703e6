//! Helpers that build small guests and run them, for the end-to-end tests.

mod toolchain;

use std::path::{Path, PathBuf};

pub use toolchain::assemble_elf;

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
