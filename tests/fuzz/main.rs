//! A quick, seeded round of each target.

mod targets;

use std::panic::catch_unwind;

use fastrand::Rng;

use targets::{Target, choose, drives, executable, guest, ir, snapshot, text, volume};

/// Changes a few bytes, passing over padding and empty sectors.
fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let windows = bytes.windows(4).enumerate();
    let places: Vec<_> = windows.filter(|(_, it)| *it != [0; 4]).map(|(place, _)| place).collect();
    for _ in 0..random.usize(1..5) {
        let values = [0, 1, 0x10, 0x7F, 0x80, 0xFF, random.u8(..), random.u8(..)];
        bytes[choose(random, &places)] = choose(random, &values);
    }
    if random.u8(..8) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
}

/// Checks a sample for each seed, whole or damaged, and counts those that are accepted.
fn accepted(target: Target, seeds: u64, is_damaged: bool) -> u64 {
    let is_accepted = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let mut input = (target.sample)(&mut random);
        if is_damaged {
            damage(&mut input, &mut random);
        }
        catch_unwind(|| (target.check)(&input))
            .unwrap_or_else(|_| panic!("{} fails at seed {seed}", target.name))
    };
    (0..seeds).filter(is_accepted).count() as u64
}

fn takes_some_damage_and_refuses_some(target: Target, seeds: u64) {
    assert_eq!(accepted(target, 10, false), 10, "the samples of {}", target.name);
    let accepted = accepted(target, seeds, true);
    assert!(0 < accepted && accepted < seeds, "{}: {accepted} of {seeds}", target.name);
}

#[test]
fn damaged_programs_and_volumes_are_refused_or_sound() {
    takes_some_damage_and_refuses_some(executable::EXECUTABLE, 6000);
    takes_some_damage_and_refuses_some(executable::OBJECT, 4000);
    takes_some_damage_and_refuses_some(volume::ARCHIVE, 4000);
    takes_some_damage_and_refuses_some(volume::FLOPPY, 1000);
    takes_some_damage_and_refuses_some(volume::DISK, 100);
    assert_eq!(accepted(drives::LIST, 40, true), 40, "a list in an archive only gives the order");
}

#[test]
fn damaged_text_is_refused_or_sound() {
    for target in [ir::IR, text::SCRIPT, text::MAZE, text::VALUE] {
        takes_some_damage_and_refuses_some(target, 2000);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "a forged counter may wrap")]
fn forged_snapshots_are_refused_or_run() {
    assert!((snapshot::SNAPSHOT.check)(&[]), "the true snapshot");
    let accepted = accepted(snapshot::SNAPSHOT, 150, false);
    assert!(0 < accepted && accepted < 150, "{accepted}");
}

#[test]
fn snapshots_that_would_hang_or_divide_by_zero_are_refused() {
    for (path, value) in [
        (&["sound", "clock", "hz"][..], 1),
        (&["beam", "origin"], 1 << 62),
        (&["beam", "timing", "rasters"], 0),
    ] {
        assert!(!snapshot::resumes_with(path, value), "{path:?}");
    }
    assert!(snapshot::resumes_with(&["video", "frames"], 7), "a harmless change");
}

#[test]
fn any_guest_is_contained() {
    for target in [guest::BATCH, guest::CODE, guest::CALLS, drives::BOOT] {
        assert_eq!(accepted(target, 100, false), 100, "{}", target.name);
    }
}
