//! Makes a drive of a path on the host.

use std::fs;
use std::path::{Path, PathBuf};

use x68kit_formats::{Skipped, VolumeKind, check_size};
use x68kit_human68k::drives::{
    Drive, Drives, FileDates, MountError, MountSource, Protection, VolumeFile,
};

use crate::folder::HostFolder;

/// Mounts a folder, an archive or a disk image. The last two may lie inside another, as in
/// `DISKS.ZIP/2.XDF`. Returns the members that cannot be unpacked, of which the user should be told.
pub fn mount(
    drives: &mut Drives,
    drive: Drive,
    path: &Path,
    protection: Protection,
    dates: FileDates,
) -> Result<Vec<Skipped>, MountError> {
    if path.is_dir() {
        let folder = HostFolder::open(path, dates);
        let folder = folder.map_err(|cause| MountError::Unreadable { path: path.into(), cause })?;
        return drives.mount_folder(drive, folder, protection).map(|()| Vec::new());
    }
    drives.mount_file(drive, read_volume(path)?, protection)
}

/// Reads an archive or a disk image, which may lie inside another.
pub fn read_volume(path: &Path) -> Result<VolumeFile, MountError> {
    let unreadable = |cause| MountError::Unreadable { path: path.to_owned(), cause };
    let outermost = path.ancestors().find(|file| file.is_file()).unwrap_or(path);
    let host = fs::metadata(outermost).map_err(unreadable)?;
    if !host.is_file() {
        return Err(MountError::UnknownKind(path.to_owned()));
    }
    let kind = VolumeKind::from_name_and_size(outermost.as_os_str().as_encoded_bytes(), host.len());
    check_size(host.len(), kind.unwrap_or(VolumeKind::Zip).max_megabytes()).map_err(unreadable)?;
    let member = path.strip_prefix(outermost).unwrap_or(Path::new("")).to_string_lossy();
    let member = member.replace(std::path::MAIN_SEPARATOR, "/");
    VolumeFile::new(outermost, fs::read(outermost).map_err(unreadable)?, &member)
}

/// Whether `path` is an archive or a disk image, by its name and size.
pub fn is_volume(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let file = path.metadata().ok().filter(|file| !file.is_dir());
    file.and_then(|file| VolumeKind::from_name_and_size(name, file.len())).is_some()
}

/// Marks this crate's implementations of [`MountSource`].
pub struct OnHost;

impl MountSource<OnHost> for &Path {
    fn mount(
        self,
        drives: &mut Drives,
        drive: Drive,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        mount(drives, drive, self, protection, FileDates::Host)
    }
}

impl MountSource<OnHost> for &PathBuf {
    fn mount(
        self,
        drives: &mut Drives,
        drive: Drive,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        drives.mount(drive, self.as_path(), protection)
    }
}
