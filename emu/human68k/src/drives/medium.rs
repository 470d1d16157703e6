//! What [`Drives`](super::Drives) needs of the thing behind a drive letter.
//!
//! A medium only stores. Before it is asked for a change, `Drives` has checked the names, the
//! protection, and that what should exist does.

use std::path::{Path, PathBuf};

use x68kit_formats::Timestamp;

use super::{Access, Attributes, Entry, Existing, FileError, Metadata};

/// The components of a path within one drive.
pub type Names = [Vec<u8>];

/// A tree of files. The methods mean what those of [`FileSystem`](super::FileSystem) do.
pub trait Medium: Send {
    /// The total and the free bytes.
    fn space(&self) -> (u32, u32);

    /// Fails with `DirectoryNotFound` if the parent is missing, else with `FileNotFound`.
    fn entry(&mut self, path: &Names) -> Result<Entry, FileError>;

    fn list(&mut self, directory: &Names) -> Result<Vec<Entry>, FileError>;

    fn open(&mut self, path: &Names, access: Access) -> Result<Box<dyn File>, FileError>;

    fn create(
        &mut self,
        path: &Names,
        existing: Existing,
        now: Timestamp,
    ) -> Result<Box<dyn File>, FileError>;

    fn make_directory(&mut self, path: &Names, now: Timestamp) -> Result<(), FileError>;

    fn set_attributes(&mut self, path: &Names, attributes: Attributes) -> Result<(), FileError>;

    /// Removes a file or an empty directory.
    fn remove(&mut self, path: &Names) -> Result<(), FileError>;

    fn rename(&mut self, from: &Names, to: &Names) -> Result<(), FileError>;
}

/// A medium that lies in the host's file system.
pub trait Folder: Medium {
    /// Where a file or directory lies on the host.
    fn host_path(&mut self, path: &Names) -> Option<PathBuf>;

    /// The inverse of [`Folder::host_path`].
    fn guest_names(&mut self, host: &Path) -> Option<Vec<Vec<u8>>>;
}

/// An open file, which stays usable if it is renamed or deleted.
pub trait File: Send {
    fn read(&mut self, position: u32, length: u32) -> Result<Vec<u8>, FileError>;

    fn write(&mut self, position: u32, bytes: &[u8]) -> Result<(), FileError>;

    fn truncate(&mut self, size: u32) -> Result<(), FileError>;

    fn metadata(&mut self) -> Result<Metadata, FileError>;

    fn set_modified(&mut self, modified: Timestamp) -> Result<(), FileError>;

    /// Dates a file that has been written, unless the medium has a clock and does so itself.
    fn touch(&mut self, now: Timestamp) -> Result<(), FileError>;
}
