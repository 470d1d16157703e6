//! Interrupts and `stop`.

use x68kit_m68k::{Cycles, Exit, status, vector};

use crate::bench::{Bench, CODE, handler};

const NOPS: [u16; 64] = [0x4E71; 64];

fn autovector(level: u8) -> u8 {
    vector::SPURIOUS_INTERRUPT + level
}

#[test]
fn an_interrupt_comes_at_the_next_instruction_boundary_and_raises_the_mask() {
    let mut bench = Bench::new(&NOPS, 0x0200);
    bench.device.due = Some((Cycles(9), 3));
    bench.run(13);
    assert_eq!((bench.cpu.pc(), bench.cpu.cycles()), (handler(autovector(3)), Cycles(12 + 44)));
    assert_eq!((bench.cpu.sr(), bench.frame()), (0x2300, vec![0x0200, 0, 0x1006]));
}

#[test]
fn a_masked_interrupt_waits_until_the_mask_is_lowered() {
    let mut bench = Bench::new(&[0x4E71, 0x46FC, 0x2200], 0x2300); // nop; move #$2200,sr
    bench.device.level = 3;
    bench.run(20);
    assert_eq!(bench.cpu.pc(), CODE + 6);
    bench.step();
    assert_eq!(bench.cpu.pc(), handler(autovector(3)));
}

#[test]
fn level_7_ignores_the_mask_but_comes_only_on_its_edge() {
    let mut bench = Bench::new(&NOPS, 0x2700);
    (bench.device.level, bench.device.is_persistent) = (7, true);
    bench.step();
    assert_eq!(bench.cpu.pc(), handler(autovector(7)));
    bench.run(44 + 20 + 40);
    assert_eq!(bench.cpu.pc(), CODE + 20);
}

#[test]
fn a_trace_is_stacked_before_an_interrupt_of_the_same_moment() {
    let mut bench = Bench::new(&NOPS, status::TRACE);
    bench.device.due = Some((Cycles(2), 1));
    bench.run(4 + 34 + 44);
    let trace = handler(vector::TRACE).0 as u16;
    assert_eq!(bench.frame(), [0x2000, 0, trace, status::TRACE, 0, 0x1002]);
}

#[test]
fn stop_waits_for_an_interrupt_and_returns_past_itself() {
    let mut bench = Bench::new(&[0x4E72, 0x2000], 0x2700);
    bench.device.due = Some((Cycles(1 << 40), 1));
    bench.run(1000);
    assert_eq!((bench.cpu.is_stopped(), bench.cpu.cycles()), (true, Cycles(1000)));
    bench.run((1 << 40) + 1);
    assert_eq!(bench.cpu.cycles(), Cycles((1 << 40) + 44));
    assert_eq!(bench.frame(), [0x2000, 0, 0x1004]);
}

#[test]
fn stop_with_nothing_to_wait_for_halts() {
    assert_eq!(Bench::new(&[0x4E72, 0x2700], 0x2700).run(u64::MAX), Exit::Halted);
}
