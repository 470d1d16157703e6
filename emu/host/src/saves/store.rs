//! The folder of saved data: a file for each medium, and backups of what has been replaced.
//!
//! A file is only ever replaced whole, so reading needs no lock. Every change is made under one,
//! on what the file holds at that moment, so runs that share a medium keep each other's work.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use x68kit_formats::saves::{Changes, MediumId, SavedMedium, Saves};
use x68kit_human68k::drives::{Checkout, SaveStore};

use crate::file;

const BACKUPS: &str = "backups";

/// Why saved data cannot be read or kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum StoreError {
    #[error("there is no folder for saved data: give --data-dir")]
    NoFolder,
    #[error("cannot read the saved data in {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write the saved data to {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// Where saved data is kept. Nothing is made there before the first write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    /// `None` for a user who has no home.
    folder: Option<PathBuf>,
}

/// A file in a [`Store`].
#[derive(Debug)]
pub struct StoredFile {
    /// Where it is.
    pub path: PathBuf,
    /// Whether it holds what was replaced, and not what the next run will see.
    pub is_backup: bool,
    /// What it holds.
    pub saves: Result<Saves, StoreError>,
}

impl Store {
    /// The extension of a file of saved data.
    pub const EXTENSION: &str = "x68save";

    /// The store in the user's data folder: `x68kit` under `XDG_DATA_HOME`, or `APPDATA` on Windows.
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        base.map_or(Self { folder: None }, |base| Self::in_folder(&base.data_dir().join("x68kit")))
    }

    /// The store in another data folder.
    pub fn in_folder(data: &Path) -> Self {
        Self { folder: Some(data.join("saves")) }
    }

    /// The folder of the files.
    pub fn folder(&self) -> Result<&Path, StoreError> {
        self.folder.as_deref().ok_or(StoreError::NoFolder)
    }

    /// The file for a medium, which need not exist.
    pub fn path(&self, id: MediumId) -> Result<PathBuf, StoreError> {
        Ok(self.folder()?.join(format!("{id}.{}", Self::EXTENSION)))
    }

    /// What has been saved on a medium, if anything.
    pub fn get(&self, id: MediumId) -> Result<Option<SavedMedium>, StoreError> {
        let Some(path) = self.path(id).ok().filter(|path| path.exists()) else { return Ok(None) };
        match Self::read(&path) {
            Err(_) if !path.exists() => Ok(None),
            saves => Ok(saves?.media.remove(&id)),
        }
    }

    /// Reads a file of saved data, in a store or not.
    pub fn read(path: &Path) -> Result<Saves, StoreError> {
        let bytes = file::read(path, Saves::MAX_MEGABYTES);
        let saves = bytes.and_then(|bytes| Saves::parse(&bytes).map_err(io::Error::other));
        saves.map_err(|cause| StoreError::Read { path: path.into(), cause })
    }

    /// Every file, the backups last. Each is read as it is reached.
    pub fn files(&self) -> Result<impl Iterator<Item = StoredFile> + use<>, StoreError> {
        let folder = self.folder()?;
        let mut paths = Vec::new();
        for (folder, is_backup) in [(folder.to_owned(), false), (folder.join(BACKUPS), true)] {
            let failed = |cause| StoreError::Read { path: folder.clone(), cause };
            if !folder.exists() {
                continue;
            }
            for entry in fs::read_dir(&folder).map_err(failed)? {
                paths.push((is_backup, entry.map_err(failed)?.path()));
            }
        }
        paths.retain(|(_, path)| path.extension().is_some_and(|it| it == Self::EXTENSION));
        paths.sort();
        let read = |(is_backup, path): (_, PathBuf)| StoredFile {
            saves: Self::read(&path),
            path,
            is_backup,
        };
        Ok(paths.into_iter().map(read))
    }

    /// Makes `medium` all that the store holds for `id`. Returns the backup of what it held before.
    pub fn put(&self, id: MediumId, medium: SavedMedium) -> Result<Option<PathBuf>, StoreError> {
        let (_lock, path) = (self.lock()?, self.path(id)?);
        let backup = path.exists().then(|| self.free_backup(&path)).transpose()?;
        if let Some(backup) = &backup {
            let copied = fs::read(&path).and_then(|bytes| file::replace(backup, &bytes));
            copied.map_err(cannot_write(backup))?;
        }
        write(&path, id, medium).map(|()| backup)
    }

    /// Moves one of the store's files, even a damaged one, to a backup, and returns that.
    pub fn reset(&self, path: &Path) -> Result<PathBuf, StoreError> {
        let (_lock, backup) = (self.lock()?, self.free_backup(path)?);
        fs::rename(path, &backup).map_err(cannot_write(&backup)).map(|()| backup)
    }

    /// Held until the file is dropped, or the process ends in any way.
    fn lock(&self) -> Result<File, StoreError> {
        let folder = self.folder()?;
        let lock = fs::create_dir_all(folder).and_then(|()| {
            let file =
                File::options().append(true).read(true).create(true).open(folder.join("lock"))?;
            file.lock().map(|()| file)
        });
        lock.map_err(cannot_write(folder))
    }

    fn free_backup(&self, original: &Path) -> Result<PathBuf, StoreError> {
        let folder = self.folder()?.join(BACKUPS);
        fs::create_dir_all(&folder).map_err(cannot_write(&folder))?;
        let stem = original.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = |number: u64| folder.join(format!("{stem}-{number:03}.{}", Self::EXTENSION));
        Ok((1..u64::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_default())
    }
}

impl SaveStore for Store {
    type Error = StoreError;

    fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }

    fn commit(&mut self, checkout: &mut Checkout, changes: &Changes) -> Result<(), StoreError> {
        let (_lock, id) = (self.lock()?, checkout.id);
        let (new, displaced) = checkout.merge(self.get(id)?, changes);
        if let Some(displaced) = displaced {
            let (path, earlier) = match checkout.open_backup().filter(|path| path.exists()) {
                Some(path) => (path.to_owned(), Self::read(path)?.media.remove(&id)),
                None => (self.free_backup(&self.path(id)?)?, None),
            };
            write(&path, id, displaced.into_backup(earlier))?;
            checkout.backup = Some(path);
        }
        write(&self.path(id)?, id, new)
    }

    fn location(&self, id: MediumId) -> Result<String, StoreError> {
        Ok(self.path(id)?.display().to_string())
    }
}

/// A medium that is as it came has no file.
fn write(path: &Path, id: MediumId, medium: SavedMedium) -> Result<(), StoreError> {
    let written = if !medium.changes.is_empty() {
        let bytes = Saves { media: [(id, medium)].into() }.to_bytes().map_err(io::Error::other);
        bytes.and_then(|bytes| file::replace(path, &bytes))
    } else if path.exists() {
        fs::remove_file(path)
    } else {
        Ok(())
    };
    written.map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Write { path: path.into(), cause }
}
