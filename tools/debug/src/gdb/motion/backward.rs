//! Reverse execution: replays ever earlier intervals of history, until one has a stop in it.

use x68kit_machine::{Address, Cycles, Host, Step};

use super::{Interrupts, SLICE, StopReason, is_in_program, position};
use crate::Error;
use crate::gdb::Debuggee;

/// How far a search first goes back. Most end within it; the others go further each time.
const FIRST_SPAN: Cycles = Cycles(1 << 14);
const SPAN_GROWTH: u64 = 16;
/// A stretch is entered this much early, to see the entry of an interrupt that reaches into it.
const LEAD_IN: Cycles = Cycles(1 << 18);

pub(crate) struct Backward {
    /// What to report at the start of the previous instruction. `None` runs on.
    outcome: Option<StopReason>,
    /// If there is one, the instruction has to be at this address.
    goal: Option<Address>,
    /// There is no stop from here on. `None` before the first stretch.
    searched_from: Option<Cycles>,
    span: Cycles,
}

/// What running a stretch again has shown.
struct Findings {
    last_stop: Option<(Cycles, StopReason)>,
    /// Where the lead-in ends, outside any interrupt.
    sure_from: Cycles,
}

impl Backward {
    /// One instruction with `Some` outcome, or else back to a breakpoint or watchpoint.
    pub(crate) fn new(outcome: Option<StopReason>) -> Self {
        Self { outcome, goal: None, searched_from: None, span: FIRST_SPAN }
    }

    /// Back to when the program was last at `goal`, past any breakpoint.
    pub(crate) fn to(goal: Address, outcome: StopReason) -> Self {
        Self { goal: Some(goal), ..Self::new(Some(outcome)) }
    }

    /// Searches one more stretch, and goes to the last stop in it, if it has one.
    pub(crate) fn advance(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
    ) -> Result<Option<StopReason>, Error> {
        let timeline = &mut debuggee.timeline;
        let (beginning, end) = (timeline.beginning(), self.searched_from.unwrap_or(timeline.now()));
        if end <= beginning {
            timeline.seek(host, beginning);
            return Ok(Some(StopReason::Beginning));
        }
        timeline.seek(host, end - self.span - LEAD_IN);
        if timeline.now() >= end {
            // A single step took longer than all that.
            timeline.seek(host, timeline.checkpoint_before(end));
        }
        let Findings { last_stop, sure_from } = self.search(debuggee, host, end)?;
        let Some((moment, stop)) = last_stop.filter(|&(moment, _)| moment >= sure_from) else {
            self.searched_from = Some(sure_from);
            self.span = Cycles(self.span.0 * SPAN_GROWTH).min(SLICE);
            return Ok(None);
        };
        debuggee.timeline.seek(host, moment);
        if matches!(stop, StopReason::Watchpoint(_))
            && !is_in_program(debuggee.machine().cpu().pc())
        {
            // The access belongs to the instruction that made the OS call.
            *self = Self::new(Some(stop));
            return Ok(None);
        }
        Ok(Some(stop))
    }

    /// Steps from now to `end`.
    fn search(
        &self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        end: Cycles,
    ) -> Result<Findings, Error> {
        let Debuggee { timeline, observers, points, .. } = debuggee;
        let mut interrupts = Interrupts(Vec::new());
        let (mut found, mut sure_from) = (None, timeline.now());
        // When the program came to its next instruction, if interrupts have held that up since.
        let mut arrival = None;
        points.rearm(timeline.machine().ram());
        while timeline.now() < end && timeline.machine().ending().is_none() {
            let (moment, before) = (timeline.now(), position(timeline.machine().cpu()));
            if moment <= end - self.span && interrupts.0.is_empty() && arrival.is_none() {
                sure_from = moment;
            }
            let step = observers.step(timeline, host, end, points.is_watching())?;
            let hit =
                points.check(&observers.accesses, &observers.other_reads, timeline.machine().ram());
            let Some(outcome) = self.outcome else {
                let executed = matches!(step, Step::Instruction | Step::HostCall(_));
                let breakpoint =
                    (executed && points.breaks_at(before.0)).then_some(StopReason::Breakpoint);
                found = hit
                    .map(StopReason::Watchpoint)
                    .or(breakpoint)
                    .map(|stop| (moment, stop))
                    .or(found);
                continue;
            };
            if let Some(goal) = self.goal {
                let is_there = step == Step::Instruction && before.0 == goal;
                found = is_there.then_some((moment, outcome)).or(found);
                continue;
            }
            let arrived = arrival.take().unwrap_or(moment);
            if step == Step::Instruction && is_in_program(before.0) {
                // A step back ends where a step forward would have.
                found = Some((
                    if let StopReason::Stepped = outcome { arrived } else { moment },
                    outcome,
                ));
            }
            if let (Some(hit), Some((_, stop @ StopReason::Stepped))) = (hit, &mut found) {
                *stop = StopReason::Watchpoint(hit);
            }
            let cpu = timeline.machine().cpu();
            if let Some(entry) = interrupts.track(step, before, cpu, (found, arrived)) {
                (found, arrival) = (entry.0, Some(entry.1));
            }
        }
        Ok(Findings { last_stop: found, sure_from })
    }
}
