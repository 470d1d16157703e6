//! A program that is being played, a frame at a time. Nothing here knows of the window or the clock.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use x68kit_debug::Session;
use x68kit_machine::{Cycles, Frame, Machine, Sample};
use x68kit_player::input::InputQueue;
use x68kit_player::{Playback, Recording, Script, StepResult, Stop};

use super::{Args, JoystickKeys};
use crate::capture::{Capture, save_screenshot};
use crate::console::{self, Console, StdinUse};
use crate::destination::save;
use crate::observe::{ObserverFiles, SnapshotArgs};

/// The memory that is spent on being able to rewind, in bytes.
const HISTORY_LIMIT: usize = 64 << 20;

pub(super) struct Game {
    /// The program's file name without its extension.
    pub(super) name: String,
    pub(super) joystick_keys: JoystickKeys,
    session: Session,
    console: Console,
    playback: Playback,
    capture: Capture,
    observer_files: ObserverFiles,
    snapshot: PathBuf,
    stop: Option<Stop>,
}

impl Game {
    pub(super) fn start(
        args: &Args,
        program: &Path,
        arguments: &[OsString],
    ) -> anyhow::Result<Self> {
        let (booted, script) =
            args.launch.boot(program, arguments, x68kit_machine::Sharing::LoosePrograms)?;
        let recording = args.record.as_ref().map(|_| {
            let mut header = Script::default();
            header.config = booted.machine.config().clone();
            Recording::new(header)
        });
        let mut machine = booted.machine;
        machine.set_attended(true);
        let mut console = Console::new(booted.drives, StdinUse::Ignored, args.launch.utf8)?;
        let mut session = Session::new(machine);
        session.set_rendering(true);
        let capture = args.capture.start(&mut session)?;
        let SnapshotArgs { load_snapshot, save_snapshot } = &args.snapshots;
        if let Some(path) = load_snapshot {
            session.load(&mut console, path)?;
        }
        session.keep_history(&mut console, args.observe.history_limit_or(HISTORY_LIMIT));
        let observer_files = args.observe.attach(&mut session, booted.program.as_deref())?;
        let snapshot = save_snapshot.as_ref().or(load_snapshot.as_ref()).cloned();
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let limits = args.launch.limits();
        // The built-in games read the joystick, but they want letters too.
        let is_built_in = program.to_str().and_then(x68kit_roms::guest).is_some();
        let joystick_keys = match args.joystick_keys {
            JoystickKeys::Auto if is_built_in => JoystickKeys::Off,
            chosen => chosen,
        };
        Ok(Self {
            joystick_keys,
            snapshot: snapshot.unwrap_or_else(|| format!("{name}.snapshot").into()),
            name,
            playback: Playback::new(session.machine(), script, limits)
                .every_frame()
                .recorded(recording),
            session,
            console,
            capture,
            observer_files,
            stop: None,
        })
    }

    pub(super) fn machine(&self) -> &Machine {
        self.session.machine()
    }

    pub(super) fn input(&mut self) -> &mut InputQueue {
        self.playback.live_input()
    }

    pub(super) fn frame(&mut self) -> &Frame {
        self.session.frame()
    }

    pub(super) fn keys_are_joystick(&self) -> bool {
        match self.joystick_keys {
            JoystickKeys::Auto => self.machine().is_reading_joystick(),
            JoystickKeys::On => true,
            JoystickKeys::Off => false,
        }
    }

    /// The sound since the last call, if there are `listeners`.
    pub(super) fn take_sound(&mut self, listeners: bool) -> anyhow::Result<Vec<Sample>> {
        self.capture.take_sound(&mut self.session, listeners)
    }

    /// Why the program runs no further, if so.
    pub(super) fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Runs to the end of the frame, or for a moment if gdb holds the machine.
    pub(super) fn advance(&mut self) -> anyhow::Result<()> {
        if self.stop.is_some() {
            return Ok(());
        }
        let result = self.playback.advance(&mut self.session, &mut self.console)?;
        self.console.tick();
        if let StepResult::Stopped(stop) = result {
            if let Some(explanation) = stop.explain(&mut self.session) {
                console::warn(&explanation);
            }
            self.stop = Some(stop);
        }
        Ok(())
    }

    /// Goes back by about a second.
    pub(super) fn rewind(&mut self) -> anyhow::Result<()> {
        let second = Cycles(self.machine().clock_hz().into());
        self.session.rewind(&mut self.console, second)?;
        self.resume_after_jump()
    }

    pub(super) fn save(&mut self) -> anyhow::Result<&Path> {
        self.session.save(&mut self.console, &self.snapshot)?;
        Ok(&self.snapshot)
    }

    pub(super) fn load(&mut self) -> anyhow::Result<&Path> {
        ensure!(
            self.playback.recording().is_none(),
            "a recording could not repeat the loading of a snapshot"
        );
        self.session.load(&mut self.console, &self.snapshot)?;
        self.resume_after_jump()?;
        Ok(&self.snapshot)
    }

    fn resume_after_jump(&mut self) -> anyhow::Result<()> {
        self.stop = None;
        Ok(self.playback.resume_after_jump(&mut self.session, &mut self.console)?)
    }

