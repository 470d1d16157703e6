//! The search for a guess that gives a list of candidates as many different answers as possible.
//!
//! When one more guess can tell apart the candidates that share an answer, each different answer
//! saves exactly one guess over all the games. So the number of answers is the thing to raise.

use alloc::vec;
use alloc::vec::Vec;

use games_common::Random;

use super::Effort;
use super::climb::Climber;
use crate::mark::{MAX_LINES, Sequence};
use crate::{Grid, Line, Mark, Rules};

/// A climb that has gained nothing for this many steps starts again elsewhere.
const PATIENCE: u16 = 250;

/// What trying a grid costs besides its sequences and candidates, in their units.
const WORK_PER_GRID: u32 = 30;

/// A guess, and how well it does.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// The grid to ask.
    pub guess: Grid,
    /// How many different answers it gets.
    pub answers: usize,
    /// Whether it is itself a candidate.
    pub fits: bool,
}

/// Looks for the guess that best tells `candidates` apart. There are 1 to 32,768 of them.
pub fn separate(rules: Rules, candidates: &[Grid], effort: Effort) -> Separation {
    let mut judge = Judge::new(rules, candidates);
    let mut random = Random::new(effort.seed);
    let tries = (effort.work / judge.work_per_grid()) as usize;
    let mut best = (judge.score(&candidates[0]), candidates[0]);
    let is_perfect = |score: Score| usize::from(score.answers) == candidates.len();

    let listed = candidates.len().min(tries / 2);
    for candidate in candidates.iter().take(listed).skip(1) {
        if is_perfect(best.0) {
            break;
        }
        best = best.max((judge.score(candidate), *candidate));
    }

    let mut climber = Climber::new(rules, best.1, best.0);
    let mut idle_steps = 0;
    for _ in listed..tries {
        if is_perfect(best.0) {
            break;
        }
        let before = climber.score;
        climber.step(&mut random, |grid| judge.score(grid));
        idle_steps = if climber.score > before { 0 } else { idle_steps + 1 };
        if climber.score > best.0 {
            best = (climber.score, climber.grid);
        }
        if idle_steps == PATIENCE {
            climber.grid = *random.pick(candidates);
            climber.score = judge.score(&climber.grid);
            idle_steps = 0;
        }
    }
    Separation { guess: best.1, answers: best.0.answers.into(), fits: best.0.fits }
}

/// Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    answers: u16,
    fits: bool,
}

/// Summed over the lines, these give each answer its own number, which is never 0.
///
/// The sum is the marks' codes, four bits a line, times an odd constant. That mixes every mark
/// into the top bits, so they serve as a hash without a multiplication at run time.
static SIGNATURE_PARTS: [[u32; Mark::CODES]; MAX_LINES] = {
    let mut parts = [[0; Mark::CODES]; MAX_LINES];
    let mut index = 0;
    while index < MAX_LINES * Mark::CODES {
        let (line, code) = (index / Mark::CODES, index % Mark::CODES);
        parts[line][code] = ((code as u32) << (4 * line)).wrapping_mul(0x9E37_79B1);
        index += 1;
    }
    parts
};

/// One line of all the candidates. They share few sequences, and each is marked only once.
struct SharedLine {
    line: Line,
    sequences: Vec<Sequence>,
    /// For each candidate, its index in `sequences`.
    choices: Vec<u16>,
}

impl SharedLine {
    fn new(line: Line, candidates: &[Grid]) -> Self {
        let mut sequences = Vec::new();
        let choose = |candidate| {
            let sequence = Sequence::of(candidate, line);
            sequences.iter().rposition(|known| *known == sequence).unwrap_or_else(|| {
                sequences.push(sequence);
                sequences.len() - 1
            }) as u16
        };
        let choices = candidates.iter().map(choose).collect();
        Self { line, sequences, choices }
    }
}

/// Scores guesses against one list of candidates.
struct Judge {
    lines: Vec<SharedLine>,
    /// The signature of the answer that wins.
    winning: u32,
    /// Scratch: the signature part of each sequence of one line.
    parts: Vec<u32>,
    /// Scratch: the signature of each candidate's answer.
    signatures: Vec<u32>,
    /// Scratch: a hash set of signatures, with 0 for an empty slot.
    seen: Vec<u32>,
}

impl Judge {
    fn new(rules: Rules, candidates: &[Grid]) -> Self {
        let level = rules.level;
        let winning_part = |(line, parts): (Line, &[u32; Mark::CODES])| {
            parts[usize::from(Mark { stars: level.length(line), points: 0 }.code())]
        };
        Self {
            lines: level.lines().map(|line| SharedLine::new(line, candidates)).collect(),
            winning: level
                .lines()
                .zip(&SIGNATURE_PARTS)
                .map(winning_part)
                .fold(0, u32::wrapping_add),
            parts: Vec::new(),
            signatures: vec![0; candidates.len()],
            seen: vec![0; (2 * candidates.len()).next_power_of_two()],
        }
    }

    fn work_per_grid(&self) -> u32 {
        let sequences: usize = self.lines.iter().map(|line| line.sequences.len()).sum();
        WORK_PER_GRID + (sequences + 2 * self.signatures.len()) as u32
    }

    fn score(&mut self, guess: &Grid) -> Score {
        self.signatures.fill(0);
        for (shared, parts) in self.lines.iter().zip(&SIGNATURE_PARTS) {
            let asked = Sequence::of(guess, shared.line);
            let part = |sequence| parts[usize::from(asked.mark(sequence).code())];
            self.parts.clear();
            self.parts.extend(shared.sequences.iter().map(part));
            for (signature, &choice) in self.signatures.iter_mut().zip(&shared.choices) {
                *signature = signature.wrapping_add(self.parts[usize::from(choice)]);
            }
        }
        Score { answers: self.count_signatures(), fits: self.signatures.contains(&self.winning) }
    }

    fn count_signatures(&mut self) -> u16 {
        self.seen.fill(0);
        let last_slot = (self.seen.len() - 1) as u16;
        let unused_bits = last_slot.leading_zeros();
        let mut count = 0;
        for &signature in &self.signatures {
            let mut slot = (signature >> 16) as u16 >> unused_bits;
            while ![0, signature].contains(&self.seen[usize::from(slot)]) {
                slot = slot.wrapping_add(1) & last_slot;
            }
            count += u16::from(self.seen[usize::from(slot)] == 0);
            self.seen[usize::from(slot)] = signature;
        }
        count
    }
}
