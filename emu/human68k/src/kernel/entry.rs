//! The line-F handler, and the frames that it leaves on the supervisor stack.

use x68kit_iocs::call::{Fault, Guest, Stub};
use x68kit_m68k::{Address, Cycles, status, vector};

use super::numbers::{CHANGE_PR, DOS, DOS_PREFIX, current_number, dos_vector};
use super::{Context, Failure, Outcome, rom, work};
use crate::fpack;

/// The SR and PC that an exception pushes.
pub(super) const EXCEPTION_FRAME_SIZE: u32 = 6;
/// d1-d7/a0-a6, as indices of the CPU's registers.
const SAVED_REGISTERS: std::ops::Range<usize> = 1..15;
const SAVED_REGISTERS_SIZE: u32 = 56;
/// What the handler costs up to the jump through the call's vector.
const ENTRY_CYCLES: Cycles = Cycles(80);

/// Does what the line-F handler does: saves the caller's state, points a6 at the arguments and
/// calls through the vector. Gives the call if its vector leads straight to its stub.
pub(crate) fn enter_line_f(cx: &mut Context) -> Outcome<Option<Stub>> {
    let frame = cx.guest.stack_pointer();
    let sr = cx.guest.read_u16(frame)?;
    let pc = cx.guest.read_address(frame + 2)?;
    let [prefix @ (DOS_PREFIX | fpack::PREFIX), number] = cx.guest.read_u16(pc)?.to_be_bytes()
    else {
        return Err(Failure::Stop(cx.unhandled(vector::LINE_F)));
    };

    let guest = &mut cx.guest;
    guest.write_u32(frame + 2, (pc + 2).0)?;
    let from_user = sr & status::SUPERVISOR == 0;
    let arguments = if from_user { guest.cpu.usp() } else { (frame + EXCEPTION_FRAME_SIZE).0 };
    let (stub, vector) = if prefix == DOS_PREFIX {
        save_dos_caller(guest, number, from_user)?;
        guest.push_u32(rom::DOS_RETURN.0)?;
        let number = current_number(number);
        (DOS.stub(number), (number != CHANGE_PR).then(|| dos_vector(number)))
    } else {
        guest.push_u32(guest.cpu.a(6))?;
        guest.push_u32(rom::FPACK_RETURN.0)?;
        (fpack::FAMILY.stub(number), Some(fpack::vector(number)))
    };
    guest.cpu.set_a(6, arguments);
    guest.cpu.add_cycles(ENTRY_CYCLES);

    let handler = vector.map_or(Ok(stub.address()), |vector| guest.read_address(vector))?;
    guest.cpu.jump(handler);
    Ok((handler == stub.address()).then_some(stub))
}

fn save_dos_caller(guest: &mut Guest, number: u8, from_user: bool) -> Result<(), Fault> {
    let mut saved = [0; SAVED_REGISTERS_SIZE as usize];
    for (bytes, register) in saved.chunks_exact_mut(4).zip(&guest.cpu.registers()[SAVED_REGISTERS])
    {
        bytes.copy_from_slice(&register.to_be_bytes());
    }
    let frame = guest.stack_pointer() - SAVED_REGISTERS_SIZE;
    guest.write_bytes(frame, &saved)?;
    guest.cpu.set_a(7, frame.0);

    // A program that has jumped out of a call leaves the level raised; user state proves it over.
    let level = if from_user { 0 } else { guest.read_u16(work::NESTING)? };
    if level == 0 {
        guest.write_u32(work::CALLER_FRAME, frame.0)?;
        guest.write_u8(work::CALL_NUMBER, number)?;
    }
    guest.write_u16(work::NESTING, level.wrapping_add(1))
}

/// The instruction that made the running call; for a call made with `jsr`, the one after it.
pub(crate) fn caller(guest: &Guest) -> Address {
    let long = |offset| Address(guest.ram.read_u32(guest.stack_pointer() + offset).unwrap_or(0));
    let saved = match long(0) {
        rom::DOS_RETURN => SAVED_REGISTERS_SIZE,
        rom::FPACK_RETURN => 4,
        _ => return x68kit_iocs::caller(guest),
    };
    long(4 + saved + 2) - 2
}

/// Where the SR and PC of the outermost DOS call's caller are.
pub(crate) fn exception_frame(guest: &mut Guest) -> Result<Address, Fault> {
    Ok(guest.read_address(work::CALLER_FRAME)? + SAVED_REGISTERS_SIZE)
}

/// Where a DOS call was going to return to.
#[derive(Clone, Copy)]
pub(crate) struct Return {
    pub(crate) sr: u16,
    pub(crate) pc: Address,
    /// The supervisor stack pointer as it was before the call.
    pub(crate) ssp: u32,
}

impl Return {
    /// Takes the running DOS call apart, for the few that do not return in the ordinary way:
    /// the caller's d1-d7/a0-a6 are back, and the CPU is still in supervisor state.
    pub(crate) fn unwind(guest: &mut Guest) -> Result<Self, Fault> {
        let top = guest.stack_pointer();
        // A hook that has called the old handler has frames of its own in between.
        let (frame, level) = if guest.read_address(top)? == rom::DOS_RETURN {
            (top + 4, guest.read_u16(work::NESTING)?.saturating_sub(1))
        } else {
            (guest.read_address(work::CALLER_FRAME)?, 0)
        };
        let exception_frame = frame + SAVED_REGISTERS_SIZE;
        let back = Self {
            sr: guest.read_u16(exception_frame)?,
            pc: guest.read_address(exception_frame + 2)?,
            ssp: (exception_frame + EXCEPTION_FRAME_SIZE).0,
        };
        for (slot, register) in (0..).zip(SAVED_REGISTERS) {
            guest.cpu.registers_mut()[register] = guest.read_u32(frame + 4 * slot)?;
        }
        guest.write_u16(work::NESTING, level)?;
        guest.cpu.set_ssp(back.ssp);
        Ok(back)
    }

    pub(crate) fn is_to_supervisor(self) -> bool {
        self.sr & status::SUPERVISOR != 0
    }

    /// Continues there.
    pub(crate) fn resume(self, cx: &mut Context) {
        cx.guest.cpu.set_ssp(self.ssp);
        cx.guest.cpu.set_sr(self.sr);
        cx.jump(self.pc);
    }
}