    /// Saves the picture in the current folder, under the first number that is free.
    pub(super) fn screenshot(&mut self) -> anyhow::Result<PathBuf> {
        let mut paths =
            (1..u32::MAX).map(|number| PathBuf::from(format!("{}-{number:03}.png", self.name)));
        let path = paths.find(|path| !path.exists()).context("no name is free for a screenshot")?;
        save_screenshot(&path, &mut self.session)?;
        Ok(path)
    }

    /// Writes all that the run leaves behind, and gives its exit status.
    pub(super) fn finish(mut self, args: &Args) -> anyhow::Result<u8> {
        let recorded = args.record.as_deref().zip(self.playback.recording());
        let recorded = recorded.map(|(path, it)| save(path, Ok(it.to_text(self.machine()).into())));
        let written = self.console.finish().context("cannot write the guest's output");
        // One failure does not cost the run its other files.
        let observed = std::mem::take(&mut self.observer_files).finish(&mut self.session);
        let saved = args.snapshots.save_snapshot.as_ref().map_or(Ok(()), |_| self.save().map(drop));
        let captured = self.capture.finish(&mut self.session);
        observed.and(saved).and(captured).and(recorded.transpose()).and(written)?;
        args.launch.print_stats(self.session.machine())?;
        Ok(self.stop.map_or(0, |stop| stop.status()))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use x68kit_machine::{Address, Buttons, MouseButton};
    use x68kit_player::Limits;
    use x68kit_player::input::Control;

    use super::*;

    /// Hashes the joystick, the keys and the time into `$100000`, and changes its frame's length
    /// whenever the stick is pushed up.
    const RESTLESS: &str = "   supervisor
        1: rol.l #3,d7; add.b 0xe9a001,d7; add.b 0x803,d7; add.b 0xe88023,d7; move.l d7,0x100000
           move.w #999,d1; dbra d1,.
           btst #0,0xe9a001; bne.s 1b
           moveq #63,d0; and.w d7,d0; add.w #560,d0; move.w d0,0xe80008; bra.s 1b";

    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        args: Args,
    }

    fn start(folder: &Path, options: &str) -> (Args, Game) {
        let program = folder.join("restless.x");
        std::fs::write(&program, x68kit_tests::assemble(RESTLESS)).unwrap();
        let line =
            format!("play --memory 2 {options} guest").replace('@', folder.to_str().unwrap());
        let args = Cli::parse_from(line.split(' ')).args;
        let game = Game::start(&args, &program, &[]).unwrap();
        (args, game)
    }

    #[test]
    fn a_recording_repeats_the_run_whatever_was_rewound() {
        let controls = [
            Control::Key(0x1E),
            Control::Joystick(0, Buttons::UP),
            Control::Joystick(0, Buttons::A),
            Control::Mouse(MouseButton::Left),
        ];
        let mut random = fastrand::Rng::with_seed(5);
        let folder = tempfile::tempdir().unwrap();
        let (args, mut game) = start(folder.path(), "--record @/keys.txt");
        for step in 1..1200 {
            if random.u8(..3) == 0 {
                game.input().change((random.choice(controls).unwrap(), random.bool()));
            }
            game.advance().unwrap();
            if step % 150 == 0 {
                game.rewind().unwrap();
            }
        }
        let played = game.machine().clone();
        game.finish(&args).unwrap();

        let script: Script =
            std::fs::read_to_string(folder.path().join("keys.txt")).unwrap().parse().unwrap();
        assert!(script.events_from(0).len() > 50 && played.frame_count() < 900);
        let (_, Game { mut session, mut console, .. }) = start(folder.path(), "--input @/keys.txt");
        let limits = Limits { frames: Some(played.frame_count()), cycles: None };
        let mut playback = Playback::new(session.machine(), script, limits);
        while !matches!(
            playback.advance(&mut session, &mut console).unwrap(),
            StepResult::Stopped(_)
        ) {}
        let state = |machine: &Machine| {
            let hash = [0, 1, 2, 3].map(|byte| machine.peek(Address(0x10_0000 + byte)));
            (machine.cycles(), machine.instructions(), hash)
        };
        assert_eq!(state(session.machine()), state(&played));
    }

    #[test]
    fn the_arrows_become_the_joystick_once_the_guest_reads_it() {
        let folder = tempfile::tempdir().unwrap();
        for (when, expected) in [("auto", [false, true]), ("on", [true; 2]), ("off", [false; 2])] {
            let (_, mut game) = start(folder.path(), &format!("--joystick-keys {when}"));
            let before = game.keys_are_joystick();
            game.advance().unwrap();
            assert_eq!([before, game.keys_are_joystick()], expected, "{when}");
        }
    }

    #[test]
    fn what_was_held_in_a_snapshot_is_let_go_when_it_is_loaded() {
        let folder = tempfile::tempdir().unwrap();
        let (_, mut game) = start(folder.path(), "--save-snapshot @/saved");
        let stick_after_some_frames = |game: &mut Game| {
            (0..5).for_each(|_| game.advance().unwrap());
            game.machine().peek(Address(0xE9_A001))
        };
        game.input().change((Control::Joystick(0, Buttons::A), true));
        assert_eq!(stick_after_some_frames(&mut game), Some(0xDF));
        game.save().unwrap();
        assert_eq!(stick_after_some_frames(&mut game), Some(0xDF));
        game.load().unwrap();
        assert_eq!(game.machine().frame_count(), 5);
        assert_eq!(stick_after_some_frames(&mut game), Some(0xFF));
    }
}
