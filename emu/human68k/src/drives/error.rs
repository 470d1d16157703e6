//! How an operation on a drive fails.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use x68kit_formats::{ExtractError, VolumeError};

use super::{DiskMount, Drive};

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

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::FileNotFound,
            ErrorKind::NotADirectory => Self::DirectoryNotFound,
            ErrorKind::IsADirectory => Self::IsDirectory,
            ErrorKind::AlreadyExists => Self::FileExists,
            ErrorKind::DirectoryNotEmpty => Self::DirectoryNotEmpty,
            ErrorKind::InvalidFilename | ErrorKind::InvalidInput => Self::BadName,
            ErrorKind::CrossesDevices => Self::CannotRename,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                Self::DiskFull
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::NotWritable,
            // Human68k has no code for a failing device: it asks the user what to do.
            _ => Self::BadAccess,
        }
    }
}

/// Why something cannot become a drive.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum MountError {
    #[error("drive {0} is mounted twice")]
    Taken(Drive),
    #[error("cannot mount {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot mount {}: it is not a folder, an LZH or ZIP archive, or a disk image", .0.display())]
    UnknownKind(PathBuf),
    #[error("cannot mount {}: {cause}", path.display())]
    Volume { path: PathBuf, cause: VolumeError },
    #[error("cannot mount {}: {}", .0.path.display(), VolumeError::NoFileSystem)]
    NoFileSystem(Box<DiskMount>),
    #[error("cannot mount {}: {cause}", path.display())]
    Member { path: PathBuf, cause: ExtractError },
}

/// Why the drives cannot be put back as a snapshot has them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum RestoreError {
    #[error("{path} was open when the snapshot was taken, and has changed since")]
    Changed { path: String },
    #[error("{path} was open when the snapshot was taken, and cannot be opened now: {cause}")]
    Unavailable { path: String, cause: FileError },
    #[error("drive {0} is not mounted from what it was when the snapshot was taken")]
    OtherMedium(Drive),
}
