//! The calls that open and make files by name.

use super::attach;
use crate::drives::{Access, Attributes, Existing, FileError, FileId, FileSystem, GuestPath};
use crate::error::DosError;
use crate::kernel::clock;
use crate::kernel::prelude::*;
use crate::state::channel::{Channel, Device, Mode};
use crate::storage::{self, Name, devices};

pub(crate) const CALLS: &[Call] = calls![
    /// Makes an empty file, in place of any old one, and opens it. A device's name is refused.
    0x3C CREATE => create(name, attributes), 12_000;
    /// Opens a file or a device. Sharing modes are checked for range and not enforced.
    0x3D OPEN => open(name, mode), 8_000;
    /// Makes a file with a name that is free, counting up the digits and `?`s of `name` in place.
    0x8A MAKETMP => maketmp(name, attributes), 12_000;
    /// Makes a file unless its name is taken.
    0x8B NEWFILE => newfile(name, attributes), 12_000;
];

/// What `_MAKETMP` costs for each name that is taken.
const CYCLES_PER_TRY: u64 = 8_000;

fn create(cx: &mut Context, name: Text, attributes: u8) -> Outcome<u32> {
    create_file(cx, &name, Attributes(attributes), Existing::Replace).map(u32::from)
}

fn newfile(cx: &mut Context, name: Text, attributes: u8) -> Outcome<u32> {
    create_file(cx, &name, Attributes(attributes), Existing::Refuse).map(u32::from)
}

pub(crate) fn create_file(
    cx: &mut Context,
    name: &[u8],
    attributes: Attributes,
    existing: Existing,
) -> Outcome<u16> {
    let (path, handle) = (storage::resolve(cx, name)?, cx.state.handles.lowest_free()?);
    let attributes = if attributes.0 == 0 { Attributes::ARCHIVE } else { attributes };
    let now = clock::now(cx).timestamp();
    let file =
        storage::change(cx, path.drive, |files| files.create(&path, attributes, existing, now))?;
    attach(cx, handle, Channel::file(file, path, Mode::Both))
}

fn open(cx: &mut Context, name: Text, mode: u8) -> Outcome<u32> {
    const LAST_SHARING_MODE: u8 = 4;
    if mode >> 4 != 0 {
        log::debug!("_OPEN ignores the sharing mode {}", mode >> 4);
    }
    let mode = match (mode >> 4, mode & 0x0F) {
        (0..=LAST_SHARING_MODE, 0) => Mode::Read,
        (0..=LAST_SHARING_MODE, 1) => Mode::Write,
        (0..=LAST_SHARING_MODE, 2) => Mode::Both,
        _ => return Err(FileError::BadAccess.into()),
    };
    open_file(cx, &name, mode).map(u32::from)
}

pub(crate) fn open_file(cx: &mut Context, name: &[u8], mode: Mode) -> Outcome<u16> {
    open_named(cx, name, mode).inspect_err(|_| storage::hint_at_alias(cx, name))
}

fn open_named(cx: &mut Context, name: &[u8], mode: Mode) -> Outcome<u16> {
    let (name, handle) = (Name::parse(cx, name)?, cx.state.handles.lowest_free()?);
    let channel = match devices::named(cx, &name)? {
        Some(Device::Clock) => return Err(FileError::BadName.into()),
        Some(device) => Channel::device(device, mode),
        None => {
            let path = storage::locate(cx, &name.into_entry_path()?);
            Channel::file(open_on_drive(cx.host.files(), &path, mode)?, path, mode)
        }
    };
    attach(cx, handle, channel)
}

/// A write-protected drive does not object until something is written.
fn open_on_drive(
    files: &mut dyn FileSystem,
    path: &GuestPath,
    mode: Mode,
) -> Result<FileId, FileError> {
    let access = if mode == Mode::Read { Access::Read } else { Access::ReadWrite };
    match files.open(path, access) {
        Err(FileError::NotWritable)
            if files.drive_info(path.drive)?.read_only
                && !files.entry(path)?.metadata.attributes.is_protected() =>
        {
            files.open(path, Access::Read)
        }
        opened => opened,
    }
}

fn maketmp(cx: &mut Context, mut name: Text, attributes: u8) -> Outcome<u32> {
    let created = create_temporary(cx, &mut name.bytes, Attributes(attributes));
    cx.guest.write_bytes(name.address, &name)?;
    created.map(u32::from)
}

/// Changes `name` until it is free, and makes that file.
pub(crate) fn create_temporary(
    cx: &mut Context,
    name: &mut [u8],
    attributes: Attributes,
) -> Outcome<u16> {
    let file = name.trim_ascii_end().len().saturating_sub(Name::parse(cx, name)?.file.len())..;
    name[file.clone()].iter_mut().filter(|byte| **byte == b'?').for_each(|byte| *byte = b'0');
    loop {
        match create_file(cx, name, attributes, Existing::Refuse) {
            Err(Failure::Error(DosError::File(FileError::FileExists)))
                if count_up(&mut name[file.clone()]) =>
            {
                cx.charge(CYCLES_PER_TRY);
            }
            created => return created,
        }
    }
}

/// Adds one to the number that the digits of `name` form, unless that overflows.
fn count_up(name: &mut [u8]) -> bool {
    name.iter_mut().rev().filter(|byte| byte.is_ascii_digit()).any(|digit| {
        *digit = if *digit == b'9' { b'0' } else { *digit + 1 };
        *digit != b'0'
    })
}
