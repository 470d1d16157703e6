//! The gdb server: answers packets, and runs the machine between them.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Instant;

use gdbstub::common::Signal;
use gdbstub::stub::state_machine::GdbStubStateMachine as State;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason as GdbStopReason};
use gdbstub::target::ext::base::reverse_exec::ReplayLogPosition;
use x68kit_m68k::vector;
use x68kit_machine::{Cycles, Ending, Host};

use super::Debuggee;
use super::connection::{Connection, POLL_TIMEOUT};
use super::motion::{Backward, Forward, Motion, StopReason};
use super::points::Points;
use crate::Error;
use crate::report::PanicSite;

const OK_PACKET: &[u8] = b"$OK#9a";

type Stub = State<'static, Debuggee, Connection>;

/// The result of [`Server::serve`].
pub(crate) enum ServeResult {
    /// The machine has run up to the given moment.
    Reached,
    /// gdb is not done with the time before it.
    Held,
    /// gdb has left, and the machine is free.
    Released,
    /// gdb has killed the program.
    Killed,
}

/// Serves one gdb at a time, on the loopback interface only: whoever connects can run any guest code.
pub(crate) enum Server {
    Listening(TcpListener),
    Connected { address: SocketAddr, socket: Connection, stub: Option<Box<Stub>> },
}

impl Server {
    pub(crate) fn listen(port: u16) -> io::Result<(Self, SocketAddr)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok((Self::Listening(listener), address))
    }

    /// Answers gdb and moves the machine as it asks, for about [`POLL_TIMEOUT`].
    pub(crate) fn serve(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        until: Cycles,
    ) -> Result<ServeResult, Error> {
        let started = Instant::now();
        while started.elapsed() < POLL_TIMEOUT {
            match self.poll(debuggee, host, until) {
                Ok(ServeResult::Held) => {}
                Err(Error::Gdb(error)) => self.listen_again(error, debuggee, host)?,
                other => return other,
            }
        }
        Ok(ServeResult::Held)
    }

    /// As with gdbserver, a connection that ends without `detach` leaves the program stopped.
    fn listen_again(
        &mut self,
        cause: io::Error,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let Self::Connected { address, .. } = *self else { return Err(Error::Gdb(cause)) };
        log::debug!("the connection to gdb has ended: {cause}");
        (*self, _) = Self::listen(address.port()).map_err(Error::Gdb)?;
        (debuggee.motion, debuggee.points) = (None, Points::default());
        host.notice(&format!("gdb has disconnected; waiting for gdb: target remote {address}"));
        Ok(())
    }

    /// Tells a gdb that is waiting for the program that it will not stop again.
    pub(crate) fn hang_up(self, debuggee: &mut Debuggee) {
        if let Self::Connected { stub: Some(stub), .. } = self
            && let State::Running(stub) = *stub
        {
            // If this fails, gdb learns the same from the closed socket.
            let _ = stub.report_stop(debuggee, GdbStopReason::Terminated(Signal::SIGKILL));
        }
    }

    fn poll(
        &mut self,
        debuggee: &mut Debuggee,
        host: &mut dyn Host,
        until: Cycles,
    ) -> Result<ServeResult, Error> {
        let (socket, slot) = match self {
            Self::Connected { socket, stub, .. } => (socket, stub),
            Self::Listening(listener) => {
                match accept(listener, debuggee).map_err(Error::Gdb)? {
                    Some(connected) => *self = connected,
                    None => std::thread::sleep(POLL_TIMEOUT),
                }
                return Ok(ServeResult::Held);
            }
        };
        let Some(mut stub) = slot.take().map(|stub| *stub) else {
            return Ok(ServeResult::Released);
        };
        for byte in socket.receive(matches!(stub, State::Idle(_))).map_err(Error::Gdb)? {
            stub = feed(stub, byte, debuggee, host)?;
        }
        let mut result = ServeResult::Held;
        if let State::Running(running) = stub {
            let reason = advance(debuggee, host, until)?;
            let is_forward = matches!(debuggee.motion, Some(Motion::Forward(_)));
            if is_forward && debuggee.timeline.now() >= until {
                result = ServeResult::Reached;
            }
            stub = match reason {
                Some(reason) => running.report_stop(debuggee, reason).map_err(protocol_error)?,
                None => running.into(),
            };
        }
        Ok(match stub {
            State::Disconnected(gone) if gone.get_reason() == DisconnectReason::Kill => {
                // gdb waits for an answer that gdbstub leaves out. It may have gone already.
                let _ = socket.send(OK_PACKET);
                ServeResult::Killed
            }
            State::Disconnected(_) => ServeResult::Released,
            _ => {
                *slot = Some(Box::new(stub));
                result
            }
        })
    }
}

