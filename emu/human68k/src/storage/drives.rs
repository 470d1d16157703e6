//! The calls about whole drives.

use x68kit_formats::sjis;
use x68kit_iocs::call::Guest;

use super::{Name, records};
use crate::drives::{Drive, DriveInfo, FileError, GuestPath};
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::kernel::work;
use crate::state::drive_map::Kind;

pub(crate) const CALLS: &[Call] = calls![
    /// Has nothing left to do: every write has already reached its drive.
    0x0D FFLUSH => fflush(), 200;
    /// The state of a drive, which is always ready and cannot be ejected.
    0x0F DRVCTRL => drvctrl(mode), 600;
    /// The sectors of a file: one run of its length, from a made-up sector that tells files apart.
    0x17 FATCHK => fatchk(name, buffer), 6_000;
    /// The parameters of a drive, which are those of a remote one.
    0x32 GETDPB => getdpb(drive, buffer), 1_000;
    /// Swaps two drive letters.
    0x34 DRVXCHG => drvxchg(first, second), 600;
    /// The free and the total space of a drive, each below 2 GB.
    0x36 DSKFRE => dskfre(drive, buffer), 4_000;
    /// Reads, makes or removes a virtual drive or a virtual directory.
    0x8F ASSIGN => assign(mode, drive), 2_000;
    /// Reads or sets the flag that lets `_FFLUSH` write.
    0xAA FFLUSH_SET => fflush_set(mode), 60;
];

const SECTOR_SIZE: u32 = 1024;
/// Programs multiply the two in a word.
const MAX_CLUSTER: u32 = 32 * SECTOR_SIZE;
/// The size of what `_GETDPB` stores, and where that has the driver, the next block and the path.
const DPB_SIZE: usize = 94;
const DPB_DEVICE: u32 = 18;
const DPB_NEXT: u32 = 24;
const DPB_DIRECTORY: u32 = 30;

fn information(cx: &mut Context, number: u16) -> Outcome<DriveInfo> {
    let drive = super::numbered_drive(cx, number)?;
    let drive = super::locate(cx, &GuestPath::root(drive)).drive;
    Ok(cx.host.files().drive_info(drive)?)
}

fn fflush(_: &mut Context) -> i32 {
    0
}

fn fflush_set(cx: &mut Context, mode: i16) -> Outcome<u32> {
    let old = cx.guest.read_u8(work::FLUSH_MODE)?;
    if mode != -1 {
        cx.guest.write_u8(work::FLUSH_MODE, mode as u8)?;
    }
    Ok(old.into())
}

fn drvctrl(cx: &mut Context, mode: u16) -> Outcome<u32> {
    const INSERTED: u32 = 0x02;
    const PROTECTED: u32 = 0x08;
    let [action, drive] = mode.to_be_bytes();
    if action != 0 {
        log::debug!("_DRVCTRL ignores action {action}: drives cannot be ejected or locked");
    }
    Ok(INSERTED | if information(cx, drive.into())?.read_only { PROTECTED } else { 0 })
}

/// Programs use this to learn whether two names are one file, and how much room a file takes.
fn fatchk(cx: &mut Context, name: Text, buffer: Address) -> Outcome<u32> {
    const IN_LONGS: u32 = 1 << 31;
    let (width, capacity) =
        if buffer.0 & IN_LONGS == 0 { (2, u16::MAX) } else { (4, cx.next("length")?) };
    let path = Name::parse(cx, &name)?.into_path()?;
    let path = super::locate(cx, &path);
    let metadata = cx.host.files().entry(&path)?.metadata;
    let largest = u32::MAX >> (33 - 8 * width);
    let first = crc32fast::hash(&sjis::to_uppercase(&path.to_bytes())) % largest + 1;
    let count = metadata.size.div_ceil(SECTOR_SIZE).max(metadata.attributes.is_directory().into());

    let run = if count == 0 { vec![0] } else { vec![first, count.min(largest), 0] };
    let mut bytes = vec![0, path.drive.index() + 1];
    // Human68k looks for room only after it has stored a number, and COMMAND.X relies on that.
    for number in &run {
        if bytes.len() <= capacity.into() {
            bytes.extend(&number.to_be_bytes()[4 - width..]);
        }
    }
    if capacity >= 2 {
        cx.guest.write_bytes(buffer, &bytes)?;
    }
    if bytes.len() > capacity.into() {
        return Err(DosError::BadParameter.into());
    }
    Ok(bytes.len() as u32)
}

