//! Paying for a long call without holding interrupts up.
//!
//! A call does its work at once. If it is to cost much, it then waits out the cost here, from one
//! hardware event to the next, so that music and raster effects carry on meanwhile.

use x68kit_m68k::{Address, Bus, Cycles};

use super::{Context, Family, Guest, Layer, Outcome, Stub};

/// Costs up to this are paid in one go.
const MAX_UNINTERRUPTED: u64 = 2_000;
const PAUSE: Stub = Family::CONTINUATION.stub(0x00);

/// Sends the CPU through a pause of `cycles` on its way to its next instruction, unless that is
/// short or the stack is unusable.
pub(super) fn start(guest: &mut Guest, cycles: u64) -> bool {
    if cycles <= MAX_UNINTERRUPTED {
        return false;
    }
    let frame = [u32::try_from(cycles).unwrap_or(u32::MAX), guest.cpu.pc().0].map(u32::to_be_bytes);
    let top = guest.stack_pointer() - 8;
    if top.is_odd() || guest.ram.write_bytes(top, frame.as_flattened()).is_err() {
        return false;
    }
    guest.cpu.set_a(7, top.0);
    guest.cpu.jump(PAUSE.address());
    true
}

/// Lets the cycles counted on top of the stack pass.
pub(crate) fn pause<S: Layer>(cx: &mut Context<S>) -> Outcome<(), S::Error> {
    let guest = &mut cx.guest;
    let owed = guest.pop_u32()?;
    let until_event = (guest.hardware.next_event() - guest.cpu.cycles()).0.max(1);
    let paid = until_event.min(owed.into());
    guest.cpu.add_cycles(Cycles(paid));
    let next = if paid < owed.into() {
        guest.push_u32(owed - paid as u32)?;
        PAUSE.address()
    } else {
        Address(guest.pop_u32()?)
    };
    cx.jump(next);
    Ok(())
}
