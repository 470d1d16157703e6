//! From a note to how far an operator's 20-bit phase moves in a sample.

use std::sync::LazyLock;

/// Pitches are counted in 64ths of a semitone.
const SEMITONE: i32 = 64;
const OCTAVE: i32 = 12 * SEMITONE;
const OCTAVES: i32 = 8;

/// The chip's table has the increment at each quarter of a semitone, for octave 2.
const QUARTERS: [u32; 48] = [
    1299, 1318, 1337, 1356, 1376, 1396, 1416, 1437, 1458, 1479, 1501, 1523, 1545, 1567, 1590, 1613,
    1637, 1660, 1685, 1709, 1734, 1759, 1785, 1811, 1837, 1864, 1891, 1918, 1946, 1975, 2003, 2032,
    2062, 2092, 2122, 2153, 2185, 2216, 2249, 2281, 2315, 2348, 2382, 2417, 2452, 2488, 2524, 2561,
];
/// How much the increment rises across each quarter, until that outgrows the table's five bits.
const SLOPES: [u32; 37] = [
    19, 19, 19, 20, 20, 20, 21, 20, 21, 21, 22, 22, 22, 22, 23, 23, 23, 24, 24, 24, 25, 25, 26, 26,
    26, 27, 27, 28, 28, 28, 29, 30, 30, 30, 31, 31, 31,
];
/// The uneven rise across each later quarter.
const STEEP_RISE: [u32; 16] = [0, 2, 4, 6, 7, 10, 11, 14, 16, 18, 20, 22, 23, 26, 27, 30];
/// From this quarter on, the last four steps of each rise by two more.
const STEEPEST: usize = 42;

/// What DT2 adds: 0, 600, 781 and 950 cents.
const COARSE_DETUNES: [i32; 4] = [0, 384, 500, 608];

/// What DT1 adds to the increment, for its magnitudes 1 to 3, by key scale.
const FINE_DETUNES: [[u8; 32]; 3] = [
    [
        0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8,
        8, 8,
    ],
    [
        1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12, 13, 14,
        16, 16, 16, 16,
    ],
    [
        2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19,
        20, 22, 22, 22, 22,
    ],
];

/// The pitch of a key code and key fraction. Each fourth code is a gap, and sounds as the next.
pub(super) fn of_key(code: u8, fraction: u8) -> i32 {
    i32::from(code - code / 4) * SEMITONE + i32::from(fraction)
}

/// A channel's pitch for an operator with this DT2.
pub(super) fn detuned(pitch: i32, coarse: u8) -> i32 {
    (pitch.max(0) + COARSE_DETUNES[usize::from(coarse & 3)]).min(OCTAVES * OCTAVE - 1)
}

/// The coarse measure of an operator's pitch by which envelope rates and fine detune grow.
pub(super) fn key_scale(pitch: i32) -> u8 {
    (pitch / (3 * SEMITONE)) as u8
}

/// What the LFO's level adds to a pitch at a sensitivity of 0 to 7.
pub(super) fn vibrato(level: i32, sensitivity: u8) -> i32 {
    match sensitivity {
        0 => 0,
        1..=5 => level / (1 << (6 - sensitivity)),
        _ => level << (sensitivity - 5),
    }
}

/// The increment at each pitch of octave 2.
static INCREMENTS: LazyLock<[u32; OCTAVE as usize]> = LazyLock::new(|| {
    std::array::from_fn(|pitch| {
        let (quarter, step) = (pitch / 16, pitch % 16);
        let rise = match SLOPES.get(quarter) {
            // The chip multiplies by adding shifted copies, each of which has lost its low bits.
            Some(slope) => {
                (0..4).map(|bit| (step as u32 >> bit & 1) * (slope >> (3 - bit))).sum::<u32>() / 2
            }
            None => STEEP_RISE[step] + if quarter >= STEEPEST && step >= 12 { 2 } else { 0 },
        };
        QUARTERS[quarter] + rise
    })
});

/// The increment for an operator's pitch, with its DT1 and MUL.
pub(super) fn increment(pitch: i32, fine: u8, multiple: u8) -> u32 {
    let plain = INCREMENTS[(pitch % OCTAVE) as usize] << (pitch / OCTAVE) >> 2;
    let detune = match fine & 3 {
        0 => 0,
        magnitude => FINE_DETUNES[usize::from(magnitude - 1)][usize::from(key_scale(pitch))].into(),
    };
    let detuned = if fine & 4 == 0 { plain + detune } else { plain - detune };
    if multiple == 0 { detuned / 2 } else { detuned * u32::from(multiple) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pitch_is_within_four_cents_of_equal_temperament() {
        // The data sheet has key code $4A at 440 Hz, with a clock of 3.579545 MHz.
        let a = f64::from(of_key(0x4A, 0));
        for pitch in OCTAVE..OCTAVES * OCTAVE {
            let hertz = f64::from(increment(pitch, 0, 1)) * 3_579_545.0 / 64.0 / 1_048_576.0;
            let cents = 1200.0 * (hertz / 440.0).log2() - (f64::from(pitch) - a) * 100.0 / 64.0;
            assert!(cents.abs() < 4.0, "pitch {pitch} is {cents} cents off");
        }
    }
}
