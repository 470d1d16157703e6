//! The DMA controller, on its free channel.

use crate::guest::reports;

/// Runs `source` with the channel at a5, set for a 16-bit device at `to`, and then reports CSR with
/// CER, less the level of the control line, and the first two longs at `to`.
fn after(source: &str) -> Vec<u32> {
    reports(&format!(
        "   .equ DCR,4; .equ OCR,5; .equ SCR,6; .equ CCR,7; .equ MTC,10; .equ MAR,12; .equ DAR,20
            .equ BTC,26; .equ BAR,28
            lea 0xe84080,a5; move.b #8,DCR(a5); move.b #5,SCR(a5); move.l #from,MAR(a5); move.l #to,DAR(a5)
            {source}
         1: btst #3,(a5); bne.s 1b
            move.w (a5),d0; andi.l #0xfeff,d0; report d0; report to; report to+4; exit
         from: .byte 1,2,3,4,5,6,7,8
         to: .space 1024
         array: .long from+4; .word 2; .long from; .word 3
         list: .long from+6; .word 1; .long 2f
         2: .long from+1; .word 2; .long 0"
    ))
}

const START: &str = "move.b #0x80,CCR(a5)";

#[test]
fn bytes_words_and_longs_are_copied_at_either_automatic_rate() {
    for (operation, count) in [(0x00, 8), (0x11, 4), (0x20, 2), (0x31, 8)] {
        let source = format!("move.b #{operation},OCR(a5); move.w #{count},MTC(a5); {START}");
        assert_eq!(after(&source), [0x8000, 0x0102_0304, 0x0506_0708]);
    }
}

#[test]
fn addresses_can_count_down_or_stay() {
    let reversed = format!("move.b #9,SCR(a5); move.l #from+7,MAR(a5); move.w #8,MTC(a5); {START}");
    assert_eq!(after(&reversed), [0x8000, 0x0807_0605, 0x0403_0201]);
    let filled = format!("move.b #1,SCR(a5); move.b #0x10,OCR(a5); move.w #3,MTC(a5); {START}");
    assert_eq!(after(&filled), [0x8000, 0x0102_0102, 0x0102_0000]);
}

#[test]
fn an_8_bit_device_has_every_second_address() {
    let source = format!("clr.b DCR(a5); move.b #0x10,OCR(a5); move.w #2,MTC(a5); {START}");
    assert_eq!(after(&source), [0x8000, 0x0100_0200, 0x0300_0400]);
}

#[test]
fn video_memory_can_be_the_source() {
    let source = format!(
        "words TVRAM, 0x1234,0x5678; move.l #TVRAM,DAR(a5); move.l #to,MAR(a5)
         move.b #0x91,OCR(a5); move.w #2,MTC(a5); {START}"
    );
    assert_eq!(after(&source), [0x8000, 0x1234_5678, 0]);
}

#[test]
fn blocks_follow_an_array_a_list_or_the_continue_bit() {
    let array = format!("move.b #0x08,OCR(a5); move.l #array,BAR(a5); move.w #2,BTC(a5); {START}");
    assert_eq!(after(&array), [0x8000, 0x0506_0102, 0x0300_0000]);
    let list = format!("move.b #0x0c,OCR(a5); move.l #list,BAR(a5); {START}");
    assert_eq!(after(&list), [0x8000, 0x0702_0300, 0]);
    let continued =
        "move.w #1,MTC(a5); move.l #from+4,BAR(a5); move.w #2,BTC(a5); move.b #0xc0,CCR(a5)";
    assert_eq!(after(continued), [0xC000, 0x0105_0600, 0]);
}

#[test]
fn at_the_limited_rate_the_cpu_runs_alongside_and_can_halt_or_abort() {
    let source = format!(
        "move.b #1,SCR(a5); move.w #1000,MTC(a5); {START}; move.b #0x20,CCR(a5)
         await_blanking; report_at w, (a5); move.b #0x10,CCR(a5)"
    );
    assert_eq!(after(&source)[..2], [0x0900, 0x9011]);
}

#[test]
fn faults_are_named_in_the_error_register() {
    for (setup, status) in [
        ("clr.w MTC(a5)", 0x900D),
        ("move.l #0xea0000,DAR(a5)", 0x900A),
        ("move.l #0xe84080,MAR(a5)", 0x9009),
        ("move.b #0x10,OCR(a5); move.l #from+1,MAR(a5)", 0x9005),
        ("move.b #0x04,OCR(a5)", 0x9001),
        ("move.l #TVRAM,DAR(a5); move.b #1,0x31(a5)", 0x900A),
        ("move.l #0x100,MAR(a5); move.b #1,0x29(a5)", 0x9009),
        (START, 0x9002),
    ] {
        assert_eq!(after(&format!("move.w #1,MTC(a5); {setup}; {START}"))[0], status, "{setup}");
    }
}

#[test]
fn the_end_and_an_error_interrupt_through_their_own_vectors() {
    for (count, vector) in [(8, 0x68), (0, 0x69)] {
        let source = format!(
            "   move.l #8f,0x68*4; move.l #9f,0x69*4; moveq #0,d7
                move.w #{count},MTC(a5); move.b #0x88,CCR(a5); await_blanking; report d7; bra.s 7f
             9: addq.l #1,d7
             8: addi.l #0x68,d7; st (a5); rte
             7:"
        );
        assert_eq!(after(&source)[..2], [vector, 0]);
    }
}

#[test]
fn packed_bytes_reach_pattern_memory_as_words_from_any_source_and_in_either_order() {
    let copied = |ocr: u8, scr: u8, from: u32, to: u32| {
        crate::guest::reports(&format!(
            "   mode_256; lea 0xe84080,a0; st (a0); move.b #8,4(a0); move.b #{ocr},5(a0); move.b #{scr},6(a0)
                move.w #5,10(a0); move.l #data+{from},12(a0); move.l #PATTERNS+{to},20(a0); move.b #0x80,7(a0)
             1: tst.b (a0); bpl.s 1b; .irp at,0,2,4; report_at w, PATTERNS+\\at; .endr; exit
             data: .byte 1,2,3,4,5,6"
        ))
    };
    assert_eq!(copied(0x01, 0x05, 0, 0), [0x0102, 0x0304, 0x0505]);
    assert_eq!(copied(0x01, 0x05, 1, 0), [0x0203, 0x0405, 0x0606]);
    assert_eq!(copied(0x01, 0x05, 0, 1), [0x0101, 0x0203, 0x0405]);
    assert_eq!(copied(0x01, 0x0A, 5, 5), [0x0202, 0x0304, 0x0506]);
    assert_eq!(copied(0x01, 0x09, 5, 0), [0x0605, 0x0403, 0x0202]);
    assert_eq!(copied(0x31, 0x05, 0, 0), [0x0202, 0x0404, 0x0505]);
}
