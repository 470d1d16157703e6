//! Which drives there are.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use x68kit_formats::Disk;

use super::medium::{Folder, Medium};
use super::operations::OpenFile;
use super::overlay::Overlay;
use super::{Access, Drive, FileError, FileId, GuestPath, MountError, Skipped, VolumeFile};

/// The longest directory part of a path that Human68k takes, with a separator at each end.
const DIRECTORY_LIMIT: usize = 64;

/// Whether the guest may change a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    /// It may. The file of an archive or floppy image is never written, though.
    Writable,
    /// Every change fails with [`FileError::NotWritable`].
    ReadOnly,
}

/// What can become a drive: the file name and bytes of an archive or a disk image or, where there
/// is a host, a path. `Crate` is a type of the implementing crate, which lets that implement this
/// for a type of the standard library.
pub trait MountSource<Crate> {
    /// See [`Drives::mount`].
    fn mount(
        self,
        drives: &mut Drives,
        drive: Drive,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError>;
}

impl MountSource<Drives> for (&str, Vec<u8>) {
    fn mount(
        self,
        drives: &mut Drives,
        drive: Drive,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        drives.mount_file(drive, VolumeFile::new(Path::new(self.0), self.1, "")?, protection)
    }
}

/// A disk, and how its files are to be a drive.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct DiskMount {
    pub disk: Disk,
    pub protection: Protection,
    /// As messages name it.
    pub(super) path: PathBuf,
    /// The CRC-32 of its image.
    pub(super) checksum: u32,
}

/// What is behind a drive letter.
pub(super) enum Backing {
    /// It is in memory, and part of a snapshot.
    Volume(Overlay),
    /// It is the host's, and outlasts the run.
    Folder(Box<dyn Folder>),
}

pub(super) struct Mount {
    pub backing: Backing,
    pub protection: Protection,
    /// Counts the operations that may have changed it.
    pub revision: u64,
    pub disk: Option<DiskMount>,
}

impl Mount {
    pub(super) fn medium(&mut self) -> &mut dyn Medium {
        match &mut self.backing {
            Backing::Volume(overlay) => overlay,
            Backing::Folder(folder) => folder.as_mut(),
        }
    }

    pub(super) fn overlay(&self) -> Option<&Overlay> {
        if let Backing::Volume(overlay) = &self.backing { Some(overlay) } else { None }
    }

    fn folder(&mut self) -> Option<&mut dyn Folder> {
        if let Backing::Folder(folder) = &mut self.backing { Some(folder.as_mut()) } else { None }
    }
}

/// Host folders, archives and floppy images as the guest's drives.
#[derive(Default)]
pub struct Drives {
    pub(super) mounts: BTreeMap<Drive, Mount>,
    pub(super) open: BTreeMap<FileId, OpenFile>,
}

impl Drives {
    /// No drives at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a folder, an archive or a disk image a drive. Returns the members that cannot be
    /// unpacked, of which the user should be told.
    pub fn mount<Crate>(
        &mut self,
        drive: Drive,
        source: impl MountSource<Crate>,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        source.mount(self, drive, protection)
    }

    /// Makes a folder of the host's a drive.
    #[doc(hidden)]
    pub fn mount_folder(
        &mut self,
        drive: Drive,
        folder: impl Folder + 'static,
        protection: Protection,
    ) -> Result<(), MountError> {
        self.insert(drive, Backing::Folder(Box::new(folder)), protection)
    }

    /// Frees a letter. No file may be open.
    #[doc(hidden)]
    pub fn unmount(&mut self, drive: Drive) {
        self.mounts.remove(&drive);
    }

    /// Exchanges two letters, either of which may be free. No file may be open.
    #[doc(hidden)]
    pub fn swap(&mut self, first: Drive, second: Drive) {
        let moved = [(first, second), (second, first)]
            .map(|(from, to)| self.mounts.remove(&from).map(|mount| (to, mount)));
        self.mounts.extend(moved.into_iter().flatten());
    }

    pub(super) fn insert(
        &mut self,
        drive: Drive,
        backing: Backing,
        protection: Protection,
    ) -> Result<(), MountError> {
        let Entry::Vacant(free) = self.mounts.entry(drive) else {
            return Err(MountError::Taken(drive));
        };
        free.insert(Mount { backing, protection, revision: 0, disk: None });
        Ok(())
    }

    /// The guest's path to an existing file or folder of the host, on the first drive from which
    /// a path that is short enough for Human68k reaches it.
    pub fn guest_path(&mut self, host: &Path) -> Option<GuestPath> {
        self.mounts.iter_mut().find_map(|(&drive, mount)| {
            let folder = mount.folder()?;
            let components = folder.guest_names(host)?;
            let is_directory =
                folder.entry(&components).is_ok_and(|it| it.metadata.attributes.is_directory());
            let directories = components.iter().rev().skip(usize::from(!is_directory));
            let length = 1 + directories.map(|name| name.len() + 1).sum::<usize>();
            (length <= DIRECTORY_LIMIT).then_some(GuestPath { drive, components })
        })
    }

    /// Where an existing file or directory lies on the host, unless it is inside an archive.
    pub fn host_path(&mut self, path: &GuestPath) -> Option<PathBuf> {
        self.mounts.get_mut(&path.drive)?.folder()?.host_path(&path.components)
    }

    /// The whole contents of a file.
    pub fn read_file(&mut self, path: &GuestPath) -> Result<Vec<u8>, FileError> {
        self.open_unregistered(path, Access::Read)?.read(0, super::MAX_FILE_SIZE)
    }
}
