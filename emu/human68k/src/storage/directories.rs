//! Directories, and which drive and directory are current.

use super::{Name, name, records};
use crate::drives::{Drive, FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::kernel::{clock, work};
use crate::state::drive_map;

pub(crate) const CALLS: &[Call] = calls![
    /// Makes a drive the current one; 0 is A:. Gives the number of drive letters, or `drive` if there is no such drive.
    0x0E CHGDRV => chgdrv(drive), 200;
    /// The current drive; 0 is A:.
    0x19 CURDRV => curdrv(), 40;
    /// Makes a directory.
    0x39 MKDIR => mkdir(name), 10_000;
    /// Deletes an empty directory that is not a current one.
    0x3A RMDIR => rmdir(name), 10_000;
    /// Sets the current directory of a drive.
    0x3B CHDIR => chdir(name), 4_000;
    /// The current directory of a drive, with no separator at either end.
    0x47 CURDIR => curdir(drive, buffer), 800;
];

fn chgdrv(cx: &mut Context, drive: u8) -> Outcome<u32> {
    match Drive::from_index(drive).map(|drive| select_drive(cx, drive)) {
        Some(Err(Failure::Error(_))) => Ok(drive.into()),
        selected => selected.unwrap_or(Ok(())).map(|()| Drive::COUNT.into()),
    }
}

pub(crate) fn select_drive(cx: &mut Context, drive: Drive) -> Outcome<()> {
    super::check_mounted(cx, drive)?;
    Ok(cx.guest.write_u8(work::CURRENT_DRIVE, drive.index())?)
}

fn curdrv(cx: &mut Context) -> Outcome<u32> {
    Ok(cx.guest.read_u8(work::CURRENT_DRIVE)?.into())
}

fn mkdir(cx: &mut Context, name: Text) -> Outcome<i32> {
    make(cx, &name).map(|()| 0)
}

pub(crate) fn make(cx: &mut Context, name: &[u8]) -> Outcome<()> {
    let (path, now) = (super::resolve(cx, name)?, clock::now(cx).timestamp());
    name::check_length(&path)?;
    super::change(cx, path.drive, |files| files.make_directory(&path, now))
}

fn rmdir(cx: &mut Context, name: Text) -> Outcome<i32> {
    remove(cx, &name).map(|()| 0)
}

pub(crate) fn remove(cx: &mut Context, name: &[u8]) -> Outcome<()> {
    let path = super::resolve(cx, name)?;
    let is_current = |drive| {
        let current = super::locate(cx, &cx.state.drives.directory(drive));
        drive_map::strip_prefix(&current, &path).is_some_and(<[_]>::is_empty)
    };
    if Drive::all().any(is_current) {
        return Err(DosError::CurrentDirectory.into());
    }
    super::change(cx, path.drive, |files| files.remove_directory(&path))
}

fn chdir(cx: &mut Context, name: Text) -> Outcome<i32> {
    change(cx, &name).map(|()| 0)
}

pub(crate) fn change(cx: &mut Context, name: &[u8]) -> Outcome<()> {
    let directory = Name::parse(cx, name)?.into_path()?;
    check_exists(cx, &directory)?;
    let drive = directory.drive;
    cx.state.drives.set_directory(directory);
    records::publish_record(cx, drive).map(drop)
}

pub(super) fn check_exists(cx: &mut Context, directory: &GuestPath) -> Result<(), FileError> {
    name::check_length(directory)?;
    match super::entry(cx, directory) {
        Ok(entry) if entry.metadata.attributes.is_directory() => Ok(()),
        Ok(_) | Err(FileError::FileNotFound) => Err(FileError::DirectoryNotFound),
        Err(error) => Err(error),
    }
}

fn curdir(cx: &mut Context, drive: u16, buffer: Address) -> Outcome<i32> {
    let drive = super::numbered_drive(cx, drive)?;
    cx.guest.write_string(buffer, &cx.state.drives.directory(drive).components.join(&b'\\'))?;
    Ok(0)
}
