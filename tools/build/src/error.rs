//! Why a build stops.

use std::io;
use std::path::{Path, PathBuf};

/// What the translator could not do.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// Valid IR that the translator does not handle.
    #[error("{0} is not supported on the 68000")]
    Unsupported(String),
    /// An external symbol.
    #[error("`{0}` is not defined in any crate, and a guest cannot link to foreign code")]
    Undefined(String),
    /// A variable's size in bytes.
    #[error("a variable of {0} bytes does not fit in the 68000's 16 MB")]
    TooLarge(u32),
    /// Text that is not IR as the pinned rustc writes it.
    #[error("cannot read the LLVM IR: {0}")]
    Malformed(String),
}

pub(crate) type Translated<T> = Result<T, Problem>;

/// Why a build stopped.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// A program or component is not installed.
    #[error("{what} is missing; install it with: {remedy}")]
    MissingTool {
        /// What is needed.
        what: &'static str,
        /// The command that installs it.
        remedy: String,
    },
    /// The folder is not what was asked for.
    #[error("{0}")]
    Project(String),
    /// Cargo has reported its errors.
    #[error("cargo could not compile `{0}`")]
    Cargo(String),
    /// Cargo has reported the errors of this dependency.
    #[error(
        "the dependency `{0}` does not compile for the 68000. If it needs `std`, turn off its default \
         features; or, if only native tests use it, move it to \
         [target.'cfg(not(target_arch = \"m68k\"))'.dev-dependencies]"
    )]
    Dependency(String),
    /// The program as a whole cannot be translated.
    #[error(transparent)]
    Program(#[from] Problem),
    /// One function or static cannot be translated.
    #[error("in `{symbol}`: {problem}")]
    Translation {
        /// Its demangled name.
        symbol: String,
        /// What is wrong with it.
        problem: Problem,
    },
    /// rustc, GCC or the linker failed.
    #[error("{tool} failed:\n{output}")]
    Tool {
        /// Its path.
        tool: String,
        /// What it printed.
        output: String,
    },
    /// The generated code did not pass a check.
    #[error("the generated code is refused: {0}")]
    Refused(String),
    /// A file could not be read or written.
    #[error("{}: {error}", path.display())]
    File {
        /// Which.
        path: PathBuf,
        /// Why.
        error: io::Error,
    },
}

pub(crate) type Built<T> = Result<T, BuildError>;

/// Adds the path to an I/O error.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Built<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Built<T> {
        self.map_err(|error| BuildError::File { path: path.into(), error })
    }
}
