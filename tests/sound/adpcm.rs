//! The MSM6258, fed by the DMAC through the IOCS.

use crate::listen::{RATE, assert_near, guest, hertz, peak, record, span};

/// `play` starts a call with a mode, a count and an address, and `finish` waits for silence.
/// `wave` is 8 bytes, or 16 samples, that rise and fall once.
const MACROS: &str = r"
    .macro play call, mode, count, address
    move.w #\mode,d1; move.l #\count,d2; lea \address,a1; iocs \call
    .endm
    .macro finish
9:  iocs 0x66; tst.l d0; bne.s 9b
    .endm
    .macro wave count
    .rept \count; .byte 0x33,0x33,0xbb,0xbb,0xbb,0xbb,0x33,0x33; .endr
    .endm
";

fn play(source: &str) -> [Vec<f64>; 2] {
    record(&format!("{MACROS}\n{source}"))
}

fn seconds(levels: &[f64]) -> f64 {
    levels.len() as f64 / RATE
}

#[test]
fn each_rate_gives_its_pitch_and_length() {
    for (number, rate) in [3906.25, 5208.33, 7812.5, 10_416.67, 15_625.0].into_iter().enumerate() {
        let [left, _] =
            play(&format!("play 0x60,{number}*256+3,1600,data; finish; exit; data: wave 200"));
        assert_near(hertz(span(&left, 20, 200)), rate / 16.0, 0.2);
        assert_near(seconds(&left), 3200.0 / rate, 0.002);
    }
}

#[test]
fn codes_decode_low_half_first_with_an_adapting_step() {
    let [left, _] = play("play 0x60,0x403,6,data; finish; exit; data: .byte 0x77,0xf0,0x19,0,0,0");
    let start = left.iter().position(|&level| level != 0.0).unwrap();
    // One level lasts four samples, and is scaled by eight.
    let levels = left[start + 3..].iter().step_by(4).map(|level| level / 8.0);
    for (level, expected) in levels.zip([30.0, 93.0, 102.0, -21.0, -73.0, -25.0]) {
        assert_near(level, expected, 1.0);
    }
    assert!(left.len() > start + 24);
}

#[test]
fn the_mode_chooses_the_sides() {
    for (sides, expected) in
        [[false; 2], [true, false], [false, true], [true; 2]].iter().enumerate()
    {
        let heard = play(&format!("play 0x60,0x400+{sides},80,data; finish; exit; data: wave 10"));
        assert_eq!(&heard.map(|side| peak(&side) > 0.0), expected);
    }
}

#[test]
fn chained_blocks_sound_like_one() {
    let sound = |call| {
        let [left, _] = play(&format!(
            "   play {call}; finish; exit
            whole: .space 5,0x77; wave 20; .space 40,0x91; .even
            array: .long whole; .word 165; .long tail; .word 40
            list: .long whole; .word 165; .long next
            next: .long tail; .word 40; .long 0
            tail: .space 40,0x91"
        ));
        left.into_iter().skip_while(|&level| level == 0.0).take(1600).collect::<Vec<_>>()
    };
    let whole = sound("0x60,0x403,205,whole");
    assert_eq!(whole.len(), 1600);
    assert!(sound("0x62,0x403,2,array") == whole);
    assert!(sound("0x64,0x403,0,list") == whole);
}

#[test]
fn a_sample_longer_than_one_transfer_has_no_seam() {
    let [left, _] = play("play 0x60,0x403,72000,data; finish; exit; data: wave 9000");
    assert_near(seconds(&left), 144_000.0 / 15_625.0, 0.002);
    assert_near(hertz(span(&left, 8000, 9000)), 15_625.0 / 16.0, 0.01);
}

#[test]
fn a_second_sample_waits_for_the_first_and_a_pause_holds_it_up() {
    let twice = "play 0x60,0x403,800,data; play 0x60,0x403,800,data";
    let paused = "moveq #1,d1; iocs 0x67; wait 100; moveq #2,d1; iocs 0x67";
    let [left, _] = play(&format!("{twice}; {paused}; finish; exit; data: wave 100"));
    assert_near(seconds(&left), 3200.0 / 15_625.0 + 0.1, 0.004);
}

#[test]
fn the_status_tells_each_activity_until_it_is_stopped() {
    let source = format!(
        "{MACROS}
        .macro try call, count, address
        play \\call,0x403,\\count,\\address; iocs 0x66; report d0; moveq #0,d1; iocs 0x67
        .endm
        try 0x60,400,buffer; try 0x61,400,buffer
        try 0x62,1,list; try 0x63,1,list; try 0x64,0,list; try 0x65,0,list
        play 0x60,0x403,0,list; finish
        play 0x61,0x403,4,buffer; finish; report buffer
        exit
        list: .long buffer; .word 400; .long 0
        buffer: .space 400"
    );
    assert_eq!(guest(&source).run().longs(), [0x02, 0x04, 0x12, 0x14, 0x22, 0x24, 0x8080_8080]);
}
