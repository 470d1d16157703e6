//! Character devices that resident programs have added to the chain, such as a music driver's.
//!
//! A write to one is queued, and handed to the driver's code on the way out of the call that made
//! it. So any call, and the shell, can write to such a device as to any other.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_formats::sjis;

use crate::call::prelude::*;
use crate::call::{CallId, Family};
use crate::dos::work;
use crate::drives::FileError;
use crate::guest::{Fault, Guest};

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Gives a driver the next piece of what has been written to it.
    0xE0 DELIVER => deliver(), 400;
];
const DELIVER: CallId = CallId::new(Family::Continuation, 0xE0);

/// In a device's header.
const ATTRIBUTES: u32 = 4;
const STRATEGY: u32 = 6;
const INTERRUPT: u32 = 10;
const NAME: u32 = 14;
const NAME_SIZE: usize = 8;
const IS_CHARACTER_DEVICE: u16 = 0x8000;
/// A longer chain is taken to be a loop.
const CHAIN_LIMIT: usize = 64;

/// In a request, which starts with its size, a unit and a command.
const REQUEST_SIZE: u8 = 26;
const OUTPUT: u8 = 8;
const ERROR: u32 = 3;
const BUFFER: u32 = 14;
const LENGTH: u32 = 18;
/// Where the bytes go, after the request.
const PIECE: Address = Address(work::DRIVER_REQUEST.0 + 0x20);
const PIECE_SIZE: usize = 0x800;
const QUEUE_LIMIT: usize = 0x2000;
/// d0-d7 and a0-a6.
const SAVED_REGISTERS: usize = 15;

/// What drivers have yet to be given, each piece with the device's header.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::dos) struct Deliveries {
    pieces: VecDeque<(Address, Vec<u8>)>,
    /// The drivers are at work, and may make calls of their own.
    is_under_way: bool,
}

impl Deliveries {
    pub(super) fn add(&mut self, header: Address, bytes: &[u8]) -> Result<(), FileError> {
        // Only a driver that never returns lets this much pile up.
        if self.pieces.len() > QUEUE_LIMIT {
            return Err(FileError::DiskFull);
        }
        self.pieces.extend(bytes.chunks(PIECE_SIZE).map(|piece| (header, piece.to_vec())));
        Ok(())
    }
}

/// The header of the added device that has this name.
pub(super) fn find(guest: &mut Guest, name: &[u8]) -> Result<Option<Address>, Fault> {
    let mut header = work::DRIVE_DEVICE;
    for _ in 0..CHAIN_LIMIT {
        header = guest.read_address(header)?;
        if header.0 == u32::MAX {
            break;
        }
        let is_character_device = guest.read_u16(header + ATTRIBUTES)? & IS_CHARACTER_DEVICE != 0;
        if is_character_device && sjis::eq_ignore_case(&self::name(guest, header)?, name) {
            return Ok(Some(header));
        }
    }
    Ok(None)
}

pub(super) fn name(guest: &mut Guest, header: Address) -> Result<Vec<u8>, Fault> {
    Ok(guest.read_bytes(header + NAME, NAME_SIZE as u32)?.trim_ascii_end().to_vec())
}

/// Sends the CPU through the drivers on its way to its next instruction, if they have work.
pub(crate) fn start_deliveries(cx: &mut Context) -> Result<(), Fault> {
    let (guest, deliveries) = (&mut cx.guest, &mut cx.os.dos.deliveries);
    if deliveries.pieces.is_empty() || deliveries.is_under_way || !guest.cpu.is_supervisor() {
        return Ok(());
    }
    guest.push_u32(guest.cpu.pc().0)?;
    (0..SAVED_REGISTERS)
        .try_for_each(|register| guest.push_u32(guest.cpu.registers()[register]))?;
    guest.write_bytes(work::DRIVER_REQUEST + ERROR, &[0; 2])?;
    guest.cpu.jump(DELIVER.stub());
    deliveries.is_under_way = true;
    Ok(())
}

fn deliver(cx: &mut Context) -> Outcome<()> {
    let request = work::DRIVER_REQUEST;
    if let [low, high] = cx.guest.read_bytes(request + ERROR, 2)?[..]
        && [low, high] != [0; 2]
    {
        cx.host.notice(&format!(
            "a resident driver refuses what was written to it, with error ${high:02X}{low:02X}"
        ));
        cx.os.dos.deliveries.pieces.clear();
    }
    let guest = &mut cx.guest;
    let Some((header, bytes)) = cx.os.dos.deliveries.pieces.pop_front() else {
        cx.os.dos.deliveries.is_under_way = false;
        for register in (0..SAVED_REGISTERS).rev() {
            guest.cpu.registers_mut()[register] = guest.pop_u32()?;
        }
        // The stub's `rts` takes the interrupted PC.
        return Ok(());
    };
    guest.write_bytes(request, &[REQUEST_SIZE, 0, OUTPUT, 0, 0])?;
    guest.write_u32(request + BUFFER, PIECE.0)?;
    guest.write_u32(request + LENGTH, bytes.len() as u32)?;
    guest.write_bytes(PIECE, &bytes)?;
    guest.cpu.set_a(5, request.0);
    let (strategy, interrupt) =
        (guest.read_address(header + STRATEGY)?, guest.read_u32(header + INTERRUPT)?);
    cx.call_guest(strategy, DELIVER.number)?;
    Ok(cx.guest.push_u32(interrupt)?)
}
