//! The original's rules against its reference values, and the promises of the random mode.

use games_common::Random;
use lostwoods::Direction::{self, East, North, South, West};
use lostwoods::{Clue, DAYLIGHT_SECONDS, Ending, MOST_CLUES, STEP_SECONDS, Steps, Turn, Walk};

fn bytes(steps: &[Direction]) -> Vec<u8> {
    let advance = |history: &mut Steps, &step| {
        *history = history.then(step);
        Some(history.byte())
    };
    steps.iter().scan(Steps::START, advance).collect()
}

#[test]
fn the_byte_keeps_the_last_four_steps() {
    assert_eq!(bytes(&[North, West, South, West]), [0x03, 0x0D, 0x34, 0xD1]);
    assert_eq!(bytes(&[East, West, West, North, North])[3..], [0x97, 0x5F]);
    assert_eq!(Steps::FIXED_ROUTE.to_string(), "NWSW");
}

#[test]
fn the_known_share_of_short_walks_escapes() {
    let escapes = |length: u32, code: usize| {
        let mut walk = Walk::fixed();
        (0..length).for_each(|step| walk.step(Direction::ALL[code >> (2 * step) & 3]));
        walk.ending() == Some(Ending::Escaped)
    };
    let count = |length| (0..4_usize.pow(length)).filter(|&code| escapes(length, code)).count();
    assert_eq!([3, 4, 5, 6, 7, 8].map(count), [0, 1, 8, 48, 256, 1279]);
}

#[test]
fn clues_settle_a_random_route_and_none_is_spare() {
    let mut routes = std::collections::BTreeSet::new();
    for seed in 0..2000 {
        let mut walk = Walk::random(&mut Random::new(seed));
        assert_eq!(walk.clues_found().len(), 1);
        (1..MOST_CLUES).for_each(|_| walk.step(South));
        let clues = walk.clues_found();
        let fitting = |without: usize| {
            let others = || clues.iter().enumerate().filter(move |&(index, _)| index != without);
            Steps::all().filter(|&it| others().all(|(_, clue)| clue.holds(it))).collect::<Vec<_>>()
        };
        assert_eq!(fitting(usize::MAX), [walk.route()], "seed {seed}");
        assert!((0..clues.len()).all(|without| fitting(without).len() > 1), "seed {seed}");
        assert_ne!(walk.route().directions()[0], South);
        routes.insert(walk.route().byte());
    }
    assert_eq!(routes.len(), 192);
}

#[test]
fn turns_are_the_walkers_own_left_and_right() {
    let route = [North, West, East, South].into_iter().fold(Steps::START, Steps::then);
    for (step, turn) in [Turn::Left, Turn::Back, Turn::Right].into_iter().enumerate() {
        assert!(Clue::TurnsAfter(step, turn).holds(route), "after step {step}");
    }
}

#[test]
fn night_ends_a_random_walk_unless_its_last_step_escapes() {
    let ending = |seconds_to_spare| {
        let mut walk = Walk::random(&mut Random::new(1));
        walk.wait(DAYLIGHT_SECONDS - 3 * STEP_SECONDS - seconds_to_spare);
        walk.route().directions().into_iter().for_each(|step| walk.step(step));
        (walk.ending(), walk.steps_taken())
    };
    assert_eq!(ending(0), (Some(Ending::Benighted), 3));
    assert_eq!(ending(1), (Some(Ending::Escaped), 4));
}
