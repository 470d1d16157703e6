//! Generates the opening book of the `best` strategy. Every run writes the same bytes.
//!
//! ```text
//! cargo run --release -p mms --example make_book -- mms/book.bin
//! ```

use std::collections::BTreeMap;
use std::error::Error;

use games_common::Random;
use mms::best::{BOOK_THRESHOLD, Book, Effort, separate};
use mms::{Answer, Grid, Rules, Solver};

/// Of the 49 openings of level 1 that differ by more than symmetry, this has the highest entropy.
const LEVEL_1_OPENING: &str = "012/123/340";

/// The other openings are chosen to separate this many dealt secrets.
const OPENING_SAMPLE: usize = 30_000;

/// About how many grids are tried for an opening or a reply.
const TRIES: u32 = 1500;

/// How many searches a group gets before the tool gives up on four guesses.
const ATTEMPTS: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: make_book OUTPUT")?;
    let rules = Rules::default();
    let mut openings = vec![LEVEL_1_OPENING.parse()?];
    openings.extend(Rules::all().skip(1).map(opening));

    let mut replies = Vec::new();
    for (answer, group) in groups(&openings[0], &Solver::new(rules).candidates(usize::MAX)) {
        let finishes = |guess: &Grid| finishes_in_two_more(rules, guess, &group);
        if group.len() <= BOOK_THRESHOLD
            && finishes(&separate(rules, &group, Effort::IN_PLAY).guess)
        {
            continue;
        }
        let reply = (0..ATTEMPTS).map(|seed| search(rules, &group, seed)).find(finishes);
        replies
            .push((answer, reply.ok_or_else(|| format!("no reply to {answer} is good enough"))?));
    }
    std::fs::write(&path, Book::encode(&openings, &replies))?;
    println!("{path}: {} openings, {} replies", openings.len(), replies.len());
    Ok(())
}

fn opening(rules: Rules) -> Grid {
    let mut random = Random::new(0);
    let sample: Vec<Grid> = (0..OPENING_SAMPLE).map(|_| rules.deal(&mut random)).collect();
    search(rules, &sample, 0)
}

fn search(rules: Rules, group: &[Grid], seed: u32) -> Grid {
    let work = Effort::IN_PLAY.work + TRIES * 2 * group.len() as u32;
    separate(rules, group, Effort { work, seed }).guess
}

/// Whether, whatever the answer to `guess`, the search in play leaves at most one candidate.
fn finishes_in_two_more(rules: Rules, guess: &Grid, group: &[Grid]) -> bool {
    let separates = |left: &Vec<Grid>| separate(rules, left, Effort::IN_PLAY).answers == left.len();
    groups(guess, group).values().filter(|left| left.len() > 2).all(separates)
}

/// Sorts `secrets` by their answer to `guess`, keeping their order.
fn groups(guess: &Grid, secrets: &[Grid]) -> BTreeMap<Answer, Vec<Grid>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for secret in secrets {
        groups.entry(Answer::between(guess, secret)).or_default().push(*secret);
    }
    groups
}
