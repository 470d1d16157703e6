//! Why a program cannot be started, in words for the user.

use x68kit_formats::ExecutableError;
use x68kit_iocs::call::Fault;

use crate::kernel::Failure;

/// Why the first program cannot be started. The messages read well after its name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum LoadError {
    #[error(transparent)]
    Executable(#[from] ExecutableError),
    #[error("it needs {needed} bytes of memory, and {free} are free")]
    Memory { needed: u32, free: u32 },
    #[error(
        "it only runs at ${start:X} to ${end:X}, and memory is free from ${free_start:X} to ${free_end:X}"
    )]
    Address { start: u32, end: u32, free_start: u32, free_end: u32 },
    #[error(
        "its arguments take {0} bytes, and a program without the HUPAIR mark takes at most 255"
    )]
    CommandLine(usize),
    #[error("too many programs run inside each other")]
    TooDeep,
    #[error("it is named as a batch file, but is not text")]
    NotText,
    #[error("the system, its arguments and its environment do not fit in the machine's memory")]
    System,
}

impl From<Failure> for LoadError {
    fn from(_: Failure) -> Self {
        Self::System
    }
}

impl From<Fault> for LoadError {
    fn from(_: Fault) -> Self {
        Self::System
    }
}
