//! The interface between the interpreter and a faster tier, such as a JIT.

use crate::{Address, Cpu, Jump, Ram, Subcycles};

/// Runs stretches of code in the interpreter's stead, with exactly the interpreter's results.
///
/// Events, interrupts, exceptions, devices and the system byte of the status register all stay with
/// the interpreter. An accelerator stops before any instruction that involves one of them.
pub trait Accelerator {
    /// Whether there is any point in calling [`run`](Self::run).
    const IS_ACTIVE: bool = true;

    /// Offers the code at the program counter, which is usually the target of a jump. The
    /// accelerator may run any number of instructions that end before `limit`, and then calls
    /// [`Cpu::retire`] if it ran any. Each of their bus cycles takes `ram_cycle`, wait included.
    fn run(&mut self, cpu: &mut Cpu, ram: &mut Ram, ram_cycle: Subcycles, limit: Subcycles);
}

/// Leaves everything to the interpreter.
pub(crate) struct Unaccelerated;

impl Accelerator for Unaccelerated {
    const IS_ACTIVE: bool = false;

    fn run(&mut self, _: &mut Cpu, _: &mut Ram, _: Subcycles, _: Subcycles) {}
}

/// What an [`Accelerator`] has done besides changing registers and memory.
#[derive(Clone, Copy, Debug)]
pub struct Retired {
    /// The next instruction. Its first two words are in memory that the CPU may read.
    pub pc: Address,
    /// The time taken.
    pub time: Subcycles,
    /// How many instructions ran.
    pub instructions: u64,
}

impl Cpu {
    /// Accounts for an [`Accelerator`]'s work. `jumps` are its latest, oldest first.
    #[inline]
    pub fn retire(&mut self, ram: &Ram, retired: Retired, jumps: impl Iterator<Item = Jump>) {
        self.pc = retired.pc.0;
        self.prefetch = [0, 2].map(|offset| u16::from_be_bytes(ram.load((retired.pc + offset).0)));
        self.time += retired.time.0;
        self.instructions += retired.instructions;
        jumps.for_each(|jump| self.history.record(jump));
    }
}
