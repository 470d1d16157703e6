//! A program that is being played, a frame at a time. Nothing here knows of the window or the clock.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use x68kit_machine::{Cycles, Frame, Machine, ProgramId, Sample};
use x68kit_player::input::InputQueue;
use x68kit_player::{StepResult, Stop};

use super::{Args, JoystickKeys};
use crate::capture::save_screenshot;
use crate::destination::save;
use crate::launch::{FrontEnd, Run, SnapshotArgs};

pub(super) struct Game {
    /// The program's file name without its extension.
    pub(super) name: String,
    pub(super) joystick_keys: JoystickKeys,
    pub(super) run: Run,
    snapshots: SnapshotArgs,
    stop: Option<Stop>,
}

impl Game {
    pub(super) fn start(
        args: &Args,
        program: &Path,
        arguments: &[OsString],
    ) -> anyhow::Result<Self> {
        let front_end = FrontEnd::Window { is_recorded: args.record.is_some() };
        let run = Run::start(&args.launch, program, arguments, front_end)?;
        let id = &run.session.origin().program;
        // The built-in games read the joystick, but they want letters too.
        let joystick_keys = match args.joystick_keys {
            JoystickKeys::Auto if matches!(id, ProgramId::BuiltIn(_)) => JoystickKeys::Off,
            chosen => chosen,
        };
        // A Rust guest that is given as `.` has only its program's name.
        let file = PathBuf::from(id.file_name().unwrap_or_default());
        let name =
            program.file_stem().or(file.file_stem()).unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, joystick_keys, run, snapshots: args.launch.snapshots.clone(), stop: None })
    }

    pub(super) fn machine(&self) -> &Machine {
        self.run.session.machine()
    }

    pub(super) fn input(&mut self) -> &mut InputQueue {
        self.run.playback.live_input()
    }

    pub(super) fn frame(&mut self) -> &Frame {
        self.run.session.frame()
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
        self.run.take_sound(listeners)
    }

    /// Why the program runs no further, if so.
    pub(super) fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Runs to the end of the frame, or for a moment if gdb holds the machine.
    pub(super) fn advance(&mut self) -> anyhow::Result<()> {
        if self.stop.is_none()
            && let StepResult::Stopped(stop) = self.run.advance()?
        {
            self.run.explain();
            self.stop = Some(stop);
        }
        Ok(())
    }

    /// Writes what the guest has saved without the usual pause, for a game that is about to stand still.
    pub(super) fn write_saves(&mut self) {
        self.run.console.write_saves();
    }

    /// Goes back by about a second.
    pub(super) fn rewind(&mut self) -> anyhow::Result<()> {
        let second = Cycles(self.machine().clock_hz().into());
        self.run
            .console
            .jump(&mut self.run.session, |session, host| session.rewind(host, second))?;
        self.resume_after_jump()
    }

    /// Saves a snapshot, and says where.
    pub(super) fn save(&mut self) -> anyhow::Result<PathBuf> {
        let Run { session, console, .. } = &mut self.run;
        let path = named_snapshot(&self.snapshots)
            .unwrap_or_else(|| session.default_snapshot_destination(&self.name));
        session.save(console, &path)?;
        Ok(path)
    }

    /// Loads the snapshot, and says which.
    pub(super) fn load(&mut self) -> anyhow::Result<PathBuf> {
        let Run { session, console, playback, .. } = &mut self.run;
        ensure!(
            playback.recording().is_none(),
            "a recording could not repeat the loading of a snapshot"
        );
        let path = named_snapshot(&self.snapshots)
            .unwrap_or_else(|| session.default_snapshot_source(&self.name));
        self.snapshots.load(session, console, &path)?;
        self.resume_after_jump().map(|()| path)
    }

    fn resume_after_jump(&mut self) -> anyhow::Result<()> {
        self.stop = None;
        self.run.peripherals.resume_after_jump(self.run.session.machine());
        Ok(self.run.playback.resume_after_jump(&mut self.run.session, &mut self.run.console)?)
    }

    /// Saves the picture in the current folder, under the first number that is free.
    pub(super) fn screenshot(&mut self) -> anyhow::Result<PathBuf> {
        let mut paths =
            (1..u32::MAX).map(|number| PathBuf::from(format!("{}-{number:03}.png", self.name)));
        let path = paths.find(|path| !path.exists()).context("no name is free for a screenshot")?;
        save_screenshot(&path, &mut self.run.session)?;
        Ok(path)
    }

    /// Writes all that the run leaves behind, and gives its exit status.
    pub(super) fn finish(self, args: &Args) -> anyhow::Result<u8> {
        let recorded = args.record.as_deref().zip(self.run.playback.recording());
        let recorded = recorded.map(|(path, it)| save(path, Ok(it.to_text(self.machine()).into())));
        let status = self.stop.map_or(0, |stop| stop.status());
        self.run.finish(&args.launch, recorded.transpose().map(|_| status))
    }
}

