//! The sound device, if the host has one, and its volume.

use x68kit_machine::Sample;
use x68kit_player::input::Volume;

use super::audio::Audio;
use crate::console;

const MAX_VOLUME: u8 = 10;

pub(super) struct Speaker {
    audio: Option<Audio>,
    level: u8,
    muted: bool,
}

impl Speaker {
    /// Says so, once, if there is no device.
    pub(super) fn open(muted: bool) -> Self {
        let audio =
            Audio::open().inspect_err(|error| console::warn(&format!("no sound: {error:#}")));
        let speaker = Self { audio: audio.ok(), level: MAX_VOLUME, muted };
        speaker.apply_gain();
        speaker
    }

    /// Whether making the sound is worth the while.
    pub(super) fn is_audible(&self) -> bool {
        self.audio.is_some() && self.gain() > 0.0
    }

    pub(super) fn play(&self, samples: &[Sample]) {
        if let Some(audio) = &self.audio {
            audio.play(samples);
        }
    }

    /// Gives what to tell the player.
    pub(super) fn adjust(&mut self, change: Volume) -> String {
        (self.level, self.muted) = match change {
            Volume::Up => ((self.level + 1).min(MAX_VOLUME), false),
            Volume::Down => (self.level.saturating_sub(1), false),
            Volume::Mute => (self.level, !self.muted),
        };
        self.apply_gain();
        let level =
            if self.muted { "muted".into() } else { format!("{} of {MAX_VOLUME}", self.level) };
        format!("Volume: {level}{}", if self.audio.is_some() { "" } else { " (no sound device)" })
    }

    /// Squaring makes the steps sound more nearly even.
    fn gain(&self) -> f32 {
        if self.muted { 0.0 } else { (f32::from(self.level) / f32::from(MAX_VOLUME)).powi(2) }
    }

    fn apply_gain(&self) {
        if let Some(audio) = &self.audio {
            audio.set_gain(self.gain());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_volume_stays_in_range_and_outlasts_muting() {
        let mut speaker = Speaker { audio: None, level: MAX_VOLUME, muted: false };
        let mut gain_after = |change, times| {
            (0..times).for_each(|_| drop(speaker.adjust(change)));
            speaker.gain()
        };
        let steps = [
            (Volume::Up, 3),
            (Volume::Down, 5),
            (Volume::Mute, 1),
            (Volume::Mute, 1),
            (Volume::Down, 9),
        ];
        let percents = steps.map(|(change, times)| (100.0 * gain_after(change, times)) as u8);
        assert_eq!(percents, [100, 25, 0, 25, 0]);
    }
}
