//! Seeded random programs with interrupts, faults and devices, cut into runs of random length.
//! `X68KIT_RANDOM_PROGRAMS` sets how many.

use fastrand::Rng;
use x68kit_jit::Settings;
use x68kit_m68k::Exit;

use crate::generator;
use crate::twins::{EAGER, LOW_THRESHOLD, Twins};

/// Gives the mean part of the instructions that ran as compiled code.
fn check(settings: Settings, first_seed: u64) -> f64 {
    let count = std::env::var("X68KIT_RANDOM_PROGRAMS").map_or(80, |text| text.parse().unwrap());
    let mut share = 0.0;
    for seed in first_seed..first_seed + count {
        let mut rng = Rng::with_seed(seed);
        let mut twins = Twins::new(generator::program(&mut rng), settings);
        for _ in 0..40 {
            if twins.run(rng.u64(1..10_000), &format!("seed {seed}")) == Exit::Halted {
                break;
            }
        }
        share += twins.compiled_share() / count as f64;
    }
    share
}

#[test]
fn compiled_before_they_run() {
    let share = check(EAGER, 0);
    assert!(share > 0.4, "only {share:.2} was compiled");
}

#[test]
fn compiled_from_a_profile() {
    let share = check(LOW_THRESHOLD, 1 << 32);
    assert!(share > 0.2, "only {share:.2} was compiled");
}

#[test]
fn compiled_whenever_another_thread_gets_to_it() {
    // How much gets compiled in time is up to the host, so only the results are checked.
    check(Settings { in_background: true, verify: false, ..LOW_THRESHOLD }, 2 << 32);
}