fn named_snapshot(args: &SnapshotArgs) -> Option<PathBuf> {
    args.save_snapshot.clone().or_else(|| args.load_snapshot.clone())
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use x68kit_machine::{Address, Buttons, MouseButton};
    use x68kit_player::Script;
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
        let line = format!("play --memory 2 --data-dir @/data {options} guest")
            .replace('@', folder.to_str().unwrap());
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
        // A replay stops at the end of a frame, and the guest may just have put that off.
        let frame = game.machine().frame_count();
        while game.machine().frame_count() == frame {
            game.advance().unwrap();
        }
        let played = game.machine().clone();
        game.finish(&args).unwrap();

        let script: Script =
            std::fs::read_to_string(folder.path().join("keys.txt")).unwrap().parse().unwrap();
        assert!(script.events_from(0).len() > 50 && played.frame_count() < 900);
        let frames = played.frame_count();
        let (_, mut replay) =
            start(folder.path(), &format!("--input @/keys.txt --frames {frames}"));
        while replay.stop().is_none() {
            replay.advance().unwrap();
        }
        let state = |machine: &Machine| {
            let hash = [0, 1, 2, 3].map(|byte| machine.peek(Address(0x10_0000 + byte)));
            (machine.cycles(), machine.instructions(), hash)
        };
        assert_eq!(state(replay.machine()), state(&played));
    }

    #[test]
    fn rewinding_takes_back_no_save() {
        let folder = tempfile::tempdir().unwrap();
        let (program, data) = (folder.path().join("p.x"), folder.path().join("data"));
        let saves_once_pushed = "supervisor; 1: btst #0,0xe9a001; bne.s 1b
            move.b #0x31,0xe8e00d; st 0xed0100; bra.s .";
        std::fs::write(&program, x68kit_tests::assemble(saves_once_pushed)).unwrap();
        let args = Cli::parse_from(["play", "--data-dir", data.to_str().unwrap()]).args;
        let byte = |game: &Game| game.machine().peek(Address(0xED_0100));

        let mut game = Game::start(&args, &program, &[]).unwrap();
        game.advance().unwrap();
        game.input().change((Control::Joystick(0, Buttons::UP), true));
        (0..5).for_each(|_| game.advance().unwrap());
        game.rewind().unwrap();
        (0..5).for_each(|_| game.advance().unwrap());
        assert_eq!(byte(&game), Some(0));
        game.finish(&args).unwrap();
        assert_eq!(byte(&Game::start(&args, &program, &[]).unwrap()), Some(0xFF));
    }

    #[test]
    fn a_midi_file_goes_on_through_a_rewind_with_its_notes_ended() {
        let folder = tempfile::tempdir().unwrap();
        let (args, mut game) = start(folder.path(), "--midi @/out.mid");
        (0..100).for_each(|_| game.advance().unwrap());
        let played = game.machine().uptime();
        game.rewind().unwrap();
        let resumed = game.machine().uptime();
        (0..10).for_each(|_| game.advance().unwrap());
        let total = played + game.machine().uptime().saturating_sub(resumed);
        game.finish(&args).unwrap();

        let bytes = std::fs::read(folder.path().join("out.mid")).unwrap();
        let track = &midly::Smf::parse(&bytes).unwrap().tracks[0];
        let ticks = track.iter().map(|event| u128::from(event.delta.as_int()));
        assert_eq!(ticks.clone().nth(1), Some(played.as_millis()));
        assert_eq!((track.len(), ticks.sum()), (2 + 16 * 2, total.as_millis()));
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
