//! The disk calls. The high byte of d1 is the physical drive address: `$80` to `$8F` for the SASI
//! disks, and `$90` to `$93` for the floppy drives.
//!
//! A call takes a small part of the time that a real drive would.

pub(crate) mod floppy;
pub(crate) mod sasi;
pub(crate) mod scsi;
mod scsi_command;

use self::floppy::Access;
use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Moves the head.
    0x40 B_SEEK => b_seek(drive: D1, place: D2), 1_000;
    /// Compares sectors with memory.
    0x41 B_VERIFY => b_verify(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Reads a floppy's track from its start, whatever its IDs and CRCs.
    0x42 B_READDI => b_readdi(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Gives the controller its parameters. A floppy's motor never stops by itself.
    0x43 B_DSKINI => b_dskini(drive: D1, parameters: A1), 1_000;
    /// The state of a drive.
    0x44 B_DRVSNS => b_drvsns(drive: D1), 600;
    /// Writes sectors.
    0x45 B_WRITE => b_write(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Reads sectors.
    0x46 B_READ => b_read(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Moves the head to track 0. With the mode $FF, tells whether a floppy drive is fitted.
    0x47 B_RECALI => b_recali(drive: D1), 1_000;
    /// Gives a hard disk's track an alternate.
    0x48 B_ASSIGN => b_assign(drive: D1, place: D2, interleave: D3, alternate: A1), 1_000;
    /// Writes a floppy's sectors with the deleted data mark.
    0x49 B_WRITED => b_writed(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Reads the next ID of a floppy's track.
    0x4A B_READID => b_readid(drive: D1, place: D2), 1_000;
    /// Marks a hard disk's track as bad.
    0x4B B_BADFMT => b_badfmt(drive: D1, place: D2, interleave: D3), 1_000;
    /// Reads a floppy's sectors that have the deleted data mark.
    0x4C B_READDL => b_readdl(drive: D1, place: D2, length: D3, buffer: A1), 1_000;
    /// Formats a track.
    0x4D B_FORMAT => b_format(drive: D1, place: D2, interleave: D3, ids: A1), 1_000;
    /// The state of a floppy drive, after any change to its lock or its lamp, or an ejection.
    0x4E B_DRVCHK => b_drvchk(drive: D1, action: D2), 400;
    /// Ejects a floppy, or parks a hard disk's heads.
    0x4F B_EJECT => b_eject(drive: D1), 600;
];

/// What a call gives that is not for this kind of drive, or cannot be made sense of.
const REFUSED: u32 = u32::MAX;
const BYTE_CYCLES: u64 = 2;

fn is_floppy(drive: u16) -> bool {
    drive & 0x1000 != 0
}

fn b_seek(cx: &mut Context, drive: u16, place: u32) -> Outcome<u32> {
    if is_floppy(drive) { floppy::seek(cx, drive, place) } else { Ok(sasi::seek(cx, drive, place)) }
}

fn b_verify(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    if is_floppy(drive) {
        floppy::transfer(cx, Access::Verify, drive, place, length, at)
    } else {
        sasi::verify(cx, drive, place, length, at)
    }
}

fn b_write(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    if is_floppy(drive) {
        floppy::transfer(cx, Access::Write, drive, place, length, at)
    } else {
        sasi::write(cx, drive, place, length, at)
    }
}

fn b_read(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    if is_floppy(drive) {
        floppy::transfer(cx, Access::Read, drive, place, length, at)
    } else {
        sasi::read(cx, drive, place, length, at)
    }
}

fn on_floppy(drive: u16, call: impl FnOnce() -> Outcome<u32>) -> Outcome<u32> {
    if is_floppy(drive) { call() } else { Ok(REFUSED) }
}

fn b_readdi(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    on_floppy(drive, || floppy::transfer(cx, Access::ReadTrack, drive, place, length, at))
}

fn b_writed(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    on_floppy(drive, || floppy::transfer(cx, Access::WriteDeleted, drive, place, length, at))
}

fn b_readdl(cx: &mut Context, drive: u16, place: u32, length: u32, at: Address) -> Outcome<u32> {
    on_floppy(drive, || floppy::transfer(cx, Access::ReadDeleted, drive, place, length, at))
}

fn b_readid(cx: &mut Context, drive: u16, place: u32) -> Outcome<u32> {
    on_floppy(drive, || floppy::read_id(cx, drive, place))
}

fn b_drvchk(cx: &mut Context, drive: u16, action: u16) -> Outcome<u32> {
    on_floppy(drive, || floppy::check(cx, drive, action))
}

fn b_dskini(cx: &mut Context, drive: u16, parameters: Address) -> Outcome<u32> {
    if is_floppy(drive) { floppy::specify(cx, parameters) } else { Ok(sasi::sense(cx, drive)) }
}

fn b_drvsns(cx: &mut Context, drive: u16) -> Outcome<u32> {
    if is_floppy(drive) { floppy::sense(cx, drive) } else { Ok(sasi::sense(cx, drive)) }
}

fn b_recali(cx: &mut Context, drive: u16) -> Outcome<u32> {
    if is_floppy(drive) { floppy::recalibrate(cx, drive) } else { Ok(sasi::seek(cx, drive, 0)) }
}

fn b_assign(cx: &mut Context, drive: u16, place: u32, interleave: u8, at: Address) -> Outcome<u32> {
    if is_floppy(drive) { Ok(REFUSED) } else { sasi::assign(cx, drive, place, interleave, at) }
}

fn b_badfmt(cx: &mut Context, drive: u16, place: u32, interleave: u8) -> u32 {
    if is_floppy(drive) { REFUSED } else { sasi::format(cx, drive, place, interleave, true) }
}

fn b_format(cx: &mut Context, drive: u16, place: u32, interleave: u8, at: Address) -> Outcome<u32> {
    if is_floppy(drive) {
        floppy::format(cx, drive, place, at)
    } else {
        Ok(sasi::format(cx, drive, place, interleave, false))
    }
}

fn b_eject(cx: &mut Context, drive: u16) -> Outcome<u32> {
    if is_floppy(drive) { floppy::eject(cx, drive) } else { Ok(sasi::sense(cx, drive)) }
}
