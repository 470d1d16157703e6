//! What the guest sees as A: to Z:.
//!
//! DOS parses names and keeps handles, positions and current directories. Everything below that,
//! from a parsed path down to the bytes, is behind [`FileSystem`].

mod error;
mod file_system;
mod metadata;
mod path;

pub use error::{FileError, RestoreError};
pub use file_system::{Access, Existing, FileId, FileSystem, SavedFiles};
pub use metadata::{Attributes, DriveInfo, Entry, Metadata};
pub use path::{Drive, GuestPath};
