//! Human68k's error codes.

use x68kit_iocs::call::{CallError, Failure, OutputError};

use crate::drives::{Drive, FileError};

/// No program or batch file is longer, symbols included.
pub(crate) const WHOLE_FILE_LIMIT: u32 = 32 << 20;

/// Why a call failed. [`code`](CallError::code) is what the caller finds in d0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DosError {
    #[error(transparent)]
    File(#[from] FileError),
    /// The critical-error handler hears of this before the caller does.
    #[error("{0} is write-protected")]
    WriteProtected(Drive),
    #[error("not set")]
    Unset,
    #[error("end of file")]
    EndOfFile,
    #[error("no such date or time")]
    BadMoment,
    #[error("the memory chain is broken")]
    BrokenChain,
    #[error("out of memory")]
    OutOfMemory,
    /// How the memory calls say [`OutOfMemory`](Self::OutOfMemory).
    #[error("at most {} bytes are free", .largest.unwrap_or(0))]
    NoRoom { largest: Option<u32> },
    /// A file that is to be read whole. The guest hears of it as a lack of memory.
    #[error("it is larger than {} MB", WHOLE_FILE_LIMIT >> 20)]
    TooLarge,
    /// Too long a chain of processes. The guest hears of it as a lack of memory.
    #[error("too many programs run inside each other")]
    TooDeep,
    #[error("not a memory block")]
    BadBlock,
    #[error("the environment has no room")]
    EnvironmentFull,
    /// How the calls of the console's driver say [`BadParameter`](Self::BadParameter).
    #[error("bad parameter")]
    BadConsoleParameter,
    #[error("bad executable")]
    BadExecutable,
    #[error("bad parameter")]
    BadParameter,
    #[error("is the current directory")]
    CurrentDirectory,
    #[error("the device has no IOCTRL")]
    NoIoctrl,
    #[error("no more files")]
    NoMoreFiles,
    #[error("cannot seek there")]
    CannotSeek,
    #[error("already in supervisor state")]
    AlreadySupervisor,
    #[error("a thread has that name")]
    ThreadExists,
    #[error("the mailbox is busy")]
    MailboxBusy,
    #[error("too many threads")]
    TooManyThreads,
    #[error("no such thread")]
    NoSuchThread,
    #[error("too many locks")]
    TooManyLocks,
    #[error("locked")]
    Locked,
}

impl From<OutputError> for DosError {
    fn from(_: OutputError) -> Self {
        FileError::DiskFull.into()
    }
}

impl From<DosError> for Failure<DosError> {
    fn from(error: DosError) -> Self {
        Self::Error(error)
    }
}

impl From<FileError> for Failure<DosError> {
    fn from(error: FileError) -> Self {
        Self::Error(error.into())
    }
}

impl CallError for DosError {
    fn code(&self) -> i32 {
        match *self {
            Self::File(error) => error.code(),
            Self::WriteProtected(_) => FileError::NotWritable.code(),
            Self::Unset
            | Self::EndOfFile
            | Self::BadMoment
            | Self::EnvironmentFull
            | Self::BadConsoleParameter
            | Self::NoSuchThread => -1,
            Self::BrokenChain => -7,
            Self::OutOfMemory | Self::TooLarge | Self::TooDeep => -8,
            Self::NoRoom { largest: Some(size) } => (0x8100_0000 | size) as i32,
            Self::NoRoom { largest: None } => 0x8200_0000_u32 as i32,
            Self::BadBlock => -9,
            Self::BadExecutable => -11,
            Self::BadParameter => -14,
            Self::CurrentDirectory => -16,
            Self::NoIoctrl => -17,
            Self::NoMoreFiles => -18,
            Self::CannotSeek => -25,
            Self::AlreadySupervisor => -26,
            Self::ThreadExists => -27,
            Self::MailboxBusy => -28,
            Self::TooManyThreads => -29,
            Self::TooManyLocks => -32,
            Self::Locked => -33,
        }
    }
}
