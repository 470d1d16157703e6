//! Results: how a call ends, and how its value reaches the caller.

use std::fmt::Display;

use x68kit_m68k::Address;

use super::argument::describe_unsigned;
use super::{Crash, Fault, Guest, OutputError};

/// How things stand after a host call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Served {
    /// The CPU can run on.
    Continue,
    /// The call waits for something. The PC is still on it: let time pass to the next hardware
    /// event, take interrupts, and serve it again when the CPU comes back.
    Blocked,
    /// As [`Blocked`](Self::Blocked), but the call waits for a key and stdin has ended, so only
    /// the emulated keyboard could still supply one.
    EndOfInput,
    /// The program, or the batch file, has ended with this code.
    Exited(u16),
    /// An exception reached the default handler.
    Crashed(Box<Crash>),
    /// Nobody reads the guest's output any more.
    OutputClosed,
}

/// What a call gives when it can fail.
pub type Outcome<T, E = OutputError> = Result<T, Failure<E>>;

/// The errors that a layer's calls return.
pub trait CallError: Display + From<OutputError> {
    /// What the caller finds in d0.
    fn code(&self) -> i32;
}

impl CallError for OutputError {
    fn code(&self) -> i32 {
        -1
    }
}

/// Why a call has no result.
#[derive(Debug)]
pub enum Failure<E = OutputError> {
    /// The caller gets its code in d0.
    Error(E),
    /// The caller passed a bad address, and takes the exception.
    Fault(Fault),
    /// The call cannot finish yet. It starts again, from the top, after the next hardware event.
    Blocked,
    /// The call has sent the CPU elsewhere, and does not return.
    Diverted,
    /// The machine has to hear of this.
    Stop(Served),
}

impl Failure {
    /// The same failure, for the layer above.
    pub fn lift<E: CallError>(self) -> Failure<E> {
        match self {
            Self::Error(error) => Failure::Error(error.into()),
            Self::Fault(fault) => Failure::Fault(fault),
            Self::Blocked => Failure::Blocked,
            Self::Diverted => Failure::Diverted,
            Self::Stop(served) => Failure::Stop(served),
        }
    }
}

impl<E> From<Fault> for Failure<E> {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A type that a call can return.
pub trait Reply {
    /// Puts the value where the caller expects it.
    fn deliver(self, guest: &mut Guest) -> Result<(), Fault>;

    /// The value as the call trace shows it.
    fn describe(&self) -> String;
}

/// No result: d0 stays as it is.
impl Reply for () {
    fn deliver(self, _: &mut Guest) -> Result<(), Fault> {
        Ok(())
    }

    fn describe(&self) -> String {
        String::new()
    }
}

impl Reply for u32 {
    fn deliver(self, guest: &mut Guest) -> Result<(), Fault> {
        guest.cpu.set_d(0, self);
        Ok(())
    }

    fn describe(&self) -> String {
        describe_unsigned(*self)
    }
}

impl Reply for i32 {
    fn deliver(self, guest: &mut Guest) -> Result<(), Fault> {
        (self as u32).deliver(guest)
    }

    fn describe(&self) -> String {
        self.to_string()
    }
}

impl Reply for Address {
    fn deliver(self, guest: &mut Guest) -> Result<(), Fault> {
        self.0.deliver(guest)
    }

    fn describe(&self) -> String {
        self.to_string()
    }
}

/// Lets a call that cannot fail return its value bare.
pub trait IntoOutcome<E> {
    /// What the call gives if it succeeds.
    type Value: Reply;

    /// The result in full.
    fn into_outcome(self) -> Outcome<Self::Value, E>;
}

impl<T: Reply, E> IntoOutcome<E> for T {
    type Value = T;

    fn into_outcome(self) -> Outcome<T, E> {
        Ok(self)
    }
}

impl<T: Reply, E, F: Into<Failure<E>>> IntoOutcome<E> for Result<T, F> {
    type Value = T;

    fn into_outcome(self) -> Outcome<T, E> {
        self.map_err(Into::into)
    }
}
