//! Master Mind Square.

use mms::best::BOOK_THRESHOLD;
use mms::{Grid, Level, Palette, Rules, Solver, Strategy};
use x68kit_machine::Cycles;

use crate::{built_in, lines, referee};

/// Cycles in an emulated second.
const SECOND: u64 = 10_000_000;

fn six_colours(level: Level) -> Rules {
    Rules { level, palette: Palette::Six }
}

/// What `mms solve` prints in the guest, and the cycles that the whole run takes.
fn guest_game(rules: Rules, strategy: &str, secret: &Grid) -> (String, u64) {
    let line =
        format!("solve --secret {secret} --strategy {strategy} --colours {}", rules.colours());
    let outcome = built_in("mms", line.split(' ')).run();
    let Cycles(cycles) = outcome.machine.cycles();
    (outcome.text(), cycles)
}

/// Checks that the guest plays as the native library does. Returns its guesses and its cycles.
fn compare(rules: Rules, strategy: &str, secret: &Grid) -> (u64, u64) {
    let turns = mms::solve(rules, strategy.parse::<Strategy>().unwrap(), secret).unwrap();
    let native: Vec<String> = turns.map(|turn| turn.to_string()).collect();
    let (text, cycles) = guest_game(rules, strategy, secret);
    assert_eq!(lines(&text), native, "{strategy} on {secret}");
    (native.len() as u64, cycles)
}

#[test]
fn basic_plays_300_secrets_as_it_does_natively_and_in_time() {
    const GAMES: u64 = 100;
    for (level, mean) in Level::ALL.into_iter().zip([SECOND / 4, SECOND, 3 * SECOND]) {
        let rules = six_colours(level);
        let secrets = rules.deals(2).take(GAMES as usize);
        let cycles: u64 = secrets.map(|secret| compare(rules, "basic", &secret).1).sum();
        assert!(cycles <= GAMES * mean, "{level:?}: {} cycles a game", cycles / GAMES);
    }
}

#[test]
fn basic_plays_eight_colours_as_it_does_natively() {
    for rules in Rules::all().filter(|rules| rules.palette == Palette::Eight) {
        for secret in rules.deals(3).take(4) {
            compare(rules, "basic", &secret);
        }
    }
}

#[test]
fn best_plays_every_variant_as_it_does_natively() {
    for rules in Rules::all() {
        for secret in rules.deals(4).take(if rules == Rules::default() { 25 } else { 2 }) {
            compare(rules, "best", &secret);
        }
    }
}

/// The second and third guesses are searched for, and take longest when the most grids are left.
#[test]
fn best_takes_at_most_five_seconds_a_guess_on_level_1() {
    let rules = Rules::default();
    let work = |secret: &Grid| {
        let mut solver = Solver::new(rules);
        let mut left = || {
            solver.ask(solver.guess(Strategy::Best), secret);
            solver.candidates(BOOK_THRESHOLD + 1).len()
        };
        [left(), left()].into_iter().filter(|&left| left <= BOOK_THRESHOLD).sum::<usize>()
    };
    let mut secrets: Vec<Grid> = rules.deals(6).take(2000).collect();
    secrets.sort_by_cached_key(work);
    for secret in secrets.iter().rev().take(10) {
        let (_, cycles) = compare(rules, "best", secret);
        assert!(cycles <= 5 * SECOND, "{secret}: {cycles} cycles for the whole game");
    }
}

#[test]
fn basic_plays_as_the_independent_solver_does() {
    let eight_colours = Rules { level: Level::One, palette: Palette::Eight };
    // The referee is slow on most secrets of level 3.
    let quick: Grid = "0123/0145/2345/1203".parse().unwrap();
    let dealt = [(Rules::default(), 10), (eight_colours, 2), (six_colours(Level::Two), 2)];
    let dealt = dealt
        .into_iter()
        .flat_map(|(rules, games)| rules.deals(5).take(games).map(move |secret| (rules, secret)));
    for (rules, secret) in dealt.chain([(six_colours(Level::Three), quick)]) {
        let expected =
            referee::mms::solve(&secret.to_string(), rules.level.pieces().into(), rules.colours());
        assert_eq!(lines(&guest_game(rules, "basic", &secret).0), expected, "{secret}");
    }
}
