//! The uPD72065, worked through its registers.

use crate::on_floppy;

/// `send` gives the controller a command, and `result` puts a result's bytes as two longs.
const ROUTINES: &str = "
    .macro send bytes:vararg
    lea 8f(pc),a0; moveq #9f-8f-1,d0; bsr send; bra 7f
    8: .byte \\bytes
    9: .even
    7:
    .endm
    .macro dma direction, count
    st 0xE84000; move.b #\\direction,0xE84005; move.l #0x10000,0xE8400C
    move.w #\\count,0xE8400A; move.b #0x80,0xE84007
    .endm
    bra start
    send: move.b 0xE94001,d1; and.b #0xC0,d1; cmp.b #0x80,d1; bne send
    move.b (a0)+,0xE94003; dbra d0,send; rts
    result: lea 0x30000,a0; clr.l (a0); clr.l 4(a0)
    1: move.b 0xE94001,d1; and.b #0xF0,d1; cmp.b #0xD0,d1; bne 1b
    2: move.b 0xE94003,(a0)+; btst #4,0xE94001; bne 2b
    put 0x30000; put 0x30004; rts
    interrupt: btst #7,0xE9C001; beq interrupt; rts
    start: move.b #0x80,0xE94007\n";

fn polling(source: &str) -> Vec<u32> {
    on_floppy(&format!(
        "{ROUTINES} clr.b 0xE9C001; send 0x0F,0,40; bsr interrupt; send 8; bsr result; subq #8,a6\n{source}"
    ))
}

#[test]
fn a_multi_track_read_ends_at_the_terminal_count_of_the_dmac() {
    let source =
        "dma 0xB2,2048; send 0xC6,0,40,0,8,3,8,0x35,0xFF; bsr result; put 0x103FC; put 0x10400";
    assert_eq!(polling(source), [0x0400_0028, 0x0102_0300, 0x0287_0287, 0x0288_0288]);
}

#[test]
fn with_no_terminal_count_a_read_runs_off_the_cylinder_and_with_no_dma_it_overruns() {
    let read = "send 0x46,0,40,0,8,3,8,0x35,0xFF; bsr result\n";
    let source = format!("{read} dma 0xB2,4000\n{read}");
    assert_eq!(polling(&source), [0x4010_0028, 0x0008_0300, 0x4080_0029, 0x0001_0300]);
}

#[test]
fn the_cpu_can_take_the_bytes_itself() {
    let source = "ori #0x700,sr; send 3,0xD0,0x11; send 0x46,0,40,0,8,3,8,0x35,0xFF
        lea 0xE94001,a1; moveq #0,d5; move.w #1023,d6
        1: tst.b (a1); bpl 1b; moveq #0,d0; move.b 2(a1),d0; add.l d0,d5; dbra d6,1b
        put d5; bsr result";
    assert_eq!(polling(source), [512 * (0x02 + 0x87), 0x4080_0029, 0x0001_0300]);
}

#[test]
fn a_write_reaches_the_floppy() {
    let source =
        "move.l #0xFEEDC0DE,0x10000; dma 0x32,4; send 0x45,4,40,1,2,3,8,0x35,0xFF; bsr result
        dma 0xB2,1024; send 0x46,4,40,1,2,3,8,0x35,0xFF; bsr result; put 0x10000; put 0x10004";
    let result = [0x0400_0028, 0x0103_0300];
    assert_eq!(polling(source), [result, result, [0xFEED_C0DE, 0]].concat());
}

#[test]
fn a_floppy_turns_six_times_a_second() {
    let read = "dma 0xB2,1024; send 0x46,0,40,0,1,3,8,0x35,0xFF; bsr result; subq #8,a6";
    let source = format!(
        "{read}; iocs 0x7F; move.l d0,d6; moveq #5,d7; 3: {read}; dbra d7,3b; iocs 0x7F; sub.l d6,d0; put d0"
    );
    let hundredths = polling(&source)[0];
    assert!((99..=101).contains(&hundredths), "{hundredths}");
}

#[test]
fn an_invalid_command_and_an_idle_sense_give_one_byte() {
    assert_eq!(
        polling("send 0x1F; bsr result; send 8; bsr result"),
        [0x8000_0000, 0, 0x8000_0000, 0]
    );
}

#[test]
fn the_iocs_takes_the_result_of_a_program_s_command_at_its_interrupt() {
    let source = format!(
        "{ROUTINES} clr.b 0xC8F; send 0x0F,0,12; 1: tst.b 0xC8F; beq 1b; moveq #0,d0; move.w 0xC90,d0; put d0"
    );
    assert_eq!(on_floppy(&source), [0x200C]);
}
