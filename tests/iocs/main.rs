//! The IOCS, called by small assembly guests. `macros.s` has their shorthand.

mod console;
mod firmware;
mod graphics;
mod input;
mod interrupts;
mod layers;
mod ports;
mod screen;
mod sprites;
mod system;
mod text_planes;

use x68kit_machine::{Address, Ending, Machine};
use x68kit_tests::{Outcome, Run};

/// Where a guest stores the end of its results, which follow.
const RESULTS: u32 = 0x10_0000;

/// A guest that exits after `body`.
fn guest(body: &str) -> Run {
    let macros = include_str!("macros.s");
    Run::new(&format!("{macros}\nlea {RESULTS}+4,a6\n{body}\nmove.l a6,{RESULTS}\nexit"))
}

/// Runs a guest, which must reach its end.
#[track_caller]
fn finish(run: Run) -> Outcome {
    let outcome = run.run();
    assert_eq!(outcome.ending, Some(Ending::Exited(0)));
    outcome
}

fn word(machine: &Machine, address: u32) -> u16 {
    u16::from_be_bytes([0, 1].map(|byte| machine.peek(Address(address + byte)).unwrap()))
}

/// What a guest has kept.
#[track_caller]
fn kept(run: Run) -> Vec<i32> {
    let machine = finish(run).machine;
    let long = |at| i32::from(word(&machine, at)) << 16 | i32::from(word(&machine, at + 2));
    (RESULTS + 4..long(RESULTS) as u32).step_by(4).map(long).collect()
}

#[track_caller]
fn results(body: &str) -> Vec<i32> {
    kept(guest(body))
}

/// Pixel values as rows of hexadecimal digits with `.` for 0, sized like the `expected` picture.
#[track_caller]
fn assert_picture(expected: &[&str], pixel: impl Fn(u32, u32) -> u16) {
    let digit = |x, y| match pixel(x, y) {
        0 => '.',
        value => char::from_digit(value.into(), 16).unwrap_or('?'),
    };
    let row = |y| (0..expected[0].len() as u32).map(|x| digit(x, y)).collect::<String>();
    let actual = (0..expected.len() as u32).map(row).collect::<Vec<_>>().join("\n");
    assert!(actual == expected.join("\n"), "the picture is\n{actual}");
}

/// The palette index of a pixel of the text screen.
fn text_pixel(machine: &Machine, x: u32, y: u32) -> u16 {
    let bit = |plane: u32| word(machine, 0xE0_0000 + plane * 0x2_0000 + y * 128 + x / 16 * 2);
    (0..4).map(|plane| (bit(plane) >> (15 - x % 16) & 1) << plane).sum()
}
