//! The disk calls on a floppy drive. Most give ST0, ST1, ST2 and C of the controller's result.
//!
//! A place is a sector's N, C, H and R, from the high byte down. The low byte of a drive is its
//! mode, and bits 15 to 13 are the floppy's format.

use super::{BYTE_CYCLES, REFUSED};
use crate::prelude::*;
use crate::work;

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// Takes the floppy controller's results, for a program that gives it commands itself.
    0x60 FDC_DONE => take_results(), 600;
    /// Notes that a floppy has come or gone.
    0x61 FDD_CHANGED => scan_drives(), 500;
];

const FDC_STATUS: Address = Address(0xE9_4001);
const FDC_DATA: Address = Address(0xE9_4003);
const DRIVE_CONTROL: Address = Address(0xE9_4005);
const DRIVE_SELECT: Address = Address(0xE9_4007);
const OPM_REGISTER: Address = Address(0xE9_0001);
const OPM_DATA: Address = Address(0xE9_0003);

// A mode.
const MULTI_TRACK: u8 = 0x80;
const MFM: u8 = 0x40;
const SEEK_FIRST: u8 = 0x10;

// The controller's commands, but for those of `Access`.
const SENSE_DEVICE_STATUS: u8 = 0x04;
const RECALIBRATE: u8 = 0x07;
const SENSE_INTERRUPT_STATUS: u8 = 0x08;
const READ_ID: u8 = 0x0A;
const WRITE_ID: u8 = 0x0D;
const SEEK: u8 = 0x0F;
/// Specify: steps of 3 ms, and DMA.
const DEFAULT_SPECIFY: [u8; 3] = [0x03, 0xD0, 0x10];
/// The controller here has no use for the length of a gap.
const GAP: u8 = 0x35;

// A result.
pub(crate) const FAILED: u32 = 0xC000_0000;
const NOT_READY: u32 = 0x0800_0000;
const OTHER_MARK: u32 = 0x4000;
const SCAN_FAILED: u32 = 0x0400;

// A drive's state, as `_B_DRVCHK` gives it.
const BLINKING: u8 = 0x80;
const LOCKED: u8 = 0x40;
const LOCKED_BY_OS: u8 = 0x20;
const LOCKED_BY_USER: u8 = 0x10;
const INSERTED: u8 = 0x02;
/// In the control port.
const EJECT: u8 = 0x20;

/// What is done with sectors. The discriminant is the controller's command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    ReadTrack = 0x02,
    Write = 0x05,
    Read = 0x06,
    WriteDeleted = 0x09,
    ReadDeleted = 0x0C,
    Verify = 0x11,
}

fn unit(drive: u16) -> u8 {
    (drive >> 8) as u8 & 3
}

/// The second byte of a command.
fn head_and_unit(drive: u16, place: u32) -> u8 {
    (place >> 6) as u8 & 4 | unit(drive)
}

/// How many sectors of this size a track has, if it can have any.
fn sectors_per_track(drive: u16, size_code: u8) -> Option<u8> {
    let (fm, mfm): (&[u8], &[u8]) = match drive >> 13 {
        0 => (&[16, 8, 4, 2, 1], &[0, 16, 8, 4, 2, 1]),
        1 => (&[16, 9, 5], &[0, 16, 9, 5]),
        3 => (&[32, 18, 10], &[0, 32, 18, 10]),
        4 => (&[26, 15, 8, 4, 2, 1], &[0, 26, 15, 8, 4, 2, 1]),
        _ => return None,
    };
    let counts = if drive as u8 & MFM == 0 { fm } else { mfm };
    counts.get(usize::from(size_code)).copied().filter(|&count| count > 0)
}

/// Selects the drive and its density, and starts its motor.
fn select(cx: &mut Context, drive: u16) -> Outcome<()> {
    let density = if matches!(drive >> 13, 0 | 1 | 5) { 0x10 } else { 0 };
    Ok(cx.guest.write_u8(DRIVE_SELECT, 0x80 | density | unit(drive))?)
}

/// Keeps a result in the work area, and gives the first long there.
fn store_result(cx: &mut Context, result: &[u8]) -> Outcome<u32> {
    let place = work::FDC_RESULTS + 8 * u32::from(result.first().map_or(0, |st0| st0 & 3));
    cx.guest.write_bytes(place, result)?;
    Ok(cx.guest.read_u32(place)?)
}

/// Gives the result, and how much of `data` has been moved.
fn run(cx: &mut Context, command: &[u8], data: &mut [u8]) -> Outcome<(u32, usize)> {
    let (result, moved) =
        cx.guest.hardware.run_floppy_command(command, data, cx.guest.cpu.cycles());
    cx.charge(BYTE_CYCLES * moved as u64);
    Ok((store_result(cx, &result)?, moved))
}

