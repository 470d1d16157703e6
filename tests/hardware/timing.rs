//! Waits and DMA, against what real machines take. `emu/hardware/src/timing.rs` names the logs.

use x68kit_hardware::Timing;
use x68kit_m68k::{AccessSize, Address, Cycles};

use crate::board::Board;

const MAIN: u32 = 0x8000;
const GRAPHICS: u32 = 0xC0_0000;
const TABLE: u32 = 0xEB_0000;
const PATTERNS: u32 = 0xEB_8000;
const SRAM: u32 = 0xED_3800;

/// 512x512 in 65,536 colours, with sprites on display.
const AT_31_KHZ: &str = "move.w #0x315,0xe80028; move.w #0x5b,0xe80000; move.w #0x200,0xeb0808";
const AT_15_KHZ: &str = "move.w #0x305,0xe80028; move.w #0x4b,0xe80000; move.w #0x200,0xeb0808";
const SPRITES_OFF: &str = "clr.w 0xeb0808";

fn pro() -> Timing {
    Timing::pro(10_000_000)
}

/// The cycles of one round of `body`, after `setup`.
fn cycles(timing: Timing, setup: &str, body: &str, rounds: u32) -> f64 {
    let time = |rounds| {
        let source = format!("{setup}\n .rept {rounds}\n {body}\n .endr");
        Board::new(timing, &source).step_to_stop().cpu.cycles().0 as f64
    };
    (time(rounds) - time(0)) / f64::from(rounds)
}

#[track_caller]
fn assert_near(ours: f64, real: f64, percent: f64, case: &str) {
    assert!((ours / real - 1.0).abs() * 100.0 <= percent, "{case}: {ours:.2} cycles, not {real}");
}

/// Channel 2 copies 128 longs, and the CPU polls it.
fn dma(ocr: u8, gcr: u8, from: u32, to: u32) -> String {
    format!(
        "st 0xe84080; move.b #8,0xe84084; move.b #{ocr},0xe84085; move.b #5,0xe84086
         move.b #3,0xe840ad; move.b #5,0xe840a9; move.b #5,0xe840b1; move.w #128,0xe8408a
         move.l #{from},0xe8408c; move.l #{to}+512,0xe84094; move.b #{gcr},0xe840ff
         move.b #0x80,0xe84087
      1: move.b 0xe84080,d4; and.b #0x90,d4; bne.s 2f; addq.b #1,d0; bra.s 1b
      2:"
    )
}

#[test]
fn each_chip_answers_as_late_as_on_a_real_machine() {
    // The cycles of `tst` with a long address, on a PRO and an XVI.
    for (operand, real) in [
        (".w (0).l", [16.63, 16.50]),
        (".w 0xc00000", [17.70, 17.34]),
        (".w 0xe00000", [18.40, 18.48]),
        (".w 0xe80000", [17.70, 17.33]),
        (".w 0xe82000", [19.12, 19.19]),
        (".w 0xe82400", [17.70, 17.33]),
        (".b 0xe84000", [31.27, 31.24]),
        (".b 0xe88001", [20.82, 20.80]),
        (".b 0xe90003", [17.72, 18.35]),
        (".b 0xe98001", [22.48, 22.44]),
        (".b 0xe9a001", [17.71, 18.35]),
        (".w 0xeb0800", [17.69, 17.34]),
        (".w 0xed0000", [17.72, 17.33]),
        (".w 0xff0000", [17.70, 17.34]),
    ] {
        let body = format!("tst{operand}");
        for (timing, real) in [pro(), Timing::xvi(10_000_000)].into_iter().zip(real) {
            assert_near(cycles(timing, "", &body, 64), real, 2.0, operand);
        }
    }
    assert_near(cycles(Timing::NO_WAITS, "", "tst.b 0xe84000", 64), 16.0, 0.0, "no waits");
}

#[test]
fn movem_copies_as_fast_as_on_a_real_pro() {
    let off = format!("{AT_15_KHZ}; {SPRITES_OFF}");
    for (display, from, to, real) in [
        (AT_31_KHZ, MAIN, MAIN, 10.1),
        (AT_31_KHZ, GRAPHICS, GRAPHICS, 12.5),
        (AT_31_KHZ, SRAM, MAIN, 11.0),
        (AT_31_KHZ, MAIN, TABLE, 16.2),
        (AT_31_KHZ, PATTERNS, PATTERNS, 22.5),
        (AT_15_KHZ, MAIN, TABLE, 22.4),
        (AT_15_KHZ, PATTERNS, MAIN, 23.4),
        (&off, MAIN, TABLE, 18.4),
    ] {
        let setup = format!("{display}; lea {from},a0; lea {to}+512,a1");
        let body = "movem.l (a0)+,d4-d7/a2-a5; movem.l d4-d7/a2-a5,32(a1)";
        let word = cycles(pro(), &setup, body, 16) / 16.0;
        assert_near(word, real, 5.0, &format!("{from:x} to {to:x} after {display}"));
    }
}

