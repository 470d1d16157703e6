//! Runs guest code between the end of a call and the next instruction, which cannot tell.

use x68kit_iocs::call::{Fault, Guest, Stub};

/// d0-d7 and a0-a6.
const SAVED_REGISTERS: usize = 15;

/// Saves the PC and the registers on the supervisor stack, and goes to `continuation`.
pub(super) fn begin(guest: &mut Guest, continuation: Stub) -> Result<(), Fault> {
    guest.push_u32(guest.cpu.pc().0)?;
    for register in 0..SAVED_REGISTERS {
        guest.push_u32(guest.cpu.registers()[register])?;
    }
    guest.cpu.jump(continuation.address());
    Ok(())
}

/// Puts the registers back. The `rts` of the continuation's stub then takes the PC.
pub(super) fn end(guest: &mut Guest) -> Result<(), Fault> {
    for register in (0..SAVED_REGISTERS).rev() {
        guest.cpu.registers_mut()[register] = guest.pop_u32()?;
    }
    Ok(())
}
