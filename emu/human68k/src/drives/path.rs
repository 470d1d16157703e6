//! Drives and absolute paths, as DOS hands them over once it has parsed a name.

use std::fmt;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

/// One of A: to Z:.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Drive(u8);

impl Drive {
    /// The first drive.
    pub const A: Self = Self(0);
    /// How many drive letters there are.
    pub const COUNT: u8 = 26;

    /// The drive with this number; 0 is A:.
    pub(crate) fn from_index(index: u8) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index))
    }

    /// The drive with this ASCII letter, in either case.
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::from_index(letter.to_ascii_uppercase().wrapping_sub(b'A'))
    }

    /// A: to Z:, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The number; 0 is A:.
    pub fn index(self) -> u8 {
        self.0
    }

    /// The upper-case ASCII letter.
    pub fn letter(self) -> u8 {
        b'A'.wrapping_add(self.0)
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", char::from(self.letter()))
    }
}

/// A file or directory, from the root of a drive.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GuestPath {
    /// The drive.
    pub drive: Drive,
    /// Shift-JIS names in any case, with `.` and `..` already resolved. Empty for the root.
    pub components: Vec<Vec<u8>>,
}

impl GuestPath {
    /// The root directory of a drive.
    pub fn root(drive: Drive) -> Self {
        Self { drive, components: Vec::new() }
    }

    /// The path of `name` in this directory.
    #[must_use]
    pub fn join(&self, name: &[u8]) -> Self {
        let mut path = self.clone();
        path.components.push(name.to_vec());
        path
    }

    /// The directory that holds this, unless it is a root.
    pub fn parent(&self) -> Option<Self> {
        let (_, directories) = self.components.split_last()?;
        Some(Self { drive: self.drive, components: directories.to_vec() })
    }

    /// The last component, unless this is a root.
    pub fn name(&self) -> Option<&[u8]> {
        self.components.last().map(Vec::as_slice)
    }

    /// The path as the guest writes it: `A:\DIR\NAME.X`, or `A:\` for a root.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [&[self.drive.letter(), b':', b'\\'][..], &self.components.join(&b'\\')].concat()
    }
}

impl fmt::Display for GuestPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&sjis::decode(&self.to_bytes()))
    }
}
