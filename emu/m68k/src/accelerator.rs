//! The interface between the interpreter and a faster tier, such as a JIT.

use crate::{Address, Bus, Cpu, Flags, Jump, Ram, Subcycles};

/// Runs stretches of code in the interpreter's stead, with exactly the interpreter's results.
///
/// Events, interrupts, exceptions, I/O registers and the system byte of the status register all
/// stay with the interpreter. An accelerator stops before any instruction that involves one of them.
pub trait Accelerator {
    /// Whether there is any point in calling [`run`](Self::run).
    const IS_ACTIVE: bool = true;

    /// Offers the code at the program counter, which is usually the target of a jump. The
    /// accelerator may run any number of instructions, and calls [`Cpu::retire`] if it ran any.
    fn run(&mut self, cpu: &mut Cpu, stretch: Stretch<'_>) -> NextOffer;
}

/// A time in which nothing happens to the CPU from outside, and what it can reach meanwhile.
pub struct Stretch<'a> {
    /// Main memory.
    pub ram: &'a mut Ram,
    /// Only for the cycles that [`Bus::memory_wait`] allows.
    pub bus: &'a mut dyn Bus,
    /// The length of a bus cycle in main memory, wait included.
    pub ram_cycle: Subcycles,
    /// Every instruction must end before this.
    pub limit: Subcycles,
}

/// When an [`Accelerator`] wants to be called again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextOffer {
    /// At once. It has run something.
    Now,
    /// When the interpreter has run one instruction.
    AfterInstruction,
    /// When the interpreter has jumped.
    AfterJump,
}

/// Leaves everything to the interpreter.
pub(crate) struct Unaccelerated;

impl Accelerator for Unaccelerated {
    const IS_ACTIVE: bool = false;

    fn run(&mut self, _: &mut Cpu, _: Stretch<'_>) -> NextOffer {
        NextOffer::AfterJump
    }
}

/// What an [`Accelerator`] has done besides changing registers and memory.
#[derive(Clone, Copy, Debug)]
pub struct Retired {
    /// The next instruction. Its first two words are in memory that the CPU may read.
    pub pc: Address,
    /// The condition codes.
    pub flags: Flags,
    /// The time taken.
    pub time: Subcycles,
    /// How many instructions ran.
    pub instructions: u64,
}

impl Cpu {
    /// Accounts for an [`Accelerator`]'s work. `jumps` are its latest, oldest first.
    #[inline]
    pub fn retire(&mut self, ram: &Ram, retired: Retired, jumps: &[Jump]) {
        self.pc = retired.pc.0;
        self.prefetch = [0, 2].map(|offset| u16::from_be_bytes(ram.load((retired.pc + offset).0)));
        self.flags = retired.flags;
        self.time += retired.time.0;
        self.instructions += retired.instructions;
        self.history.record_all(jumps);
    }
}
