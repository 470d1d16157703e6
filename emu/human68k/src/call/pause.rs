//! Paying for a long call without holding interrupts up.
//!
//! A call does its work at once. If it is to cost much, it then waits out the cost here, from one
//! hardware event to the next, so that music and raster effects carry on meanwhile.

use x68kit_m68k::{Bus, Cycles};

use super::prelude::*;
use super::{CallId, Family};
use crate::guest::Guest;

/// Costs up to this are paid in one go.
const LONGEST_UNINTERRUPTED: u64 = 2_000;
const PAUSE: CallId = CallId::new(Family::Continuation, 0x00);

pub(super) const CONTINUATIONS: &[Call] = calls![
    /// Lets the cycles counted on top of the stack pass.
    0x00 PAUSE => pause(), 0;
];

/// Sends the CPU through a pause of `cycles` on its way to its next instruction, unless that is
/// short or the stack is unusable.
pub(super) fn start(guest: &mut Guest, cycles: u64) -> bool {
    if cycles <= LONGEST_UNINTERRUPTED {
        return false;
    }
    let frame = [u32::try_from(cycles).unwrap_or(u32::MAX), guest.cpu.pc().0].map(u32::to_be_bytes);
    let top = guest.stack_pointer() - 8;
    if top.is_odd() || guest.ram.write_bytes(top, frame.as_flattened()).is_err() {
        return false;
    }
    guest.cpu.set_a(7, top.0);
    guest.cpu.jump(PAUSE.stub());
    true
}

fn pause(cx: &mut Context) -> Outcome<()> {
    let guest = &mut cx.guest;
    let owed = guest.pop_u32()?;
    let until_event = (guest.hardware.next_event() - guest.cpu.cycles()).0.max(1);
    let paid = until_event.min(owed.into());
    guest.cpu.add_cycles(Cycles(paid));
    let next = if paid < owed.into() {
        guest.push_u32(owed - paid as u32)?;
        PAUSE.stub()
    } else {
        Address(guest.pop_u32()?)
    };
    cx.jump(next);
    Ok(())
}