#[test]
fn dma_copies_as_fast_as_on_a_real_pro() {
    const MAXIMUM: u8 = 0x21;
    const LIMITED: u8 = 0x20;
    for (ocr, gcr, from, to, real, percent) in [
        (MAXIMUM, 0, MAIN, MAIN, 12.7, 5.0),
        (MAXIMUM, 0, SRAM, GRAPHICS, 13.7, 5.0),
        (MAXIMUM, 0, MAIN, TABLE, 27.0, 5.0),
        (MAXIMUM, 0, PATTERNS, PATTERNS, 35.1, 5.0),
        // One operand is longer than the shortest window, so every second interval is left out.
        (LIMITED, 0x00, MAIN, MAIN, 44.8, 20.0),
        (LIMITED, 0x01, MAIN, MAIN, 82.8, 20.0),
        (LIMITED, 0x04, MAIN, MAIN, 34.4, 5.0),
        (LIMITED, 0x04, MAIN, TABLE, 66.9, 5.0),
        (LIMITED, 0x09, SRAM, SRAM, 84.2, 5.0),
    ] {
        let word = cycles(pro(), AT_15_KHZ, &dma(ocr, gcr, from, to), 2) / 256.0;
        assert_near(word, real, percent, &format!("OCR {ocr:x}, GCR {gcr:x}, {from:x} to {to:x}"));
    }
}

#[test]
fn a_multiplication_goes_on_while_dma_has_the_bus() {
    let start = "lea 0xe84080,a0; move.b #8,4(a0); move.b #0x10,5(a0); move.b #5,6(a0)
                 move.l #0x8000,12(a0); move.l #0x8000,20(a0); move.w #9999,10(a0); move.b #0x80,7(a0)";
    let slowdown = |body| cycles(pro(), start, body, 200) / cycles(pro(), "", body, 200);
    assert!(slowdown("move.l 0x2000,0x3000") > 1.4);
    assert!(slowdown("mulu #0xffff,d0") < 1.2);
}

#[test]
fn the_firmware_waits_as_the_cpu_would() {
    let Board { mut cpu, mut ram, mut hardware } = Board::new(pro(), "");
    let (address, size) = (Address(0xED_0000), AccessSize::Word);
    assert_eq!(hardware.read_for_firmware(&mut cpu, &mut ram, address, size), Ok(0x8277));
    assert_eq!(hardware.write_for_firmware(&mut cpu, &mut ram, address, size, 0), Ok(()));
    assert_eq!(cpu.cycles(), Cycles(2));
}

#[test]
fn an_endless_chain_lets_the_run_end() {
    let source = "lea 0x8000,a1; move.l #0x9000,(a1); move.w #100,4(a1); move.l a1,6(a1)
                  lea 0xe84080,a0; move.b #8,4(a0); move.b #0x1d,5(a0); move.l a1,28(a0)
                  move.l #0x9000,20(a0); move.b #0x80,7(a0); 1: tst.b (a0); bra 1b";
    for timing in [pro(), Timing::NO_WAITS] {
        let Board { mut cpu, mut ram, mut hardware } = Board::new(timing, source);
        cpu.run(&mut ram, &mut hardware, Cycles(1000));
        assert!(cpu.cycles() < Cycles(10_000_000));
    }
}

#[test]
fn waits_and_holds_do_not_depend_on_how_the_run_is_cut() {
    // The polling loops are those that `run` may skip, and `step` never does.
    let source = format!(
        "{AT_31_KHZ}; {}; {}; move.w #50,0xe8408a; st 0xe84080; move.b #0x80,0xe84087
         moveq #30,d2; 3: muls d2,d3; divu #7,d4; dbra d2,3b
         4: btst #4,0xe88001; beq 4b
         moveq #1,d1; 5: tst.w 0xeb0000; beq 5b",
        dma(0x21, 0, MAIN, PATTERNS),
        dma(0x20, 0, GRAPHICS, MAIN),
    );
    for timing in [pro(), Timing::xvi(16_670_000)] {
        let (start, end) = (Board::new(timing, &source), Cycles(60_000));
        let mut stepped = start.clone();
        while stepped.cpu.cycles() < end {
            stepped.cpu.step(&mut stepped.ram, &mut stepped.hardware, end);
        }
        assert_eq!(stepped.cpu.d(1), 1);
        for slice in [7, 333, end.0] {
            let mut sliced = start.clone();
            while sliced.cpu.cycles() < end {
                let until = end.min(sliced.cpu.cycles() + Cycles(slice));
                sliced.cpu.run(&mut sliced.ram, &mut sliced.hardware, until);
            }
            assert!(sliced == stepped, "slices of {slice}");
        }
    }
}
