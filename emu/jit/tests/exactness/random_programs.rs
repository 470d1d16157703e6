//! Seeded random programs with interrupts, faults and devices, cut into runs of random length.
//! `X68KIT_RANDOM_PROGRAMS` sets how many.

use fastrand::Rng;
use x68kit_jit::Settings;
use x68kit_m68k::Exit;

use crate::generator;
use crate::twins::{EAGER, LOW_THRESHOLD, Twins, on_each_target};

/// Gives the mean part of the instructions that ran as translated code.
fn check(settings: Settings, first_seed: u64) -> f64 {
    let count = std::env::var("X68KIT_RANDOM_PROGRAMS").map_or(300, |text| text.parse().unwrap());
    let mut shares = Vec::new();
    for seed in first_seed..first_seed + count {
        let mut rng = Rng::with_seed(seed);
        let program = generator::program(&mut rng);
        for settings in on_each_target(settings) {
            let mut twins = Twins::new(program.clone(), settings);
            for _ in 0..40 {
                if twins.run(rng.u64(1..10_000), &format!("seed {seed}")) == Exit::Halted {
                    break;
                }
            }
            shares.push(twins.compiled_share());
        }
    }
    shares.iter().sum::<f64>() / shares.len() as f64
}

#[test]
fn translated_before_they_run() {
    let share = check(EAGER, 0);
    assert!(share > 0.4, "only {share:.2} was translated");
}

#[test]
fn translated_from_a_profile() {
    let share = check(LOW_THRESHOLD, 1 << 32);
    assert!(share > 0.4, "only {share:.2} was translated");
}

#[test]
fn translated_in_short_blocks() {
    let share = check(Settings { max_block_instructions: 3, ..EAGER }, 2 << 32);
    assert!(share > 0.4, "only {share:.2} was translated");
}
