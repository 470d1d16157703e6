//! What a [`Playback`](crate::Playback) drives: a bare machine, or one under a debugger.

use std::convert::Infallible;

use x68kit_machine::{Crash, Cycles, Ending, Event, Host, Machine};

/// How a call of [`Emulator::run`] has left things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The machine has come to the given cycle.
    Reached,
    /// A debugger holds the machine, or is taking it backwards. Call again.
    Paused,
    /// The program has ended.
    Ended(Ending),
    /// A debugger has killed the program.
    Killed,
}

/// A machine, with whatever observes it.
pub trait Emulator {
    /// An observer's failure.
    type Error;

    /// The machine as it is now.
    fn machine(&self) -> &Machine;

    /// See [`Machine::input`].
    fn input(&mut self, event: Event);

    /// Runs to the first instruction boundary at or after `until`, unless something intervenes.
    fn run(&mut self, host: &mut dyn Host, until: Cycles) -> Result<Progress, Self::Error>;

    /// All that can be said about the machine's crash.
    fn crash_report(&mut self, crash: &Crash) -> String;

    /// The backtrace of a Rust guest that has ended in a panic.
    fn panic_report(&mut self) -> Option<String> {
        None
    }
}

impl Emulator for Machine {
    type Error = Infallible;

    fn machine(&self) -> &Machine {
        self
    }

    fn input(&mut self, event: Event) {
        Machine::input(self, event);
    }

    fn run(&mut self, host: &mut dyn Host, until: Cycles) -> Result<Progress, Infallible> {
        Ok(Machine::run(self, host, until).map_or(Progress::Reached, Progress::Ended))
    }

    fn crash_report(&mut self, crash: &Crash) -> String {
        format!("the program crashed after {} cycles: {crash}", self.cycles())
    }
}
