//! The drives as programs see them in the work area: a record a letter, and a block a drive.

use crate::drives::Drive;
use crate::kernel::prelude::*;
use crate::kernel::work;
use crate::state::drive_map::Kind;

const RECORD_SIZE: usize = 78;
/// In a record, after the path.
const KIND: usize = 69;
const BLOCK: usize = 70;
/// Drive records and device drivers write paths with this in place of `\`.
const SEPARATOR: u8 = 0x09;

const BLOCK_SIZE: u32 = 0x40;
const BLOCK_DEVICE: u32 = 2;
const BLOCK_NEXT: u32 = 6;

/// The parameter block of a drive.
pub(crate) fn drive_block(drive: Drive) -> Address {
    work::DRIVE_BLOCKS + u32::from(drive.index()) * BLOCK_SIZE
}

/// Writes all records and blocks. Every drive is a remote one, with 0 bytes to a sector.
pub(super) fn publish(cx: &mut Context) -> Outcome<()> {
    let mut next = Address(u32::MAX);
    for drive in Drive::all().rev() {
        cx.guest.write_u8(work::DRIVE_NUMBERS + drive.index().into(), drive.index())?;
        if publish_record(cx, drive)? {
            let block = drive_block(drive);
            cx.guest.write_bytes(block, &[drive.index(); 2])?;
            cx.guest.write_u32(block + BLOCK_DEVICE, work::DRIVE_DEVICE.0)?;
            cx.guest.write_u32(block + BLOCK_NEXT, next.0)?;
            next = block;
        }
    }
    Ok(cx.guest.write_u32(work::FIRST_DRIVE_BLOCK, next.0)?)
}

/// Writes the record of one letter, and tells whether a drive is mounted there.
pub(super) fn publish_record(cx: &mut Context, drive: Drive) -> Outcome<bool> {
    let is_mounted = super::check_mounted(cx, drive).is_ok();
    let drives = &cx.state.drives;
    let (kind, assigned) = drives.assignment(drive);
    let current = drives.directory(drive);
    let shown = if kind == Kind::Real { &current } else { assigned };

    let mut record = vec![shown.drive.letter(), b':', SEPARATOR];
    record.extend(shown.components.iter().flat_map(|name| name.iter().chain(&[SEPARATOR])));
    record.truncate(KIND - 1);
    record.resize(RECORD_SIZE, 0);
    if is_mounted {
        record[KIND] = kind as u8;
        record[BLOCK..][..4].copy_from_slice(&drive_block(drive).0.to_be_bytes());
    }
    let place = work::DRIVE_RECORDS + u32::from(drive.index()) * RECORD_SIZE as u32;
    cx.guest.write_bytes(place, &record)?;
    Ok(is_mounted)
}
