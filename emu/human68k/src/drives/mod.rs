//! What the guest sees as A: to Z:.
//!
//! DOS parses names and keeps handles, positions and current directories. Everything below that,
//! from a parsed path down to the bytes, is behind [`FileSystem`]. [`Drives`] implements it: it
//! holds Human68k's rules once, over two kinds of medium that only store things.

mod autosave;
mod checkout;
mod error;
mod file_system;
#[doc(hidden)]
pub mod medium;
mod memory_file;
mod metadata;
mod mounts;
#[doc(hidden)]
pub mod names;
mod operations;
mod overlay;
mod path;
mod snapshot;
mod volumes;

#[doc(hidden)]
pub use autosave::Autosave;
#[doc(hidden)]
pub use checkout::{Checkout, Displaced, SaveStore};
pub use error::{FileError, MountError, RestoreError};
pub use file_system::{Access, Existing, FileId, FileSystem};
pub use metadata::{Attributes, DriveInfo, Entry, FileDates, Metadata};
pub use mounts::{DiskMount, Drives, MountSource, Protection};
#[doc(hidden)]
pub use names::is_spellable;
pub use path::{Drive, GuestPath};
pub use snapshot::SavedFiles;
pub use volumes::VolumeFile;
pub use x68kit_formats::{Skipped, Timestamp, VolumeId};

/// Sizes and positions are signed longs to the guest.
pub const MAX_FILE_SIZE: u32 = i32::MAX as u32;
