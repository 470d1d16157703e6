//! What a running call can reach.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Address;

use super::argument::Reader;
use super::exception::FaultedCall;
use super::{
    Argument, CallError, Console, Fault, Guest, IntoOutcome, Location, Outcome, OutputError, Reply,
    Stdin, Stub,
};

/// The state of one layer of the firmware, such as the IOCS or a DOS.
pub trait Layer {
    /// The errors that its calls return.
    type Error: CallError;
}

/// The state that all layers share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Common {
    /// What has been read from the host.
    pub stdin: Stdin,
    pub(super) faulted_call: Option<FaultedCall>,
    /// The messages that the user has been shown.
    reported: BTreeSet<String>,
}

/// The bookkeeping of the one call that is being served.
#[derive(Default)]
pub struct Frame {
    /// The next stack argument.
    pub(super) stack: Address,
    /// Cycles that the call has cost so far.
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

/// The machine, the host and one layer's state, for the length of one call.
pub struct Context<'a, S, H: ?Sized = dyn Console + 'a> {
    /// The machine.
    pub guest: Guest<'a>,
    /// Whoever runs it.
    pub host: &'a mut H,
    /// What the layer keeps outside guest memory.
    pub state: &'a mut S,
    /// What all layers keep there.
    pub common: &'a mut Common,
    /// A new one for each call.
    pub frame: &'a mut Frame,
}

impl<S: Layer, H: Console + ?Sized> Context<'_, S, H> {
    /// Runs `work`, as a part of this call, in the lower layer whose state `select` picks.
    pub fn descend<L: Layer<Error = OutputError>, T>(
        &mut self,
        select: impl FnOnce(&mut S) -> &mut L,
        work: impl FnOnce(&mut Context<L>) -> Outcome<T>,
    ) -> Outcome<T, S::Error> {
        let Self { guest, host, state, common, frame } = self;
        work(&mut Context { guest: guest.reborrow(), host, state: select(state), common, frame })
            .map_err(super::Failure::lift)
    }

    /// Fetches an argument, and notes it for the trace.
    pub fn argument<T: Argument>(&mut self, name: &str, location: Location) -> Result<T, Fault> {
        let stack = &mut self.frame.stack;
        let value = T::fetch(&mut Reader { guest: &mut self.guest, location, stack })?;
        self.note(name, || value.describe());
        Ok(value)
    }

    /// Fetches one more stack argument, for calls whose mode decides what follows it.
    pub fn next<T: Argument>(&mut self, name: &str) -> Result<T, Fault> {
        self.argument(name, Location::Stack)
    }

    /// Adds a detail to the call's line in the trace, if there is one.
    pub fn note(&mut self, name: &str, value: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.frame.notes {
            notes.arguments.push(format!("{name}={}", value()));
        }
    }

    /// Delivers a call's result, and notes it for the trace.
    pub fn finish<R: IntoOutcome<S::Error>>(&mut self, result: R) -> Outcome<(), S::Error> {
        let value = result.into_outcome()?;
        if let Some(notes) = &mut self.frame.notes {
            notes.result = value.describe();
        }
        Ok(value.deliver(&mut self.guest)?)
    }

    /// Adds to the call's cost. Interrupts are still taken while a large cost is paid.
    pub fn charge(&mut self, cycles: u64) {
        self.frame.charged = self.frame.charged.saturating_add(cycles);
    }

    /// Continues at `target` when the call ends, instead of returning.
    pub fn jump(&mut self, target: Address) {
        self.guest.cpu.jump(target);
        self.frame.jumped = true;
    }

    /// Runs the guest's subroutine `routine` when the call ends, and then the continuation `then`,
    /// which finds the stack as it is now and returns to this call's caller.
    pub fn call_guest(&mut self, routine: Address, then: Stub) -> Result<(), Fault> {
        self.guest.push_u32(then.address().0)?;
        self.jump(routine);
        Ok(())
    }

    /// Tells the user, once a run, that the guest asked for something that is not emulated.
    pub fn report_missing(&mut self, what: &str) {
        self.tell_once(&format!("{what} is not emulated"));
    }

    /// Shows the user a message, unless this run has shown it before.
    pub fn tell_once(&mut self, message: &str) {
        if !self.common.reported.contains(message) {
            self.host.notice(message);
            self.common.reported.insert(message.to_owned());
        }
    }
}
