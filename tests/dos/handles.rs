//! Handles, redirection and devices.

use crate::script::{passes, passes_with};

#[test]
fn standard_output_is_redirected_and_comes_back() {
    let outcome = passes(
        r#"
        _CREATE "out", w 0x20
        _DUP w 1 => 6
        _DUP2 w 5, w 1 => 5
        _CLOSE w 5
        _IOCTRL w 0, w 1 => 0x4000
        _PRINT "a"
        _PUTCHAR w 0x62
        _INPOUT w 0x63
        _CONCTRL w 1, "screen "
        _FPUTS "copy ", w 6
        _DUP w 1 => 5
        _SEEK w 5, 0, w 1 => 3
        _CLOSE w 1 => 0
        _PRINT "back"
        _DUP0 w 5, w 1 => 1
        _CLOSE w 1
        _PRINT "d"
        _DUP0 w 5, w 5 => -4
        "#,
    );
    assert_eq!(outcome.text(), "screen copy back");
    assert_eq!(outcome.file("out").unwrap(), b"abcd");
}

#[test]
fn there_are_96_handles() {
    passes(
        r#"
        moveq #90,d7
        1:
        _OPEN "nul", w 0
        dbra d7,1b
        d0 => 95
        _CREATE "a", w 0x20 => -4
        _CHMOD "a", w -1 => -2
        _DUP w 0 => -4
        _DUP2 w 0, w 96 => -4
        _ALLCLOSE => 0
        _DUP w 0 => 5
        "#,
    );
}

#[test]
fn devices_are_known_by_name_in_any_directory() {
    let outcome = passes(
        r#"
        _CREATE "nul", w 0x20 => -13
        _OPEN "clock", w 0 => -13
        _OPEN "dir\Nul.txt", w 2 => 5
        _WRITE w 5, buffer, 9 => 9
        _READ w 5, buffer, 9 => 0
        _IOCTRL w 0, w 5 => 0x80e4
        _OPEN "con", w 1 => 6
        _FPUTS "shown", w 6
        _IOCTRL w 1, w 6, w 0x20 => 0xe3
        _IOCTRL w 0, w 6 => 0x80e3
        _IOCTRL w 7, w 6 => -1
        _IOCTRL w 2, w 6, buffer, 1 => -17
        _CONSNS => 0xff
        _PRNSNS => 0
        _COUTSNS => 0
        _CINSNS => 0
        _PRNOUT w 0x41
        _PRNOUT w 0x42
        _CREATE "serial", w 0x20
        _DUP2 w 7, w 3
        _COMOUT w 0x43
        _SEEK w 7, 0, w 0
        _CINSNS => 0xff
        _COMINP => 0x43
        "#,
    );
    assert_eq!(outcome.text(), "shown");
    assert_eq!(outcome.notices, ["nothing is connected to the printer port (PRN); see --printer"]);
}

#[test]
fn a_host_s_file_comes_before_the_device_of_its_stem_but_none_can_be_made() {
    let script = r#"
        _OPEN "aux.c", w 0 => 5
        _FGETC w 5 => 0x78
        _CREATE "clock.o", w 0x20 => -13
        "#;
    let outcome = passes_with(script, |run| run.file("aux.c", "x"));
    assert_eq!(outcome.notices, ["clock.o cannot be a file: to Human68k it names a device"]);
}

#[test]
fn a_resident_driver_gets_what_is_written_to_its_device() {
    let script = r#"
        _OPEN "sink", w 1 => -2
        supervisor
        move.l 0x1c1c,a0
        move.l #header,(a0)
        _OPEN "d\Sink", w 1 => 5
        moveq #7,d7
        _WRITE w 5, 0x100000, 5000 => 5000
        _FPUTS "end", w 5 => 3
        d7 => 7
        (buffer) => 5003
        b (buffer+4) => 0x65
        _CHMOD "sink", w -1 => -13
        done
        header: .long -1
        .word 0x8000
        .long strategy, interrupt
        .ascii "SINK    "
        strategy: move.l a5,buffer+8
        rts
        interrupt: move.l buffer+8,a0
        b (2,a0) => 8
        move.l 18(a0),d7
        add.l d7,buffer
        move.l 14(a0),a0
        move.b (a0),buffer+4
        rts
        "#;
    assert_eq!(passes(script).notices, [""; 0]);
}

#[test]
fn piped_input_looks_like_a_file() {
    let script = r#"
        _IOCTRL w 0, w 0 => 0x4000
        _IOCTRL w 0, w 1 => 0x5000
        _IOCTRL w 6, w 0 => -1
        _SEEK w 0, 0, w 2 => 6
        _SEEK w 0, 1, w 0 => 1
        _READ w 0, buffer, 99 => 5
        buffer => "\r\n\x03\x1ab"
        _IOCTRL w 6, w 0 => -1
        _READ w 0, buffer, 99 => 0
        "#;
    passes_with(script, |run| run.stdin("a\r\n\x03\x1Ab"));
}

#[test]
fn a_file_control_block_describes_its_file() {
    let script = r#"
        _OPEN "LongFileName.txt", w 2
        _DUP w 5
        _FGETC w 5
        supervisor
        _GET_FCB_ADR w 6
        move.l d0,a5
        b (a5) => 2
        (6,a5) => 1
        b (14,a5) => 2
        (0x40,a5) => 3
        lea 0x24(a5),a5
        a5 => "LongFiletxt Name\0"
        _GET_FCB_ADR w 7 => -6
        "#;
    passes_with(script, |run| run.file("LongFileName.txt", "abc"));
}
