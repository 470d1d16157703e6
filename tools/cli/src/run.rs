//! `x68kit run`: a program with no window.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use x68kit_debug::Session;
use x68kit_harness::Animation;
use x68kit_player::{Playback, StepResult};

use crate::capture::CaptureArgs;
use crate::console::{self, Console, StdinUse};
use crate::destination::{Kind, OutputGuard, save};
use crate::launch::LaunchArgs;
use crate::observe::{ObserveArgs, SnapshotArgs};

const EXAMPLES: &str = "\
Examples:
  x68kit run mms solve --secret 510/351/024
  x68kit run HAS060.X -o main.o main.s
  x68kit run --frames 300 --input play.txt --screenshot last.png game.x
  x68kit run TOOLS.LZH/wc.x notes.txt";

/// What makes a built-in game use the console.
const TEXT_MODE: &str = "text";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .x, .r, .z, ELF or .bat file, an archive, the folder of a Rust guest, or a built-in (mms, pacman, reversi, tictactoe,
    /// lostwoods); all that follows it is the guest's
    #[arg(value_names = ["PROGRAM", "ARGS"], required = true, num_args = 1.., trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    launch: LaunchArgs,
    #[command(flatten)]
    capture: CaptureArgs,
    /// Save the whole run as an animated PNG
    #[arg(long, value_name = "F.png", help_heading = "Output")]
    animation: Option<PathBuf>,
    #[command(flatten)]
    observe: ObserveArgs,
    #[command(flatten)]
    snapshots: SnapshotArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let limits = self.launch.limits();
        self.check_outputs()?;
        let stdin = match (self.launch.has_script(), limits.frames) {
            (true, _) => StdinUse::Ignored,
            (false, Some(_)) => StdinUse::IfRedirected,
            (false, None) => StdinUse::Input,
        };
        let (program, mut arguments) = (Path::new(&self.command[0]), self.command[1..].to_vec());
        let is_built_in = program.to_str().and_then(x68kit_roms::guest).is_some();
        let watched = self.capture.screenshot.is_some() || self.animation.is_some();
        if is_built_in && arguments.is_empty() && stdin == StdinUse::Input && !watched {
            arguments.push(TEXT_MODE.into());
        }

        let (booted, script) =
            self.launch.boot(program, &arguments, x68kit_machine::Sharing::Tools)?;
        let mut machine = booted.machine;
        machine.set_attended(stdin != StdinUse::Input);
        let mut session = Session::new(machine);
        session.set_rendering(watched);
        let mut capture = self.capture.start(&mut session)?;
        let mut console = Console::new(booted.drives, stdin, self.launch.utf8)?;
        if let Some(path) = &self.snapshots.load_snapshot {
            session.load(&mut console, path)?;
        }
        let observer_files = self.observe.attach(&mut session, booted.program.as_deref())?;
        let mut playback = Playback::new(session.machine(), script, limits);
        let mut animation = self.animation.as_ref().map(|_| Animation::default());
        if animation.is_some() {
            playback = playback.every_frame();
        }

        let mut run = || loop {
            let result = playback.advance(&mut session, &mut console)?;
            if let Some(animation) = animation.as_mut().filter(|_| result != StepResult::Running) {
                animation.offer(session.machine().uptime(), || session.frame().into())?;
            }
            capture.take_sound(&mut session, false)?;
            console.tick();
            if !self.observe.is_watching() {
                console.show_progress(session.machine().uptime());
            }
            match (console.interruption(), result) {
                (Some(status), _) => break anyhow::Ok(Err(status)),
                (None, StepResult::Stopped(stop)) => break Ok(Ok(stop)),
                _ => {}
            }
        };
        let outcome = run();

        let written = console.finish();
        let observed = observer_files.finish(&mut session);
        if let Ok(Ok(stop)) = &outcome
            && let Some(explanation) = stop.explain(&mut session)
        {
            console::warn(&explanation);
        }
        // One failure does not cost the run its other files.
        let snapshot = self.snapshots.save_snapshot.as_ref();
        let snapshot = snapshot.map_or(Ok(()), |path| Ok(session.save(&mut console, path)?));
        let captured = capture.finish(&mut session);
        let animation = self.animation.as_ref().zip(animation);
        let animated = animation.map_or(Ok(()), |(path, animation)| save(path, animation.to_png()));
        let mut status = outcome?.map_or_else(|interrupted| interrupted, |stop| stop.status());
        observed.and(snapshot).and(captured).and(animated)?;
        if let Err(error) = written {
            console::warn(&format!("cannot write the guest's output: {error}"));
            status = status.max(1);
        }
        self.launch.print_stats(session.machine())?;
        Ok(status.into())
    }

    fn check_outputs(&self) -> anyhow::Result<()> {
        let inputs = [self.launch.input.as_deref(), self.observe.input()];
        let guard = &mut OutputGuard::for_run(&self.command, &inputs);
        guard.check("--animation", self.animation.as_deref(), Kind::Png)?;
        self.capture.check_outputs(guard)?;
        self.observe.check_outputs(guard)?;
        self.snapshots.check_outputs(guard)
    }
}
