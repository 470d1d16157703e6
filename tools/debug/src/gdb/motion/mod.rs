//! Running and stepping in both directions, a slice at a time, so that Ctrl-C gets through.
//!
//! To a single step, an OS call or a whole interrupt is part of one instruction. Otherwise gdb would
//! land in the ROM a hundred times a second, and lose track of the source line.

mod backward;
mod forward;

use x68kit_hardware::ROM_START;
use x68kit_m68k::Cpu;
use x68kit_machine::{Address, Cycles, Step};

use super::points::Hit;
pub(super) use backward::Backward;
pub(super) use forward::Forward;

/// The most that is run between two looks at the socket.
const SLICE: Cycles = Cycles(4_000_000);

/// Why a motion is over.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StopReason {
    Stepped,
    Breakpoint,
    Watchpoint(Hit),
    /// The user has pressed Ctrl-C.
    Interrupted,
    /// The next instruction raises this exception, and nothing handles it.
    Fault(u8),
    /// A Rust guest has entered its panic handler.
    Panic,
    /// History goes back no further.
    Beginning,
    /// The program has ended.
    Ended,
}

/// The interrupts that have been entered and have not returned, each with a note of type `T`.
struct Interrupts<T>(Vec<(Position, T)>);

/// The program counter and the stack pointer.
type Position = (Address, u32);

fn position(cpu: &Cpu) -> Position {
    (cpu.pc(), cpu.a(7))
}

impl<T> Interrupts<T> {
    /// Follows a step from `before`. If it ends an interrupt, returns the note of its entry.
    fn track(&mut self, step: Step, before: Position, cpu: &Cpu, note: T) -> Option<T> {
        if step == Step::Interrupt {
            self.0.push((before, note));
            return None;
        }
        self.0.pop_if(|(interrupted, _)| *interrupted == position(cpu)).map(|(_, note)| note)
    }
}

fn is_in_program(pc: Address) -> bool {
    pc.masked() < ROM_START
}

/// What gdb has asked the machine to do.
pub(super) enum Motion {
    Forward(Forward),
    Backward(Backward),
}
