//! An operator's envelope: attack, two decays and release.

use serde::{Deserialize, Serialize};

/// Envelopes have a tick once in this many samples.
pub(super) const TICK_PERIOD: u64 = 3;
/// The greatest attenuation, 96 dB.
pub(super) const SILENT: u32 = 0x3FF;
/// From this effective rate, an attack takes no time.
const INSTANT: u8 = 62;
const FASTEST: u8 = 63;
/// From this effective rate, the envelope moves on every tick.
const EVERY_TICK: u8 = 48;

/// For each quarter between two doublings of a slow rate, on which of eight turns it moves.
const SLOW_TURNS: [u8; 4] = [0b1010_1010, 0b1011_1010, 0b1110_1110, 0b1111_1110];
/// Likewise, on which turns a fast rate moves twice as far.
const FAST_TURNS: [u8; 4] = [0b0000_0000, 0b1000_1000, 0b1010_1010, 0b1110_1110];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum EnvelopePhase {
    Attack,
    FirstDecay,
    SecondDecay,
    #[default]
    Release,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Envelope {
    /// Five bits for each stage.
    rates: [u8; 4],
    /// KS: how much faster high notes move.
    pub key_scaling: u8,
    /// How high the note is, from 0 to 31.
    pub key_scale: u8,
    /// D1L: where the first decay ends, in steps of 3 dB.
    pub decay_level: u8,
    stage: EnvelopePhase,
    /// How far the attenuation is from [`SILENT`].
    loudness: u32,
}

impl Envelope {
    pub(super) fn set_rate(&mut self, stage: EnvelopePhase, rate: u8) {
        self.rates[stage as usize] = rate & 0x1F;
    }

    pub(super) fn attenuation(&self) -> u32 {
        SILENT - self.loudness
    }

    /// Whether only a key-on can make it sound again.
    pub(super) fn has_ended(&self) -> bool {
        self.loudness == 0 && self.stage == EnvelopePhase::Release
    }

    pub(super) fn attack(&mut self) {
        self.stage = EnvelopePhase::Attack;
        if self.rate() >= INSTANT {
            self.loudness = SILENT;
        }
    }

    pub(super) fn release(&mut self) {
        self.stage = EnvelopePhase::Release;
    }

    /// Ends a release at once.
    pub(super) fn skip_release(&mut self) {
        if self.stage == EnvelopePhase::Release {
            self.loudness = 0;
        }
    }

    /// The stage that the next tick belongs to.
    fn next_stage(&self) -> EnvelopePhase {
        // The last level is not 45 dB but 93.
        let decay_end = u32::from(if self.decay_level == 15 { 31 } else { self.decay_level }) << 5;
        let stage = match self.stage {
            EnvelopePhase::Attack if self.attenuation() == 0 => EnvelopePhase::FirstDecay,
            stage => stage,
        };
        match stage {
            EnvelopePhase::FirstDecay if self.attenuation() >= decay_end => {
                EnvelopePhase::SecondDecay
            }
            stage => stage,
        }
    }

    /// As the envelope stands, only a tick whose number has none of these bits can change it.
    pub(super) fn resting_ticks(&self) -> u32 {
        match self.rate() {
            _ if self.next_stage() != self.stage => 0,
            _ if self.loudness == 0 && self.stage != EnvelopePhase::Attack => u32::MAX,
            0 => u32::MAX,
            rate @ 1..EVERY_TICK => (1 << slowness(rate)) - 1,
            _ => 0,
        }
    }

    pub(super) fn advance(&mut self, tick: u32) {
        self.stage = self.next_stage();
        let rate = self.rate();
        let distance = distance(rate, tick);
        self.loudness = match self.stage {
            // An instant rate that is written after the key-on stalls the attack.
            EnvelopePhase::Attack if rate >= INSTANT => self.loudness,
            EnvelopePhase::Attack => {
                self.loudness + ((self.attenuation() + 1) * distance).div_ceil(16)
            }
            _ => self.loudness.saturating_sub(distance),
        };
    }

    /// The effective rate of the present stage, from 0 to 63. Four steps double the speed.
    fn rate(&self) -> u8 {
        match self.rates[self.stage as usize] {
            0 => 0,
            rate => (2 * rate + (self.key_scale >> (3 - self.key_scaling))).min(FASTEST),
        }
    }
}

/// An envelope of this slow rate has a turn once in two to this many ticks.
fn slowness(rate: u8) -> u32 {
    11 - u32::from(rate / 4)
}

/// How far an envelope of this effective rate moves on this tick.
fn distance(rate: u8, tick: u32) -> u32 {
    let (doublings, quarter) = (u32::from(rate / 4), usize::from(rate % 4));
    let is_turn = |turns: u8, turn: u32| u32::from(turns >> (turn % 8) & 1);
    match rate {
        0 => 0,
        1..EVERY_TICK => {
            let shift = slowness(rate);
            let is_due = tick.trailing_zeros() >= shift;
            if is_due { is_turn(SLOW_TURNS[quarter], tick >> shift) } else { 0 }
        }
        _ => (1 << (doublings - 12 + is_turn(FAST_TURNS[quarter], tick))).min(8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_tick_changes_nothing() {
        let (mut random, mut rested) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..100 {
            let mut envelope = Envelope {
                rates: [(); 4].map(|()| random.u8(..32)),
                key_scaling: random.u8(..4),
                key_scale: random.u8(..32),
                decay_level: random.u8(..16),
                ..Envelope::default()
            };
            envelope.attack();
            for tick in 1..5000 {
                if tick == 3000 {
                    envelope.release();
                }
                let before = envelope.clone();
                envelope.advance(tick);
                if tick & before.resting_ticks() != 0 {
                    assert_eq!(envelope, before);
                    rested += 1;
                }
            }
        }
        assert!(rested > 250_000);
    }
}
