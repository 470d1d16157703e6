//! The serial port, the printer port and the MIDI board, through their registers.

use x68kit_machine::{Ending, SentByte};
use x68kit_tests::Run;

use crate::guest::guest;

/// `wr` and `rr` write and report a register of the SCC's channel A, and `ym` writes the YM3802's.
fn ports(source: &str) -> Run {
    guest(&format!(
        "   .equ SCC, 0xe98005; .equ MIDI, 0xeafa01
            .macro wr n, value; move.b #\\n,SCC; move.b #\\value,SCC; .endm
            .macro rr n; move.b #\\n,SCC; report_at b, SCC; .endm
            .macro ym n, value; move.b #0x\\n>>4,MIDI+2; move.b #\\value,MIDI+(0x\\n&7)*2; .endm
            {source}"
    ))
}

/// The cycles from each byte to the next.
fn gaps(sent: &[SentByte]) -> Vec<u64> {
    sent.windows(2).map(|pair| (pair[1].at - pair[0].at).0).collect()
}

#[test]
fn the_serial_port_sends_at_its_rate_and_interrupts_for_the_next_byte() {
    // 7 bits, parity and 2 stop bits at 5 MHz / 2 / 8 / 16.
    let source = "   wr 12, 6; wr 4, 0x4d; wr 5, 0xaa; wr 1, 0x12
                     move.l #empty,0x58*4; lea text,a3; move.b (a3)+,SCC+2; await_blanking; await_blanking
                     rr 1; rr 12; exit
                  empty: move.b #0x28,SCC; tst.b (a3); beq.s 1f; move.b (a3)+,SCC+2
                  1: move.b #0x38,SCC; rte
                  text: .byte 0xc1,0x42,0x43,0";
    let mut outcome = ports(source).set("attach", "serial").run();
    assert_eq!(outcome.longs(), [0x07, 6]);
    let sent = outcome.machine.take_sent();
    assert_eq!(sent.iter().map(|it| it.byte).collect::<Vec<_>>(), b"ABC");
    assert_eq!(gaps(&sent), [11 * 512; 2]);
}

#[test]
fn the_receiver_holds_three_bytes_and_the_far_end_waits_for_rts() {
    let source = "ori #0x700,sr; wr 5, 0xe8; .rept 3; await_blanking; .endr; rr 0
                  wr 5, 0xea; await_blanking; await_blanking; rr 0; rr 1; rr 3
                  .rept 3; report_at b, SCC+2; .endr; move.b #0x30,SCC; rr 1; rr 3";
    let longs = ports(source).serial(1, b"12345").run().longs();
    assert_eq!(longs, [0x6C, 0x6D, 0x27, 0x20, 0x31, 0x32, 0x35, 0x07, 0]);
}

#[test]
fn with_no_cable_the_port_has_no_carrier_but_can_loop_back() {
    let source = "ori #0x700,sr; rr 0; wr 14, 0x13; move.b #0x5a,SCC+2
                  1: btst #0,SCC; beq.s 1b; report_at b, SCC+2";
    let mut outcome = ports(source).run();
    assert_eq!((outcome.longs(), outcome.sent()), (vec![0x44, 0x5A], vec![]));
}

#[test]
fn the_printer_takes_a_byte_with_each_strobe_and_is_then_busy() {
    let source = "   .irp byte,1,2
                  1: btst #5,0xe9c001; beq.s 1b
                     move.b #\\byte,0xe8c001; lea 0xe9c001,a1; moveq #0x20,d3
                     clr.b 0xe8c003; and.b (a1),d3; move.b #1,0xe8c003; report d3
                     .endr";
    let mut outcome = ports(source).set("attach", "printer").run();
    assert_eq!((outcome.longs(), outcome.sent()), (vec![0, 0], vec![1, 2]));
}

#[test]
fn the_midi_board_answers_only_if_it_is_fitted_and_only_at_its_ports() {
    let crashes = |run: Run| matches!(run.run().ending, Some(Ending::Crashed(_)));
    assert!(crashes(ports("tst.b MIDI")));
    assert!(!crashes(ports("tst.b MIDI").set("attach", "midi")));
    assert!(crashes(ports("tst.b MIDI+16").set("attach", "midi")));
}

#[test]
fn midi_leaves_a_fifo_of_16_at_31250_baud_and_none_is_lost_at_the_end() {
    let source = "ym 44, 8; .rept 17; ym 56, 0x90; .endr; report_at b, MIDI+8
                  ym 55, 1; await_blanking; await_blanking; report_at b, MIDI+8; report_at b, MIDI+4
                  .rept 4; ym 56, 0x80; .endr";
    let mut outcome = ports(source).set("attach", "midi").run();
    assert_eq!(outcome.longs(), [0, 0xC0, 0x40]);
    let sent = outcome.machine.take_sent();
    assert_eq!((sent.len(), gaps(&sent[..16])), (20, vec![3200; 15]));
}

#[test]
fn the_midi_board_s_timers_interrupt_with_their_own_vectors() {
    // Periods of 2 ms and, with 3 clocks to a click, 3 ms; for 10 frames, or 180 ms.
    let source = "   move.l #general,0x8e*4; move.l #click,0x82*4; moveq #0,d5; moveq #0,d6
                     await_blanking; ym 04, 0x80; ym 67, 0x83
                     ym 84, 250; ym 85, 0x80; ym 86, 125; ym 87, 0x80; ym 06, 0x82
                     .rept 10; await_blanking; .endr; ym 06, 0; report d5; report d6; exit
                  general: addq #1,d5; move.b #0x80,MIDI+6; rte
                  click: addq #1,d6; move.b #2,MIDI+6; rte";
    assert_eq!(ports(source).set("attach", "midi").run().longs(), [90, 60]);
}

#[test]
fn the_ym2151_has_no_status_at_its_first_port() {
    assert_eq!(guest("report_at b, 0xe90001").run().longs(), [0xFF]);
}
