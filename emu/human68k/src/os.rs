//! Human68k as a whole: its start, and the serving of a host call.

use serde::{Deserialize, Serialize};
use x68kit_iocs::call::{CallRecord, Common, Fault, Frame, Guest, Request, Served, Stub};

use crate::error::DosError;
use crate::host::Host;
use crate::kernel::{Context, Failure, Outcome, entry, in_iocs, rom, work};
use crate::process::LoadError;
use crate::registry::{CallId, Family};
use crate::shell::{self, BootConfig, Shell};
use crate::state::{LoadedProgram, State};
use crate::{fpack, io, storage, threads};

/// Human68k with the IOCS beneath it. It is plain data, so a clone is a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Os {
    dos: State,
    shells: Vec<Shell>,
    common: Common,
}

impl Os {
    /// Sets up a machine that has just been switched on, so that its next instruction is the
    /// program's first.
    pub fn boot(
        mut guest: Guest,
        host: &mut dyn Host,
        config: &BootConfig,
    ) -> Result<Self, LoadError> {
        let (mut os, frame) = (Self::default(), &mut Frame::default());
        let Self { dos: state, shells, common } = &mut os;
        let cx = &mut Context { guest: guest.reborrow(), host, state, common, frame };
        in_iocs(cx, |cx| x68kit_iocs::boot(cx, &rom::image()))?;
        rom::install_vectors(&mut cx.guest)?;
        work::install(cx)?;
        io::screen::boot(cx)?;
        threads::boot(cx)?;
        storage::boot(cx, &config.directory)?;
        shells.push(shell::boot(cx, config)?);
        Ok(os)
    }

    /// Serves the host call `id` that the CPU has stopped on. A DOS, IOCS or FPACK call that ends
    /// is appended to `trace`.
    pub fn serve(
        &mut self,
        id: u16,
        mut guest: Guest,
        host: &mut dyn Host,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        let (Self { dos: state, shells, common }, frame) = (self, &mut Frame::default());
        let cx = &mut Context { guest: guest.reborrow(), host, state, common, frame };
        io::connect(cx);
        let Some(mut stub) = Stub::from_host_call(id) else {
            return Served::illegal_host_call(cx.guest.cpu);
        };
        let caller = entry::caller;
        if stub == rom::LINE_F {
            match entry::enter_line_f(cx) {
                // Nothing has hooked the vector, which saves a trip through the CPU.
                Ok(Some(unhooked)) => stub = unhooked,
                Ok(None) => return Served::Continue,
                Err(failure) => {
                    return cx.conclude(
                        &Request { stub, name: &CallId::of(stub), caller },
                        Err(failure),
                    );
                }
            }
        }
        let call = CallId::of(stub);
        let request = &Request { stub, name: &call, caller };
        let trace =
            trace.filter(|_| matches!(call.family, Family::Dos | Family::Iocs | Family::Fpack));
        let served = cx.serve(request, trace, |cx| run(cx, shells, stub));
        let is_dos = call.family == Family::Dos || shell::has_stub(stub);
        match run_drivers(cx, served, is_dos).unwrap_or_else(|fault| cx.raise(request, fault)) {
            Served::Exited(code) => Served::Exited(shell::shell_status(code)),
            served => served,
        }
    }

    /// Lines a redirected stdin up with this system, which takes the place of `replaced`.
    pub fn resume_stdin(&mut self, replaced: &Self, mut host: &mut dyn Host) {
        self.common.stdin.resume(&replaced.common.stdin, &mut host);
    }

    /// The programs in memory, in the order that they were loaded. One that has ended stays
    /// until another is loaded over it.
    pub fn programs(&self) -> &[LoadedProgram] {
        &self.dos.programs
    }
}

/// Gives a stub's work to the layer that it belongs to.
fn run(cx: &mut Context, shells: &mut Vec<Shell>, stub: Stub) -> Outcome<()> {
    let call = CallId::of(stub);
    match (call.dos_call(), call.family) {
        (Some(own), _) => match cx.run(Some(own), &call) {
            Err(Failure::Error(DosError::WriteProtected(drive))) => io::critical::raise(cx, drive),
            outcome => outcome,
        },
        (None, Family::Dos) => {
            // Programs probe for extensions by calling unassigned numbers.
            log::debug!("{call} is not assigned");
            cx.refuse()
        }
        (None, Family::Fpack) => {
            let entry = fpack::TABLE[usize::from(call.number)];
            cx.descend(|state| &mut state.fpack, |cx| cx.run(entry, &call))
        }
        _ if shell::has_stub(stub) => shell::run(cx, shells, stub),
        _ => {
            in_iocs(cx, |cx| x68kit_iocs::run(cx, stub, &call))?;
            if stub == x68kit_iocs::TICK { threads::tick(cx) } else { Ok(()) }
        }
    }
}

/// Sends the CPU through any guest code that has to hear of what a call has read or written. A
/// call that waits starts again when that returns.
fn run_drivers(cx: &mut Context, served: Served, is_dos: bool) -> Result<Served, Fault> {
    if served == Served::Continue {
        io::driver::start_deliveries(cx)?;
    }
    let goes_on = matches!(served, Served::Continue | Served::Blocked | Served::EndOfInput);
    Ok(if is_dos && goes_on && io::con_driver::start(cx)? { Served::Continue } else { served })
}
