//! Phrases that the console and the screen share.

use alloc::format;
use alloc::string::String;

use mms::Solver;

/// Counting further would keep the player waiting.
const MOST_COUNTED: usize = 99;

/// `1 guess`, `2 guesses`.
pub(crate) fn guesses(count: usize) -> String {
    format!("{count} {}", if count == 1 { "guess" } else { "guesses" })
}

/// How many secrets the marks so far allow.
pub(crate) fn secrets_left(solver: &Solver) -> String {
    match solver.candidates(MOST_COUNTED + 1).len() {
        1 => "only one secret fits".into(),
        count @ ..=MOST_COUNTED => format!("{count} secrets fit"),
        _ => format!("over {MOST_COUNTED} secrets fit"),
    }
}
