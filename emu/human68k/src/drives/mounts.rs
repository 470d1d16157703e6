//! Which drives there are, and where their files lie on the host.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::{fs, io};

use x68kit_formats::{MemberName, Skipped, Volume, VolumeError, VolumeKind};

use super::folder::Folder;
use super::medium::Medium;
use super::operations::OpenFile;
use super::overlay::Overlay;
use super::{Access, Drive, FileDates, FileError, FileId, GuestPath, MountError};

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
    dates: FileDates,
}

impl Drives {
    /// No drives at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// No drives yet, and this rule for the dates in the folders that are to come.
    pub fn with_dates(dates: FileDates) -> Self {
        Self { dates, ..Self::default() }
    }

    /// Makes a folder, archive or floppy image a drive. The last two may lie inside another, as
    /// in `DISKS.ZIP/2.XDF`. Returns the members that cannot be unpacked, of which the user should
    /// be told.
    pub fn mount(
        &mut self,
        drive: Drive,
        path: &Path,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        let unreadable = |cause| MountError::Unreadable { path: path.to_owned(), cause };
        let outermost = path.ancestors().find(|file| file.is_file()).unwrap_or(path);
        let inside = path.strip_prefix(outermost).unwrap_or(Path::new("")).to_string_lossy();
        let source = outermost.canonicalize().map_err(unreadable)?;
        let (medium, skipped) = if source.is_dir() {
            (Box::new(Folder::open(&source, self.dates).map_err(unreadable)?) as _, Vec::new())
        } else {
            let name = outermost.display().to_string();
            let (_, bytes) = Volume::extract(name, read_volume(outermost)?, &inside)
                .map_err(|cause| MountError::Member { path: path.to_owned(), cause })?;
            unpack(path, &bytes)?
        };
        self.insert(drive, Mount { medium, protection, source }).map(|()| skipped)
    }

    /// As [`mount`](Self::mount), for an archive or floppy image that lies on another drive.
    #[doc(hidden)]
    pub fn mount_from_drive(
        &mut self,
        drive: Drive,
        file: &GuestPath,
    ) -> Result<Vec<Skipped>, MountError> {
        let source = PathBuf::from(file.to_string());
        let unreadable =
            |cause| MountError::Unreadable { path: source.clone(), cause: io::Error::other(cause) };
        let (medium, skipped) = unpack(&source, &self.read_file(file).map_err(unreadable)?)?;
        let protection = Protection::Writable;
        self.insert(drive, Mount { medium, protection, source }).map(|()| skipped)
    }

    /// Exchanges two letters, either of which may be free. No file may be open.
    #[doc(hidden)]
    pub fn swap(&mut self, first: Drive, second: Drive) {
        let moved = [(first, second), (second, first)]
            .map(|(from, to)| self.mounts.remove(&from).map(|mount| (to, mount)));
        self.mounts.extend(moved.into_iter().flatten());
    }

    fn insert(&mut self, drive: Drive, mount: Mount) -> Result<(), MountError> {
        let Entry::Vacant(free) = self.mounts.entry(drive) else {
            return Err(MountError::Taken(drive));
        };
        free.insert(mount);
        Ok(())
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

    /// The name that an archive or floppy image has for a member, if the guest sees another.
    #[doc(hidden)]
    pub fn member_name(&self, path: &GuestPath) -> Option<&MemberName> {
        self.mounts.get(&path.drive)?.medium.member_name(&path.components)
    }

    /// Why a member of an archive or floppy image cannot be read or, for its root, why members may
    /// be missing.
    #[doc(hidden)]
    pub fn damage(&self, path: &GuestPath) -> Option<String> {
        self.mounts.get(&path.drive)?.medium.damage(&path.components)
    }

    /// The whole contents of a file.
    pub fn read_file(&mut self, path: &GuestPath) -> Result<Vec<u8>, FileError> {
        self.open_unregistered(path, Access::Read)?.read(0, super::LARGEST_FILE)
    }
}

fn read_volume(path: &Path) -> Result<Vec<u8>, MountError> {
    let unreadable = |cause| MountError::Unreadable { path: path.to_owned(), cause };
    let host = fs::metadata(path).map_err(unreadable)?;
    if !host.is_file() {
        Err(MountError::UnknownKind(path.to_owned()))
    } else if host.len() > Volume::SIZE_LIMIT {
        Err(MountError::Volume { path: path.to_owned(), cause: VolumeError::TooLarge })
    } else {
        fs::read(path).map_err(unreadable)
    }
}

/// An overlay on the archive or floppy image in `bytes`, and the members that it lacks.
fn unpack(path: &Path, bytes: &[u8]) -> Result<(Box<dyn Medium>, Vec<Skipped>), MountError> {
    let kind = VolumeKind::detect(path.as_os_str().as_encoded_bytes(), bytes);
    let kind = kind.ok_or_else(|| MountError::UnknownKind(path.to_owned()))?;
    let invalid = |cause| MountError::Volume { path: path.to_owned(), cause };
    let volume = Volume::parse(bytes, kind).map_err(invalid)?;
    let skipped = volume.skipped();
    Ok((Box::new(Overlay::new(volume, crc32fast::hash(bytes))), skipped))
}
