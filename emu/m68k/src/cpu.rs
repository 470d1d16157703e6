//! The processor's state.

use serde::{Deserialize, Serialize};

use crate::flags::Flags;
use crate::history::{History, Jump};
use crate::interpreter::ProbeSchedule;
use crate::{Address, Cycles, Ram, Subcycles, status};

/// The place of a7 among [`Cpu::registers`].
pub const STACK_POINTER: u8 = 15;

const RESET_EXCEPTION: Cycles = Cycles(40);

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The time is up, or the step is done.
    Deadline,
    /// An opcode for which [`Bus::is_host_call`](crate::Bus::is_host_call) holds is next, and then
    /// this word. They have cost nothing, and the program counter is still on them.
    HostCall(u16),
    /// The CPU will never run again: it took a double fault, or it waits in `stop` with no event
    /// and no deadline ahead.
    Halted,
}

/// An exception that an instruction caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exception {
    /// One of [`vector`](crate::vector)'s numbers.
    pub vector: u8,
    /// The address of the instruction.
    pub pc: Address,
    /// For a bus or address error, the address that failed.
    pub address: Option<Address>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    #[default]
    Running,
    /// Waiting in `stop` for an interrupt.
    Stopped,
    /// After a double fault.
    Halted,
}

/// An MC68000 between two instructions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cpu {
    /// d0-d7, then a0-a7.
    pub(crate) registers: [u32; 16],
    pub(crate) inactive_stack_pointer: u32,
    /// The address of the first word of the prefetch queue.
    pub(crate) pc: u32,
    pub(crate) prefetch: [u16; 2],
    /// The host has moved the program counter, and the queue is still to be read from there.
    pub(crate) prefetch_is_stale: bool,
    pub(crate) flags: Flags,
    /// The upper byte of the status register, in place.
    pub(crate) system_bits: u16,
    pub(crate) activity: Activity,
    /// The last instruction was traced, and its trace exception comes next.
    pub(crate) trace_is_pending: bool,
    /// The level 7 request that is still standing has been taken. It is taken on its edge.
    pub(crate) level_7_is_taken: bool,
    /// The time since power-on, in [`Subcycles`].
    pub(crate) time: u64,
    pub(crate) instructions: u64,
    pub(crate) last_exception: Option<Exception>,
    pub(crate) history: History,
    #[serde(skip)]
    pub(crate) probe_schedule: ProbeSchedule,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// A CPU in supervisor state with interrupts masked, and zero in every other register.
    pub fn new() -> Self {
        Self {
            registers: [0; 16],
            inactive_stack_pointer: 0,
            pc: 0,
            prefetch: [0; 2],
            prefetch_is_stale: true,
            flags: Flags::default(),
            system_bits: status::SUPERVISOR | status::INTERRUPT_MASK,
            activity: Activity::Running,
            trace_is_pending: false,
            level_7_is_taken: false,
            time: 0,
            instructions: 0,
            last_exception: None,
            history: History::new(),
            probe_schedule: ProbeSchedule::default(),
        }
    }

    /// The reset exception. The caller reads its two vectors, since boards map them in their own
    /// ways. The other registers keep their values, and time goes on.
    pub fn reset(&mut self, stack_pointer: u32, pc: Address) {
        self.set_sr(status::SUPERVISOR | status::INTERRUPT_MASK | self.flags.bits());
        self.set_ssp(stack_pointer);
        self.trace_is_pending = false;
        self.jump(pc);
        self.add_cycles(RESET_EXCEPTION);
    }

    /// Data register `n`, from 0 to 7.
    #[inline]
    pub fn d(&self, n: usize) -> u32 {
        self.registers[..8][n]
    }

    /// Sets data register `n`.
    #[inline]
    pub fn set_d(&mut self, n: usize, value: u32) {
        self.registers[..8][n] = value;
    }

    /// Address register `n`, from 0 to 7. a7 is the active stack pointer.
    #[inline]
    pub fn a(&self, n: usize) -> u32 {
        self.registers[8..][n]
    }

    /// Sets address register `n`.
    #[inline]
    pub fn set_a(&mut self, n: usize, value: u32) {
        self.registers[8..][n] = value;
    }

    /// d0-d7, then a0-a7.
    #[inline]
    pub fn registers(&self) -> &[u32; 16] {
        &self.registers
    }

    /// d0-d7, then a0-a7.
    #[inline]
    pub fn registers_mut(&mut self) -> &mut [u32; 16] {
        &mut self.registers
    }

    /// The status register; see [`status`].
    #[inline]
    pub fn sr(&self) -> u16 {
        self.system_bits | self.flags.bits()
    }

    /// Sets the status register. A change of state switches a7 to the other stack pointer.
    #[inline]
    pub fn set_sr(&mut self, value: u16) {
        if (value ^ self.system_bits) & status::SUPERVISOR != 0 {
            std::mem::swap(
                &mut self.registers[usize::from(STACK_POINTER)],
                &mut self.inactive_stack_pointer,
            );
        }
        self.system_bits = value & (status::TRACE | status::SUPERVISOR | status::INTERRUPT_MASK);
        self.flags = Flags::from_bits(value);
    }

    /// The condition codes.
    #[inline]
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// Whether the CPU is in supervisor state.
    #[inline]
    pub fn is_supervisor(&self) -> bool {
        self.system_bits & status::SUPERVISOR != 0
    }

    /// Whether the CPU waits in `stop` for an interrupt.
    pub fn is_stopped(&self) -> bool {
        self.activity == Activity::Stopped
    }

    /// The user stack pointer.
    pub fn usp(&self) -> u32 {
        if self.is_supervisor() { self.inactive_stack_pointer } else { self.a(7) }
    }

    /// Sets the user stack pointer.
    pub fn set_usp(&mut self, value: u32) {
        *self.stack_pointer_mut(false) = value;
    }

    /// The supervisor stack pointer.
    pub fn ssp(&self) -> u32 {
        if self.is_supervisor() { self.a(7) } else { self.inactive_stack_pointer }
    }

    /// Sets the supervisor stack pointer.
    pub fn set_ssp(&mut self, value: u32) {
        *self.stack_pointer_mut(true) = value;
    }

    fn stack_pointer_mut(&mut self, supervisor: bool) -> &mut u32 {
        if supervisor == self.is_supervisor() {
            &mut self.registers[usize::from(STACK_POINTER)]
        } else {
            &mut self.inactive_stack_pointer
        }
    }

    /// The address of the next instruction.
    #[inline]
    pub fn pc(&self) -> Address {
        Address(self.pc)
    }

    /// Continues at `pc`, at no cost in cycles. The prefetch queue is filled when the CPU next
    /// runs, so the code may be written after this call; a bad address faults then.
    pub fn jump(&mut self, pc: Address) {
        self.history.record(Jump { from: self.pc() - 2, to: pc });
        self.pc = pc.0;
        self.prefetch_is_stale = true;
        self.activity = Activity::Running;
    }

    /// The prefetch queue: the words that were read from [`pc`](Self::pc) on. It is empty after a
    /// [`jump`](Self::jump).
    #[inline]
    pub fn prefetch(&self) -> Option<[u16; 2]> {
        (!self.prefetch_is_stale).then_some(self.prefetch)
    }

    /// Fills the prefetch queue with words that need not be those in memory.
    pub fn set_prefetch(&mut self, words: [u16; 2]) {
        self.prefetch = words;
        self.prefetch_is_stale = false;
    }

    /// The time since power-on.
    #[inline]
    pub fn cycles(&self) -> Cycles {
        self.time().floor()
    }

    /// The same, with the fraction of a cycle.
    #[inline]
    pub fn time(&self) -> Subcycles {
        Subcycles(self.time)
    }

    /// Lets time pass, as for work that the host does in the guest's stead.
    #[inline]
    pub fn add_cycles(&mut self, cycles: impl Into<Subcycles>) {
        self.time = (self.time() + cycles.into()).0;
    }

    /// How many instructions have begun. Interrupts, trace exceptions and host calls do not count.
    #[inline]
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// The latest exception that was not an interrupt.
    pub fn last_exception(&self) -> Option<Exception> {
        self.last_exception
    }

    /// The addresses of the last 32 instructions that ran in main memory, oldest first. They are
    /// worked out from the latest jumps and from what the memory holds now.
    pub fn history(&self, ram: &Ram) -> Vec<Address> {
        self.history.instructions(ram, self.pc())
    }

    /// The latest [`JUMP_HISTORY_LEN`](crate::JUMP_HISTORY_LEN) jumps, newest first.
    #[inline]
    pub fn recent_jumps(&self) -> impl Iterator<Item = Jump> {
        self.history.newest_first()
    }
}
