//! The serial port and the printer, through the IOCS and through DOS's devices.

use x68kit_tests::Run;

use crate::{finish, guest, kept, results};

/// Makes the call `number` with each byte of `text`.
fn send(number: u8, text: &[u8]) -> String {
    text.iter().map(|byte| format!("call {number}, {byte}")).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_mode_starts_as_sram_says_and_setting_it_gives_the_old_one() {
    assert_eq!(results("ask 0x30, 0x4c08; ask 0x30, -1; ask 0x34"), [0x4E07, 0x4C08, 4]);
}

#[test]
fn received_bytes_wait_in_the_ring() {
    let body = "ask 0x33; ask 0x32; sleep 2; ask 0x31; ask 0x33; ask 0x32; ask 0x31";
    assert_eq!(kept(guest(body).serial(2, b"a\0c")), [0, 0x61, 2, 0x1_0000, 0, 1]);
}

#[test]
fn flow_control_stops_both_directions() {
    let reader = "sleep 10; ask 0x31; .rept 50; call 0x32; .endr";
    assert_eq!(finish(guest(reader).serial(1, &[b'x'; 50])).sent(), [0x13, 0x11]);

    let writer = guest("sleep 5; call 0x35, 0x41").serial(1, &[0x13]).serial(20, &[0x11]);
    let mut outcome = finish(writer);
    assert_eq!((outcome.machine.frame_count(), outcome.sent()), (20, vec![0x41]));
}

#[test]
fn seven_bits_carry_kana_between_shifts() {
    let body = format!("call 0x30, 0x4907; {}; ask 0x32; ask 0x32", send(0x35, b"a\xB1\xB2b"));
    let run = || guest(&body).serial(2, b"\x0F1\x0E1");
    assert_eq!(finish(run()).sent(), b"a\x0F12\x0Eb");
    assert_eq!(kept(run()), [0xB1, 0x31]);
}

#[test]
fn text_is_printed_in_the_printer_s_codes_on_pages_of_the_given_size() {
    let printed = |page: u16, text: &[u8]| {
        let body = format!("call 0x3c, {page}; {}", send(0x3F, text));
        finish(guest(&body).set("attach", "printer")).sent()
    };
    assert_eq!(printed(0xFFFF, b"a\t\x88\x9Fb\n"), b"a       \x1BK\x1CS\x06\x060!\x1BHb\r\n");
    assert_eq!(printed(0x0101, b"abcde"), b"ab\r\r\ncd\r\r\n\x0Ce");
}

#[test]
fn a_program_s_own_control_codes_replace_the_default_ones() {
    let body = "lea table,a1; ask 0x3a; call 0x3f, 10; bra 1f
                table: .space 0x22; .byte 1, 0x7c; .space 62
             1:";
    assert_eq!(results(body), [0xFFFF]);
    assert_eq!(finish(guest(body).set("attach", "printer")).sent(), b"|");
}

#[test]
fn a_spooler_is_interrupted_each_time_that_the_printer_is_ready() {
    let body = "lea text,a3; lea ready,a1; ask 0x6f; sleep 2; bra.s 2f
                ready: tst.b (a3); beq.s 1f; move.b (a3)+,0xe8c001; clr.b 0xe8c003; st 0xe8c003
             1: rte
                text: .asciz \"abc\"
             2:";
    assert_eq!(finish(guest(body).set("attach", "printer")).sent(), b"abc");
}

#[test]
fn without_its_device_a_port_says_so_once() {
    for (call, option) in [(0x35, "--serial"), (0x3E, "--printer")] {
        let notices = finish(guest(&send(call, b"ab"))).notices;
        assert!(matches!(&notices[..], [notice] if notice.contains(option)), "{notices:?}");
    }
    assert_eq!(results("ask 0x3d"), [0]);
}

#[test]
fn dos_reaches_the_ports_as_aux_prn_and_lpt() {
    let batch = |line: &str| {
        let run = Run::program("GO.BAT", line).file("A.TXT", b"a\tb");
        run.set("attach", "serial").set("attach", "printer").run().sent()
    };
    assert_eq!(batch("echo hello>aux"), b"hello\r\n");
    assert_eq!(batch("copy a.txt lpt"), b"a\tb");
    assert_eq!(batch("copy a.txt prn"), b"a       b");

    let read = "move.l #100,-(sp); pea 100(a6); move.w #3,-(sp); dos 0x3f; keep d0
                sleep 2; dos 0x12; keep d0; dos 0x03; keep d0; dos 0x13; keep d0";
    let run = guest(read).serial(2, &[b'x'; 99]).serial(20, b"yz");
    assert_eq!(kept(run), [100, 0xFF, 0x7A, 0xFF]);
}
