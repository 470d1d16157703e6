//! What is wrong with a file.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why an asset cannot be made. It names the file, the place in it, and the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: Option<PathBuf>,
    message: String,
}

impl Error {
    #[expect(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { path: None, message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(formatter, "{}: ", path.display())?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) trait InFile {
    /// Blames this file for an error, unless one that it refers to has the blame.
    fn in_file(self, path: &Path) -> Self;
}

impl<T> InFile for Result<T> {
    fn in_file(self, path: &Path) -> Self {
        self.map_err(|error| Error { path: error.path.or_else(|| Some(path.into())), ..error })
    }
}

/// Returns an error, formatted as by `format!`.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

pub(crate) use bail;
