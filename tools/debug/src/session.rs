//! The one run loop behind `run`, `play` and the harness.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use x68kit_machine::{Crash, Cycles, Event, Frame, Host, Machine, Origin, Sample, SentByte};
use x68kit_player::Progress;

use crate::frames::{FrameLoad, FrameMeter};
use crate::gdb::{Debuggee, ServeResult, Server};
use crate::history::Intervention;
use crate::profile::Profiler;
use crate::report::{CrashReport, PanicSite};
use crate::trace::Tracer;
use crate::{Error, Selection, SnapshotError, TraceFormat, snapshot};

/// A machine with any mix of observers, history and a debugger. With none, it is as fast as the
/// bare machine; with all of them, the guest runs the same to the cycle.
pub struct Session {
    /// What the machine was booted with, which a snapshot has to agree with.
    origin: Origin,
    debuggee: Debuggee,
    gdb: Option<Server>,
    /// Input that came while gdb was showing the past.
    deferred: Vec<Event>,
    profile_outputs: Option<[Box<dyn Write>; 3]>,
}

impl Session {
    /// A session that nothing watches yet.
    pub fn new(machine: Machine) -> Self {
        Self {
            origin: machine.origin().clone(),
            debuggee: Debuggee::new(machine),
            gdb: None,
            deferred: vec![],
            profile_outputs: None,
        }
    }

    /// Names the ELF that may hold the program's DWARF: the program itself, or the file that was
    /// built beside it. It is read only when something needs it.
    pub fn set_debug_file(&mut self, path: PathBuf) {
        self.debuggee.observers.symbols.set_debug_file(path);
    }

    /// Writes a line for each selected instruction from now on.
    pub fn trace(
        &mut self,
        out: impl Write + Send + 'static,
        format: TraceFormat,
        selection: Selection,
    ) -> Result<(), Error> {
        self.load_symbols();
        let observers = &mut self.debuggee.observers;
        // A batch file has yet to load the programs that the names are in.
        if !observers.symbols.is_empty()
            && let Some(name) = selection.unknown_name(&observers.symbols)
        {
            return Err(Error::UnknownSymbol(name.clone()));
        }
        observers.tracer =
            Some(Tracer::new(Box::new(out), format, selection).map_err(Error::Trace)?);
        Ok(())
    }

    /// Writes a line for each OS call from now on.
    pub fn trace_calls(&mut self, out: impl Write + 'static) {
        self.load_symbols();
        self.debuggee.observers.call_trace = Some(Box::new(out));
    }

    /// Counts where the cycles go. [`finish`](Self::finish) writes the table, the folded stacks and
    /// the flame graph, in that order of the `outputs`.
    pub fn profile(&mut self, outputs: [Box<dyn Write>; 3]) {
        self.load_symbols();
        self.measure_frames();
        self.debuggee.observers.profiler = Some(Profiler::new(self.machine()));
        self.profile_outputs = Some(outputs);
    }

    /// Starts to measure the load of each frame, unless that has begun. The run then goes by steps.
    pub fn measure_frames(&mut self) {
        let Debuggee { observers, timeline, .. } = &mut self.debuggee;
        observers.frame_meter.get_or_insert_with(|| FrameMeter::new(timeline.machine()));
    }

    /// The frames that have been measured.
    pub fn frame_loads(&self) -> &[FrameLoad] {
        self.debuggee.observers.frame_meter.as_ref().map_or(&[], |meter| &meter.frames)
    }

    /// Holds the machine until gdb connects to the returned address and lets it go. Port 0 takes
    /// any free one. History, for going backwards, is kept within `history_limit` bytes.
    pub fn serve_gdb(&mut self, port: u16, history_limit: usize) -> Result<SocketAddr, Error> {
        let (server, address) = Server::listen(port).map_err(Error::Gdb)?;
        self.load_symbols();
        self.debuggee.program = self.debuggee.observers.symbols.program_elf(self.machine());
        self.debuggee.timeline.record(history_limit, None);
        self.gdb = Some(server);
        Ok(address)
    }

    /// Starts to keep up to `limit` bytes of history for [`rewind`](Self::rewind).
    pub fn keep_history(&mut self, host: &mut dyn Host, limit: usize) {
        self.debuggee.timeline.record_with_files(host, limit);
    }

    /// Runs to the first instruction boundary at or after `until`, unless the program ends or gdb
    /// intervenes. While gdb holds the machine, this returns about every 10 ms.
    pub fn run(&mut self, host: &mut dyn Host, until: Cycles) -> Result<Progress, Error> {
        if let Some(problem) = self.debuggee.observers.symbols.take_problem() {
            host.notice(&problem);
        }
        self.deliver_input();
        if let Some(gdb) = &mut self.gdb {
            match gdb.serve(&mut self.debuggee, host, until)? {
                ServeResult::Reached => return Ok(Progress::Reached),
                ServeResult::Held => return Ok(Progress::Paused),
                ServeResult::Killed => return Ok(Progress::Killed),
                ServeResult::Released => self.gdb = None,
            }
        }
        self.debuggee.observers.run(&mut self.debuggee.timeline, host, until)?;
        Ok(self.machine().ending().cloned().map_or(Progress::Reached, Progress::Ended))
    }

    /// See [`Machine::input`]. While gdb shows the past, the event waits for the present.
    pub fn input(&mut self, event: impl Into<Event>) {
        self.deferred.push(event.into());
        self.deliver_input();
    }

