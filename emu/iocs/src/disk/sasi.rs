//! The disk calls on a SASI disk. A place is the number of a block of 256 bytes. They give 0, or a
//! negative long with the status in its low byte.

use super::scsi_command::{self, Unit, short};
use super::{BYTE_CYCLES, REFUSED};
use crate::prelude::*;

const BLOCK: u32 = 256;
/// The most that one command moves.
const MAX_BYTES: u32 = 256 * BLOCK;
const DIFFERS: u32 = 0xFFFF_FFFE;

fn run(cx: &mut Context, drive: u16, command: Vec<u8>, data: &[u8]) -> Result<Vec<u8>, u32> {
    let number = (drive >> 8) as u8 & 0x0F;
    let unit = Unit { id: number / 2, lun: number % 2 };
    let done =
        scsi_command::run(cx.guest.hardware.sasi_bus(), unit, command, data).ok_or(REFUSED)?;
    cx.charge(BYTE_CYCLES * (data.len() + done.data.len()) as u64);
    if done.status == 0 { Ok(done.data) } else { Err(0xFFFF_FF00 | u32::from(done.status)) }
}

fn code(outcome: Result<Vec<u8>, u32>) -> u32 {
    outcome.err().unwrap_or(0)
}

pub(super) fn sense(cx: &mut Context, drive: u16) -> u32 {
    code(run(cx, drive, short(0x00, 0, 0), &[]))
}

pub(super) fn seek(cx: &mut Context, drive: u16, block: u32) -> u32 {
    code(run(cx, drive, short(0x0B, block, 0), &[]))
}

pub(super) fn format(cx: &mut Context, drive: u16, block: u32, interleave: u8, bad: bool) -> u32 {
    code(run(cx, drive, short(if bad { 0x07 } else { 0x06 }, block, interleave), &[]))
}

pub(super) fn assign(
    cx: &mut Context,
    drive: u16,
    block: u32,
    interleave: u8,
    alternate: Address,
) -> Outcome<u32> {
    let alternate = cx.guest.read_bytes(alternate, 4)?;
    Ok(code(run(cx, drive, short(0x0E, block, interleave), &alternate)))
}

/// Gives `work` each command's worth: the command, and its part of memory. Stops at an error.
fn in_pieces(
    opcode: u8,
    (first, length, buffer): (u32, u32, Address),
    mut work: impl FnMut(Vec<u8>, Address, u32) -> Outcome<u32>,
) -> Outcome<u32> {
    for offset in (0..length).step_by(MAX_BYTES as usize) {
        let size = MAX_BYTES.min(length - offset);
        let command = short(opcode, first.wrapping_add(offset / BLOCK), size.div_ceil(BLOCK) as u8);
        if let error @ 1.. = work(command, buffer + offset, size)? {
            return Ok(error);
        }
    }
    Ok(0)
}

pub(crate) fn read(
    cx: &mut Context,
    drive: u16,
    block: u32,
    length: u32,
    at: Address,
) -> Outcome<u32> {
    in_pieces(0x08, (block, length, at), |command, at, size| match run(cx, drive, command, &[]) {
        Ok(data) => Ok(cx.guest.write_bytes(at, &data[..size as usize]).map(|()| 0)?),
        Err(error) => Ok(error),
    })
}

pub(super) fn write(
    cx: &mut Context,
    drive: u16,
    block: u32,
    length: u32,
    at: Address,
) -> Outcome<u32> {
    in_pieces(0x0A, (block, length, at), |command, at, size| {
        let data = cx.guest.read_bytes(at, size)?;
        Ok(code(run(cx, drive, command, &data)))
    })
}

pub(super) fn verify(
    cx: &mut Context,
    drive: u16,
    block: u32,
    length: u32,
    at: Address,
) -> Outcome<u32> {
    in_pieces(0x08, (block, length, at), |command, at, size| match run(cx, drive, command, &[]) {
        Ok(data) => Ok(if data.starts_with(&cx.guest.read_bytes(at, size)?) { 0 } else { DIFFERS }),
        Err(error) => Ok(error),
    })
}
