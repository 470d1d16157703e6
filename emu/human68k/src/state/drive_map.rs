//! What each drive letter stands for, and its current directory.

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use crate::drives::{Drive, GuestPath};

/// What a drive letter is, by the number that `_ASSIGN` and the drive records have for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Real = 0x40,
    /// The letter stands for a directory of another drive.
    VirtualDrive = 0x50,
    /// The drive appears as a directory of another drive.
    VirtualDirectory = 0x60,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Letter {
    /// The file system's directory that is this letter's root.
    root: GuestPath,
    is_virtual: bool,
    /// The file system's directory that shows this drive in place of its own contents.
    joined_at: Option<GuestPath>,
    current: Vec<Vec<u8>>,
}

/// The 26 drive letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DriveMap([Letter; Drive::COUNT as usize]);

impl Default for DriveMap {
    fn default() -> Self {
        Self(std::array::from_fn(|index| {
            let root = GuestPath::root(Drive::from_index(index as u8).unwrap_or_default());
            Letter { root, is_virtual: false, joined_at: None, current: Vec::new() }
        }))
    }
}

impl DriveMap {
    fn letter(&self, drive: Drive) -> &Letter {
        &self.0[usize::from(drive.index() % Drive::COUNT)]
    }

    fn letter_mut(&mut self, drive: Drive) -> &mut Letter {
        &mut self.0[usize::from(drive.index() % Drive::COUNT)]
    }

    /// The file system's path for one of the guest's.
    pub(crate) fn locate(&self, path: &GuestPath) -> GuestPath {
        let below = |root: &GuestPath, names: &[Vec<u8>]| GuestPath {
            drive: root.drive,
            components: [&root.components, names].concat(),
        };
        let path = below(&self.letter(path.drive).root, &path.components);
        let through_join = self.0.iter().find_map(|letter| {
            Some(below(&letter.root, strip_prefix(&path, letter.joined_at.as_ref()?)?))
        });
        through_join.unwrap_or(path)
    }

    pub(crate) fn directory(&self, drive: Drive) -> GuestPath {
        GuestPath { drive, components: self.letter(drive).current.clone() }
    }

    pub(crate) fn set_directory(&mut self, directory: GuestPath) {
        self.letter_mut(directory.drive).current = directory.components;
    }

    /// Makes a letter stand for one of the file system's directories, or for itself again.
    pub(crate) fn substitute(&mut self, drive: Drive, directory: Option<GuestPath>) {
        let is_virtual = directory.is_some();
        let root = directory.unwrap_or(GuestPath::root(drive));
        *self.letter_mut(drive) = Letter { root, is_virtual, joined_at: None, current: Vec::new() };
    }

    /// Makes a drive appear at one of the file system's directories, or nowhere.
    pub(crate) fn join(&mut self, drive: Drive, place: Option<GuestPath>) {
        self.letter_mut(drive).joined_at = place;
    }

    pub(crate) fn swap(&mut self, first: Drive, second: Drive) {
        self.0.swap(first.index().into(), second.index().into());
    }

    /// What a letter is, and the directory that it has been assigned to.
    pub(crate) fn assignment(&self, drive: Drive) -> (Kind, &GuestPath) {
        match self.letter(drive) {
            Letter { joined_at: Some(place), .. } => (Kind::VirtualDirectory, place),
            Letter { root, is_virtual: true, .. } => (Kind::VirtualDrive, root),
            Letter { root, .. } => (Kind::Real, root),
        }
    }
}

/// What is left of `path` below `directory`, if it lies there.
pub(crate) fn strip_prefix<'a>(
    path: &'a GuestPath,
    directory: &GuestPath,
) -> Option<&'a [Vec<u8>]> {
    let (start, rest) = path.components.split_at_checked(directory.components.len())?;
    let is_same = start.iter().zip(&directory.components).all(|(a, b)| sjis::eq_ignore_case(a, b));
    (path.drive == directory.drive && is_same).then_some(rest)
}