    /// See [`Machine::add_floppy`]. History needs no note of it, since no guest can tell before the
    /// floppy is inserted.
    pub fn add_floppy(&mut self, disk: x68kit_machine::Disk) -> usize {
        self.debuggee.timeline.machine_mut().add_floppy(disk)
    }

    /// Ends the observers: flushes the traces, writes the profile, and takes leave of gdb.
    pub fn finish(&mut self) -> Result<(), Error> {
        if let Some(gdb) = self.gdb.take() {
            gdb.hang_up(&mut self.debuggee);
        }
        let observers = &mut self.debuggee.observers;
        let flushed = observers.flush();
        if let Some((profiler, [table, folded, graph])) =
            observers.profiler.take().zip(self.profile_outputs.take())
        {
            let profile = profiler.finish(self.frame_loads());
            let stacks = profile.write_folded(folded).and(profile.write_flame_graph(graph));
            profile.write_table(table).and(stacks).map_err(Error::Profile)?;
        }
        flushed
    }

    /// The exception, the registers, a backtrace and the last instructions, with their symbols.
    pub fn crash_report(&mut self, crash: &Crash) -> String {
        self.load_symbols();
        let problem = self.debuggee.observers.symbols.take_problem();
        let symbols = &self.debuggee.observers.symbols;
        let report = CrashReport { crash, machine: self.machine(), symbols };
        problem.map_or_else(|| report.to_string(), |problem| format!("{report}\n\n{problem}"))
    }

    /// The backtrace of a Rust guest that has ended in a panic.
    pub fn panic_report(&mut self) -> Option<String> {
        if !PanicSite::is_possible(self.machine()) {
            return None;
        }
        self.load_symbols();
        let (machine, symbols) = (self.machine(), &self.debuggee.observers.symbols);
        let backtrace = PanicSite::find(machine, symbols)?.report(machine, symbols).to_string();
        Some(format!("the backtrace of the panic:\n{}", backtrace.trim_end()))
    }

    /// The machine and its open files, as the bytes of a snapshot file.
    pub fn snapshot(&self, host: &mut dyn Host) -> Result<Vec<u8>, SnapshotError> {
        if self.debuggee.timeline.is_in_the_past() {
            return Err(SnapshotError::InThePast);
        }
        snapshot::save(self.machine(), host)
    }

    /// Goes on from the bytes of a snapshot file, which must agree with what is `expected`, if
    /// anything is. On failure nothing changes.
    pub fn restore(
        &mut self,
        host: &mut dyn Host,
        file: &[u8],
        expected: Option<&Origin>,
    ) -> Result<(), SnapshotError> {
        let mut machine = snapshot::load(self.machine(), expected, host, file)?;
        machine.firmware_mut().resume_stdin(self.machine().firmware(), host);
        self.debuggee.timeline.replace(host, machine);
        self.debuggee.observers.refresh_symbols(self.debuggee.timeline.machine());
        Ok(())
    }

    /// Goes back by at least `span`, or as far as history reaches, to play on differently from
    /// there. It is refused if a file that was open then has been written since.
    pub fn rewind(&mut self, host: &mut dyn Host, span: Cycles) -> Result<(), Error> {
        self.refuse_under_gdb()?;
        self.deferred.clear();
        self.debuggee.timeline.rewind(host, span)
    }

    /// The memory that history takes now, in bytes.
    pub fn history_size(&self) -> usize {
        self.debuggee.timeline.size()
    }

    /// What the session was started with, whatever has been loaded since.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The machine as it is now.
    pub fn machine(&self) -> &Machine {
        self.debuggee.machine()
    }

    /// Gives the machine up.
    pub fn into_machine(self) -> Machine {
        self.debuggee.timeline.into_machine()
    }

    /// See [`Machine::set_rendering`]. The choice outlasts loading and going back.
    pub fn set_rendering(&mut self, on: bool) {
        self.debuggee.timeline.set_rendering(on);
    }

    /// See [`Machine::frame`].
    pub fn frame(&mut self) -> &Frame {
        self.debuggee.timeline.machine_mut().frame()
    }

    /// See [`Machine::screen_text`].
    pub fn screen_text(&self) -> String {
        self.machine().screen_text()
    }

    /// See [`Machine::set_listening`]. The choice outlasts loading and going back.
    pub fn set_listening(&mut self, on: bool) {
        self.debuggee.timeline.set_listening(on);
    }

    /// See [`Machine::take_audio`].
    pub fn take_audio(&mut self) -> Vec<Sample> {
        self.debuggee.timeline.machine_mut().take_audio()
    }

    /// See [`Machine::take_sent`]. What gdb runs over again is not sent again.
    pub fn take_sent(&mut self) -> Vec<SentByte> {
        self.debuggee.timeline.take_sent()
    }

    fn deliver_input(&mut self) {
        let timeline = &mut self.debuggee.timeline;
        if !timeline.is_in_the_past() {
            self.deferred.drain(..).map(Intervention::Input).for_each(|it| timeline.intervene(it));
        }
    }

    fn load_symbols(&mut self) {
        self.debuggee.observers.symbols.read_debug_file(self.debuggee.timeline.machine());
        self.debuggee.observers.refresh_symbols(self.debuggee.timeline.machine());
    }

    pub(crate) fn refuse_under_gdb(&self) -> Result<(), Error> {
        self.gdb.as_ref().map_or(Ok(()), |_| Err(Error::HeldByGdb))
    }
}
