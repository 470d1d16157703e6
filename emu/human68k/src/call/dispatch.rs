//! Serves the host call that the CPU has stopped on.

use x68kit_m68k::Cycles;

use super::context::Notes;
use super::{CallId, CallRecord, Context, Failure, Family, Outcome, pause};
use crate::os::Served;
use crate::{dos, entry, exception, rom};

/// What a call costs that does nothing but return -1.
const UNSERVED_CYCLES: u64 = 100;

impl Context<'_> {
    /// Serves the host call `id`, and appends it to `trace` once it has ended.
    pub(crate) fn dispatch(&mut self, id: u16, trace: Option<&mut Vec<CallRecord>>) -> Served {
        let Some(mut call) = CallId::from_host_call(id) else {
            return exception::illegal_host_call(&self.guest);
        };
        if call == rom::LINE_F {
            match entry::enter_line_f(self) {
                // Nothing has hooked the vector, which saves a trip through the CPU.
                Ok(Some(unhooked)) => call = unhooked,
                Ok(None) => return Served::Continue,
                Err(failure) => return self.conclude(call, Err(failure)),
            }
        }

        let traced = matches!(call.family, Family::Dos | Family::Iocs | Family::Fpack);
        let Some(trace) = trace.filter(|_| traced) else {
            let outcome = self.run(call);
            return self.conclude(call, outcome);
        };
        let (cycle, caller) = (self.guest.cpu.cycles(), entry::caller(&self.guest));
        self.notes = Some(Notes::default());
        let outcome = self.run(call);
        let Notes { arguments, result } = self.notes.take().unwrap_or_default();
        let result = match &outcome {
            Err(Failure::Blocked | Failure::Stop(Served::Starved)) => None,
            Err(Failure::Error(error)) => Some(format!("{} ({error})", error.code())),
            Err(Failure::Fault(fault)) => Some(fault.to_string()),
            _ => Some(result),
        };
        trace.extend(result.map(|result| CallRecord { call, cycle, caller, arguments, result }));
        self.conclude(call, outcome)
    }

    fn run(&mut self, call: CallId) -> Outcome<()> {
        self.stack = entry::stack_arguments(&self.guest);
        let declaration = call.declaration();
        if let Some((serve, cycles)) = declaration.and_then(|d| Some((d.serve?, d.cycles))) {
            self.charge(cycles.into());
            return serve(self);
        }
        if call.family == Family::Exception {
            return Err(exception::unhandled(self, call.number));
        }
        // Programs probe for DOS extensions by calling unassigned numbers.
        if declaration.is_some() || call.family != Family::Dos {
            self.report_missing(&call.to_string());
        }
        self.charge(UNSERVED_CYCLES);
        self.finish(-1_i32)
    }

    fn conclude(&mut self, call: CallId, outcome: Outcome<()>) -> Served {
        match outcome {
            Ok(()) | Err(Failure::Diverted) => {}
            Err(Failure::Error(error)) => self.guest.cpu.set_d(0, error.code() as u32),
            Err(Failure::Fault(fault)) => return exception::raise(self, call, fault),
            Err(Failure::Blocked) => return Served::Blocked,
            Err(Failure::Stop(served)) => return served,
        }
        if !self.jumped {
            let rest_of_stub = self.guest.cpu.pc() + rom::HOST_CALL_SIZE;
            self.guest.cpu.jump(rest_of_stub);
        }
        let may_pause = !self.jumped && call.family != Family::Exception;
        if !(may_pause && pause::start(&mut self.guest, self.charged)) {
            self.guest.cpu.add_cycles(Cycles(self.charged));
        }
        match dos::driver::start_deliveries(self) {
            Ok(()) => Served::Continue,
            Err(fault) => exception::raise(self, call, fault),
        }
    }
}
