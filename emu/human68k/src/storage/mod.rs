//! Names, files, directories and drives, above the [`FileSystem`](crate::drives::FileSystem).
//!
//! Paths here are as the guest writes them. [`locate`] turns one into the path that the
//! file system knows, which differs once `_ASSIGN` or `_DRVXCHG` has been used.

mod alias;
pub(crate) mod devices;
pub(crate) mod directories;
pub(crate) mod drives;
pub(crate) mod fields;
pub(crate) mod files;
mod name;
mod pattern;
mod records;
pub(crate) mod search;

pub(crate) use alias::hint_at_alias;
pub(crate) use name::{Name, has_wildcards, join, split_directory};
pub(crate) use pattern::PaddedName;
pub(crate) use records::drive_block;

use crate::drives::{Access, Drive, Entry, FileError, FileSystem, GuestPath};
use crate::error::{DosError, WHOLE_FILE_LIMIT};
use crate::kernel::prelude::*;
use crate::kernel::{clock, work};

const CYCLES_PER_BYTE: u64 = 4;

pub(crate) fn boot(cx: &mut Context, directory: &GuestPath) -> Outcome<()> {
    cx.guest.write_u8(work::CURRENT_DRIVE, directory.drive.index())?;
    cx.state.drives.set_directory(directory.clone());
    records::publish(cx)
}

pub(crate) fn current_drive(cx: &mut Context) -> Outcome<Drive> {
    Ok(Drive::from_index(cx.guest.read_u8(work::CURRENT_DRIVE)?).ok_or(FileError::BadDrive)?)
}

/// The letter that a call's argument names: 0 is the current drive, and 1 is A:.
fn numbered_letter(cx: &mut Context, number: u16) -> Outcome<Drive> {
    let Some(index) = number.checked_sub(1) else { return current_drive(cx) };
    Ok(index.try_into().ok().and_then(Drive::from_index).ok_or(FileError::BadDrive)?)
}

/// The same, if a drive is mounted there.
pub(crate) fn numbered_drive(cx: &mut Context, number: u16) -> Outcome<Drive> {
    let drive = numbered_letter(cx, number)?;
    check_mounted(cx, drive)?;
    Ok(drive)
}

pub(crate) fn check_mounted(cx: &mut Context, drive: Drive) -> Result<(), FileError> {
    let root = locate(cx, &GuestPath::root(drive));
    cx.host.files().entry(&root).map(drop).map_err(|_| FileError::BadDrive)
}

pub(crate) fn locate(cx: &Context, path: &GuestPath) -> GuestPath {
    cx.state.drives.locate(path)
}

/// Where the file system has the one file or directory that `text` names. No device will do.
pub(crate) fn resolve(cx: &mut Context, text: &[u8]) -> Outcome<GuestPath> {
    let name = Name::parse(cx, text)?;
    if devices::named(cx, &name)?.is_some() {
        devices::explain_refusal(cx, &name);
        return Err(FileError::BadName.into());
    }
    Ok(locate(cx, &name.into_entry_path()?))
}

/// Makes a change to the file system's `drive`. If that is write-protected, nothing else matters.
pub(crate) fn change<T>(
    cx: &mut Context,
    drive: Drive,
    change: impl FnOnce(&mut dyn FileSystem) -> Result<T, FileError>,
) -> Outcome<T> {
    let files = cx.host.files();
    change(files).map_err(|error| match files.drive_info(drive) {
        Ok(information) if information.read_only => DosError::WriteProtected(drive).into(),
        _ => error.into(),
    })
}

pub(crate) fn entry(cx: &mut Context, path: &GuestPath) -> Result<Entry, FileError> {
    let path = locate(cx, path);
    cx.host.files().entry(&path)
}

pub(crate) fn read_whole(cx: &mut Context, path: &GuestPath) -> Result<Vec<u8>, DosError> {
    let (path, now) = (locate(cx, path), clock::now(cx).timestamp());
    let files = cx.host.files();
    let file = files.open(&path, Access::Read)?;
    let bytes = if files.metadata(file).is_ok_and(|it| it.size > WHOLE_FILE_LIMIT) {
        Err(DosError::TooLarge)
    } else {
        files.read(file, 0, WHOLE_FILE_LIMIT).map_err(Into::into)
    };
    files.close(file, now)?;
    cx.charge(CYCLES_PER_BYTE * bytes.as_ref().map_or(0, Vec::len) as u64);
    bytes
}
