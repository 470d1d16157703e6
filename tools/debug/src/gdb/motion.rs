//! Running and stepping in both directions, a slice at a time, so that Ctrl-C gets through.
//!
//! To a single step, an OS call or a whole interrupt is part of one instruction. Otherwise gdb would
//! land in the ROM a hundred times a second, and lose track of the source line.

use x68kit_m68k::{Cpu, ROM_START};
use x68kit_machine::{Address, Cycles, Host, Step};

use super::Debuggee;
use super::points::Hit;
use crate::Error;

/// The most that is run between two looks at the socket.
const SLICE: Cycles = Cycles(4_000_000);
/// How far a search first goes back. Most end within it; the others go further each time.
const FIRST_SPAN: Cycles = Cycles(1 << 14);
const SPAN_GROWTH: u64 = 16;

/// Why a motion is over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Stepped,
    Breakpoint,
    Watchpoint(Hit),
    /// The user has pressed Ctrl-C.
    Interrupted,
    /// The next instruction raises this exception, and nothing handles it.
    Fault(u8),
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
    fn follow(&mut self, step: Step, before: Position, cpu: &Cpu, note: T) -> Option<T> {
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

pub(super) struct Forward {
    /// What to report once the instruction under way is complete. `None` runs on.
    outcome: Option<Stop>,
    has_executed: bool,
    interrupts: Interrupts<()>,
}

impl Forward {
    /// One instruction with `Some` outcome, or else up to a breakpoint or watchpoint.
    pub(super) fn new(outcome: Option<Stop>) -> Self {
        Self { outcome, has_executed: false, interrupts: Interrupts(Vec::new()) }
    }

    pub(super) fn advance(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        until: Cycles,
    ) -> Result<Option<Stop>, Error> {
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
                self.interrupts.follow(step, before, cpu, ());
            }
            if let Some(hit) = points.check(&observers.accesses, ram) {
                *self = Self { has_executed: true, ..Self::new(Some(Stop::Watchpoint(hit))) };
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
                return Ok(Some(Stop::Breakpoint));
            }
        }
        Ok(timeline.machine().ending().map(|_| Stop::Ended))
    }
}

pub(super) struct Backward {
    /// What to report at the start of the previous instruction. `None` runs on.
    outcome: Option<Stop>,
    span: Cycles,
}

impl Backward {
    /// One instruction with `Some` outcome, or else back to a breakpoint or watchpoint.
    pub(super) fn new(outcome: Option<Stop>) -> Self {
        Self { outcome, span: FIRST_SPAN }
    }

    /// Runs the stretch just before this moment again, and goes to the last stop in it. If there
    /// is none, goes to the start of the stretch.
    pub(super) fn advance(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
    ) -> Result<Option<Stop>, Error> {
        let timeline = &mut debuggee.timeline;
        let end = timeline.now();
        if end <= timeline.beginning() {
            return Ok(Some(Stop::Beginning));
        }
        timeline.restore_before(end);
        timeline.run(host, end - self.span);
        self.span = Cycles(self.span.0 * SPAN_GROWTH).min(SLICE);
        if timeline.now() >= end {
            // A single step was longer than the span.
            timeline.restore_before(end);
        }
        let start = timeline.bookmark();
        let found = self.last_stop(debuggee, host, end)?;
        debuggee.timeline.return_to(start);
        let Some((moment, stop)) = found else { return Ok(None) };
        debuggee.timeline.run(host, moment);
        if matches!(stop, Stop::Watchpoint(_)) && !is_in_program(debuggee.machine().cpu().pc()) {
            // The access belongs to the instruction that made the OS call.
            *self = Self::new(Some(stop));
            return Ok(None);
        }
        Ok(Some(stop))
    }

    fn last_stop(
        &self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        end: Cycles,
    ) -> Result<Option<(Cycles, Stop)>, Error> {
        let Debuggee { timeline, observers, points, .. } = debuggee;
        let mut interrupts = Interrupts(Vec::new());
        let mut found = None;
        points.rearm(timeline.machine().ram());
        while timeline.now() < end && timeline.machine().ending().is_none() {
            let (moment, before) = (timeline.now(), position(timeline.machine().cpu()));
            let step = observers.step(timeline, host, end, points.is_watching())?;
            let hit = points.check(&observers.accesses, timeline.machine().ram());
            let Some(outcome) = self.outcome else {
                let executed = matches!(step, Step::Instruction | Step::HostCall(_));
                let breakpoint =
                    (executed && points.breaks_at(before.0)).then_some(Stop::Breakpoint);
                found =
                    hit.map(Stop::Watchpoint).or(breakpoint).map(|stop| (moment, stop)).or(found);
                continue;
            };
            if step == Step::Instruction && is_in_program(before.0) {
                found = Some((moment, outcome));
            }
            if let (Some(hit), Some((_, stop @ Stop::Stepped))) = (hit, &mut found) {
                *stop = Stop::Watchpoint(hit);
            }
            found =
                interrupts.follow(step, before, timeline.machine().cpu(), found).unwrap_or(found);
        }
        Ok(found)
    }
}

/// What gdb has asked the machine to do.
pub(super) enum Motion {
    Forward(Forward),
    Backward(Backward),
}
