//! Changes to a write-protected drive, which go through the critical-error handler.

use x68kit_machine::Ending;
use x68kit_tests::{Outcome, Run};

use crate::script::{program, verify};

/// Runs a script with a write-protected B: that has the file `a` and the directory `d`.
#[track_caller]
fn with_protected_drive(script: &str) -> Outcome {
    let other = Run::program("unused.r", [0]).file("a", "text").file("d/e", "");
    let run = Run::program("TEST.X", program(script));
    let outcome = run.setup(|setup| setup.read_only_drive('B', other.drive())).run();
    verify(script, &outcome);
    outcome
}

#[test]
fn every_change_reaches_the_handler_and_fails_if_that_ignores_it() {
    let outcome = with_protected_drive(
        r#"
        _INTVCS w 0x2e, handler
        moveq #77,d7
        _CREATE "b:new", w 0x20 => -19
        d7 => 77
        _DELETE "b:none" => -19
        _MKDIR "b:new" => -19
        _RMDIR "b:d" => -19
        _RENAME "b:a", "b:b" => -19
        _CHMOD "b:a", w 0 => -19
        (buffer) => 6
        _CHMOD "b:a", w -1 => 0x20
        _OPEN "b:a", w 2 => 5
        _FGETC w 5 => 0x74
        (buffer) => 6
        _FPUTS "x", w 5 => -19
        _WRITE w 5, 0, 0 => -19
        _FILEDATE w 5, 0x210000 => -19
        (buffer) => 9
        w (buffer+4) => 0x700e
        done
        handler: addq.l #1,buffer
        move.w d7,buffer+4
        move.b #2,d7
        rte
        "#,
    );
    assert_eq!((outcome.ending, outcome.notices), (Some(Ending::Exited(0)), vec![]));
}

#[test]
fn the_handler_sees_its_caller_and_can_retry_or_abort() {
    let outcome = with_protected_drive(
        r#"
        _INTVCS w 0x2e, handler
        _INTVCS w 0xfff2, aborted
        pea name
        .word 0xff39
        after: exit #1
        handler: move.l 2(a6),buffer+4
        addq.l #1,buffer
        cmp.l #3,buffer
        beq 1f
        move.b #1,d7
        rte
        1: iocs 0xff
        aborted:
        (buffer) => 3
        (buffer+4) => after
        exit #9
        name: .asciz "b:x"
        "#,
    );
    assert_eq!(outcome.ending, Some(Ending::Exited(9)));
}

#[test]
fn the_system_s_own_handler_says_why_and_lets_the_call_fail() {
    let reason = "is write-protected, so a change fails; a real X68000 would ask whether to abort";
    let unhooked = with_protected_drive("_MKDIR \"b:x\" => -19\n _DELETE \"b:a\" => -19");
    assert_eq!(unhooked.notices, [format!("B: {reason}")]);
    let chained = with_protected_drive(
        r#"
        _INTVCS w 0x2e, handler
        move.l d0,buffer
        _MKDIR "b:x" => -19
        done
        handler: move.l buffer,-(sp)
        rts
        "#,
    );
    assert_eq!(chained.notices, [format!("a drive {reason}")]);
}
