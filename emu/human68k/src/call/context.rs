//! What a running call can reach.

use x68kit_m68k::Address;

use super::argument::Reader;
use super::{Argument, CallId, Family, IntoOutcome, Outcome, Place, Reply};
use crate::guest::{Fault, Guest};
use crate::host::Host;
use crate::os::Os;

/// The machine, the host and the system's own state, for the length of one call.
pub(crate) struct Context<'a> {
    pub(crate) guest: Guest<'a>,
    pub(crate) host: &'a mut dyn Host,
    pub(crate) os: &'a mut Os,
    /// The next stack argument.
    pub(super) stack: Address,
    /// Cycles that the call has cost so far, beyond its declared ones.
    pub(super) charged: u64,
    /// Whether the call has chosen where the CPU goes next.
    pub(super) jumped: bool,
    /// Present while calls are traced.
    pub(super) notes: Option<Notes>,
}

/// The parts of a trace line, collected as the call runs.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) arguments: Vec<String>,
    pub(super) result: String,
}

impl<'a> Context<'a> {
    pub(crate) fn new(guest: Guest<'a>, host: &'a mut dyn Host, os: &'a mut Os) -> Self {
        Self { guest, host, os, stack: Address(0), charged: 0, jumped: false, notes: None }
    }

    /// Fetches an argument, and notes it for the trace.
    pub(crate) fn argument<T: Argument>(&mut self, name: &str, place: Place) -> Result<T, Fault> {
        let value =
            T::fetch(&mut Reader { guest: &mut self.guest, place, stack: &mut self.stack })?;
        self.note(name, || value.describe());
        Ok(value)
    }

    /// Fetches one more stack argument, for calls whose mode decides what follows it.
    pub(crate) fn next<T: Argument>(&mut self, name: &str) -> Result<T, Fault> {
        self.argument(name, Place::Stack)
    }

    /// Adds a detail to the call's line in the trace, if there is one.
    pub(crate) fn note(&mut self, name: &str, value: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.arguments.push(format!("{name}={}", value()));
        }
    }

    /// Delivers a call's result, and notes it for the trace.
    pub(crate) fn finish(&mut self, result: impl IntoOutcome) -> Outcome<()> {
        let value = result.into_outcome()?;
        if let Some(notes) = &mut self.notes {
            notes.result = value.describe();
        }
        Ok(value.deliver(&mut self.guest)?)
    }

    /// Adds to the call's cost. Interrupts are still taken while a large cost is paid.
    pub(crate) fn charge(&mut self, cycles: u64) {
        self.charged = self.charged.saturating_add(cycles);
    }

    /// Continues at `target` when the call ends, instead of returning.
    pub(crate) fn jump(&mut self, target: Address) {
        self.guest.cpu.jump(target);
        self.jumped = true;
    }

    /// Runs the guest's subroutine `routine` when the call ends, and then the continuation
    /// numbered `then`, which finds the stack as it is now and returns to this call's caller.
    pub(crate) fn call_guest(&mut self, routine: Address, then: u8) -> Result<(), Fault> {
        self.guest.push_u32(CallId::new(Family::Continuation, then).stub().0)?;
        self.jump(routine);
        Ok(())
    }

    /// Tells the user, once a run, that the guest asked for something that is not emulated.
    pub(crate) fn report_missing(&mut self, what: &str) {
        self.tell_once(&format!("{what} is not emulated"));
    }

    /// Shows the user a message, unless this run has shown it before.
    pub(crate) fn tell_once(&mut self, message: &str) {
        if !self.os.reported.contains(message) {
            self.host.notice(message);
            self.os.reported.insert(message.to_owned());
        }
    }
}
