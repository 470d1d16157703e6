//! The part of a setup that reaches the host's files.

use std::path::{Path, PathBuf};

use x68kit_formats::{Executable, Skipped, sjis};
use x68kit_host::file;
use x68kit_host::saves::Store;
use x68kit_human68k::drives::{Drive, Drives, FileDates, GuestPath, MountError, Protection};

use super::locate::{Located, Locator};
use super::media::{Media, SaveSource};
use super::{BootError, Program, Setup, host_disks};
use crate::Config;

/// Which programs get a [default folder](Setup::default_folder). What lies in an archive or on a
/// disk image is as a rule a download, which has no business with the user's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharing {
    /// Only programs that lie on neither.
    LoosePrograms,
    /// Also those that are used as tools: named by the user, or given arguments.
    Tools,
}

#[derive(Clone, Debug, Default)]
pub(super) struct HostSetup {
    pub(super) current_folder: Option<PathBuf>,
    default_folder: Option<(PathBuf, Sharing)>,
}

impl Setup {
    /// Mounts a folder, an archive or a disk image. Changes to the last two stay in memory.
    pub fn drive(mut self, letter: char, path: impl Into<PathBuf>) -> Self {
        self.config.add_drive(letter, path.into(), Protection::Writable);
        self
    }

    /// Mounts a drive that the guest cannot change.
    pub fn read_only_drive(mut self, letter: char, path: impl Into<PathBuf>) -> Self {
        self.config.add_drive(letter, path.into(), Protection::ReadOnly);
        self
    }

    /// Makes `folder` A:, unless another drive has that letter. A program that `sharing` leaves out
    /// gets an empty A: of its own instead.
    pub fn default_folder(mut self, folder: impl Into<PathBuf>, sharing: Sharing) -> Self {
        self.host.default_folder = Some((folder.into(), sharing));
        self
    }

