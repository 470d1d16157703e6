//! The YM2151's synthesis, against the figures of its data sheet.

use std::fmt::Write;

use x68kit_machine::Cycles;

use crate::listen::{assert_near, cents, decibels, guest, hertz, peak, record, span};

/// The data sheet's clock over the X68000's.
const CLOCK_RATIO: f64 = 3.579_545 / 4.0;
/// Key code $4A.
const A: f64 = 440.0 / CLOCK_RATIO;

/// Plays a sine for 100 ms after each of `changes`, and gives the middle of each part.
fn steps(changes: &[&str]) -> Vec<Vec<f64>> {
    let mut source = "sine; key_on\n".to_owned();
    changes.iter().try_for_each(|change| writeln!(source, "{change}; wait 100")).unwrap();
    let [left, _] = record(&(source + "exit"));
    (0..changes.len()).map(|n| span(&left, 100 * n + 20, 100 * n + 90).to_vec()).collect()
}

#[test]
fn pitch_follows_key_code_fraction_multiple_and_detune() {
    let cases = [
        ("", 0.0),
        ("opm 0x28,0x4e", 300.0),
        ("opm 0x28,0x20", -3200.0),
        ("opm 0x28,0x6a; opm 0x30,0x80", 2450.0),
        ("opm 0x28,0x4a; opm 0x30,0; opm 0x58,3", 1902.0),
        ("opm 0x58,0", -1200.0),
        ("opm 0x58,1; opm 0xd8,0x80", 781.0),
    ];
    for (levels, (_, expected)) in steps(&cases.map(|it| it.0)).iter().zip(cases) {
        assert_near(cents(hertz(levels), A), expected, 2.0);
    }
    let parts = steps(&["opm 0x58,0x31", "opm 0x58,0x71"]);
    assert_near(hertz(&parts[0]) - hertz(&parts[1]), 2.0 * 0.480 / CLOCK_RATIO, 0.05);
}

#[test]
fn a_step_of_total_level_is_three_quarters_of_a_decibel() {
    let parts = steps(&["", "opm 0x78,8", "opm 0x78,32"]);
    assert_near(decibels(&parts[1], &parts[0]), -6.0, 0.1);
    assert_near(decibels(&parts[2], &parts[0]), -24.0, 0.2);
}

#[test]
fn the_envelope_attacks_decays_holds_and_releases() {
    // A low key code leaves the rates unscaled, and a high multiple makes peaks easy to find.
    let [left, _] = record(
        "sine; opm 0x28,0x0e; opm 0x58,15; opm 0x98,12; opm 0xb8,12; opm 0xf8,0x87
        key_on; wait 1000; opm 8,0; wait 700; exit",
    );
    let level = |at: usize| decibels(span(&left, at, at + 2), &left);
    let full = peak(&left);
    // The data sheet has rate 24 attack in 249 ms and fall 96 dB in 3445 ms, and rate 30 in 1148.
    let top = left.iter().position(|level| level.abs() >= 0.98 * full).unwrap();
    assert_near(top as f64 / 62.5, 249.0 * CLOCK_RATIO, 45.0);
    assert_near(level(300) - level(800), 96.0 * 500.0 / (3445.0 * CLOCK_RATIO), 1.0);
    assert_near(level(1050) - level(1250), 96.0 * 200.0 / (1148.0 * CLOCK_RATIO), 1.0);
    assert_near(peak(span(&left, 1650, 1690)), 0.0, 1.0);

    let [held, _] = record("sine; opm 0xb8,25; opm 0xf8,0x4f; key_on; wait 300; exit");
    assert_near(20.0 * (peak(span(&held, 100, 290)) / 4084.0).log10(), -12.0, 0.3);
}

#[test]
fn each_algorithm_has_its_carriers() {
    for (algorithm, carriers) in
        ["C2", "C2", "C2", "C2", "C1 C2", "C1 M2 C2", "C1 M2 C2", "M1 C1 M2 C2"]
            .into_iter()
            .enumerate()
    {
        let [left, _] = record(&format!(
            "sine; opm 0x20,0xc0+{algorithm}
            .irp n,0,1,2,3; opm 0x40+8*\\n,1; opm 0x80+8*\\n,31; opm 0xe0+8*\\n,15; .endr
            .irp key,0x08,0x10,0x20,0x40; opm 8,\\key; wait 30; .endr; exit"
        ));
        let names = ["M1", "C1", "M2", "C2"].into_iter().enumerate();
        let heard = names.filter(|(n, _)| peak(span(&left, 30 * n + 20, 30 * n + 29)) > 4000.0);
        assert_eq!(heard.map(|it| it.1).collect::<Vec<_>>().join(" "), carriers, "{algorithm}");
    }
}

