//! gdb's remote protocol, with reverse execution.

mod arch;
mod connection;
mod motion;
mod points;
mod program;
mod server;
mod target;

use x68kit_machine::Machine;

use crate::history::Timeline;
use crate::observers::Observers;
use crate::symbols::ProgramElf;
use motion::Motion;
use points::Points;
pub(crate) use server::{ServeResult, Server};

/// A run as gdb sees it. A session is built on one whether or not gdb ever comes, because gdbstub
/// wants a target that borrows nothing.
pub(crate) struct Debuggee {
    pub(crate) timeline: Timeline,
    pub(crate) observers: Observers,
    pub(crate) program: Option<ProgramElf>,
    points: Points,
    motion: Option<Motion>,
    /// gdb has passed a fault's signal on to the program, so a crash now ends it.
    fault_is_fatal: bool,
}

impl Debuggee {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            timeline: Timeline::new(machine),
            observers: Observers::default(),
            program: None,
            points: Points::default(),
            motion: None,
            fault_is_fatal: false,
        }
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.timeline.machine()
    }
}
