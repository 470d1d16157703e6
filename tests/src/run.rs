//! Runs a test guest on a scratch drive.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use x68kit_machine::config::Setting;
use x68kit_machine::{
    BufferedHost, Config, Cycles, DateTime, Ending, Event, Frame, Machine, Setup,
};

use crate::assemble;

/// Runs assembly source to its end, with everything as [`Run`] has it by default.
pub fn run(source: &str) -> Outcome {
    Run::new(source).run()
}

/// A guest and what it is given. A: is an empty scratch folder, the date is 1990-01-01, stdin is
/// the emulated keyboard, and the guest has 200 million cycles.
#[must_use]
pub struct Run {
    setup: Setup,
    drive: TempDir,
    stdin: Option<Vec<u8>>,
    input: Vec<(u64, Event)>,
    frames: Option<u64>,
    max_cycles: Cycles,
}

impl Run {
    /// Runs assembly source as `TEST.X`.
    pub fn new(source: &str) -> Self {
        Self::program("TEST.X", assemble(source))
    }

    /// Runs a program, or a batch file, of any format.
    pub fn program(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self::with_setup(Setup::from_bytes(name, contents))
    }

    /// Runs what `setup` names, such as a built-in.
    pub fn with_setup(setup: Setup) -> Self {
        let drive = tempfile::tempdir().expect("a scratch drive");
        let date = DateTime::new(1990, 1, 1, 0, 0, 0).expect("a valid date");
        let setup = setup.drive('A', drive.path()).current_folder(drive.path()).date(date);
        Self {
            setup,
            drive,
            stdin: None,
            input: Vec::new(),
            frames: None,
            max_cycles: Cycles(200_000_000),
        }
    }

    /// Changes anything else, such as drives or memory.
    pub fn setup(self, change: impl FnOnce(Setup) -> Setup) -> Self {
        Self { setup: change(self.setup), ..self }
    }

    /// Changes a setting of the machine, as its flag would.
    #[track_caller]
    pub fn set(self, name: &str, value: &str) -> Self {
        let mut config = Config::default();
        Setting::named(name).expect("a setting").set(&mut config, value).expect("a value");
        self.setup(|setup| setup.config(config))
    }

    /// Has the far end of the serial cable send `bytes` when `frame` frames are complete.
    pub fn serial(self, frame: u64, bytes: &[u8]) -> Self {
        bytes
            .iter()
            .fold(self.set("attach", "serial"), |run, &byte| run.input(frame, Event::Serial(byte)))
    }

    /// Adds arguments.
    pub fn args<'a>(self, arguments: impl IntoIterator<Item = &'a str>) -> Self {
        self.setup(|setup| setup.arguments(arguments))
    }

    /// Sets a variable of the environment.
    pub fn env(self, name: &str, value: &str) -> Self {
        self.setup(|setup| setup.env(name, value))
    }

    /// Redirects stdin.
    pub fn stdin(self, bytes: impl AsRef<[u8]>) -> Self {
        Self { stdin: Some(bytes.as_ref().to_vec()), ..self }
    }

    /// Puts a file on A:, making its folders.
    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.drive.path().join(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("making the folder");
        fs::write(path, bytes).expect("writing the file");
        self
    }

    /// The host folder that is A:.
    pub fn drive(&self) -> &Path {
        self.drive.path()
    }

    /// Gives an event when `frame` frames are complete. Frames must not decrease.
    pub fn input(mut self, frame: u64, event: impl Into<Event>) -> Self {
        self.input.push((frame, event.into()));
        self
    }

    /// Stops after `frames` frames, drawing them, unless the guest ends before.
    pub fn frames(self, frames: u64) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Sets the cycle limit.
    pub fn max_cycles(self, cycles: u64) -> Self {
        Self { max_cycles: Cycles(cycles), ..self }
    }

    /// Boots without running, for a test that drives the machine itself while it keeps the folder.
    pub fn boot(self) -> (Machine, BufferedHost, TempDir) {
        let booted = self.setup.boot().unwrap_or_else(|error| panic!("{error}"));
        let host = BufferedHost::new(booted.drives);
        let host = if let Some(stdin) = self.stdin { host.with_stdin(stdin) } else { host };
        (booted.machine, host, self.drive)
    }

    /// Runs to the end, or to a limit.
    pub fn run(mut self) -> Outcome {
        let (frames, max_cycles) = (self.frames, self.max_cycles);
        let mut input = std::mem::take(&mut self.input).into_iter().peekable();
        let (mut machine, mut host, drive) = self.boot();
        machine.set_rendering(frames.is_some());
        machine.set_attended(frames.is_some() || input.peek().is_some());
        let mut ending = None;
        while ending.is_none()
            && machine.cycles() < max_cycles
            && frames.is_none_or(|last| machine.frame_count() < last)
        {
            while let Some((_, event)) = input.next_if(|&(frame, _)| frame <= machine.frame_count())
            {
                machine.input(event);
            }
            ending = machine.run(&mut host, machine.next_frame_at().min(max_cycles));
        }
        let (stdout, stderr, notices) =
            (host.stdout().to_vec(), host.stderr().to_vec(), host.notices().to_vec());
        Outcome { ending, stdout, stderr, notices, machine, drive }
    }
}

/// What a run left behind.
pub struct Outcome {
    /// `None` if a limit stopped it.
    pub ending: Option<Ending>,
    /// The guest's stdout.
    pub stdout: Vec<u8>,
    /// The guest's stderr.
    pub stderr: Vec<u8>,
    /// The emulator's own messages.
    pub notices: Vec<String>,
    /// The machine as it stopped.
    pub machine: Machine,
    /// The host folder that was A:.
    pub drive: TempDir,
}

impl Outcome {
    /// The bytes that attached devices have been sent.
    pub fn sent(&mut self) -> Vec<u8> {
        self.machine.take_sent().into_iter().map(|sent| sent.byte).collect()
    }

    /// The longs that the `report` macro wrote. The guest must have exited with 0.
    #[track_caller]
    pub fn longs(&self) -> Vec<u32> {
        let (longs, rest) = self.successful_stdout().as_chunks();
        assert!(rest.is_empty(), "stdout is not whole longs: {:x?}", self.stdout);
        longs.iter().copied().map(u32::from_be_bytes).collect()
    }

    /// Stdout, decoded from Shift-JIS. The guest must have exited with 0.
    #[track_caller]
    pub fn text(&self) -> String {
        x68kit_formats::sjis::decode(self.successful_stdout())
    }

    /// A file on A:, if it is there.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.drive.path().join(name)).ok()
    }

    /// The last frame, or the screen as the guest left it.
    pub fn frame(&mut self) -> &Frame {
        if self.ending.is_some() {
            self.machine.set_rendering(true);
        }
        self.machine.frame()
    }

    #[track_caller]
    fn successful_stdout(&self) -> &[u8] {
        let (stderr, notices) = (String::from_utf8_lossy(&self.stderr), &self.notices);
        assert_eq!(self.ending, Some(Ending::Exited(0)), "stderr: {stderr}\nnotices: {notices:?}");
        &self.stdout
    }
}