    /// Starts the guest in this host folder, if that lies inside A:.
    pub fn current_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.host.current_folder = Some(folder.into());
        self
    }

    /// As [`saves`](Self::saves), with what is in `store`.
    #[doc(hidden)]
    pub fn saves_from(self, store: Store) -> Self {
        Self { saves: SaveSource::Store(store), ..self }
    }

    /// The default folder, if no drive takes its place.
    fn lent_folder(&self, config: &Config) -> Option<&(PathBuf, Sharing)> {
        let is_taken =
            config.has_drive('A') || self.volumes.iter().any(|it| matches!(it.0, 'A' | 'a'));
        self.host.default_folder.as_ref().filter(|_| !is_taken)
    }

    /// For [`Media`]'s two ways to mount.
    fn mounting(
        &self,
        path: &Path,
        protection: Protection,
    ) -> impl FnOnce(&mut Drives, Drive) -> Result<Vec<Skipped>, MountError> {
        let by_date = if self.config.date.is_some() { FileDates::Guest } else { FileDates::Host };
        let dates = self.file_dates.unwrap_or(by_date);
        move |drives, drive| x68kit_host::mount(drives, drive, path, protection, dates)
    }

    pub(super) fn mount_host_drives(
        &self,
        config: &Config,
        media: &mut Media,
    ) -> Result<(), BootError> {
        if let Some((folder, _)) = self.lent_folder(config) {
            media.mount_as('A', self.mounting(folder, Protection::Writable))?;
        }
        (config.drives.iter())
            .try_for_each(|it| media.mount_as(it.letter, self.mounting(&it.path, it.protection)))
    }

    /// Whether A: is the default folder, and `program` must not have it.
    pub(super) fn withholds_folder(
        &self,
        config: &Config,
        drives: &Drives,
        program: &Located,
    ) -> bool {
        let is_tool = !program.packaged || !self.arguments.is_empty();
        drives.volume(program.path.drive).is_some()
            && self.lent_folder(config).is_some_and(|it| it.1 == Sharing::LoosePrograms || !is_tool)
    }

    /// The guest's path to the current folder, if that lies inside A:.
    pub(super) fn followed_folder(
        &self,
        drives: &mut Drives,
    ) -> Result<Option<GuestPath>, BootError> {
        let Some(folder) = &self.host.current_folder else { return Ok(None) };
        let path = drives.guest_path(folder).filter(|directory| directory.drive == Drive::A);
        let root = drives.host_path(&GuestPath::root(Drive::A));
        // In the root instead, the guest would work on other files than the user means.
        if path.is_none() && root.is_some_and(|root| file::resolve(folder).starts_with(root)) {
            return Err(BootError::Setting(
                "the current folder lies too deep in A: for Human68k, whose paths have 64 bytes; \
                 mount a nearer folder, or say where to start"
                    .into(),
            ));
        }
        Ok(path)
    }

    /// The program, if its name leads to a file of the host's.
    pub(super) fn locate_on_host(
        &self,
        locator: &mut Locator,
    ) -> Result<Option<Located>, BootError> {
        match &self.program {
            Program::Path(path) if let Some(entries) = host_disks::read_list(path)? => {
                let is_free = Drive::from_letter(b'B').is_some_and(|it| locator.media.is_free(it));
                if let Some(second) = entries.get(1).filter(|_| is_free) {
                    locator.media.mount_as('B', self.mounting(second, Protection::Writable))?;
                }
                self.locate_in_volume(&entries[0], locator)
            }
            Program::Path(path) if let Some(located) = self.locate_in_volume(path, locator)? => {
                Ok(Some(located))
            }
            Program::Path(path) if path.exists() && !path.is_dir() => {
                self.loose_program(path, locator.media).map(Some)
            }
            Program::Path(path) if path.is_dir() => match locator.locate(&self.program, "") {
                Err(BootError::NotFound(_)) => {
                    Err(BootError::unloadable(path.display(), "it is a folder"))
                }
                located => located.map(Some),
            },
            Program::BuiltIn { name, .. } => {
                locator.media.warnings.extend(self.namesake(name).map(|own| {
                    format!("this is the built-in {name}; write ./{own} for the one in this folder")
                }));
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn locate_in_volume(
        &self,
        path: &Path,
        locator: &mut Locator,
    ) -> Result<Option<Located>, BootError> {
        let Some(archive) = path.ancestors().find(|it| x68kit_host::is_volume(it)) else {
            return Ok(None);
        };
        let root = locator.media.mount_for_program(self.mounting(archive, Protection::Writable))?;
        let member = path.strip_prefix(archive).unwrap_or(path).to_string_lossy();
        locator.in_archive(root, archive.display().to_string(), &member).map(Some)
    }

    fn loose_program(&self, program: &Path, media: &mut Media) -> Result<Located, BootError> {
        let bytes = file::read(program, Executable::FILE_MEGABYTES)
            .map_err(|cause| BootError::unloadable(program.display(), cause))?;
        let folder = program.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        let directory = match media.drives.guest_path(folder) {
            Some(directory) => directory,
            None => media.mount_for_program(self.mounting(folder, Protection::ReadOnly))?,
        };
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let path = media
            .drives
            .guest_path(program)
            .filter(|path| path.parent().as_ref() == Some(&directory));
        let path = path.unwrap_or_else(|| directory.join(&sjis::encode_lossy(&name)));
        Ok(Located { bytes, path, host_path: Some(program.to_owned()), packaged: false })
    }

    /// A program or a Rust guest in the current folder that a built-in's name would stand for.
    fn namesake(&self, name: &str) -> Option<String> {
        let folder = self.host.current_folder.as_ref()?;
        let is_program = |own: &String| {
            folder.join(own).is_file() || folder.join(own).join("Cargo.toml").is_file()
        };
        [name.to_owned(), format!("{name}.x"), format!("{name}.x").to_uppercase()]
            .into_iter()
            .find(is_program)
    }
}