pub(super) fn seek(cx: &mut Context, drive: u16, place: u32) -> Outcome<u32> {
    select(cx, drive)?;
    Ok(run(cx, &[SEEK, head_and_unit(drive, place), (place >> 16) as u8], &mut [])?.0)
}

/// Seeks if the mode says so. Gives the result if the drive turns out not to be ready.
fn approach(cx: &mut Context, drive: u16, place: u32) -> Outcome<Option<u32>> {
    if drive as u8 & SEEK_FIRST == 0 {
        return select(cx, drive).map(|()| None);
    }
    Ok(Some(seek(cx, drive, place)?).filter(|result| result & NOT_READY != 0))
}

pub(crate) fn recalibrate(cx: &mut Context, drive: u16) -> Outcome<u32> {
    const FORCE_READY: u8 = 0x40;
    let set_pins = |cx: &mut Context, added: u8| {
        if drive as u8 != 0xFF {
            return Ok(());
        }
        cx.guest.write_u8(OPM_REGISTER, 0x1B)?;
        cx.guest.write_u8(OPM_DATA, cx.get(work::OPM_PINS) | added)
    };
    select(cx, drive)?;
    set_pins(cx, FORCE_READY)?;
    let (result, _) = run(cx, &[RECALIBRATE, unit(drive)], &mut [])?;
    set_pins(cx, 0)?;
    Ok(result)
}

/// ST3, in the high byte.
pub(super) fn sense(cx: &mut Context, drive: u16) -> Outcome<u32> {
    select(cx, drive)?;
    let command = [SENSE_DEVICE_STATUS, head_and_unit(drive, cx.guest.cpu.d(2))];
    let (result, _) =
        cx.guest.hardware.run_floppy_command(&command, &mut [], cx.guest.cpu.cycles());
    Ok(u32::from(result[0]) << 24)
}

pub(crate) fn specify(cx: &mut Context, parameters: Address) -> Outcome<u32> {
    let mut command = DEFAULT_SPECIFY;
    if parameters.0 != 0 {
        command[1..].copy_from_slice(&cx.guest.read_bytes(parameters + 1, 2)?);
    }
    cx.guest.hardware.run_floppy_command(&command, &mut [], cx.guest.cpu.cycles());
    scan_drives(cx).map(|()| 0)
}

/// Works on whole sectors, over sides and cylinders, and leaves d2, d3 and a1 as far as it got.
pub(crate) fn transfer(
    cx: &mut Context,
    access: Access,
    drive: u16,
    place: u32,
    length: u32,
    mut buffer: Address,
) -> Outcome<u32> {
    let [size_code, mut cylinder, mut head, mut record] = place.to_be_bytes();
    let Some(last) = sectors_per_track(drive, size_code).filter(|&it| (1..=it).contains(&record))
    else {
        return Ok(REFUSED);
    };
    if let Some(result) = approach(cx, drive, place)? {
        return Ok(result);
    }
    let is_read = matches!(access, Access::Read | Access::ReadDeleted | Access::ReadTrack);
    let opcode = access as u8 | drive as u8 & (MULTI_TRACK | MFM);
    let (size, mut left) = (128 << size_code, length);
    // This is the step of a scan, and otherwise the length of a sector whose N is 0.
    let dtl = if access == Access::Verify { 1 } else { 128 };
    loop {
        let mut data =
            if is_read { vec![0; size as usize] } else { cx.guest.read_bytes(buffer, size)? };
        let target = head_and_unit(drive, u32::from(head) << 8);
        let command = [opcode, target, cylinder, head, record, size_code, last, GAP, dtl];
        let (result, moved) = run(cx, &command, &mut data)?;
        if is_read {
            cx.guest.write_bytes(buffer, &data[..moved])?;
        }
        if result & (FAILED | OTHER_MARK | SCAN_FAILED) != 0 {
            return Ok(result);
        }
        (buffer, left) = (buffer + size, left.saturating_sub(size));
        cx.guest.cpu.set_a(1, buffer.0);
        cx.guest.cpu.set_d(3, left);
        if left == 0 {
            return Ok(result);
        }
        record = record % last + 1;
        head ^= u8::from(record == 1);
        let steps = record == 1 && head & 1 == 0;
        cylinder = cylinder.wrapping_add(steps.into());
        let place = u32::from_be_bytes([size_code, cylinder, head, record]);
        cx.guest.cpu.set_d(2, place);
        if steps {
            seek(cx, drive, place)?;
        }
    }
}

/// Leaves the ID in d2 if that has its top bit set.
pub(crate) fn read_id(cx: &mut Context, drive: u16, place: u32) -> Outcome<u32> {
    if let Some(result) = approach(cx, drive, place)? {
        return Ok(result);
    }
    let (result, _) =
        run(cx, &[READ_ID | drive as u8 & MFM, head_and_unit(drive, place)], &mut [])?;
    if place.cast_signed() < 0 {
        let id = last_id(cx, drive)?;
        cx.guest.cpu.set_d(2, u32::from_be_bytes(id));
    }
    Ok(result)
}

