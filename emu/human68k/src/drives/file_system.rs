//! The interface between DOS and whatever stores the files.

use serde::{Deserialize, Serialize};
use x68kit_formats::Timestamp;

use super::{
    Attributes, Drive, DriveInfo, Entry, FileError, GuestPath, Metadata, RestoreError, SavedFiles,
};

/// An open file. It has no position: DOS keeps that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// What a file is opened for. Human68k lets every handle read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Reading only.
    Read,
    /// Reading and writing.
    ReadWrite,
}

/// What creating a file does when the name is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Existing {
    /// Empties the old file.
    Replace,
    /// Fails with [`FileError::FileExists`], even against another process of the host.
    Refuse,
}

/// Files and directories on up to 26 drives.
///
/// Names match whatever their ASCII case. Arguments and results are plain data, so that a
/// debugger can record and replay them. Where a method takes `now`, that is the guest's clock; a
/// host folder follows it or the host's, as [`FileDates`](super::FileDates) says.
pub trait FileSystem {
    /// The state of a drive, or [`FileError::BadDrive`] if nothing is mounted there.
    fn drive_info(&mut self, drive: Drive) -> Result<DriveInfo, FileError>;

    /// One file or directory, without listing its parent. A root has an empty name.
    fn entry(&mut self, path: &GuestPath) -> Result<Entry, FileError>;

    /// What a directory holds, without `.` and `..`, in the order of the upper-cased names.
    fn list(&mut self, directory: &GuestPath) -> Result<Vec<Entry>, FileError>;

    /// Opens a file that exists.
    fn open(&mut self, path: &GuestPath, access: Access) -> Result<FileId, FileError>;

    /// Makes an empty file and opens it for writing, even if `attributes` protect it.
    fn create(
        &mut self,
        path: &GuestPath,
        attributes: Attributes,
        existing: Existing,
        now: Timestamp,
    ) -> Result<FileId, FileError>;

    /// Closes a file. One that was written, and given no date since, is dated `now`.
    fn close(&mut self, file: FileId, now: Timestamp) -> Result<(), FileError>;

    /// Up to `length` bytes from `position`; fewer only at the end of the file.
    fn read(&mut self, file: FileId, position: u32, length: u32) -> Result<Vec<u8>, FileError>;

    /// Stores all of `bytes` at `position`. Nothing is held back in a buffer.
    fn write(&mut self, file: FileId, position: u32, bytes: &[u8]) -> Result<(), FileError>;

    /// Cuts a file off after `size` bytes.
    fn truncate(&mut self, file: FileId, size: u32) -> Result<(), FileError>;

    /// The present size, date and attributes of an open file.
    fn metadata(&mut self, file: FileId) -> Result<Metadata, FileError>;

    /// Dates a file that is open for writing. A later write dates it anew.
    fn set_modified(&mut self, file: FileId, modified: Timestamp) -> Result<(), FileError>;

    /// Changes the attributes of a file or directory, but never which of the two it is.
    fn set_attributes(&mut self, path: &GuestPath, attributes: Attributes)
    -> Result<(), FileError>;

    /// Deletes a file.
    fn remove_file(&mut self, path: &GuestPath) -> Result<(), FileError>;

    /// Makes a directory inside one that exists.
    fn make_directory(&mut self, path: &GuestPath, now: Timestamp) -> Result<(), FileError>;

    /// Deletes an empty directory.
    fn remove_directory(&mut self, path: &GuestPath) -> Result<(), FileError>;

    /// Renames or moves a file or directory within its drive, to a name that is free.
    fn rename(&mut self, from: &GuestPath, to: &GuestPath) -> Result<(), FileError>;

    /// What a snapshot needs to keep of the drives.
    fn save(&mut self) -> Result<SavedFiles, FileError>;

    /// Reopens the files under their old ids and puts the overlays back. On failure nothing changes.
    fn restore(&mut self, saved: &SavedFiles) -> Result<(), RestoreError>;
}
