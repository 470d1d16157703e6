//! Copies saved data out of the store. It never replaces a file.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use x68kit_formats::saves::{MediumId, SavedContents, SavedFile, SavedMedium, Saves};
use x68kit_formats::{Disk, Member, Volume, sjis};
use x68kit_hardware::{Config, Hardware};
use x68kit_host::file;
use x68kit_host::saves::Store;
use x68kit_machine::Setup;
use x68kit_machine::drives::{
    Attributes, Drive, Drives, Existing, FileError, FileSystem, GuestPath, Protection,
};

use crate::destination::{failure, save};

pub(super) fn export(saves: &Saves, title: &Path, destination: &Path) -> anyhow::Result<()> {
    if destination.extension().is_some_and(|it| it.eq_ignore_ascii_case(Store::EXTENSION)) {
        ensure!(!destination.exists(), "{}: it exists", failure(destination));
        return save(destination, saves.to_bytes().map_err(Into::into));
    }
    for (number, (id, medium)) in (1..).zip(&saves.media) {
        let mut folder = destination.to_owned();
        if saves.media.len() > 1 {
            let name = medium.name.rsplit('/').next().unwrap_or_default();
            let name = name.replace(|it: char| !it.is_alphanumeric() && it != '.', "");
            folder.push(format!("{number}-{name}"));
        }
        fs::create_dir_all(&folder).with_context(|| failure(&folder))?;
        match id {
            MediumId::Sram => export_sram(medium, &folder.join("SRAM.DAT"))?,
            MediumId::Volume(_) if medium.changes.blocks.is_empty() => {
                export_files(medium, &folder)?;
            }
            MediumId::Volume(digest) => {
                let disk =
                    Setup::disks_on_host(title)?.into_iter().find(|it| it.id.digest == *digest);
                let disk = disk.with_context(|| {
                    format!("only the written sectors of {} are saved; name its image", medium.name)
                })?;
                export_disk(medium, disk, &folder)?;
            }
        }
    }
    Ok(())
}

/// The whole 16 KB, which is the form that other emulators keep.
fn export_sram(medium: &SavedMedium, path: &Path) -> anyhow::Result<()> {
    ensure!(!path.exists(), "{}: it exists", failure(path));
    let mut sram = Hardware::new(Config::default()).sram().to_vec();
    medium.changes.apply_to_sram(&mut sram);
    file::replace(path, &sram).with_context(|| failure(path))
}

/// The whole image as it is now, and the files in which that differs from the original.
fn export_disk(medium: &SavedMedium, mut disk: Disk, folder: &Path) -> anyhow::Result<()> {
    let members =
        |disk: &Disk| Volume::of_disk(disk).map(|volume| volume.members).unwrap_or_default();
    let original = members(&disk);
    disk.apply(&medium.changes)?;
    let (image, extension) = disk.to_file();
    let name = Path::new(&disk.id.name).with_extension(extension);
    let path = folder.join(name.file_name().unwrap_or("disk".as_ref()));
    ensure!(!path.exists(), "{}: it exists", failure(&path));

    let mut changed = SavedMedium::default();
    for member in members(&disk).into_iter().filter(|member| !original.contains(member)) {
        let Member { attributes, modified, .. } = member;
        let path: Vec<_> = member.path.iter().map(|name| name.spelling().to_vec()).collect();
        let contents = SavedContents::Written(member.contents);
        changed
            .changes
            .files
            .insert(path.clone(), Some(SavedFile { path, attributes, modified, contents }));
    }
    export_files(&changed, folder)?;
    file::replace(&path, &image).with_context(|| failure(&path))
}

/// Writes through a drive, which translates the names and keeps them inside the folder.
fn export_files(medium: &SavedMedium, folder: &Path) -> anyhow::Result<()> {
    let mut drives = Drives::new();
    drives.mount(Drive::A, folder, Protection::Writable)?;
    let written = medium.changes.files.values().flatten().filter_map(|file| match &file.contents {
        SavedContents::Written(bytes) if !Attributes(file.attributes).is_directory() => {
            Some((file, bytes, GuestPath { drive: Drive::A, components: file.path.clone() }))
        }
        _ => None,
    });
    let name = |file: &SavedFile| folder.join(sjis::decode(&file.path.join(&b'/')));
    for (file, _, path) in written.clone() {
        ensure!(drives.entry(&path).is_err(), "{}: it exists", failure(&name(file)));
    }
    for (file, bytes, path) in written {
        write(&mut drives, file, bytes, &path).with_context(|| failure(&name(file)))?;
    }
    Ok(())
}

fn write(
    drives: &mut Drives,
    file: &SavedFile,
    bytes: &[u8],
    path: &GuestPath,
) -> Result<(), FileError> {
    for depth in 1..file.path.len() {
        let directory = GuestPath { drive: path.drive, components: file.path[..depth].to_vec() };
        match drives.make_directory(&directory, file.modified) {
            Ok(()) | Err(FileError::DirectoryExists) => {}
            Err(error) => return Err(error),
        }
    }
    let id = drives.create(path, Attributes::ARCHIVE, Existing::Refuse, file.modified)?;
    let written = drives.write(id, 0, bytes).and_then(|()| drives.set_modified(id, file.modified));
    written.and(drives.close(id, file.modified)).inspect_err(|_| _ = drives.remove_file(path))
}
