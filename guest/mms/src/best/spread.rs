//! The search for a telling guess when the candidates are too many to list.
//!
//! It treats the lines as independent, and judges each by how evenly it spreads that line's
//! possible sequences over the marks.

use alloc::vec::Vec;
use core::cmp::Reverse;

use games_common::Random;

use super::Effort;
use super::climb::Climber;
use crate::knowledge::Knowledge;
use crate::line_set::LineSet;
use crate::mark::Sequence;
use crate::{Grid, Mark};

/// The most sequences of a line that are looked at.
const SAMPLE: usize = 40;

/// Looks for a guess that tells more than `start` does.
pub(super) fn spread(knowledge: &Knowledge, start: Grid, effort: Effort) -> Grid {
    let mut random = Random::new(effort.seed);
    let sample = |mut sequences: Vec<Sequence>| {
        random.shuffle(&mut sequences);
        sequences.truncate(SAMPLE);
        sequences
    };
    let samples: Vec<_> = knowledge.lines.iter().map(LineSet::sequences).map(sample).collect();
    let judge = |guess: &Grid| {
        let lines = guess.level().lines().zip(&samples);
        let product = lines.map(|(line, sample)| clashes(&Sequence::of(guess, line), sample));
        Reverse(product.map(logarithm).sum::<u16>())
    };
    let mut climber = Climber::new(knowledge.rules, start, judge(&start));
    for _ in 0..effort.work as usize / (samples.len() * SAMPLE) {
        climber.step(&mut random, judge);
    }
    climber.grid
}

/// How many ordered pairs from `sample` give `asked` the same mark. It is at least 1.
fn clashes(asked: &Sequence, sample: &[Sequence]) -> u16 {
    let mut counts = [0_u16; Mark::CODES];
    let mut pairs = 0;
    for sequence in sample {
        let count = &mut counts[usize::from(asked.mark(sequence).code())];
        pairs += 2 * *count + 1;
        *count += 1;
    }
    pairs
}

/// About 64 times the binary logarithm, so that a sum can stand for a product.
fn logarithm(number: u16) -> u16 {
    let exponent = number.ilog2();
    let mantissa = (u32::from(number) << 6) >> exponent;
    (exponent * 64 + mantissa - 64) as u16
}
