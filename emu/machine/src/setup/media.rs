//! Mounts the drives, each with what earlier runs have saved on it.

use x68kit_formats::Skipped;
use x68kit_formats::saves::{Changes, MediumId, Saves};
use x68kit_human68k::drives::{Drive, Drives, FileSystem, GuestPath, MountError, Protection};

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
}

impl<'a> Media<'a> {
    pub(super) fn new(source: &'a SaveSource) -> Self {
        Self { drives: Drives::new(), source, loaded: Saves::default(), warnings: Vec::new() }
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
        let skipped = mount(&mut self.drives, drive);
        self.finish(drive, &skipped.map_err(|error| BootError::Setting(error.to_string()))?)
    }

    /// Has `mount` fill the last free letter, out of the way of those that users pick.
    pub(super) fn mount_for_program(
        &mut self,
        mount: impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError>,
    ) -> Result<GuestPath, BootError> {
        let free = Drive::all().rfind(|&drive| self.drives.drive_info(drive).is_err());
        let drive =
            free.ok_or_else(|| BootError::Setting("no drive is left for the program".into()))?;
        let skipped = mount(&mut self.drives, drive);
        self.finish(drive, &skipped.map_err(|error| BootError::Unloadable(error.to_string()))?)?;
        Ok(GuestPath::root(drive))
    }

    fn finish(&mut self, drive: Drive, skipped: &[Skipped]) -> Result<(), BootError> {
        self.warnings.extend(skipped.iter().map(ToString::to_string));
        if let Some(volume) = self.drives.volume(drive) {
            let changes = self.load(MediumId::Volume(volume.digest))?;
            self.drives.apply(drive, &changes);
        }
        Ok(())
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
