//! The low-frequency oscillator that all channels share, for tremolo and vibrato.

use serde::{Deserialize, Serialize};

/// The phase has this many bits below the 256 steps of a wave.
const FRACTION_BITS: u32 = 4;
/// How many samples pass between two moves of the phase, at the lowest rates.
const MAX_PERIOD: u32 = 1 << 18;
/// In the depth register: the other bits are the depth of vibrato, not of tremolo.
const PITCH: u8 = 0x80;

/// The oscillator's two outputs, scaled by their depths.
#[derive(Clone, Copy)]
pub(super) struct Modulation {
    /// From 0 to 255.
    pub attenuation: u32,
    /// From -127 to 127.
    pub pitch: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Wave {
    #[default]
    Sawtooth,
    Square,
    Triangle,
    Random,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lfo {
    rate: u8,
    wave: Wave,
    amplitude_depth: u8,
    pitch_depth: u8,
    is_held: bool,
    phase: u32,
    /// Samples since the phase last moved.
    waited: u32,
    /// The level of the random wave for the present step.
    random: u8,
}

impl Lfo {
    pub(super) fn set_rate(&mut self, rate: u8) {
        (self.rate, self.waited) = (rate, 0);
    }

    pub(super) fn set_wave(&mut self, number: u8) {
        self.wave =
            [Wave::Sawtooth, Wave::Square, Wave::Triangle, Wave::Random][usize::from(number)];
    }

    pub(super) fn set_depth(&mut self, value: u8) {
        let depth =
            if value & PITCH == 0 { &mut self.amplitude_depth } else { &mut self.pitch_depth };
        *depth = value & !PITCH;
    }

    /// Puts the wave back to its start, and keeps it there for as long as `is_held`.
    pub(super) fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
        if is_held {
            self.phase = 0;
        }
    }

    /// The rate is floating point: an exponent, and a mantissa with a hidden one.
    fn period(&self) -> u32 {
        MAX_PERIOD >> (self.rate >> 4)
    }

    /// Moves on by a sample, and by as many more of `limit` as have the same modulation. Gives how
    /// many that makes. `noise` gives the random byte of the first.
    pub(super) fn advance(&mut self, limit: usize, noise: impl FnOnce() -> u8) -> usize {
        self.waited = self.waited.saturating_add(1);
        if self.waited >= self.period() {
            (self.waited, self.random) = (0, noise());
            if !self.is_held {
                self.phase = self.phase.wrapping_add((self.rate & 0x0F | 0x10).into());
            }
        }
        let samples = limit.min((self.period() - self.waited) as usize);
        self.waited += samples as u32 - 1;
        samples
    }

    pub(super) fn modulation(&self) -> Modulation {
        let step = (self.phase >> FRACTION_BITS) as u8;
        let (in_first_half, doubled) = (step < 128, step << 1);
        let (attenuation, pitch) = match self.wave {
            Wave::Sawtooth => (!step, step as i8),
            Wave::Square if in_first_half => (u8::MAX, i8::MAX),
            Wave::Square => (0, i8::MIN),
            Wave::Triangle => {
                let rise = if doubled < 128 { doubled } else { !doubled } as i8;
                if in_first_half { (!doubled, rise) } else { (doubled, !rise) }
            }
            Wave::Random => (self.random, self.random as i8),
        };
        // The chip keeps the pitch as a sign and a magnitude, so it swings as far either way.
        let (sign, magnitude) = if pitch < 0 { (-1, !pitch) } else { (1, pitch) };
        let magnitude = i32::from(magnitude) + i32::from(self.wave == Wave::Square);
        Modulation {
            attenuation: (u32::from(attenuation) * u32::from(self.amplitude_depth)) >> 7,
            pitch: sign * magnitude * i32::from(self.pitch_depth) / 128,
        }
    }
}
