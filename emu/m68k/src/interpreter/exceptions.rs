//! Exception processing: the stack frames, in the order that the chip writes them.

use super::memory::{FaultInfo, Order};
use super::{Core, Execution, SP};
use crate::alu::{Long, Word};
use crate::cpu::Activity;
use crate::timing::BUS_CYCLE;
use crate::{Address, Exception, Subcycles, status, vector};

/// Why an instruction was aborted.
#[derive(Clone, Copy)]
pub(super) enum AbortCause {
    BusFault(BusFault),
    /// It is illegal or privileged, and takes this vector without having run.
    Illegal(u8),
    HostCall,
}

/// A bus or address error.
#[derive(Clone, Copy)]
pub(super) struct BusFault {
    pub(super) vector: u8,
    pub(super) address: Address,
    pub(super) is_read: bool,
    pub(super) fault_info: FaultInfo,
}

/// The lowest word of a bus or address error's frame.
mod access_word {
    pub(super) const DATA_SPACE: u16 = 1;
    pub(super) const PROGRAM_SPACE: u16 = 2;
    pub(super) const SUPERVISOR: u16 = 4;
    pub(super) const NOT_IN_INSTRUCTION: u16 = 8;
    pub(super) const READ: u16 = 16;
    /// Undefined by the manual; the opcode shows through.
    pub(super) const OPCODE_BITS: u16 = 0xFFE0;
}

impl Core<'_> {
    /// Takes an exception that returns to `resume`.
    pub(super) fn trap(&mut self, vector: u8, resume: u32) -> Execution {
        let status = self.enter_supervisor_state();
        self.finish_trap(vector, status, resume)
    }

    /// The part of [`trap`](Self::trap) that follows the change of state.
    pub(super) fn finish_trap(&mut self, vector: u8, status: u16, resume: u32) -> Execution {
        self.record_exception(vector, None);
        self.stack_word(2, resume)?;
        self.finish_short_frame(status, resume)?;
        self.enter_handler(vector)
    }

    pub(super) fn take_fault(&mut self, fault: BusFault) {
        self.enter_fault_handler(fault, 0);
    }

    pub(super) fn take_illegal(&mut self, vector: u8) {
        self.between_instructions(|core| {
            core.idle(4);
            core.trap(vector, core.start)
        });
    }

    pub(super) fn take_trace(&mut self) {
        self.cpu.trace_is_pending = false;
        self.start = self.cpu.pc.wrapping_sub(2);
        self.between_instructions(|core| {
            core.idle(4);
            core.trap(vector::TRACE, core.cpu.pc)
        });
        if let Some(exception) = &mut self.cpu.last_exception {
            exception.pc += 2;
        }
    }

    pub(super) fn take_interrupt(&mut self, level: u8) {
        self.start = self.cpu.pc.wrapping_sub(2);
        self.between_instructions(|core| {
            let resume = core.cpu.pc;
            core.idle(6);
            let status = core.enter_supervisor_state();
            core.cpu.system_bits = status::SUPERVISOR | u16::from(level) << 8;
            core.stack_word(2, resume)?;
            let vector = core.bus.acknowledge(level);
            core.idle(BUS_CYCLE + 4);
            core.finish_short_frame(status, resume)?;
            core.enter_handler(vector)
        });
    }

    /// Fills the queue after the host has moved the program counter. This takes no time but the
    /// bus's waits, unless it faults; gives whether it did not.
    pub(super) fn refill_prefetch(&mut self) -> bool {
        let (pc, mut is_filled) = (self.cpu.pc, false);
        self.start = pc;
        self.cpu.prefetch_is_stale = false;
        self.between_instructions(|core| {
            core.cpu.prefetch = [core.fetch(pc, pc)?, core.fetch(pc.wrapping_add(2), pc)?];
            core.cpu.time -= u64::from(2 * BUS_CYCLE) * Subcycles::PER_CYCLE;
            is_filled = true;
            Ok(())
        });
        is_filled
    }

    fn between_instructions(&mut self, work: impl FnOnce(&mut Self) -> Execution) {
        self.opcode = self.cpu.prefetch[0];
        if work(self).is_err()
            && let AbortCause::BusFault(fault) = self.cause
        {
            self.enter_fault_handler(fault, access_word::NOT_IN_INSTRUCTION);
        }
    }

    /// A second fault on the way into the handler halts the CPU.
    fn enter_fault_handler(&mut self, fault: BusFault, mut access: u16) {
        access |= self.opcode & access_word::OPCODE_BITS;
        access |= if fault.is_read { access_word::READ } else { 0 };
        access |= if self.cpu.is_supervisor() { access_word::SUPERVISOR } else { 0 };
        access |= if fault.fault_info.in_program_space {
            access_word::PROGRAM_SPACE
        } else {
            access_word::DATA_SPACE
        };
        self.record_exception(fault.vector, Some(fault.address));
        if self.push_long_frame(fault, access).is_err() {
            self.cpu.activity = Activity::Halted;
        }
    }

    fn push_long_frame(&mut self, fault: BusFault, access: u16) -> Execution {
        self.idle(8);
        let status = self.enter_supervisor_state();
        self.stack_word(2, fault.fault_info.pc)?;
        self.finish_short_frame(status, fault.fault_info.pc)?;
        self.stack_word(2, self.opcode.into())?;
        self.stack_word(4, fault.address.0)?;
        self.stack_word(8, access.into())?;
        self.stack_word(6, fault.address.0 >> 16)?;
        self.cpu.registers[SP] = self.cpu.registers[SP].wrapping_sub(8);
        self.enter_handler(fault.vector)
    }

    fn record_exception(&mut self, vector: u8, address: Option<Address>) {
        self.cpu.last_exception = Some(Exception { vector, pc: Address(self.start), address });
    }

    /// Gives the status register as it was.
    pub(super) fn enter_supervisor_state(&mut self) -> u16 {
        let before = self.cpu.sr();
        self.set_status(before & !status::TRACE | status::SUPERVISOR);
        self.cpu.activity = Activity::Running;
        before
    }

    /// Writes a word `depth` bytes below the stack pointer.
    fn stack_word(&mut self, depth: u32, value: u32) -> Execution {
        let address = self.cpu.registers[SP].wrapping_sub(depth);
        self.write::<Word>(address, value, Order::HighFirst, self.fault_info(0))
    }

    /// Completes a frame of which the program counter's low word has been written.
    fn finish_short_frame(&mut self, status: u16, resume: u32) -> Execution {
        self.stack_word(6, status.into())?;
        self.stack_word(4, resume >> 16)?;
        self.cpu.registers[SP] = self.cpu.registers[SP].wrapping_sub(6);
        Ok(())
    }

    fn enter_handler(&mut self, vector: u8) -> Execution {
        let entry = 4 * u32::from(vector);
        let handler = self.read::<Long>(entry, self.fault_info(0))?;
        let first = self.fetch(handler, entry)?;
        self.idle(2);
        self.finish_jump(handler, first)
    }
}