fn getdpb(cx: &mut Context, drive: u16, buffer: Address) -> Outcome<i32> {
    let drive = super::numbered_drive(cx, drive)?;
    let directory = cx.state.drives.directory(drive).to_bytes();
    let guest = &mut cx.guest;
    guest.write_bytes(buffer, &[0; DPB_SIZE])?;
    guest.write_bytes(buffer, &[drive.index(); 2])?;
    guest.write_bytes(buffer + DPB_DEVICE, &work::DRIVE_DEVICE.0.to_be_bytes())?;
    guest.write_bytes(buffer + DPB_NEXT, &u32::MAX.to_be_bytes())?;
    guest.write_string(buffer + DPB_DIRECTORY, &directory[2..])?;
    Ok(0)
}

fn dskfre(cx: &mut Context, drive: u16, buffer: Address) -> Outcome<u32> {
    let information = information(cx, drive)?;
    write_free_space(&mut cx.guest, buffer, information)
}

/// Fills the buffer of `_DSKFRE`, and gives its result.
pub(crate) fn write_free_space(
    guest: &mut Guest,
    buffer: Address,
    drive: DriveInfo,
) -> Outcome<u32> {
    let DriveInfo { total_bytes, free_bytes, .. } = drive;
    // Clusters are as small as lets a word count them.
    let cluster =
        total_bytes.div_ceil(u16::MAX.into()).next_power_of_two().clamp(SECTOR_SIZE, MAX_CLUSTER);
    let clusters = (total_bytes / cluster).min(u16::MAX.into());
    let free_clusters = (free_bytes / cluster).min(clusters);
    let words = [free_clusters, clusters, cluster / SECTOR_SIZE, SECTOR_SIZE];
    guest.write_bytes(buffer, words.map(|word| (word as u16).to_be_bytes()).as_flattened())?;
    Ok(free_clusters * cluster)
}

fn drvxchg(cx: &mut Context, first: u16, second: u16) -> Outcome<i32> {
    let (first, second) = (super::numbered_letter(cx, first)?, super::numbered_letter(cx, second)?);
    cx.state.drives.swap(first, second);
    records::publish(cx).map(|()| 0)
}

fn assign(cx: &mut Context, mode: u16, drive: Text) -> Outcome<u32> {
    let drive = match drive[..] {
        [letter, b':', ..] => Drive::from_letter(letter).ok_or(FileError::BadDrive)?,
        _ => return Err(FileError::BadName.into()),
    };
    let (kind, _) = cx.state.drives.assignment(drive);
    match (mode, kind) {
        (0, _) => return report_assignment(cx, drive),
        (1, Kind::Real) => make_assignment(cx, drive)?,
        (4, Kind::VirtualDrive) => cx.state.drives.substitute(drive, None),
        (4, Kind::VirtualDirectory) => cx.state.drives.join(drive, None),
        (1 | 4, _) => return Err(FileError::BadDrive.into()),
        _ => return Err(DosError::BadParameter.into()),
    }
    records::publish(cx).map(|()| 0)
}

fn report_assignment(cx: &mut Context, drive: Drive) -> Outcome<u32> {
    let buffer = cx.next("buffer")?;
    super::check_mounted(cx, drive)?;
    let drives = &cx.state.drives;
    let (kind, assigned) = drives.assignment(drive);
    let path = if kind == Kind::Real { &drives.directory(drive) } else { assigned };
    cx.guest.write_string(buffer, &path.to_bytes())?;
    Ok(kind as u32)
}

fn make_assignment(cx: &mut Context, drive: Drive) -> Outcome<()> {
    let (path, kind): (Text, u16) = (cx.next("path")?, cx.next("kind")?);
    let directory = Name::parse(cx, &path)?.into_path()?;
    super::directories::check_exists(cx, &directory)?;
    let place = super::locate(cx, &directory);
    let is_mounted = super::check_mounted(cx, drive).is_ok();
    if kind == Kind::VirtualDrive as u16 && !is_mounted {
        cx.state.drives.substitute(drive, Some(place));
    } else if kind == Kind::VirtualDirectory as u16 && is_mounted && directory.drive != drive {
        cx.state.drives.join(drive, Some(place));
    } else {
        return Err(FileError::BadDrive.into());
    }
    Ok(())
}
