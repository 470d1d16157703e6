//! A run from the command line, from its start to the files that it leaves behind.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use x68kit_debug::Session;
use x68kit_host::saves::Autosave;
use x68kit_machine::{Config, Sample, Setup, Sharing};
use x68kit_player::{Launch, Limits, Playback, Recording, StepResult, Stop};

use super::LaunchArgs;
use crate::build::is_project;
use crate::capture::Capture;
use crate::console::{self, Console, StdinUse};
use crate::observe::ObserverFiles;
use crate::peripherals::Peripherals;

/// What makes a built-in game use the console.
const TEXT_MODE: &str = "text";
/// The memory that a window spends on being able to rewind, in bytes.
const HISTORY_LIMIT: usize = 64 << 20;

/// Who shows the run.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only `play` opens a window"))]
pub(crate) enum FrontEnd {
    Terminal { is_animated: bool },
    Window { is_recorded: bool },
}

pub(crate) struct Run {
    pub(crate) session: Session,
    pub(crate) console: Console,
    pub(crate) playback: Playback,
    pub(crate) peripherals: Peripherals,
    capture: Capture,
    observer_files: ObserverFiles,
    /// Why the run has stopped, until the user has been told.
    unexplained: Option<Stop>,
}

impl Run {
    pub(crate) fn start(
        args: &LaunchArgs,
        program: &Path,
        arguments: &[OsString],
        front_end: FrontEnd,
    ) -> anyhow::Result<Self> {
        let script = args.script()?;
        let (stdin, is_played, every_frame) = match front_end {
            FrontEnd::Terminal { is_animated } => {
                (args.stdin_use(), script.was_played, is_animated)
            }
            FrontEnd::Window { .. } => (StdinUse::Ignored, true, true),
        };
        let sharing = if is_played { Sharing::LoosePrograms } else { Sharing::Tools };
        let is_recorded = matches!(front_end, FrontEnd::Window { is_recorded: true });
        let is_watched = every_frame || args.capture.screenshot.is_some();
        let mut setup = args.setup(program, sharing)?.arguments(arguments);
        let is_plain =
            stdin == StdinUse::Input && !is_watched && args.snapshots.load_snapshot.is_none();
        if setup.is_built_in() && arguments.is_empty() && is_plain {
            setup = setup.arguments([TEXT_MODE]);
        }

        let limits = Limits { cycles: args.max_cycles, frames: args.frames };
        let mut launch = Launch::new(setup, script, limits);
        if is_recorded {
            launch = launch.recorded();
        }
        let booted = launch.boot(args.tier.tier(), stdin != StdinUse::Input)?;
        booted.warnings.iter().for_each(|warning| console::warn(warning));
        let autosave = args.store().map(|store| {
            let hardware = booted.machine.hardware();
            let mut autosave =
                Autosave::new(store, &booted.drives, hardware.sram(), launch.is_replay());
            autosave.watch_disks(hardware.disks());
            autosave
        });
        let cable = args.peripherals.connect()?;
        let mut session = Session::new(booted.machine);
        session.set_rendering(is_watched);
        let capture = args.capture.start(&mut session)?;
        let mut console = Console::new(booted.drives, autosave, stdin, args.utf8)?;
        if let Some(path) = &args.snapshots.load_snapshot {
            args.snapshots.load(&mut session, &mut console, path)?;
        }
        if matches!(front_end, FrontEnd::Window { .. }) {
            session.keep_history(&mut console, args.observe.history_limit_or(HISTORY_LIMIT));
        }
        let recording = is_recorded.then(|| Recording::new(session.machine(), &booted.saves));
        let recording = recording.transpose().context("cannot record; try --no-saves")?;
        let peripherals = args.peripherals.start(cable, session.machine())?;
        let observer_files = args.observe.attach(&mut session, booted.program.as_deref())?;
        let mut playback = launch.into_playback(session.machine()).recorded(recording);
        if every_frame || peripherals.is_live() {
            playback = playback.every_frame();
        }
        Ok(Self {
            session,
            console,
            playback,
            peripherals,
            capture,
            observer_files,
            unexplained: None,
        })
    }

    /// Runs on for a frame, or for a moment.
    pub(crate) fn advance(&mut self) -> anyhow::Result<StepResult> {
        if self.playback.is_being_taken_over() {
            self.console.end_replay(self.session.machine());
        }
        let result = self.playback.advance(&mut self.session, &mut self.console)?;
        self.peripherals.exchange(&mut self.session, self.playback.live_input());
        if let StepResult::Stopped(stop) = &result {
            self.unexplained = Some(stop.clone());
            self.console.write_saves();
        }
        self.console.tick();
        Ok(result)
    }

    /// Tells the user why the run has stopped, if the guest did not end by its own will.
    pub(crate) fn explain(&mut self) {
        if let Some(text) = self.unexplained.take().and_then(|stop| stop.explain(&mut self.session))
        {
            console::warn(&text);
        }
    }

    /// The sound since the last call, if there are `listeners`.
    pub(crate) fn take_sound(&mut self, listeners: bool) -> anyhow::Result<Vec<Sample>> {
        self.capture.take_sound(&mut self.session, &mut self.peripherals, listeners)
    }

    /// Writes all that the run leaves behind, and gives its exit status. `outcome` is the guest's
    /// status, or what has failed so far; one failure does not cost the run its other files.
    pub(crate) fn finish(
        mut self,
        args: &LaunchArgs,
        outcome: anyhow::Result<u8>,
    ) -> anyhow::Result<u8> {
        let written = self.console.finish().context("cannot write the guest's output");
        let kept = self.console.flush_saves();
        let observed = std::mem::take(&mut self.observer_files).finish(&mut self.session);
        self.explain();
        let saved = args.snapshots.finish(&self.session, &mut self.console);
        let captured = self.capture.finish(&mut self.session);
        let sent = self.peripherals.finish();
        let mut status = outcome;
        for error in [written, kept].into_iter().filter_map(Result::err) {
            console::warn(&format!("{error:#}"));
            status = status.map(|status| status.max(1));
        }
        let status = status?;
        observed.and(saved).and(captured).and(sent)?;
        if args.stats {
            let machine = self.session.machine();
            let (cycles, instructions) = (machine.cycles().0, machine.instructions());
            writeln!(io::stderr(), "cycles={cycles} instructions={instructions}")?;
        }
        Ok(status)
    }
}

impl LaunchArgs {
    /// For a run with no window.
    fn stdin_use(&self) -> StdinUse {
        match (&self.input, self.frames) {
            (Some(_), _) => StdinUse::Ignored,
            (None, Some(_)) => StdinUse::IfRedirected,
            (None, None) => StdinUse::Input,
        }
    }

    /// Builds `program` first if it is a Rust guest.
    fn setup(&self, program: &Path, sharing: Sharing) -> anyhow::Result<Setup> {
        let named = Setup::new(program);
        let project = (!named.is_built_in() && is_project(program)).then_some(program);
        let mut setup = self.cargo.build(project)?.map_or(named, |guest| Setup::new(guest.path));
        if let Some(store) = self.store() {
            setup = setup.saves_from(store);
        }
        let mut now = Config::default();
        now.date = Some(x68kit_host::now());
        now.firmware = self.snapshots.dos_for(program);
        let setup = setup.defaults(now).config(self.peripherals.attach(self.config.0.clone()));
        Ok(setup.current_folder(".").default_folder(".", sharing))
    }
}
