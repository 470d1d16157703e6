//! One mounted drive, worked as DOS works it.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use x68kit_formats::{Timestamp, sjis};
use x68kit_machine::drives::{
    Attributes, Drive, Drives, Existing, FileError, FileId, FileSystem, GuestPath, Protection,
};

pub(crate) const NOW: Timestamp = Timestamp(0x1421_0000);

/// A path on A:, with `/` between its names.
pub(crate) fn path(names: &str) -> GuestPath {
    let names = names.split('/').filter(|name| !name.is_empty());
    GuestPath { drive: Drive::A, components: names.map(|it| sjis::encode(it).unwrap()).collect() }
}

/// A scratch folder with these files.
pub(crate) fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
    }
    folder
}

pub(crate) fn mount(source: &Path, protection: Protection) -> Drives {
    let mut drives = Drives::new();
    assert_eq!(drives.mount(Drive::A, source, protection).unwrap(), []);
    drives
}

pub(crate) fn create(drives: &mut Drives, name: &str) -> Result<FileId, FileError> {
    drives.create(&path(name), Attributes::ARCHIVE, Existing::Replace, NOW)
}

pub(crate) fn write(drives: &mut Drives, name: &str, contents: &[u8]) {
    let file = create(drives, name).unwrap();
    drives.write(file, 0, contents).unwrap();
    drives.close(file, NOW).unwrap();
}

pub(crate) fn list(drives: &mut Drives, directory: &str) -> Vec<String> {
    drives.list(&path(directory)).unwrap().iter().map(|entry| sjis::decode(&entry.name)).collect()
}
