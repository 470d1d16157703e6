//! Records a guest, and measures the recording.

use x68kit_machine::{Cycles, Ending, SAMPLE_RATE, Sample};
use x68kit_tests::Run;

pub(crate) const RATE: f64 = SAMPLE_RATE as f64;

/// `opm` writes a register of the FM chip, and `wait` lets about so many milliseconds pass.
/// `sine` makes a channel play its last operator alone, at once and at full level.
pub(crate) const MACROS: &str = r"
    .macro opm register, value
    move.b #\register,d1; move.b #\value,d2; iocs 0x68
    .endm
    .macro wait milliseconds
    move.l #\milliseconds*555,d7
9:  subq.l #1,d7; bne.s 9b
    .endm
    .macro sine channel=0, sides=0xc0
    opm 0x20+\channel,\sides+7; opm 0x58+\channel,1; opm 0x98+\channel,31; opm 0xf8+\channel,15
    opm 0x28+\channel,0x4a
    .endm
    .macro key_on channel=0
    opm 8,0x40+\channel
    .endm
";

pub(crate) fn guest(source: &str) -> Run {
    Run::new(&format!("{MACROS}\n{source}"))
}

/// The left and the right side of all that the guest plays.
pub(crate) fn record(source: &str) -> [Vec<f64>; 2] {
    let (mut machine, mut host, _drive) = guest(source).boot();
    machine.set_listening(true);
    assert_eq!(machine.run(&mut host, Cycles(400_000_000)), Some(Ending::Exited(0)));
    let samples: Vec<Sample> = machine.take_audio();
    [0, 1].map(|side| samples.iter().map(|sample| sample[side].into()).collect())
}

/// The part from `start` to `end` milliseconds.
pub(crate) fn span(levels: &[f64], start: usize, end: usize) -> &[f64] {
    &levels[start * SAMPLE_RATE as usize / 1000..end * SAMPLE_RATE as usize / 1000]
}

/// The frequency of a simple wave, from its rising crossings of zero.
pub(crate) fn hertz(levels: &[f64]) -> f64 {
    let rises = levels.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> = rises.map(|(n, pair)| n as f64 + pair[0] / (pair[0] - pair[1])).collect();
    RATE * (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
}

pub(crate) fn peak(levels: &[f64]) -> f64 {
    levels.iter().fold(0.0, |peak, level| level.abs().max(peak))
}

pub(crate) fn decibels(levels: &[f64], reference: &[f64]) -> f64 {
    20.0 * (peak(levels) / peak(reference)).log10()
}

pub(crate) fn cents(hertz: f64, reference: f64) -> f64 {
    1200.0 * (hertz / reference).log2()
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
