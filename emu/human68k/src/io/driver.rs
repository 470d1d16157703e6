//! Character devices that resident programs have added to the chain, such as a music driver's.
//!
//! A write to one is queued, and handed to the driver's code on the way out of the call that made
//! it. So any call, and the shell, can write to such a device as to any other.

use x68kit_iocs::call::{Family, Fault, Stub, detour};

use crate::kernel::prelude::*;
use crate::kernel::work;

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Gives a driver the next piece of what has been written to it.
    0xE0 DELIVER => deliver(), 400;
];
const DELIVER: Stub = Family::CONTINUATION.stub(0xE0);

/// In a device's header.
const STRATEGY: u32 = 6;
const INTERRUPT: u32 = 10;

/// In a request, which starts with its size, a unit and a command.
const REQUEST_SIZE: u8 = 26;
const OUTPUT: u8 = 8;
const ERROR: u32 = 3;
const BUFFER: u32 = 14;
const LENGTH: u32 = 18;
/// Where the bytes go, after the request.
const PIECE: Address = Address(work::DRIVER_REQUEST.0 + 0x20);

/// Sends the CPU through the drivers on its way to its next instruction, if they have work.
pub(crate) fn start_deliveries(cx: &mut Context) -> Result<(), Fault> {
    let (guest, deliveries) = (&mut cx.guest, &mut cx.state.deliveries);
    if deliveries.pieces.is_empty() || deliveries.is_under_way || !guest.cpu.is_supervisor() {
        return Ok(());
    }
    detour::begin(guest, DELIVER)?;
    guest.write_bytes(work::DRIVER_REQUEST + ERROR, &[0; 2])?;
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
        cx.state.deliveries.pieces.clear();
    }
    let guest = &mut cx.guest;
    let Some((header, bytes)) = cx.state.deliveries.pieces.pop_front() else {
        cx.state.deliveries.is_under_way = false;
        return Ok(detour::end(guest)?);
    };
    guest.write_bytes(request, &[REQUEST_SIZE, 0, OUTPUT, 0, 0])?;
    guest.write_u32(request + BUFFER, PIECE.0)?;
    guest.write_u32(request + LENGTH, bytes.len() as u32)?;
    guest.write_bytes(PIECE, &bytes)?;
    guest.cpu.set_a(5, request.0);
    let (strategy, interrupt) =
        (guest.read_address(header + STRATEGY)?, guest.read_u32(header + INTERRUPT)?);
    cx.call_guest(strategy, DELIVER)?;
    Ok(cx.guest.push_u32(interrupt)?)
}
