//! One of the 32 oscillators, with its envelope.

use serde::{Deserialize, Serialize};

use super::envelope::{Envelope, EnvelopePhase, SILENT};
use super::pitch;
use super::wave::Wave;

const DETUNE_AND_MULTIPLE: u8 = 0x40;
const TOTAL_LEVEL: u8 = 0x60;
const SCALING_AND_ATTACK: u8 = 0x80;
const TREMOLO_AND_FIRST_DECAY: u8 = 0xA0;
const DETUNE_AND_SECOND_DECAY: u8 = 0xC0;

/// The phase has this many bits below the 1024 steps of a wave.
const FRACTION_BITS: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Operator {
    pub envelope: Envelope,
    fine_detune: u8,
    coarse_detune: u8,
    multiple: u8,
    /// In steps of 0.75 dB.
    total_level: u8,
    has_tremolo: bool,
    is_keyed: bool,
    phase: u32,
    increment: u32,
}

impl Operator {
    /// `group` is the first of the 32 registers that the operators have for one purpose.
    pub(super) fn write(&mut self, group: u8, value: u8) {
        match group {
            DETUNE_AND_MULTIPLE => (self.fine_detune, self.multiple) = (value >> 4, value & 0x0F),
            TOTAL_LEVEL => self.total_level = value & 0x7F,
            SCALING_AND_ATTACK => {
                self.envelope.key_scaling = value >> 6;
                self.envelope.set_rate(EnvelopePhase::Attack, value);
            }
            TREMOLO_AND_FIRST_DECAY => {
                self.has_tremolo = value & 0x80 != 0;
                self.envelope.set_rate(EnvelopePhase::FirstDecay, value);
            }
            DETUNE_AND_SECOND_DECAY => {
                self.coarse_detune = value >> 6;
                self.envelope.set_rate(EnvelopePhase::SecondDecay, value);
            }
            _ => {
                self.envelope.decay_level = value >> 4;
                self.envelope.set_rate(EnvelopePhase::Release, value << 1 | 1);
            }
        }
    }

    pub(super) fn set_key(&mut self, is_keyed: bool) {
        match (std::mem::replace(&mut self.is_keyed, is_keyed), is_keyed) {
            (false, true) => {
                self.phase = 0;
                self.envelope.attack();
            }
            (true, false) => self.envelope.release(),
            _ => {}
        }
    }

    pub(super) fn tune(&mut self, pitch: i32) {
        let pitch = pitch::detuned(pitch, self.coarse_detune);
        self.envelope.key_scale = pitch::key_scale(pitch);
        self.increment = pitch::increment(pitch, self.fine_detune, self.multiple);
    }

    /// The operator for a run of samples in which neither its envelope nor `tremolo` moves.
    pub(super) fn oscillator(&self, tremolo: u32) -> Oscillator {
        let tremolo = if self.has_tremolo { tremolo } else { 0 };
        let attenuation =
            self.envelope.attenuation() + (u32::from(self.total_level) << 3) + tremolo;
        Oscillator {
            phase: self.phase,
            increment: self.increment,
            attenuation: attenuation.min(SILENT),
        }
    }

    /// Moves the phase to the end of such a run.
    pub(super) fn advance(&mut self, samples: u32) {
        self.phase = self.phase.wrapping_add(self.increment.wrapping_mul(samples));
    }
}

/// All that an operator's next levels depend on.
pub(super) struct Oscillator {
    phase: u32,
    increment: u32,
    attenuation: u32,
}

impl Oscillator {
    /// The next level, with the phase pushed on by `modulation`.
    #[inline]
    pub(super) fn sample(&mut self, wave: &Wave, modulation: i32) -> i32 {
        let phase = (self.phase >> FRACTION_BITS).wrapping_add_signed(modulation);
        self.phase = self.phase.wrapping_add(self.increment);
        wave.level(phase, self.attenuation)
    }

    /// The level of noise, on which the envelope acts linearly.
    pub(super) fn noise(&self, is_high: bool) -> i32 {
        let magnitude = (SILENT - self.attenuation) as i32 * 2;
        if is_high { magnitude } else { -magnitude }
    }
}
