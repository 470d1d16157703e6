//! Loops that only wait are skipped, and end at the cycle at which they would have.

use x68kit_m68k::Cycles;

use crate::bench::{Bench, READY};

/// Runs a loop that ends when the device is ready, and gives how often that was really read.
fn reads_while_waiting(code: &[u16]) -> u64 {
    const END: u64 = 300_000;
    let mut skipping = Bench::new(&[code, &[0x5282, 0x60FC]].concat(), 0); // addq.l #1,d2; bra.s
    skipping.cpu.set_a(0, READY.0);
    skipping.device.due = Some((Cycles(END - 1001), 0));
    let mut stepping = skipping.clone();
    skipping.run(END);
    while stepping.cpu.cycles() < Cycles(END) {
        stepping.step();
    }
    assert_eq!(skipping.cpu, stepping.cpu, "{code:04x?}");
    assert_ne!(skipping.cpu.d(2), 0, "{code:04x?}");
    skipping.device.reads
}

#[test]
fn polling_is_skipped() {
    for code in [
        &[0x4A10, 0x67FC][..],        // tst.b (a0); beq.s
        &[0x0810, 0, 0x67FA],         // btst #0,(a0); beq.s
        &[0x1010, 0x0200, 1, 0x67F8], // move.b (a0),d0; andi.b #1,d0; beq.s
    ] {
        assert!(reads_while_waiting(code) < 100, "{code:04x?}");
    }
}

#[test]
fn a_loop_that_counts_is_run() {
    for code in [
        &[0x5281, 0x4A10, 0x67FA][..],     // addq.l #1,d1; tst.b (a0); beq.s
        &[0x5278, 0x2000, 0x4A10, 0x67F8], // addq.w #1,$2000.w; tst.b (a0); beq.s
    ] {
        assert!(reads_while_waiting(code) > 5000, "{code:04x?}");
    }
}
