//! Instructions on the status register, and those that trap or control the machine.

use super::addressing::Addressing;
use super::exceptions::AbortCause;
use super::{Abort, Core, Execution, Operands};
use crate::alu::{Binary, Word};
use crate::cpu::Activity;
use crate::decode::{Field, Mode};
use crate::flags::Flags;
use crate::{Address, vector};

impl Core<'_> {
    pub(super) fn require_supervisor(&mut self) -> Execution {
        if self.cpu.is_supervisor() {
            Ok(())
        } else {
            self.abort_as_illegal(vector::PRIVILEGE_VIOLATION)
        }
    }

    fn abort_as_illegal(&mut self, vector: u8) -> Execution {
        self.cause = AbortCause::Illegal(vector);
        Err(Abort)
    }

    pub(super) fn set_status(&mut self, status: u16) {
        self.cpu.set_sr(status);
        self.adjust_window();
        self.limit = 0;
    }

    fn require_access_to(&mut self, register: Field) -> Execution {
        if register.mode == Mode::Status { self.require_supervisor() } else { Ok(()) }
    }

    /// Writes `sr` or `ccr`, then fetches the queue again, as the state may have changed.
    fn replace_status(&mut self, register: Field, value: u32) -> Execution {
        if register.mode == Mode::Status {
            self.set_status(value as u16);
        } else {
            self.cpu.flags = Flags::from_bits(value as u16);
        }
        let next = self.relative_base();
        self.cpu.prefetch[1] = self.fetch(next, next)?;
        self.prefetch()
    }
}

/// `move sr,…`, which the 68000 allows in user state.
pub(super) fn move_from_status<To: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    let operand = To::load::<Word>(core, operands.destination)?;
    To::write_back::<Word>(core, operand, core.cpu.sr().into())?;
    if !To::IN_MEMORY {
        core.idle(2);
    }
    Ok(())
}

/// `move …,sr` and `move …,ccr`
pub(super) fn move_to_status<From: Addressing>(
    core: &mut Core<'_>,
    operands: Operands,
) -> Execution {
    core.require_access_to(operands.destination)?;
    let value = From::read::<Word>(core, operands.source)?;
    core.idle(4);
    core.replace_status(operands.destination, value)
}

/// `andi`, `ori` and `eori` to `sr` and `ccr`.
pub(super) fn status_logic<Op: Binary>(core: &mut Core<'_>, operands: Operands) -> Execution {
    core.require_access_to(operands.destination)?;
    let value = Op::apply::<Word>(&mut Flags::default(), core.cpu.sr().into(), core.next_word()?);
    core.idle(8);
    core.replace_status(operands.destination, value)
}

/// `move` to and from `usp`.
pub(super) fn move_user_stack(core: &mut Core<'_>, operands: Operands) -> Execution {
    core.require_supervisor()?;
    if operands.source.mode == Mode::UserStack {
        core.set_register(operands.destination, core.cpu.usp());
    } else {
        core.cpu.set_usp(core.register(operands.source));
    }
    core.prefetch()
}

/// `chk`. The microcode subtracts the value from the bound, and only then looks at its sign.
pub(super) fn check<From: Addressing>(core: &mut Core<'_>, operands: Operands) -> Execution {
    let bound = From::read::<Word>(core, operands.source)? as i16;
    let value = core.cpu.flags.test::<Word>(core.cpu.registers[operands.destination.register()]);
    let (difference, overflowed) = bound.overflowing_sub(value as i16);
    if difference < 0 || overflowed {
        core.idle(8);
    } else if core.cpu.flags.negative {
        core.idle(10);
    } else {
        core.idle(6);
        return core.prefetch();
    }
    core.trap(vector::CHK, core.relative_base())
}

/// `trap`
pub(super) fn trap(core: &mut Core<'_>, operands: Operands) -> Execution {
    core.idle(4);
    core.trap(vector::TRAP_0 + operands.source.number, core.relative_base())
}

/// `trapv`
pub(super) fn trap_on_overflow(core: &mut Core<'_>, _: Operands) -> Execution {
    if !core.cpu.flags.overflow {
        return core.prefetch();
    }
    let status = core.enter_supervisor_state();
    core.prefetch()?;
    core.finish_trap(vector::TRAPV, status, core.cpu.pc)
}

/// Every opcode that is no instruction.
pub(super) fn illegal(core: &mut Core<'_>, _: Operands) -> Execution {
    if core.bus.is_host_call(core.opcode, Address(core.start).masked()) {
        core.cause = AbortCause::HostCall;
        return Err(Abort);
    }
    core.abort_as_illegal(match core.opcode >> 12 {
        0xA => vector::LINE_A,
        0xF => vector::LINE_F,
        _ => vector::ILLEGAL_INSTRUCTION,
    })
}

/// `reset`
pub(super) fn reset(core: &mut Core<'_>, _: Operands) -> Execution {
    core.require_supervisor()?;
    let held = core.bus.advance(core.ram, core.now());
    core.bus.reset(core.ram, core.now());
    core.cpu.add_cycles(held);
    core.limit = 0;
    core.has_written = true;
    core.idle(128);
    core.prefetch()
}

/// `stop`. It fetches nothing, since only an exception can follow it.
pub(super) fn stop(core: &mut Core<'_>, _: Operands) -> Execution {
    core.require_supervisor()?;
    core.set_status(core.peek_word() as u16);
    core.cpu.pc = core.cpu.pc.wrapping_add(4);
    core.cpu.activity = Activity::Stopped;
    core.idle(4);
    Ok(())
}

/// `nop`
pub(super) fn nothing(core: &mut Core<'_>, _: Operands) -> Execution {
    core.prefetch()
}
