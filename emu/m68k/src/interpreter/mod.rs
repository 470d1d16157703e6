//! The interpreter: exact to the bus cycle, prefetch queue included.
//!
//! A handler performs its instruction's bus cycles and idle cycles in the order of the real chip,
//! and time is nothing but their sum. The order also decides what a fault leaves half done.

#![expect(clippy::inline_always, reason = "a handler is fast only as one straight piece of code")]

mod addressing;
mod arithmetic;
mod bits;
mod control;
mod dispatch;
mod exceptions;
mod idle;
mod memory;
mod movement;
mod multiply;
mod run;
mod shifts;
mod system;

use crate::decode::Field;
use crate::{Bus, Cpu, LoggedAccess, Ram, STACK_POINTER};
use exceptions::AbortCause;
pub(crate) use idle::ProbeSchedule;
use memory::Window;

const SP: usize = STACK_POINTER as usize;

/// A CPU at work, joined to its memory and bus for the length of one run.
struct Core<'a> {
    /// A copy, which saves the handlers a pointer at each access.
    cpu: Cpu,
    ram: &'a mut Ram,
    bus: &'a mut dyn Bus,
    window: Window,
    /// The length of a bus cycle in main memory, in subcycles like `limit`.
    ram_cycle: u64,
    /// Instructions follow one another unchecked until this time. Whatever may change the window,
    /// the next event or the interrupts sets it to zero.
    limit: u64,
    /// The current instruction's first word and address.
    opcode: u16,
    start: u32,
    /// Why the handler gave [`Abort`].
    cause: AbortCause,
    log: Option<Vec<LoggedAccess>>,
    /// A write since this was last cleared changed memory or reached a device. Kept while logging.
    has_written: bool,
}

/// The instruction cannot go on. The reason waits in [`Core::cause`], so that the result of every
/// access fits a register.
struct Abort;

type Execution<T = ()> = Result<T, Abort>;

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Operands {
    source: Field,
    destination: Field,
}

type Handler = fn(&mut Core<'_>, Operands) -> Execution;
