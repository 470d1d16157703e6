//! The music and the effects, which the player can switch off.

use x68kit_sdk::InUse;
use x68kit_sdk::sound::{Effect, Music, Player, Sample};

/// A [`Player`] with a switch. While it is off, the music waits and effects are dropped.
pub(crate) struct Sound {
    player: Player,
    is_on: bool,
    is_paused: bool,
}

impl Sound {
    pub(crate) fn open() -> Result<Self, InUse> {
        Ok(Self { player: Player::open()?, is_on: true, is_paused: false })
    }

    pub(crate) fn toggle(&mut self) {
        self.is_on = !self.is_on;
        self.set_paused(self.is_paused);
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.is_paused = paused;
        self.player.set_paused(paused || !self.is_on);
    }

    pub(crate) fn play_music(&mut self, music: &'static Music) {
        self.player.play_music(music);
        self.set_paused(false);
    }

    pub(crate) fn stop_music(&mut self) {
        self.player.stop_music();
    }

    pub(crate) fn set_attenuation(&mut self, steps: u8) {
        self.player.set_attenuation(steps);
    }

    pub(crate) fn play_effect(&mut self, effect: &'static Effect, priority: u8) {
        if self.is_on {
            self.player.play_effect(effect, priority);
        }
    }

    pub(crate) fn play_sample(&mut self, sample: &'static Sample, priority: u8) {
        if self.is_on {
            self.player.play_sample(sample, priority);
        }
    }
}
