//! What gets compiled, and the limit on it.

use fastrand::Rng;
use x68kit_jit::Settings;

use crate::generator;
use crate::twins::{Computer, DEVICE, EAGER, LOW_THRESHOLD, Twins, VIDEO, on_each_target};

/// loop: addq.l #1,d0; bra.s loop
const COUNTING: [u16; 2] = [0x5280, 0x60FC];

#[test]
fn cold_code_is_not_compiled() {
    let mut twins = Twins::new(Computer::with_code(&COUNTING), Settings::ADAPTIVE);
    twins.run(300, "a short loop");
    assert_eq!(twins.jit.statistics().blocks, 0);
}

#[test]
fn hot_code_is_translated() {
    for settings in on_each_target(Settings::ADAPTIVE) {
        let mut twins = Twins::new(Computer::with_code(&COUNTING), settings);
        twins.run(1_000_000, "a long loop");
        assert!(twins.compiled_share() > 0.95, "{}", twins.compiled_share());
    }
}

#[test]
fn a_loop_over_video_memory_stays_in_translated_code() {
    for settings in on_each_target(LOW_THRESHOLD) {
        // loop: move.l (a0)+,(a1)+; bra.s loop
        let mut computer = Computer::with_code(&[0x22D8, 0x60FC]);
        computer.cpu.set_a(0, VIDEO);
        computer.cpu.set_a(1, VIDEO + 0x8_0000);
        let mut twins = Twins::new(computer, settings);
        twins.run(1_000_000, "copying");
        assert!(twins.compiled_share() > 0.9, "{}", twins.compiled_share());
    }
}

#[test]
fn a_pointer_with_a_top_byte_stays_in_translated_code() {
    for settings in on_each_target(LOW_THRESHOLD) {
        let mut computer = Computer::with_code(&[0x5290, 0x60FC]); // loop: addq.l #1,(a0); bra.s loop
        computer.cpu.set_a(0, 0x8001_0000);
        let mut twins = Twins::new(computer, settings);
        twins.run(1_000_000, "counting");
        assert!(twins.compiled_share() > 0.9, "{}", twins.compiled_share());
    }
}

#[test]
fn a_full_cache_is_emptied_and_used_again() {
    let settings = Settings { cache_instructions: 30, max_block_instructions: 6, ..EAGER };
    let mut flushes = 0;
    for seed in 0..8 {
        let mut twins = Twins::new(generator::program(&mut Rng::with_seed(seed)), settings);
        twins.run(10_000, &format!("seed {seed}"));
        flushes += twins.jit.statistics().flushes;
    }
    assert!(flushes > 0);
}

#[test]
fn a_loop_that_keeps_reaching_a_device_is_left_to_the_interpreter() {
    let mut computer = Computer::with_code(&[0x3080, 0x60FC]); // loop: move.w d0,(a0); bra.s loop
    computer.cpu.set_a(0, DEVICE);
    let mut twins = Twins::new(computer, LOW_THRESHOLD);
    twins.run(1_000_000, "writing to a device");
    assert!(twins.jit.statistics().runs < twins.compiled.cpu.instructions() / 100);
}

#[test]
fn an_idle_loop_is_skipped_rather_than_run() {
    let code = [0x4A78, 0x800, 0x67FA]; // loop: tst.w $800.w; beq.s loop
    let mut twins = Twins::new(Computer::with_code(&code), EAGER);
    twins.run(1 << 40, "waiting");
    assert!(twins.compiled_share() < 1e-6);
}