/// C, H, R and N of the drive's last result.
pub(crate) fn last_id(cx: &mut Context, drive: u16) -> Outcome<[u8; 4]> {
    let bytes = cx.guest.read_bytes(work::FDC_RESULTS + 8 * u32::from(unit(drive)) + 3, 4)?;
    Ok(std::array::from_fn(|index| bytes[index]))
}

/// The place has the filler for its R.
pub(super) fn format(cx: &mut Context, drive: u16, place: u32, ids: Address) -> Outcome<u32> {
    let [size_code, _, _, filler] = place.to_be_bytes();
    let Some(count) = sectors_per_track(drive, size_code) else { return Ok(REFUSED) };
    if let Some(result) = approach(cx, drive, place)? {
        return Ok(result);
    }
    let mut ids = cx.guest.read_bytes(ids, 4 * u32::from(count))?;
    let opcode = WRITE_ID | drive as u8 & MFM;
    cx.charge(BYTE_CYCLES * (u64::from(count) << (7 + size_code)));
    Ok(run(cx, &[opcode, head_and_unit(drive, place), size_code, count, GAP, filler], &mut ids)?.0)
}

/// Addresses a drive with these bits of the control port, and gives its status.
fn control(cx: &mut Context, unit: u8, bits: u8) -> Outcome<u8> {
    cx.guest.write_u8(DRIVE_CONTROL, bits | 1 << unit)?;
    let status = cx.guest.read_u8(DRIVE_CONTROL)?;
    cx.guest.write_u8(DRIVE_CONTROL, bits)?;
    Ok(status)
}

pub(super) fn check(cx: &mut Context, drive: u16, action: u16) -> Outcome<u32> {
    const PROTECTED_AND_NOT_READY: u32 = 0x0C;
    let unit = unit(drive);
    let old = cx.get(work::DRIVE_STATES.nth(unit.into()));
    let mut state = match action {
        2 => old | LOCKED_BY_USER,
        3 => old & !LOCKED_BY_USER,
        4 => old | BLINKING,
        5 => old & !BLINKING,
        6 => old | LOCKED_BY_OS,
        7 => old & !LOCKED_BY_OS,
        8 => {
            let changed = work::DRIVE_CHANGES.nth(2 * u32::from(unit) + 1);
            let answer = cx.get(changed);
            cx.set(changed, 1);
            return Ok(answer.into());
        }
        _ => old,
    } & !LOCKED;
    state |= if state & (LOCKED_BY_OS | LOCKED_BY_USER) == 0 { 0 } else { LOCKED };
    cx.set(work::DRIVE_STATES.nth(unit.into()), state);
    if action == 1 && state & LOCKED == 0 {
        control(cx, unit, state & BLINKING | EJECT)?;
        scan_drives(cx)?;
    }
    state |= control(cx, unit, state & (BLINKING | LOCKED))? >> 6;
    Ok(u32::from(state)
        | match action {
            0 if state & INSERTED == 0 => PROTECTED_AND_NOT_READY,
            0 => sense(cx, 0x9000 | u16::from(unit) << 8)? >> 27 & PROTECTED_AND_NOT_READY ^ 4,
            _ => 0,
        })
}

pub(super) fn eject(cx: &mut Context, drive: u16) -> Outcome<u32> {
    [7, 3, 1].into_iter().try_fold(0, |_, action| check(cx, drive, action))
}

fn scan_drives(cx: &mut Context) -> Outcome<()> {
    for unit in 0..x68kit_hardware::FLOPPY_DRIVES {
        let state = cx.get(work::DRIVE_STATES.nth(unit.into()));
        let status = control(cx, unit, state & (BLINKING | LOCKED))?;
        let known = work::DRIVE_CHANGES.nth(2 * u32::from(unit));
        if cx.get(known) != status {
            cx.set_array(known, [status, 0xFF]);
        }
    }
    Ok(())
}

fn take_results(cx: &mut Context) -> Outcome<()> {
    const IDLE: u8 = 0x80;
    const HAS_RESULT: u8 = 0xD0;
    const INVALID: u8 = 0x80;
    loop {
        if cx.guest.read_u8(FDC_STATUS)? & 0xF0 == IDLE {
            cx.guest.write_u8(FDC_DATA, SENSE_INTERRUPT_STATUS)?;
        }
        let mut result = Vec::new();
        while cx.guest.read_u8(FDC_STATUS)? & 0xF0 == HAS_RESULT {
            result.push(cx.guest.read_u8(FDC_DATA)?);
        }
        match result[..] {
            [] | [INVALID] => return Ok(()),
            [st0, ..] => cx.set(work::FDC_FLAGS, cx.get(work::FDC_FLAGS) | 1 << (st0 & 3)),
        }
        store_result(cx, &result)?;
    }
}
