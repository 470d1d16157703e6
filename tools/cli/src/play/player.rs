//! Runs a game in real time, and carries out its hotkeys: pause, fast-forward, rewind.

use std::time::{Duration, Instant};

use x68kit_player::input::Command;
use x68kit_player::{FAST_FORWARD_SPEED, Pacer};

use super::JoystickKeys;
use super::game::Game;
use super::speaker::Speaker;

pub(super) struct Player {
    pub(super) game: Game,
    /// What the pacer's times count from.
    epoch: Instant,
    pacer: Pacer,
    paused: bool,
    fast: bool,
}

impl Player {
    pub(super) fn new(game: Game) -> Self {
        let pacer = Pacer::new(Duration::ZERO, game.machine().uptime(), 1);
        Self { game, epoch: Instant::now(), pacer, paused: false, fast: false }
    }

    /// When the next frame is to run, unless the game stands still.
    pub(super) fn due(&mut self) -> Option<Instant> {
        let running = !self.paused && self.game.stop().is_none();
        running.then(|| {
            self.epoch + self.pacer.due(self.epoch.elapsed(), self.game.machine().uptime())
        })
    }

    /// Runs a frame. Fast-forward is silent.
    pub(super) fn advance(&mut self, speaker: &Speaker) -> anyhow::Result<()> {
        self.game.advance()?;
        match self.game.take_sound(speaker.is_audible() && !self.fast) {
            Ok(samples) => speaker.play(&samples),
            // Ending the game for its WAV file would lose the player's progress too.
            Err(error) => log::warn!("{error:#}"),
        }
        Ok(())
    }

    /// What the caption says for as long as it is so.
    pub(super) fn state(&self) -> Option<String> {
        match self.game.stop() {
            Some(stop) => Some(format!("Ended with status {}. Alt+Q closes.", stop.status())),
            None if self.paused => {
                Some(format!("Paused at frame {}", self.game.machine().frame_count()))
            }
            None => self.fast.then(|| "Fast-forward".into()),
        }
    }

    /// Gives what to tell the player, if anything.
    pub(super) fn execute(&mut self, command: Command) -> anyhow::Result<Option<String>> {
        let mut message = None;
        match command {
            Command::Pause => self.paused = !self.paused,
            Command::NextFrame => {
                self.paused = true;
                self.game.advance()?;
                self.game.take_sound(false)?;
            }
            Command::FastForward => self.fast = !self.fast,
            Command::Rewind => {
                self.game.rewind()?;
                message =
                    Some(format!("Back to {:.1} s", self.game.machine().uptime().as_secs_f32()));
            }
            Command::JoystickKeys => {
                let (choice, role) = if self.game.keys_are_joystick() {
                    (JoystickKeys::Off, "keys")
                } else {
                    (JoystickKeys::On, "the joystick")
                };
                self.game.joystick_keys = choice;
                message = Some(format!("The arrows, Z and X are {role}"));
            }
            Command::NextFloppy(drive) => message = Some(self.game.next_floppy(drive)?),
            Command::Reset => self.game.reset()?,
            Command::Save => message = Some(format!("Saved {}", self.game.save()?.display())),
            Command::Load => message = Some(format!("Loaded {}", self.game.load()?.display())),
            Command::Screenshot => {
                message = Some(format!("Saved {}", self.game.screenshot()?.display()));
            }
        }
        self.game.write_saves();
        self.pacer = Pacer::new(
            self.epoch.elapsed(),
            self.game.machine().uptime(),
            if self.fast { FAST_FORWARD_SPEED } else { 1 },
        );
        Ok(message)
    }
}
