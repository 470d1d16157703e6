//! From plain samples to the MSM6258's ADPCM.

use alloc::vec::Vec;

/// The chip's step sizes, each a tenth larger than the last.
const STEPS: [i16; 49] = {
    let (mut steps, mut size, mut index) = ([0; 49], 16.0_f64, 0);
    while index < steps.len() {
        steps[index] = size as i16;
        size *= 1.1;
        index += 1;
    }
    steps
};

/// Packs 16-bit samples for [`Adpcm::play`](super::Adpcm::play), two to a byte.
pub fn encode(samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    // What the chip's level and step will be, when it has decoded what is written so far.
    let (mut level, mut index) = (0_i16, 0_usize);
    let mut codes = samples.into_iter().map(|sample| {
        let (step, distance) = (STEPS[index], (sample >> 4) - level);
        let (mut magnitude, mut change) = (0_u8, 0);
        for (bit, weight) in [(4, step), (2, step >> 1), (1, step >> 2)] {
            if change + weight <= distance.abs() {
                magnitude |= bit;
                change += weight;
            }
        }
        change += step >> 3;
        level = (level + if distance < 0 { -change } else { change }).clamp(-2048, 2047);
        index = match magnitude {
            0..4 => index.saturating_sub(1),
            _ => (index + 2 * usize::from(magnitude - 3)).min(STEPS.len() - 1),
        };
        u8::from(distance < 0) << 3 | magnitude
    });
    core::iter::from_fn(|| Some(codes.next()? | codes.next().unwrap_or(0) << 4)).collect()
}
