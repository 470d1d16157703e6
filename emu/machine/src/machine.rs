//! The whole computer, and its run loop.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use x68kit_hardware::{Event, Frame, Hardware, Sample, SentByte};
use x68kit_human68k::{CallRecord, Crash, Guest, Host, Served};
use x68kit_m68k::{Address, Bus, Cpu, Cycles, Exit, Ram, vector};

use crate::tier::Engine;
use crate::{Config, Disk, Ending, FirmwareState, Origin, Tier};

/// An X68000 with a program on it.
///
/// It is deterministic: the same program and input give the same run, to the cycle, however the
/// run is cut into calls of [`run`](Self::run). A clone is a snapshot of all but the drives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) ram: Ram,
    pub(crate) hardware: Hardware,
    pub(crate) firmware: FirmwareState,
    pub(crate) origin: Origin,
    /// The CPU is on a host call that cannot finish before the hardware's next event.
    pub(crate) blocked: bool,
    pub(crate) ending: Option<Ending>,
    /// Whether keys may still come when stdin has ended.
    pub(crate) interactive: bool,
    /// The frame during which input last came.
    pub(crate) input_frame: Option<u64>,
    #[serde(skip)]
    pub(crate) engine: Engine,
}

impl Machine {
    pub(crate) fn new(
        cpu: Cpu,
        ram: Ram,
        hardware: Hardware,
        firmware: FirmwareState,
        origin: Origin,
    ) -> Self {
        let engine = Engine::default();
        Self {
            cpu,
            ram,
            hardware,
            firmware,
            origin,
            blocked: false,
            ending: None,
            interactive: false,
            input_frame: None,
            engine,
        }
    }

    /// Runs until the program ends, or to the first instruction boundary at or after `until`.
    pub fn run(&mut self, host: &mut dyn Host, until: Cycles) -> Option<Ending> {
        self.run_traced(host, until, None)
    }

    /// As [`run`](Self::run), appending each OS call to `calls`.
    #[doc(hidden)]
    pub fn run_traced(
        &mut self,
        host: &mut dyn Host,
        until: Cycles,
        mut calls: Option<&mut Vec<CallRecord>>,
    ) -> Option<Ending> {
        while self.ending.is_none() && self.cycles() < until {
            if self.blocked {
                self.wait(until);
            } else {
                let exit = self.engine.run(&mut self.cpu, &mut self.ram, &mut self.hardware, until);
                self.handle_exit(exit, host, calls.as_deref_mut());
            }
        }
        self.run_due_events();
        self.report_saves(host);
        self.ending.clone()
    }

    /// Lets time pass for a blocked call. Only an event makes it try again, never `until`, so that
    /// the host is asked the same things however the run is sliced.
    pub(crate) fn wait(&mut self, until: Cycles) {
        let event = self.hardware.next_event();
        self.blocked = until < event;
        self.cpu.add_cycles(Cycles(event.min(until).0.saturating_sub(self.cycles().0)));
    }

    /// Handles the reason for which the CPU has left its run loop.
    pub(crate) fn handle_exit(
        &mut self,
        exit: Exit,
        host: &mut dyn Host,
        calls: Option<&mut Vec<CallRecord>>,
    ) {
        match exit {
            _ if self.hardware.is_powered_off() => self.ending = Some(Ending::Exited(0)),
            Exit::Deadline => {}
            Exit::HostCall(id) => self.serve(id, host, calls),
            Exit::Halted => {
                let last = self.cpu.last_exception().map_or(vector::BUS_ERROR, |last| last.vector);
                self.ending = Some(Ending::Crashed(Box::new(Crash::here(&self.cpu, last))));
            }
        }
    }

    fn serve(&mut self, id: u16, host: &mut dyn Host, calls: Option<&mut Vec<CallRecord>>) {
        // The call may wait for the host for any length of time.
        self.report_saves(host);
        let (firmware, guest) = self.split();
        match firmware.serve(id, guest, host, calls) {
            Served::Continue => {}
            Served::EndOfInput if !self.interactive => self.ending = Some(Ending::Starved),
            Served::Blocked | Served::EndOfInput => self.blocked = true,
            Served::Exited(code) => self.ending = Some(Ending::Exited(code)),
            Served::Crashed(crash) => self.ending = Some(Ending::Crashed(crash)),
            Served::OutputClosed => self.ending = Some(Ending::OutputClosed),
        }
    }

    /// Runs the events that are due, as the CPU would before its next instruction, so that the
    /// frame count and the picture are up to date.
    pub(crate) fn run_due_events(&mut self) {
        let now = self.cycles();
        if self.hardware.next_event() <= now {
            self.blocked = false;
            self.cpu.add_cycles(self.hardware.advance(&mut self.ram, now));
        }
    }

    #[inline]
    pub(crate) fn report_saves(&mut self, host: &mut dyn Host) {
        if self.hardware.take_sram_written() {
            host.save_sram(self.hardware.sram());
        }
        while let Some(disk) = self.hardware.take_written_disk() {
            host.save_disk(disk);
        }
    }

    fn split(&mut self) -> (&mut FirmwareState, Guest<'_>) {
        (
            &mut self.firmware,
            Guest { cpu: &mut self.cpu, ram: &mut self.ram, hardware: &mut self.hardware },
        )
    }

