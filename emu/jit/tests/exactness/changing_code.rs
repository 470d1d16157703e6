//! Code that is overwritten after it has been compiled.

use x68kit_jit::Settings;
use x68kit_m68k::Address;

use crate::twins::{CODE, Computer, EAGER, LOW_THRESHOLD, Twins, on_each_target};

/// loop: addi.w #1,d0; addq.l #1,d1 (seven times); bra.s loop
const COUNTING: [u16; 10] =
    [0x0640, 1, 0x5281, 0x5281, 0x5281, 0x5281, 0x5281, 0x5281, 0x5281, 0x60EC];

fn warmed_up(code: &[u16]) -> Twins {
    let mut twins = Twins::new(Computer::with_code(code), LOW_THRESHOLD);
    twins.run(200_000, "warming up");
    assert!(twins.compiled_share() > 0.9, "{}", twins.compiled_share());
    twins
}

#[test]
fn the_host_may_load_other_code() {
    let mut twins = warmed_up(&COUNTING);
    twins.change(|computer| computer.put(CODE + 4, &[0x5382; 7])); // subq.l #1,d2
    twins.run(2_000_000, "new code");
    assert_ne!(twins.compiled.cpu.d(2), 0);
    assert!(twins.compiled_share() > 0.9, "{}", twins.compiled_share());
}

#[test]
fn a_restored_memory_brings_its_own_code() {
    let mut twins = warmed_up(&COUNTING);
    twins.change(|computer| {
        computer.ram = computer.ram.clone();
        computer.put(CODE + 2, &[3]);
    });
    twins.run(2_000_000, "restored");
    twins.change(|computer| computer.put(CODE + 2, &[5]));
    twins.run(100_000, "changed again");
}

#[test]
fn dma_into_code_takes_effect_at_once() {
    for settings in [EAGER, LOW_THRESHOLD].into_iter().flat_map(on_each_target) {
        let mut computer = Computer::with_code(&COUNTING);
        (computer.board.period, computer.board.dma_target) = (5003, Some(CODE + 2));
        let mut twins = Twins::new(computer, settings);
        twins.run(100_000, "dma");
        assert!(twins.jit.statistics().instructions_run > 0);
    }
}

#[test]
fn a_write_to_prefetched_words_comes_too_late_for_them() {
    for distance in 0..4 {
        #[rustfmt::skip]
        let code = [
            0x0A40, 0x0200,         // loop: eori.w #$200,d0
            0x3080,                 // move.w d0,(a0)
            0x5281, 0x5281, 0x5281, // addq.l #1,d1, which becomes addq.l #8,d1 and back
            0x5281,
            0x60F0,                 // bra.s loop
        ];
        let mut computer = Computer::with_code(&code);
        computer.cpu.set_d(0, 0x5281);
        computer.cpu.set_a(0, CODE.0 + 6 + 2 * distance);
        for max_block_instructions in [1, 2, 3, 64] {
            for settings in on_each_target(Settings { max_block_instructions, ..EAGER }) {
                let (mut twins, case) =
                    (Twins::new(computer.clone(), settings), format!("{distance} words ahead"));
                (1..40).for_each(|slice| _ = twins.run(37 * slice, &case));
            }
        }
    }
}

#[test]
fn a_loop_that_patches_itself_is_not_compiled_again_and_again() {
    // loop: addi.w #0,d0; addq.w #1,loop+2; bra.s loop
    let code = [0x0640, 0, 0x5278, CODE.0 as u16 + 2, 0x60F6];
    let mut twins = Twins::new(Computer::with_code(&code), EAGER);
    twins.run(500_000, "patching");
    assert!(twins.jit.statistics().blocks < 8, "{:?}", twins.jit.statistics());
}

#[test]
fn a_variable_right_after_the_code_does_not_disturb_it() {
    #[rustfmt::skip]
    let code = [
        0x6102,                     // loop: bsr.s count
        0x60FC,                     // bra.s loop
        0x52B8, CODE.0 as u16 + 10, // count: addq.l #1,variable
        0x4E75,                     // rts
    ];
    let twins = warmed_up(&code);
    assert!(twins.compiled.ram.read_u32(CODE + 10).unwrap() > 1000);
}

#[test]
fn a_raised_supervisor_limit_holds_for_compiled_code() {
    // loop: addq.l #1,$800.w (four times); bra.s loop
    let mut computer = Computer::with_code(&[[0x52B8, 0x800].repeat(4), vec![0x60EE]].concat());
    computer.cpu.set_sr(0);
    let mut twins = Twins::new(computer, EAGER);
    twins.run(10_000, "allowed");
    twins.change(|computer| computer.ram.set_supervisor_limit(Address(0x900)));
    twins.run(1000, "forbidden");
    assert!(twins.compiled.cpu.last_exception().is_some());
}
