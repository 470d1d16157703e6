//! Reads disks, lists of them and ROMs from the host's files.

use std::path::{Path, PathBuf};

use x68kit_formats::{Disk, VolumeKind};
use x68kit_host::file;
use x68kit_human68k::drives::MountError;

use super::disks::{DriveDisks, disks_in};
use super::media::Media;
use super::{BootError, Setup, disk_list};
use crate::Config;

/// Far more than any ROM, so that the size of a wrong file can be told.
const ROM_MEGABYTES: u32 = 16;

impl Setup {
    /// Boots an IPL ROM of the user's in place of ours. The program must be a disk, unless there
    /// is a [`system`](Self::system).
    pub fn rom(mut self, path: impl Into<PathBuf>) -> Self {
        self.config.rom = Some(path.into());
        self
    }

    /// Runs the program on the Human68k of this disk, and not on ours.
    pub fn system(mut self, path: impl Into<PathBuf>) -> Self {
        self.config.system = Some(path.into());
        self
    }

    /// The disks that a file of the host's stands for: an image, a list or an archive of them.
    #[doc(hidden)]
    pub fn disks_on_host(path: &Path) -> Result<Vec<Disk>, BootError> {
        let unloadable = |error: MountError| BootError::Unloadable(error.to_string());
        if let Some(entries) = read_list(path)? {
            let disks = |entry: PathBuf| match read_disks(&entry).map_err(unloadable)? {
                none if none.is_empty() => {
                    Err(BootError::unloadable(entry.display(), "it is no disk"))
                }
                disks => Ok(disks),
            };
            return Ok(entries.into_iter().map(disks).collect::<Result<Vec<_>, _>>()?.concat());
        }
        let named = VolumeKind::from_name_and_size(path.as_os_str().as_encoded_bytes(), 0);
        if x68kit_host::is_volume(path) {
            read_disks(path).map_err(unloadable)
        } else if named.is_some() && path.ancestors().any(x68kit_host::is_volume) {
            // The search for a program tells better what is wrong with a path through archives.
            Ok(read_disks(path).unwrap_or_default())
        } else {
            Ok(Vec::new())
        }
    }

    /// The current folder is no drive that the user has asked for.
    pub(super) fn host_drive_disks(
        &self,
        config: &Config,
        _: &mut Media,
    ) -> Result<Vec<DriveDisks>, BootError> {
        let asked =
            config.drives.iter().filter(|it| Some(&it.path) != self.host.current_folder.as_ref());
        let read = |drive: &crate::config::DriveConfig| {
            let disks = if drive.path.is_dir() { Ok(Vec::new()) } else { read_disks(&drive.path) };
            let disks = disks.map_err(|error| BootError::Setting(error.to_string()))?;
            Ok(DriveDisks { letter: drive.letter, protection: drive.protection, disks })
        };
        asked.map(read).collect()
    }

    pub(super) fn read_rom(path: &Path) -> Result<Vec<u8>, BootError> {
        file::read(path, ROM_MEGABYTES)
            .map_err(|cause| BootError::Setting(format!("cannot read {}: {cause}", path.display())))
    }

    pub(super) fn read_system_disk(path: &Path) -> Result<Disk, BootError> {
        let disks = read_disks(path).map_err(|error| BootError::Setting(error.to_string()))?;
        let refusal = || BootError::Setting(format!("{} is no disk image", path.display()));
        disks.into_iter().next().ok_or_else(refusal)
    }
}

fn read_disks(path: &Path) -> Result<Vec<Disk>, MountError> {
    disks_in(x68kit_host::read_volume(path)?, 1)
}

/// The paths that `path` names, if it is a list.
pub(super) fn read_list(path: &Path) -> Result<Option<Vec<PathBuf>>, BootError> {
    if !disk_list::is_list(&path.to_string_lossy()) || !path.is_file() {
        return Ok(None);
    }
    let bytes = file::read(path, disk_list::MAX_MEGABYTES).map_err(|cause| cause.to_string());
    let entries = bytes.and_then(|bytes| disk_list::parse(&bytes));
    let entries = entries.map_err(|cause| BootError::unloadable(path.display(), cause))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    Ok(Some(entries.into_iter().map(|entry| folder.join(entry)).collect()))
}