fn accept(listener: &TcpListener, debuggee: &mut Debuggee) -> io::Result<Option<Server>> {
    let socket = match listener.accept() {
        Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
        accepted => Connection::new(accepted?.0)?,
    };
    let stub = GdbStub::new(socket.try_clone()?).run_state_machine(debuggee);
    let stub = Some(Box::new(stub.map_err(io::Error::other)?));
    Ok(Some(Server::Connected { address: listener.local_addr()?, socket, stub }))
}

fn protocol_error(error: impl Display) -> Error {
    Error::Gdb(io::Error::other(error.to_string()))
}

fn feed(stub: Stub, byte: u8, debuggee: &mut Debuggee, host: &mut dyn Host) -> Result<Stub, Error> {
    let fed = match stub {
        State::Idle(stub) => stub.incoming_data(debuggee, byte),
        State::Running(stub) => stub.incoming_data(debuggee, byte),
        other => Ok(other),
    };
    match fed.map_err(protocol_error)? {
        State::CtrlCInterrupt(stub) => {
            let reason = interrupt(debuggee, host)?;
            stub.interrupt_handled(debuggee, reason).map_err(protocol_error)
        }
        other => Ok(other),
    }
}

/// Stops whatever motion there is, but first gives an OS call a moment to return to the program.
fn interrupt(
    debuggee: &mut Debuggee,
    host: &mut dyn Host,
) -> Result<Option<GdbStopReason<u32>>, Error> {
    let stop = match debuggee.motion.take() {
        None => return Ok(None),
        Some(Motion::Forward(_)) => {
            let mut step = Forward::new(Some(StopReason::Interrupted));
            step.advance(debuggee, host, Cycles::NEVER)?.unwrap_or(StopReason::Interrupted)
        }
        Some(Motion::Backward(_)) => StopReason::Interrupted,
    };
    stop_reason(stop, debuggee)
}

/// Runs one slice of the motion, and returns what to tell gdb if that was the last.
fn advance(
    debuggee: &mut Debuggee,
    host: &mut dyn Host,
    until: Cycles,
) -> Result<Option<GdbStopReason<u32>>, Error> {
    let mut motion = debuggee.motion.take();
    let stop = match &mut motion {
        Some(Motion::Forward(forward)) => forward.advance(debuggee, host, until)?,
        Some(Motion::Backward(backward)) => backward.advance(debuggee, host)?,
        None => None,
    };
    if let Some(stop) = stop {
        return stop_reason(stop, debuggee);
    }
    debuggee.motion = motion;
    Ok(None)
}

/// What to tell gdb of `stop`; nothing if another motion has to follow first.
fn stop_reason(
    stop: StopReason,
    debuggee: &mut Debuggee,
) -> Result<Option<GdbStopReason<u32>>, Error> {
    debuggee.observers.flush()?;
    debuggee.observers.refresh_symbols(debuggee.timeline.machine());
    let panic_site = PanicSite::find(debuggee.machine(), &debuggee.observers.symbols);
    Ok(Some(match stop {
        StopReason::Stepped => GdbStopReason::DoneStep,
        StopReason::Breakpoint => GdbStopReason::SwBreak(()),
        StopReason::Watchpoint(hit) => {
            GdbStopReason::Watch { tid: (), kind: hit.kind, addr: hit.address }
        }
        StopReason::Interrupted => GdbStopReason::Signal(Signal::SIGINT),
        StopReason::Fault(vector) => GdbStopReason::Signal(signal(vector)),
        StopReason::Panic => GdbStopReason::Signal(Signal::SIGABRT),
        StopReason::Beginning => {
            GdbStopReason::ReplayLog { tid: None, pos: ReplayLogPosition::Begin }
        }
        StopReason::Ended => match debuggee.timeline.machine().ending() {
            Some(Ending::Crashed(crash)) if debuggee.fault_is_fatal => {
                GdbStopReason::Terminated(signal(crash.vector))
            }
            // By now the CPU is in the default handler. gdb wants it before the faulting
            // instruction, with every register as it was, and history has exactly that.
            Some(Ending::Crashed(crash)) => {
                let back = Backward::new(Some(StopReason::Fault(crash.vector)));
                debuggee.motion = Some(Motion::Backward(back));
                return Ok(None);
            }
            // Likewise, the handler has by now restored the screen and ended the program.
            _ if let Some(site) = panic_site.filter(|_| !debuggee.fault_is_fatal) => {
                let back = Backward::to(site.pc, StopReason::Panic);
                debuggee.motion = Some(Motion::Backward(back));
                return Ok(None);
            }
            ending => GdbStopReason::Exited(ending.map_or(0, Ending::status)),
        },
    }))
}

/// The signal that a Unix on the 68000 would send.
fn signal(exception: u8) -> Signal {
    match exception {
        vector::BUS_ERROR => Signal::SIGSEGV,
        vector::ADDRESS_ERROR => Signal::SIGBUS,
        vector::ZERO_DIVIDE | vector::CHK | vector::TRAPV => Signal::SIGFPE,
        _ => Signal::SIGILL,
    }
}
