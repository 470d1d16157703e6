//! An operator's sine wave. The chip has no multiplier: it adds logarithms, and looks the sum up.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

/// Attenuations in the tables are in 256ths of a halving.
const STEPS: usize = 256;

struct Tables {
    /// The attenuation of the first quarter of a sine.
    sine: [u16; STEPS],
    /// The 13-bit level for an attenuation of less than one halving.
    power: [u16; STEPS],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    sine: std::array::from_fn(|index| {
        let sine = libm::sin((index as f64 + 0.5) / STEPS as f64 * FRAC_PI_2);
        (-libm::log2(sine) * STEPS as f64).round() as u16
    }),
    power: std::array::from_fn(|index| {
        (libm::exp2(11.0 - (index as f64 + 1.0) / STEPS as f64).round() as u16) << 2
    }),
});

/// The signed 14-bit level at a 10-bit phase, under a 10-bit attenuation in 64ths of a halving.
pub(super) fn level(phase: u32, attenuation: u32) -> i32 {
    let tables = &*TABLES;
    let mirrored = if phase & 0x100 == 0 { phase } else { !phase };
    let total = usize::from(tables.sine[mirrored as usize % STEPS]) + 4 * attenuation as usize;
    let magnitude = i32::from(tables.power[total % STEPS]) >> (total / STEPS);
    if phase & 0x200 == 0 { magnitude } else { -magnitude }
}