    /// The configuration that it was started with, apart from the drives.
    pub fn config(&self) -> &Config {
        &self.origin.config
    }

    /// How the run ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The time since power-on.
    #[inline]
    pub fn cycles(&self) -> Cycles {
        self.cpu.cycles()
    }

    /// The same time, as a real machine would take it.
    pub fn uptime(&self) -> Duration {
        let (cycles, hz) = (self.cycles().0, u64::from(self.clock_hz()));
        Duration::new(cycles / hz, (cycles % hz * 1_000_000_000 / hz) as u32)
    }

    /// The cycles in a second.
    pub fn clock_hz(&self) -> u32 {
        self.hardware.clock_hz()
    }

    /// How many instructions the CPU has begun.
    pub fn instructions(&self) -> u64 {
        self.cpu.instructions()
    }

    /// The byte at `address`, if anything is there. The guest cannot tell that it was read.
    pub fn peek(&self, address: Address) -> Option<u8> {
        self.ram.read_u8(address).ok().or_else(|| self.hardware.peek(address, self.cycles()))
    }

    /// Writes a byte as the CPU would in supervisor state, and says whether anything took it.
    pub fn poke(&mut self, address: Address, value: u8) -> bool {
        self.split().1.poke(address, value)
    }

    /// Works the keyboard, a joystick, the mouse or the far end of the serial cable.
    pub fn input(&mut self, event: impl Into<Event>) {
        self.input_frame = Some(self.frame_count());
        match event.into() {
            Event::Reset => {
                self.hardware.reset_machine(&mut self.cpu, &mut self.ram);
                self.blocked = false;
            }
            event => self.hardware.input(event, self.cycles()),
        }
    }

    /// The floppies that [`Event::Floppy`] can insert, by number.
    pub fn floppies(&self) -> &[Disk] {
        self.hardware.floppies()
    }

    /// The number of the floppy that is in a drive, or on its way there.
    pub fn floppy_in(&self, drive: u8) -> Option<usize> {
        self.hardware.floppy_in(drive)
    }

    /// Adds one to the [`floppies`](Self::floppies) unless it is there, and gives its number.
    #[doc(hidden)]
    pub fn add_floppy(&mut self, disk: Disk) -> usize {
        self.hardware.add_disk(disk)
    }

    /// The input that would let go of every key and button that is held.
    #[doc(hidden)]
    pub fn releases(&self) -> Vec<Event> {
        self.hardware.releases()
    }

    /// Whether the guest has read the first joystick within the last second.
    #[doc(hidden)]
    pub fn is_reading_joystick(&self) -> bool {
        let second = Cycles(self.clock_hz().into());
        self.hardware.joystick_read_at().is_some_and(|read| self.cycles() < read + second)
    }

    /// Says whether [`input`](Self::input) may still bring keys after stdin has ended. If not,
    /// which is the default, a program that waits for one ends as [`Ending::Starved`].
    #[doc(alias = "set_interactive")]
    pub fn set_attended(&mut self, interactive: bool) {
        self.interactive = interactive;
    }

    /// How the CPU's instructions are carried out. By default it is the fastest way available.
    pub fn tier(&self) -> Tier {
        self.engine.tier()
    }

    /// Changes the tier. One that is not [available](Tier::is_available) gives the interpreter.
    pub fn set_tier(&mut self, tier: Tier) {
        self.engine = Engine::new(tier);
    }

    /// How many video frames have been completed.
    pub fn frame_count(&self) -> u64 {
        self.hardware.frame_count()
    }

    /// When the next frame is complete, unless the guest changes the screen mode first.
    pub fn next_frame_at(&self) -> Cycles {
        self.hardware.next_frame_at()
    }

    /// Switches the drawing of pictures on or off. It is off at first, and the guest cannot tell.
    pub fn set_rendering(&mut self, on: bool) {
        self.hardware.set_rendering(on);
    }

    /// The picture: a whole frame right after a run to [`next_frame_at`](Self::next_frame_at), or
    /// the screen as the program left it. It is empty while rendering is off.
    pub fn frame(&mut self) -> &Frame {
        if self.ending.is_some() {
            self.hardware.redraw();
        }
        self.hardware.frame()
    }

    /// Switches the making of sound on or off. It is off at first, and the guest cannot tell.
    /// While it is on, samples pile up until they are [taken](Self::take_audio).
    #[doc(alias = "set_audio_enabled")]
    pub fn set_listening(&mut self, on: bool) {
        self.hardware.set_audio_enabled(on, self.cycles());
    }

    /// The sound since the last call, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn take_audio(&mut self) -> Vec<Sample> {
        self.hardware.take_audio(self.cycles())
    }

    /// The bytes that the serial port, the printer port and the MIDI board have sent since the last
    /// call. They pile up for the devices that are [attached](Config::attached), and only for those.
    pub fn take_sent(&mut self) -> Vec<SentByte> {
        if self.ending.is_some() {
            self.hardware.flush_transmitters(self.cycles());
        }
        self.hardware.take_sent()
    }

    /// The characters that the text screen shows, a line for each row, without trailing blanks.
    /// They count if they are in the console's font and on its grid, whoever drew them.
    pub fn screen_text(&self) -> String {
        x68kit_iocs::screen_text(&self.hardware, self.cycles())
    }
}
