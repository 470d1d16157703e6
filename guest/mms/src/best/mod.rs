//! The strategy that asks what tells the most.
//!
//! Each guess comes from the first of these that applies:
//!
//! 1. The [`Book`]: an opening for every variant, and on level 1 with six colours a second guess
//!    wherever more than [`BOOK_THRESHOLD`] secrets are left.
//! 2. With few enough candidates to list, [`separate`] finds a grid that gives them as many
//!    different answers as it can.
//! 3. Otherwise, a grid whose lines each spread that line's sequences evenly over the marks.
//!
//! The searches count their work and stop at a limit, which bounds the time on a 68000.

mod book;
mod climb;
mod separate;
mod spread;

pub use book::{Book, BookError};
pub use separate::{Separation, separate};

use crate::knowledge::Knowledge;
use crate::{Grid, Turn};

/// The book leaves groups of at most this many secrets to [`separate`].
pub const BOOK_THRESHOLD: usize = 32;

/// The most candidates that are listed during a game.
const MAX_CANDIDATES: usize = 150;

/// How hard a search tries.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most sequences and candidates looked at, over all the grids that are tried.
    pub work: u32,
    /// Seeds the search's random steps.
    pub seed: u32,
}

impl Effort {
    /// What a search gets during a game.
    pub const IN_PLAY: Self = Self { work: 70_000, seed: 0 };
}

pub(crate) fn guess(knowledge: &Knowledge, turns: &[Turn]) -> Grid {
    let rules = knowledge.rules;
    if let Some(guess) = Book::BUILT_IN.guess(rules, turns) {
        return guess;
    }
    let candidates = knowledge.fitting(MAX_CANDIDATES + 1);
    if candidates.len() <= MAX_CANDIDATES {
        separate(rules, &candidates, Effort::IN_PLAY).guess
    } else {
        spread::spread(knowledge, candidates[0], Effort::IN_PLAY)
    }
}
