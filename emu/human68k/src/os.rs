//! The operating system's own state, and what the machine asks of it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::call::{CallRecord, Context};
use crate::dos::{self, LoadedProgram};
use crate::exception::{Crash, FaultedCall};
use crate::guest::Guest;
use crate::host::Host;
use crate::stdio::Stdin;
use crate::{fpack, iocs};

/// What the system keeps outside guest memory. It is plain data, so a clone is a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Os {
    pub(crate) dos: dos::State,
    pub(crate) iocs: iocs::State,
    pub(crate) fpack: fpack::State,
    pub(crate) stdin: Stdin,
    pub(crate) faulted_call: Option<FaultedCall>,
    /// The missing features that the user has been told about.
    pub(crate) reported: BTreeSet<String>,
}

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
    Starved,
    /// The program, or the batch file, has ended with this code.
    Exited(u16),
    /// An exception reached the default handler.
    Crashed(Box<Crash>),
    /// Nobody reads the guest's output any more.
    OutputClosed,
}

impl Os {
    /// Serves the host call `id` that the CPU has stopped on. A DOS, IOCS or FPACK call that ends
    /// is appended to `trace`.
    pub fn serve(
        &mut self,
        id: u16,
        guest: Guest,
        host: &mut dyn Host,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        let Guest { cpu, ram, hardware } = guest;
        let mut cx = Context::new(Guest { cpu, ram, hardware }, host, self);
        dos::connect(&mut cx);
        cx.dispatch(id, trace)
    }

    /// The programs in memory, in the order that they were loaded. One that has ended stays
    /// until another is loaded over it.
    pub fn programs(&self) -> &[LoadedProgram] {
        &self.dos.programs
    }
}
