//! The one way to start a run, whoever shows it.

use x68kit_machine::drives::FileDates;
use x68kit_machine::{BootError, Booted, Config, Event, Machine, Setup, Tier};

use crate::{Limits, Playback, Script};

/// A program, its machine, the script that plays it and the limits of its run.
pub struct Launch {
    setup: Setup,
    script: Script,
    limits: Limits,
}

impl Launch {
    /// Runs on the machine that `script` names, wherever `setup` does not ask for another.
    pub fn new(setup: Setup, script: Script, limits: Limits) -> Self {
        let setup = if script.is_recording() {
            let mut recorded = script.config.clone().or(Config::VERSION_1);
            recorded.firmware = script.config.firmware;
            setup.defaults(recorded).saves(script.saves().clone()).file_dates(FileDates::Guest)
        } else {
            setup.defaults(script.config.clone())
        };
        Self { setup, script, limits }
    }

    /// For a run that is to be recorded: its files are dated as a replay will date them.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self { setup: self.setup.file_dates(FileDates::Guest), ..self }
    }

    /// For a test: every host file carries the starting date, so that no clock affects the run.
    #[must_use]
    pub fn hermetic(self) -> Self {
        let date = self.setup.completed_config().date.unwrap_or_default();
        Self { setup: self.setup.file_dates(FileDates::Fixed(date.timestamp())), ..self }
    }

    /// Whether the run repeats a recorded one, and so should leave the user's saved data alone.
    pub fn is_replay(&self) -> bool {
        self.script.is_recording()
    }

    /// Makes the machine. It is `interactive` if keys may still come when stdin has ended.
    pub fn boot(&self, tier: Tier, interactive: bool) -> Result<Booted, BootError> {
        let mut booted = self.setup.boot()?;
        let count = booted.machine.floppies().len();
        for &(frame, event) in self.script.events_from(0) {
            if let Event::Floppy { disk: Some(disk), .. } = event
                && usize::from(disk) >= count
            {
                let number = u16::from(disk) + 1;
                return Err(BootError::Setting(format!(
                    "the script inserts disk {number} at frame {frame}, and the run has {count}"
                )));
            }
        }
        booted.machine.set_tier(tier);
        booted.machine.set_attended(interactive);
        Ok(booted)
    }

    /// Plays the script to the booted machine, or to a snapshot that has taken its place.
    pub fn into_playback(self, machine: &Machine) -> Playback {
        Playback::new(machine, self.script, self.limits)
    }
}
