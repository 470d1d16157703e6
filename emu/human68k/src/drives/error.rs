//! How an operation on a drive fails.

use serde::{Deserialize, Serialize};

/// A failure as Human68k reports it. The discriminant is the code that the guest gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum FileError {
    #[error("file not found")]
    FileNotFound = -2,
    #[error("directory not found")]
    DirectoryNotFound = -3,
    #[error("too many open files")]
    TooManyOpenFiles = -4,
    #[error("is a directory")]
    IsDirectory = -5,
    #[error("file is not open")]
    NotOpen = -6,
    #[error("file cannot be accessed in that way")]
    BadAccess = -12,
    #[error("bad file name")]
    BadName = -13,
    #[error("no such drive")]
    BadDrive = -15,
    #[error("not writable")]
    NotWritable = -19,
    #[error("directory exists")]
    DirectoryExists = -20,
    #[error("directory is not empty")]
    DirectoryNotEmpty = -21,
    #[error("cannot rename")]
    CannotRename = -22,
    #[error("disk full")]
    DiskFull = -23,
    #[error("file exists")]
    FileExists = -80,
}

impl FileError {
    /// The negative number that a DOS call returns.
    pub const fn code(self) -> i32 {
        self as i32
    }
}

/// Why the drives cannot be put back as a snapshot has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum RestoreError {
    #[error("{path} was open when the snapshot was taken, and has changed since")]
    Changed { path: String },
    #[error("{path} was open when the snapshot was taken, and cannot be opened now: {cause}")]
    Unavailable { path: String, cause: FileError },
    #[error("drive {drive}: is not mounted from what it was when the snapshot was taken")]
    OtherMedium { drive: char },
}
