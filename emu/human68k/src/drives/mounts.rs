//! Which drives there are, and where their files lie on the host.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use x68kit_formats::{Skipped, Volume, VolumeError, VolumeKind};

use super::folder::Folder;
use super::medium::Medium;
use super::operations::OpenFile;
use super::overlay::Overlay;
use super::{Access, Drive, FileError, FileId, GuestPath, MountError};

/// The longest directory part of a path that Human68k takes, with a separator at each end.
const DIRECTORY_LIMIT: usize = 64;

/// Whether the guest may change a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    /// It may. Changes to an archive or floppy image stay in memory.
    Writable,
    /// Every change fails with [`FileError::NotWritable`].
    ReadOnly,
}

pub(super) struct Mount {
    pub medium: Box<dyn Medium>,
    pub protection: Protection,
    /// The folder or file on the host, with links resolved.
    pub source: PathBuf,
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

    /// Makes a folder, archive or floppy image a drive. Returns the members that cannot be
    /// unpacked, of which the user should be told.
    pub fn mount(
        &mut self,
        drive: Drive,
        path: &Path,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        if self.mounts.contains_key(&drive) {
            return Err(MountError::Taken(drive));
        }
        let unreadable = |cause| MountError::Unreadable { path: path.to_owned(), cause };
        let source = path.canonicalize().map_err(unreadable)?;
        let (medium, skipped): (Box<dyn Medium>, _) = if source.is_dir() {
            (Box::new(Folder::open(&source).map_err(unreadable)?), Vec::new())
        } else {
            let (mut volume, checksum) = read_volume(path)?;
            let skipped = std::mem::take(&mut volume.skipped);
            (Box::new(Overlay::new(volume, checksum)), skipped)
        };
        self.mounts.insert(drive, Mount { medium, protection, source });
        Ok(skipped)
    }

    /// The first letter that is not mounted.
    pub fn free_drive(&self) -> Option<Drive> {
        Drive::all().find(|drive| !self.mounts.contains_key(drive))
    }

    /// The guest's path to an existing file or folder of the host, on the first drive from which
    /// a path that is short enough for Human68k reaches it.
    pub fn guest_path(&mut self, host: &Path) -> Option<GuestPath> {
        let host = host.canonicalize().ok()?;
        self.mounts.iter_mut().find_map(|(&drive, mount)| {
            let components = mount.medium.guest_names(host.strip_prefix(&mount.source).ok()?)?;
            let directories = components.iter().rev().skip(usize::from(!host.is_dir()));
            let length = 1 + directories.map(|name| name.len() + 1).sum::<usize>();
            (length <= DIRECTORY_LIMIT).then_some(GuestPath { drive, components })
        })
    }

    /// Where an existing file or directory lies on the host, unless it is inside an archive.
    pub fn host_path(&mut self, path: &GuestPath) -> Option<PathBuf> {
        let mount = self.mounts.get_mut(&path.drive)?;
        Some(mount.source.join(mount.medium.host_path(&path.components)?))
    }

    /// The whole contents of a file.
    pub fn read_file(&mut self, path: &GuestPath) -> Result<Vec<u8>, FileError> {
        self.open_unregistered(path, Access::Read)?.read(0, super::LARGEST_FILE)
    }
}

/// The contents of an archive or floppy image, and the checksum of its file.
fn read_volume(path: &Path) -> Result<(Volume, u32), MountError> {
    let unreadable = |cause| MountError::Unreadable { path: path.to_owned(), cause };
    let invalid = |cause| MountError::Volume { path: path.to_owned(), cause };
    let unknown = || MountError::UnknownKind(path.to_owned());
    let host = fs::metadata(path).map_err(unreadable)?;
    if !host.is_file() {
        return Err(unknown());
    } else if host.len() > Volume::SIZE_LIMIT {
        return Err(invalid(VolumeError::TooLarge));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let kind =
        VolumeKind::detect(path.as_os_str().as_encoded_bytes(), &bytes).ok_or_else(unknown)?;
    Ok((Volume::parse(&bytes, kind).map_err(invalid)?, crc32fast::hash(&bytes)))
}
