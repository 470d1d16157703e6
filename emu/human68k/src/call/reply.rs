//! Results: how a call ends, and how its value reaches the caller.

use x68kit_m68k::Address;

use super::argument::describe_unsigned;
use crate::dos::DosError;
use crate::drives::FileError;
use crate::guest::{Fault, Guest};
use crate::os::Served;

/// What a call gives when it can fail.
pub(crate) type Outcome<T> = Result<T, Failure>;

/// Why a call has no result.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The caller gets this code in d0.
    Error(DosError),
    /// The caller passed a bad address, and takes the exception.
    Fault(Fault),
    /// The call cannot finish yet. It starts again, from the top, after the next hardware event.
    Blocked,
    /// The call has sent the CPU elsewhere, and does not return.
    Diverted,
    /// The machine has to hear of this.
    Stop(Served),
}

impl From<DosError> for Failure {
    fn from(error: DosError) -> Self {
        Self::Error(error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Error(error.into())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A type that a call can return.
pub(crate) trait Reply {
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
pub(crate) trait IntoOutcome {
    type Value: Reply;

    fn into_outcome(self) -> Outcome<Self::Value>;
}

impl<T: Reply> IntoOutcome for T {
    type Value = T;

    fn into_outcome(self) -> Outcome<T> {
        Ok(self)
    }
}

impl<T: Reply, E: Into<Failure>> IntoOutcome for Result<T, E> {
    type Value = T;

    fn into_outcome(self) -> Outcome<T> {
        self.map_err(Into::into)
    }
}
