//! The noise generator: a 17-bit shift register, sampled at one of 32 rates.

use serde::{Deserialize, Serialize};

const ENABLE: u8 = 0x80;
const FASTEST: u8 = 0x1F;
/// The feedback comes from bits 16 and 13, so that of this many steps is known at once.
const MAX_STEPS: usize = 14;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Noise {
    register: u8,
    shifter: u32,
    /// Half samples since `is_high` was last taken from the shifter.
    waited: u8,
    is_high: bool,
}

impl Noise {
    pub(super) fn write(&mut self, value: u8) {
        self.register = value;
    }

    pub(super) fn is_enabled(&self) -> bool {
        self.register & ENABLE != 0
    }

    /// Moves on by some samples, and gives the level.
    pub(super) fn advance(&mut self, samples: usize) -> bool {
        let steps = 2 * samples;
        let mut left = steps;
        while left > 0 {
            let count = left.min(MAX_STEPS);
            let feedback = !(self.shifter >> (17 - count) ^ self.shifter >> (14 - count));
            self.shifter = self.shifter << count | feedback & ((1 << count) - 1);
            left -= count;
        }
        let period = usize::from(!self.register & FASTEST) + 1;
        let to_first = period.saturating_sub(self.waited.into()).max(1);
        if let Some(beyond) = steps.checked_sub(to_first) {
            self.waited = if beyond < period { beyond } else { beyond % period } as u8;
            // The shifter's word still has the bit that was taken last.
            self.is_high = self.shifter >> self.waited & 1 != 0;
        } else {
            self.waited += steps as u8;
        }
        self.is_high
    }

    /// A random byte, for the LFO.
    pub(super) fn byte(&self) -> u8 {
        self.shifter as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_samples_is_two_steps_of_the_shifter_for_each() {
        let mut random = fastrand::Rng::with_seed(17);
        let (mut noise, mut plain) = (Noise::default(), Noise::default());
        for _ in 0..2000 {
            let (register, samples) = (random.u8(..), random.usize(..40));
            noise.write(register);
            plain.write(register);
            noise.advance(samples);
            for _ in 0..2 * samples {
                let feedback = !(plain.shifter >> 16 ^ plain.shifter >> 13) & 1;
                (plain.shifter, plain.waited) = (plain.shifter << 1 | feedback, plain.waited + 1);
                if plain.waited > !register & FASTEST {
                    (plain.waited, plain.is_high) = (0, feedback != 0);
                }
            }
            assert_eq!(noise, plain);
        }
    }
}
