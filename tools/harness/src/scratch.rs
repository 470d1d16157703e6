//! The drives of a case. Whatever the guest can write to is a copy, which ends with the run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;
use x68kit_formats::{check_size, sjis};
use x68kit_host::{file, reserved};
use x68kit_machine::Setup;
use x68kit_machine::drives::{Drive, Drives, FileError, FileSystem, GuestPath, Protection};

use crate::case::{Case, drive_path, on_a_drive};
use crate::files::CONTENT_MEGABYTES;

/// The most that is copied of a folder.
const FOLDER_MEGABYTES: u32 = 256;

pub(crate) struct Scratch {
    /// Holds a folder for each writable drive, under its letter.
    root: TempDir,
}

impl Scratch {
    /// Makes the case's drives, and gives `setup` them and the rest of the case's configuration.
    pub(crate) fn mount(case: &Case, setup: Setup) -> anyhow::Result<(Self, Setup)> {
        let scratch = Self { root: tempfile::tempdir().context("cannot make a scratch drive")? };
        let (mut config, first) = (case.config.clone(), scratch.folder('A'));
        for drive in &mut config.drives {
            drive.path = case.folder().join(drive_path(&drive.path.to_string_lossy()));
            if drive.protection == Protection::Writable && drive.path.is_dir() {
                let copy = scratch.folder(drive.letter);
                copy_folder(&drive.path, &copy).with_context(|| {
                    format!("cannot copy {} for drive {}:", drive.path.display(), drive.letter)
                })?;
                drive.path = copy;
            }
        }
        for path in config.system.iter_mut().chain(&mut config.rom) {
            *path = case.folder().join(drive_path(&path.to_string_lossy()));
        }
        let mut setup = setup.current_folder(&first);
        if !config.has_drive('A') {
            fs::create_dir(&first).context("cannot make a scratch drive")?;
            setup = setup.drive('A', &first);
        }
        ensure!(
            case.files.is_empty() || first.is_dir(),
            "`files` go on A:, which must then be a folder that can be written"
        );
        for (name, content) in &case.files {
            let write = || -> anyhow::Result<()> {
                ensure!(on_a_drive(name).is_none(), "`files` go on A:, and take no drive letter");
                let path = first.join(host_path(name));
                fs::create_dir_all(path.parent().unwrap_or(&first))?;
                Ok(fs::write(path, content.bytes(case.folder())?)?)
            };
            write().with_context(|| format!("the input file {name}"))?;
        }
        Ok((scratch, setup.config(config)))
    }

    /// A file after the run: one on A:, unless `name` starts with a drive. Or else what to say of it.
    pub(crate) fn read(&self, drives: &mut Drives, name: &str) -> Result<Vec<u8>, String> {
        let unreadable = |error: &dyn std::fmt::Display| format!("cannot be read: {error}");
        if on_a_drive(name).is_none() && self.folder('A').is_dir() {
            let path = self.find_in_any_case(name).ok_or("was not written")?;
            return file::read(&path, CONTENT_MEGABYTES).map_err(|error| unreadable(&error));
        }
        let (drive, name) = on_a_drive(name).unwrap_or((Drive::A, name));
        let names = name.split(['/', '\\']).filter(|name| !name.is_empty());
        let path = GuestPath { drive, components: names.map(sjis::encode_lossy).collect() };
        let entry = drives.entry(&path).map_err(|error| match error {
            FileError::FileNotFound | FileError::DirectoryNotFound => "was not written".into(),
            error => unreadable(&error),
        })?;
        check_size(entry.metadata.size.into(), CONTENT_MEGABYTES)
            .map_err(|error| unreadable(&error))?;
        drives.read_file(&path).map_err(|error| unreadable(&error))
    }

    fn folder(&self, letter: char) -> PathBuf {
        self.root.path().join(letter.to_string())
    }

    /// The file `name` on A:, whatever case the guest gave it.
    fn find_in_any_case(&self, name: &str) -> Option<PathBuf> {
        host_path(name).iter().try_fold(self.folder('A'), |folder, part| {
            let mut entries = fs::read_dir(folder).ok()?.flatten();
            let found = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part));
            found.map(|entry| entry.path())
        })
    }
}

/// Where on the host the file `name` of a drive is kept, from the drive's folder.
fn host_path(name: &str) -> PathBuf {
    drive_path(name)
        .iter()
        .map(|part| reserved::escape(&part.to_string_lossy()).into_owned())
        .collect()
}

/// Copies what a guest would see: files and folders, and the links that stay inside.
fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    let (from, mut bytes) = (file::canonicalize(from)?, 0);
    let stays_inside = |path: &Path| file::canonicalize(path).is_ok_and(|it| it.starts_with(&from));
    let walk = WalkDir::new(&from).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !entry.path_is_symlink() || stays_inside(entry.path())) {
        let entry = match entry {
            Err(error) if error.path().is_some_and(|link| !link.exists()) => continue,
            entry => entry?,
        };
        let copy = to.join(entry.path().strip_prefix(&from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            check_size(bytes, FOLDER_MEGABYTES)?;
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
