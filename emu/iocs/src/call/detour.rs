//! Runs guest code between the end of a call and the next instruction, which cannot tell.

use x68kit_m68k::Address;

use super::{Context, Family, Fault, Guest, Layer, Outcome, Stub};

/// d0-d7 and a0-a6.
const SAVED_REGISTERS: usize = 15;
const END: Stub = Family::CONTINUATION.stub(0x10);

/// Saves the PC and the registers on the supervisor stack, and goes to `continuation`.
pub fn begin(guest: &mut Guest, continuation: Stub) -> Result<(), Fault> {
    guest.push_u32(guest.cpu.pc().0)?;
    for register in 0..SAVED_REGISTERS {
        guest.push_u32(guest.cpu.registers()[register])?;
    }
    guest.cpu.jump(continuation.address());
    Ok(())
}

/// Puts the registers back. The `rts` of the continuation's stub then takes the PC.
pub fn end(guest: &mut Guest) -> Result<(), Fault> {
    for register in (0..SAVED_REGISTERS).rev() {
        guest.cpu.registers_mut()[register] = guest.pop_u32()?;
    }
    Ok(())
}

/// Ends the running call by calling each of `routines`, and then goes on at `back` with the
/// registers as they are now.
pub(crate) fn call<S: Layer>(
    cx: &mut Context<S>,
    routines: &[Address],
    back: Address,
) -> Result<(), Fault> {
    cx.guest.cpu.jump(back);
    begin(&mut cx.guest, END)?;
    for &routine in routines.iter().rev() {
        cx.guest.push_u32(cx.guest.cpu.pc().0)?;
        cx.jump(routine);
    }
    Ok(())
}

/// What [`call`] comes back through.
pub(crate) fn end_call<S: Layer>(cx: &mut Context<S>) -> Outcome<(), S::Error> {
    Ok(end(&mut cx.guest)?)
}
