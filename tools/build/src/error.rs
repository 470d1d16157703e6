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
    #[error("`{0}` is not defined in any crate, nor in a file that `x68kit_sdk::link!` names")]
    Undefined(String),
    /// A register or a number in Motorola's syntax.
    #[error(
        "GNU as takes `{0}` for a symbol: it writes %d0 and 0x10. If it is written for HAS, assemble \
         it with that, and link the .o file"
    )]
    Syntax(String),
    /// A symbol, and two sources.
    #[error("`{0}` is defined in both {first} and {second}", first = .1[0], second = .1[1])]
    Duplicate(String, [String; 2]),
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
    /// One function, static or foreign file cannot be translated.
    #[error("in `{symbol}`: {problem}")]
    Translation {
        /// Its demangled name, or its path.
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
