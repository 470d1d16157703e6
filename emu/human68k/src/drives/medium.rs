//! What [`Drives`](super::Drives) needs of the thing behind a drive letter.
//!
//! A medium only stores. Before it is asked for a change, `Drives` has checked the names, the
//! protection, and that what should exist does.

use std::path::{Path, PathBuf};

use x68kit_formats::{MemberName, Timestamp};

use super::overlay::SavedOverlay;
use super::{Access, Attributes, Entry, Existing, FileError, Metadata};

/// The components of a path within one drive.
pub(super) type Names = [Vec<u8>];

pub(super) trait Medium: Send {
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

    /// Where a file lies within the mounted folder, if the medium is one.
    fn host_path(&mut self, _path: &Names) -> Option<PathBuf> {
        None
    }

    /// The inverse of [`Medium::host_path`].
    fn guest_names(&mut self, _relative: &Path) -> Option<Vec<Vec<u8>>> {
        None
    }

    /// The name that a volume has for a member, if the guest sees another.
    fn member_name(&self, _path: &Names) -> Option<&MemberName> {
        None
    }

    /// Why a member cannot be read or, for the root, why members may be missing.
    fn damage(&self, _path: &Names) -> Option<String> {
        None
    }

    /// What only this process knows of the medium, if anything.
    fn save(&self) -> Option<SavedOverlay>;

    /// A medium on the same source in the saved state, unless that was saved from another.
    fn restored(&self, saved: Option<&SavedOverlay>) -> Option<Box<dyn Medium>>;
}

/// An open file, which stays usable if it is renamed or deleted.
pub(super) trait File: Send {
    fn read(&mut self, position: u32, length: u32) -> Result<Vec<u8>, FileError>;

    fn write(&mut self, position: u32, bytes: &[u8]) -> Result<(), FileError>;

    fn truncate(&mut self, size: u32) -> Result<(), FileError>;

    fn metadata(&mut self) -> Result<Metadata, FileError>;

    fn set_modified(&mut self, modified: Timestamp) -> Result<(), FileError>;

    /// Dates a file that has been written, unless the medium has a clock and does so itself.
    fn touch(&mut self, now: Timestamp) -> Result<(), FileError>;
}