#[test]
fn each_channel_sounds_on_the_sides_that_it_is_given() {
    let [left, right] = record(
        ".irp n,0,1,2,3,4,5,6,7; sine \\n,(\\n&3)*64; key_on \\n; wait 30; opm 8,\\n; wait 20; .endr
        exit",
    );
    for channel in 0..8 {
        let is_heard = |side| peak(span(side, 50 * channel + 10, 50 * channel + 30)) > 0.0;
        assert_eq!([is_heard(&left), is_heard(&right)], [channel & 1 != 0, channel & 2 != 0]);
    }
}

#[test]
fn the_lfo_swings_level_and_pitch() {
    // A square wave of 3.8 Hz at full depth.
    let start = "sine; opm 0x18,0xc0; opm 0x1b,1; opm 0x19,0x7f; opm 0x19,0xff; opm 1,2; opm 1,0";
    let swing = |settings| {
        let [left, _] = record(&format!("{start}; {settings}; key_on; wait 300; exit"));
        [span(&left, 10, 120).to_vec(), span(&left, 140, 250).to_vec()]
    };
    let [soft, loud] = swing("opm 0xb8,0x80; opm 0x38,0x01");
    assert_near(decibels(&soft, &loud), -23.9, 0.3);
    let [high, low] = swing("opm 0x38,0x50");
    assert_near(cents(hertz(&high), A), 100.0, 4.0);
    assert_near(cents(hertz(&low), A), -100.0, 4.0);
}

#[test]
fn noise_takes_the_place_of_the_last_operator_at_its_own_rate() {
    let [left, _] =
        record("sine 7; key_on 7; opm 0x0f,0x80; wait 200; opm 0x0f,0x98; wait 200; exit");
    // A random level rises on a quarter of its turns.
    assert_near(hertz(span(&left, 10, 190)), 125_000.0 / 32.0 / 4.0, 100.0);
    assert_near(hertz(span(&left, 210, 390)), 125_000.0 / 8.0 / 4.0, 300.0);
}

const BUSY_PIECE: &str = "
    sine; opm 0x20,0xf8; opm 0x90,20; opm 0x18,0xe0; opm 0x19,0xff; opm 0x38,0x60; opm 8,0x78
    lea _start,a1; move.w #0x403,d1; move.l #3000,d2; iocs 0x60
1:  iocs 0x69; add.l d0,d6; iocs 0x66; tst.l d0; bne 1b
    report d6; exit
    .space 3000,0x5b";

#[test]
fn the_guest_cannot_tell_whether_anyone_listens() {
    let [deaf, heard] = [false, true].map(|listening| {
        let (mut machine, mut host, _drive) = guest(BUSY_PIECE).boot();
        machine.set_listening(listening);
        assert!(machine.run(&mut host, Cycles(10_000_000)).is_some());
        assert_eq!(machine.take_audio().is_empty(), !listening);
        (machine.cycles(), machine.instructions(), host.stdout().to_vec())
    });
    assert_eq!(deaf, heard);
}

#[test]
fn a_late_listener_hears_held_notes_but_not_those_that_were_let_go() {
    let source = "sine 0,0x40; sine 1,0x80; opm 0xf8,1; key_on 0; key_on 1; opm 8,0; 1: bra 1b";
    let (mut machine, mut host, _drive) = guest(source).boot();
    machine.run(&mut host, Cycles(1_000_000));
    machine.set_listening(true);
    machine.run(&mut host, Cycles(1_100_000));
    let samples = machine.take_audio();
    assert_eq!([0, 1].map(|side| samples.iter().any(|it| it[side] != 0)), [false, true]);
}

#[test]
fn the_sound_is_the_same_however_the_run_is_cut() {
    let (mut whole, mut host, _drive) = guest(BUSY_PIECE).boot();
    whole.set_listening(true);
    let (mut sliced, mut pieces) = (whole.clone(), Vec::new());
    whole.run(&mut host, Cycles(10_000_000));
    let mut random = fastrand::Rng::with_seed(68);
    while sliced.ending().is_none() {
        sliced.run(&mut host, sliced.cycles() + Cycles(random.u64(1..30_000)));
        pieces.extend(sliced.take_audio());
    }
    assert!(pieces.iter().any(|sample| sample[0] > 1000));
    assert!(pieces == whole.take_audio());
}
