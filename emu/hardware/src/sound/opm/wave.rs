//! An operator's sine wave. The chip has no multiplier: it adds logarithms, and looks the sum up.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

/// Attenuations in the tables are in 256ths of a halving.
const STEPS: usize = 256;

/// The steps of a whole wave.
const PHASES: usize = 4 * STEPS;
/// More than the greatest sum of the sine's attenuation and an operator's.
const ATTENUATIONS: usize = 32 * STEPS;

/// The chip's two tables, unfolded so that a level is two look-ups and nothing else. An index into
/// `levels` is twice an attenuation, plus one for the negative half of the wave.
pub(super) struct Wave {
    sine: [u16; PHASES],
    levels: Box<[i16; 2 * ATTENUATIONS]>,
}

pub(super) static WAVE: LazyLock<Wave> = LazyLock::new(|| {
    // The attenuation of the first quarter of a sine.
    let quarter: [u16; STEPS] = std::array::from_fn(|index| {
        let sine = libm::sin((index as f64 + 0.5) / STEPS as f64 * FRAC_PI_2);
        (-libm::log2(sine) * STEPS as f64).round() as u16
    });
    // The 13-bit level for an attenuation of less than one halving.
    let power: [i32; STEPS] = std::array::from_fn(|index| {
        (libm::exp2(11.0 - (index as f64 + 1.0) / STEPS as f64).round() as i32) << 2
    });
    let sine = std::array::from_fn(|phase| {
        let mirrored = if phase & STEPS == 0 { phase } else { !phase };
        2 * quarter[mirrored % STEPS] + u16::from(phase >= PHASES / 2)
    });
    let mut levels = Box::new([0; _]);
    for (total, pair) in levels.as_chunks_mut().0.iter_mut().enumerate() {
        let magnitude = (power[total % STEPS] >> (total / STEPS)) as i16;
        *pair = [magnitude, -magnitude];
    }
    Wave { sine, levels }
});

impl Wave {
    /// The signed 14-bit level at a 10-bit phase, under a 10-bit attenuation in 64ths of a halving.
    #[inline]
    pub(super) fn level(&self, phase: u32, attenuation: u32) -> i32 {
        let index = u32::from(self.sine[phase as usize % PHASES]) + 8 * attenuation;
        self.levels[index as usize % (2 * ATTENUATIONS)].into()
    }
}
