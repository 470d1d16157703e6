//! The tracer, the profiler and the call log, which watch a run without changing it.

use std::io::{self, Write};
use std::ops::Range;

use x68kit_human68k::CallRecord;
use x68kit_m68k::LoggedAccess;
use x68kit_machine::{Address, Cycles, Host, Machine, Probes, Step};

use crate::Error;
use crate::code::Code;
use crate::frames::FrameMeter;
use crate::history::Timeline;
use crate::profile::Profiler;
use crate::symbols::SymbolMap;
use crate::trace::Tracer;

/// How long calls may pile up before they are shown, when nothing else slows the run.
const CALL_TRACE_SLICE: Cycles = Cycles(1000);

/// A step that has been taken, with what it has overwritten in the CPU.
pub(crate) struct Observed<'a> {
    pub(crate) kind: Step,
    pub(crate) pc: Address,
    pub(crate) cycle: Cycles,
    pub(crate) code: Code,
    /// Empty unless somebody has asked for them.
    pub(crate) accesses: &'a [LoggedAccess],
}

/// Observers see each step once: what is run again after going back passes them by.
#[derive(Default)]
pub(crate) struct Observers {
    pub(crate) tracer: Option<Tracer>,
    pub(crate) profiler: Option<Profiler>,
    /// There is one whenever there is a profiler.
    pub(crate) frame_meter: Option<FrameMeter>,
    pub(crate) call_trace: Option<Box<dyn Write>>,
    pub(crate) symbols: SymbolMap,
    calls: Vec<CallRecord>,
    /// The bus cycles of the last step, if they were asked for.
    pub(crate) accesses: Vec<LoggedAccess>,
    /// What the firmware and DMA read in it, if watchpoints are set.
    pub(crate) other_reads: Vec<Range<u32>>,
}

impl Observers {
    /// Runs to the first moment at or after `until`, or to the program's end, in single steps
    /// only for as long as an observer needs them.
    pub(crate) fn run(
        &mut self,
        timeline: &mut Timeline,
        host: &mut dyn Host,
        until: Cycles,
    ) -> Result<(), Error> {
        while timeline.now() < until && timeline.machine().ending().is_none() {
            let unwatched = until.min(self.next_watched(timeline.now()));
            if timeline.is_in_the_past() {
                timeline.run(host, until.min(timeline.present()));
            } else if unwatched <= timeline.now() {
                self.step(timeline, host, until, false)?;
            } else if self.call_trace.is_some() {
                let slice = unwatched.min(timeline.now() + CALL_TRACE_SLICE);
                timeline.advance(host, slice, |machine, host, until| {
                    machine.run_traced(host, until, Some(&mut self.calls))
                });
                self.write_calls(timeline.machine()).map_err(Error::Trace)?;
            } else {
                timeline.run(host, unwatched);
                if self.tracer.is_some() {
                    self.refresh_symbols(timeline.machine());
                }
            }
        }
        Ok(())
    }

    /// Takes one step, and shows it to the observers.
    pub(crate) fn step(
        &mut self,
        timeline: &mut Timeline,
        host: &mut dyn Host,
        until: Cycles,
        is_watching: bool,
    ) -> Result<Step, Error> {
        let is_new = !timeline.is_in_the_past();
        let machine = timeline.machine();
        let (pc, cycle, code) = (machine.cpu().pc(), machine.cycles(), Code::next(machine));
        let log_accesses = is_watching
            || self.frame_meter.is_some()
            || self.tracer.as_ref().is_some_and(Tracer::shows_accesses);
        self.accesses.clear();
        self.other_reads.clear();
        if let Some(tracer) = self.tracer.as_mut().filter(|_| is_new) {
            tracer.prepare(machine.cpu());
        }
        let probes = Probes {
            accesses: log_accesses.then_some(&mut self.accesses),
            other_reads: is_watching.then_some(&mut self.other_reads),
            calls: (is_new && self.call_trace.is_some()).then_some(&mut self.calls),
        };
        let kind = timeline.step(host, until, probes);
        if is_new {
            let machine = timeline.machine();
            let step = Observed { kind, pc, cycle, code, accesses: &self.accesses };
            if let Some(tracer) = &mut self.tracer {
                tracer.observe(&step, machine, &self.symbols).map_err(Error::Trace)?;
            }
            let is_idle = self.frame_meter.as_mut().is_some_and(|it| it.observe(&step, machine));
            if let Some(profiler) = &mut self.profiler {
                profiler.observe(&step, is_idle, machine, &self.symbols);
            }
            if matches!(kind, Step::HostCall(_)) {
                self.write_calls(machine).map_err(Error::Trace)?;
            }
        }
        Ok(kind)
    }

    /// The first moment from `now` on whose step an observer has to see.
    fn next_watched(&self, now: Cycles) -> Cycles {
        match (&self.frame_meter, &self.tracer) {
            (Some(_), _) => now,
            (None, Some(tracer)) => tracer.next_watched(now),
            (None, None) => Cycles::NEVER,
        }
    }

    /// Notes the programs that have been loaded or have left.
    pub(crate) fn refresh_symbols(&mut self, machine: &Machine) {
        if self.symbols.refresh(machine) {
            self.tracer.iter_mut().for_each(Tracer::forget_addresses);
            self.profiler.iter_mut().for_each(Profiler::forget_addresses);
        }
    }

    fn write_calls(&mut self, machine: &Machine) -> io::Result<()> {
        self.refresh_symbols(machine);
        let Some(out) = &mut self.call_trace else { return Ok(()) };
        for call in self.calls.drain(..) {
            let line =
                format!("{:>12} {call}  at {}\n", call.cycle, self.symbols.place(call.caller));
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.tracer.as_mut().map(Tracer::flush).transpose().map_err(Error::Trace)?;
        self.call_trace.as_mut().map(Write::flush).transpose().map_err(Error::Trace)?;
        Ok(())
    }
}
