//! Serves the host call that the CPU has stopped on: tracing, errors, cycles and the way back.

use std::fmt::Display;

use x68kit_m68k::{Address, Cycles};

use super::context::Notes;
use super::stub::HOST_CALL_SIZE;
use super::{
    Call, CallError, CallRecord, Console, Context, Failure, Guest, Layer, Outcome, Served, Status,
    Stub, pause,
};

/// What a call costs that does nothing but return -1.
const MISSING_CYCLES: u64 = 100;

/// The call that is to be served.
pub struct Request<'a> {
    /// Where the CPU has stopped.
    pub stub: Stub,
    /// How traces and reports name the call.
    pub name: &'a dyn Display,
    /// Finds the instruction that has made it.
    pub caller: fn(&Guest) -> Address,
}

impl<S: Layer, H: Console + ?Sized> Context<'_, S, H> {
    /// Has `run` do a call's work, and appends the call to `trace` once it has ended.
    pub fn serve(
        &mut self,
        request: &Request,
        trace: Option<&mut Vec<CallRecord>>,
        run: impl FnOnce(&mut Self) -> Outcome<(), S::Error>,
    ) -> Served {
        self.frame.stack = self.guest.stack_arguments();
        let start = trace.map(|it| (it, self.guest.cpu.cycles(), (request.caller)(&self.guest)));
        self.frame.notes = start.is_some().then(Notes::default);
        let outcome = run(self);
        if let Some((trace, cycle, caller)) = start {
            let Notes { arguments, result } = self.frame.notes.take().unwrap_or_default();
            let result = match &outcome {
                Err(Failure::Blocked | Failure::Stop(Served::EndOfInput)) => None,
                Err(Failure::Error(error)) => Some(format!("{} ({error})", error.code())),
                Err(Failure::Fault(fault)) => Some(fault.to_string()),
                _ => Some(result),
            };
            let call = request.name.to_string();
            trace.extend(result.map(|result| CallRecord {
                call,
                cycle,
                caller,
                arguments,
                result,
            }));
        }
        self.conclude(request, outcome)
    }

    /// Runs an entry of a table. One that is not there, or is missing, gives -1, and is reported.
    pub fn run<F: Fn(&mut Self) -> Outcome<(), S::Error>>(
        &mut self,
        call: Option<&Call<F>>,
        name: &dyn Display,
    ) -> Outcome<(), S::Error> {
        let Some(Call { declaration, serve: Some(serve) }) = call else {
            self.report_missing(&name.to_string());
            return self.refuse();
        };
        if declaration.status == Status::Stub {
            log::trace!("{name} gives a fixed answer");
        }
        self.charge(declaration.cycles.into());
        serve(self)
    }

    /// Ends a call that is not there.
    pub fn refuse(&mut self) -> Outcome<(), S::Error> {
        self.charge(MISSING_CYCLES);
        self.finish(-1_i32)
    }

    /// Pays for a call, and sends the CPU on as `outcome` says.
    pub fn conclude(&mut self, request: &Request, outcome: Outcome<(), S::Error>) -> Served {
        match outcome {
            Ok(()) | Err(Failure::Diverted) => {}
            Err(Failure::Error(error)) => self.guest.cpu.set_d(0, error.code() as u32),
            Err(Failure::Fault(fault)) => return self.raise(request, fault),
            Err(Failure::Blocked) => return Served::Blocked,
            Err(Failure::Stop(served)) => return served,
        }
        if !self.frame.jumped {
            let rest_of_stub = self.guest.cpu.pc() + HOST_CALL_SIZE;
            self.guest.cpu.jump(rest_of_stub);
        }
        let may_pause = !self.frame.jumped && !request.stub.is_exception();
        if !(may_pause && pause::start(&mut self.guest, self.frame.charged)) {
            self.guest.cpu.add_cycles(Cycles(self.frame.charged));
        }
        Served::Continue
    }
}
