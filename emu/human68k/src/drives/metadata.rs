//! What a drive tells about itself and its files.

use serde::{Deserialize, Serialize};
use x68kit_formats::Timestamp;

/// The attribute byte of a directory entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attributes(pub u8);

impl Attributes {
    /// Cannot be written or deleted.
    pub const READ_ONLY: Self = Self(0x01);
    /// Left out of ordinary listings.
    pub const HIDDEN: Self = Self(0x02);
    /// Belongs to the system; protected like a read-only file.
    pub const SYSTEM: Self = Self(0x04);
    /// The name of the disk.
    pub const VOLUME: Self = Self(0x08);
    /// A directory.
    pub const DIRECTORY: Self = Self(0x10);
    /// An ordinary file.
    pub const ARCHIVE: Self = Self(0x20);

    /// Whether any bit of `mask` is set.
    pub const fn intersects(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }

    /// Whether this is a directory.
    pub const fn is_directory(self) -> bool {
        self.intersects(Self::DIRECTORY)
    }

    /// Whether these attributes forbid writing and deleting.
    pub(crate) fn is_protected(self) -> bool {
        self.intersects(Self::READ_ONLY | Self::SYSTEM)
    }

    /// These attributes, without the bits of `mask`.
    pub(super) const fn without(self, mask: Self) -> Self {
        Self(self.0 & !mask.0)
    }
}

impl std::ops::BitOr for Attributes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The facts of a directory entry, apart from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metadata {
    /// Its kind and protection.
    pub attributes: Attributes,
    /// When it was last written.
    pub modified: Timestamp,
    /// Its length in bytes, below 2 GB; 0 for a directory.
    pub size: u32,
}

/// A file or directory in a listing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// `name.ext` in Shift-JIS, in its stored case: at most 18 bytes, a dot and 3 more.
    pub name: Vec<u8>,
    /// The rest of the entry.
    pub metadata: Metadata,
}

/// The state of a mounted drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DriveInfo {
    /// Whether every change is refused.
    pub read_only: bool,
    /// Its capacity, below 2 GB.
    pub total_bytes: u32,
    /// How much of that can still be written.
    pub free_bytes: u32,
}

/// Which clock dates the files in host folders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileDates {
    /// The host's, as `make` on the host expects.
    #[default]
    Host,
    /// What the guest writes carries the guest's time. Other files keep their dates.
    Guest,
    /// As `Guest`, but other files all carry this date and count as writable, so that a run
    /// depends on nothing but their names and contents.
    Fixed(Timestamp),
}
