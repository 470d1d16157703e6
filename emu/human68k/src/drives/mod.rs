//! What the guest sees as A: to Z:.
//!
//! DOS parses names and keeps handles, positions and current directories. Everything below that,
//! from a parsed path down to the bytes, is behind [`FileSystem`]. [`Drives`] implements it: it
//! holds Human68k's rules once, over two kinds of medium that only store things.

mod error;
mod file_system;
mod folder;
mod host_file;
mod host_metadata;
mod host_names;
mod medium;
mod memory_file;
mod metadata;
mod mounts;
pub(crate) mod names;
mod operations;
mod overlay;
mod path;
mod snapshot;

pub use error::{FileError, MountError, RestoreError};
pub use file_system::{Access, Existing, FileId, FileSystem};
pub use host_metadata::FileDates;
pub use metadata::{Attributes, DriveInfo, Entry, Metadata};
pub use mounts::{Drives, Protection};
pub use path::{Drive, GuestPath};
pub use snapshot::SavedFiles;
pub use x68kit_formats::{Skipped, Timestamp};

/// Sizes and positions are signed longs to the guest.
const LARGEST_FILE: u32 = i32::MAX as u32;
