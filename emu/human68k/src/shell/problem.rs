//! How a command of a batch file fails.

use x68kit_formats::sjis;
use x68kit_iocs::call::Fault;

use crate::drives::FileError;
use crate::error::DosError;
use crate::kernel::{Failure, Outcome};

/// The statuses that the command line gives for the same three failures.
const FAILED: u16 = 1;
pub(super) const NOT_LOADABLE: u16 = 126;
pub(super) const NOT_FOUND: u16 = 127;

pub(super) type Attempt<T> = Result<T, Problem>;

pub(super) enum Problem {
    /// The user is told, and the batch file goes on.
    Failed { message: String, status: u16 },
    /// The shell cannot go on.
    Fatal(Failure),
}

impl Problem {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), status: FAILED }
    }

    /// A failure that concerns the file or command `name`.
    pub(super) fn about(name: &[u8], cause: impl std::fmt::Display, status: u16) -> Self {
        Self::Failed { message: format!("{}: {cause}", sjis::decode(name)), status }
    }

    pub(super) fn usage(form: &str) -> Self {
        Self::new(format!("expected {form}"))
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Error(error) => Self::new(error.to_string()),
            failure => Self::Fatal(failure),
        }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self::Fatal(fault.into())
    }
}

/// Says which file an error of DOS is about.
pub(super) trait Naming<T> {
    fn naming(self, name: &[u8]) -> Attempt<T>;
}

impl<T> Naming<T> for Outcome<T> {
    fn naming(self, name: &[u8]) -> Attempt<T> {
        self.map_err(|failure| match failure {
            Failure::Error(error) => Problem::about(name, error, FAILED),
            failure => Problem::Fatal(failure),
        })
    }
}

impl<T> Naming<T> for Result<T, FileError> {
    fn naming(self, name: &[u8]) -> Attempt<T> {
        self.map_err(|error| Problem::about(name, DosError::from(error), FAILED))
    }
}
