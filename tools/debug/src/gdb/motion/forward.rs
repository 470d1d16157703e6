//! Forward execution, in the present or through recorded history.

use x68kit_machine::{Cycles, Host, Step};

use super::{Interrupts, SLICE, StopReason, is_in_program, position};
use crate::Error;
use crate::gdb::Debuggee;

pub(crate) struct Forward {
    /// What to report once the instruction under way is complete. `None` runs on.
    outcome: Option<StopReason>,
    has_executed: bool,
    interrupts: Interrupts<()>,
}

impl Forward {
    /// One instruction with `Some` outcome, or else up to a breakpoint or watchpoint.
    pub(crate) fn new(outcome: Option<StopReason>) -> Self {
        Self { outcome, has_executed: false, interrupts: Interrupts(Vec::new()) }
    }

    pub(crate) fn advance(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        until: Cycles,
    ) -> Result<Option<StopReason>, Error> {
        let Debuggee { timeline, observers, points, .. } = debuggee;
        let until = until.min(timeline.now() + SLICE);
        if self.outcome.is_none() && points.is_empty() {
            observers.run(timeline, host, until)?;
        }
        points.rearm(timeline.machine().ram());
        while timeline.now() < until && timeline.machine().ending().is_none() {
            let (moment, before) = (timeline.now(), position(timeline.machine().cpu()));
            let step = observers.step(timeline, host, until, points.is_watching())?;
            let (cpu, ram) = (timeline.machine().cpu(), timeline.machine().ram());
            self.has_executed |= step == Step::Instruction && self.interrupts.0.is_empty();
            if self.outcome.is_some() {
                self.interrupts.track(step, before, cpu, ());
            }
            if let Some(hit) = points.check(&observers.accesses, &observers.other_reads, ram) {
                *self = Self { has_executed: true, ..Self::new(Some(StopReason::Watchpoint(hit))) };
            }
            // A step that takes no time leaves the machine between two moments of its history.
            if timeline.now() == moment || timeline.machine().ending().is_some() {
                continue;
            }
            let is_complete =
                self.has_executed && self.interrupts.0.is_empty() && is_in_program(cpu.pc());
            if is_complete && self.outcome.is_some() {
                return Ok(self.outcome);
            }
            if step != Step::Wait && points.breaks_at(cpu.pc()) {
                return Ok(Some(StopReason::Breakpoint));
            }
        }
        Ok(timeline.machine().ending().map(|_| StopReason::Ended))
    }
}
