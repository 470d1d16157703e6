//! Mounts the drives, each with what earlier runs have saved on it.

use std::collections::BTreeMap;

use x68kit_formats::saves::{Changes, MediumId, Saves};
use x68kit_formats::{Disk, Skipped};
use x68kit_human68k::drives::{
    DiskMount, Drive, Drives, FileSystem, GuestPath, MountError, Protection,
};

use super::BootError;

/// Where saved data comes from.
#[derive(Clone, Debug)]
pub(super) enum SaveSource {
    Given(Saves),
    #[cfg(feature = "host")]
    Store(x68kit_host::saves::Store),
}

/// The drives of a machine that is being set up.
pub(super) struct Media<'a> {
    pub(super) drives: Drives,
    source: &'a SaveSource,
    /// What has been taken from the source so far.
    pub(super) loaded: Saves,
    pub(super) warnings: Vec<String>,
    /// The programs among which the search could not choose.
    pub(super) choices: Vec<String>,
    /// Disks that have a letter but no files, of which only a real Human68k can make use.
    unformatted: BTreeMap<Drive, DiskMount>,
}

impl<'a> Media<'a> {
    pub(super) fn new(source: &'a SaveSource) -> Self {
        let (drives, loaded, warnings, choices, unformatted) = Default::default();
        Self { drives, source, loaded, warnings, choices, unformatted }
    }

    pub(super) fn is_free(&mut self, drive: Drive) -> bool {
        self.drives.drive_info(drive).is_err() && !self.unformatted.contains_key(&drive)
    }

    /// The disk that has this letter, if a disk has.
    pub(super) fn disk(&self, drive: Drive) -> Option<&DiskMount> {
        self.drives.disk(drive).or(self.unformatted.get(&drive))
    }

    pub(super) fn unmount(&mut self, drive: Drive) {
        self.drives.unmount(drive);
        self.unformatted.remove(&drive);
    }

    /// Fails if a drive has no files to serve.
    pub(super) fn check_file_systems(&mut self) -> Result<(), BootError> {
        let first = self.unformatted.pop_first().map(|(_, it)| MountError::NoFileSystem(it.into()));
        first.map_or(Ok(()), |error| Err(BootError::Setting(error.to_string())))
    }

    /// Has `mount` fill a letter that the user has chosen.
    pub(super) fn mount_as(
        &mut self,
        letter: char,
        mount: impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError>,
    ) -> Result<(), BootError> {
        let drive = u8::try_from(letter).ok().and_then(Drive::from_letter);
        let drive =
            drive.ok_or_else(|| BootError::Setting(format!("'{letter}' is no drive letter")))?;
        match self.mount(drive, mount)? {
            Ok(()) => Ok(()),
            Err(MountError::NoFileSystem(disk)) if self.is_free(drive) => {
                self.unformatted.insert(drive, *disk);
                Ok(())
            }
            Err(error) => Err(BootError::Setting(error.to_string())),
        }
    }

    /// Has `mount` fill the last free letter, out of the way of those that users pick.
    pub(super) fn mount_for_program(
        &mut self,
        mount: impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError>,
    ) -> Result<GuestPath, BootError> {
        let free = Drive::all().rfind(|&drive| self.is_free(drive));
        let drive =
            free.ok_or_else(|| BootError::Setting("no drive is left for the program".into()))?;
        self.mount(drive, mount)?.map_err(|error| BootError::Unloadable(error.to_string()))?;
        Ok(GuestPath::root(drive))
    }

    /// Saved sectors come before saved files, which were written on top of them.
    fn mount(
        &mut self,
        drive: Drive,
        mount: impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError>,
    ) -> Result<Result<(), MountError>, BootError> {
        let mut outcome = mount(&mut self.drives, drive);
        let disk = match &outcome {
            Ok(_) => self.drives.disk(drive).cloned(),
            Err(MountError::NoFileSystem(disk)) => Some(DiskMount::clone(disk)),
            Err(_) => None,
        };
        if let Some(mut mount) = disk {
            let written = self.with_saved_sectors(mount.disk.clone())?;
            if written != mount.disk {
                mount.disk = written;
                if outcome.is_ok() {
                    self.drives.unmount(drive);
                }
                outcome = self.drives.mount_disk(drive, mount);
            }
        }
        if let Some(volume) = self.drives.volume(drive).filter(|_| outcome.is_ok()) {
            let changes = self.load(MediumId::Volume(volume.digest))?;
            self.drives.apply(drive, &changes);
        }
        Ok(outcome.map(|skipped| self.warnings.extend(skipped.iter().map(ToString::to_string))))
    }

    pub(super) fn with_saved_sectors(&mut self, mut disk: Disk) -> Result<Disk, BootError> {
        disk.apply_blocks(&self.load(MediumId::Volume(disk.id.digest))?);
        Ok(disk)
    }

    /// A disk that is to go in a drive, with all that has been saved on it.
    pub(super) fn with_saves(&mut self, mut disk: Disk) -> Result<Disk, BootError> {
        let changes = self.load(MediumId::Volume(disk.id.digest))?;
        if let Err(error) = disk.apply(&changes) {
            self.warnings
                .push(format!("{} lacks the files that were saved on it: {error}", disk.id.name));
        }
        Ok(disk)
    }

    /// What has been saved on a medium.
    #[cfg_attr(
        not(feature = "host"),
        expect(clippy::unnecessary_wraps, reason = "only a store can fail")
    )]
    pub(super) fn load(&mut self, id: MediumId) -> Result<Changes, BootError> {
        let saved = match self.source {
            _ if let Some(loaded) = self.loaded.media.get(&id) => Some(loaded.clone()),
            SaveSource::Given(saves) => saves.media.get(&id).cloned(),
            #[cfg(feature = "host")]
            SaveSource::Store(store) => store.get(id).map_err(|error| {
                BootError::Saves(format!("{error}; `x68kit saves reset {id}` puts it aside"))
            })?,
        };
        self.loaded.media.extend(saved.clone().map(|saved| (id, saved)));
        Ok(saved.unwrap_or_default().changes)
    }

    /// Whether saved data has taken files off a drive.
    pub(super) fn has_removals(&self) -> bool {
        self.loaded.media.values().any(|it| it.changes.files.values().any(Option::is_none))
    }
}

/// For [`Media`]'s two ways to mount: an archive or a disk image that is in memory.
pub(super) fn bytes(
    name: &str,
    bytes: &[u8],
) -> impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError> {
    move |drives, drive| drives.mount(drive, (name, bytes.to_vec()), Protection::Writable)
}
