//! Supervisor state, the clock, the work area, and calls that are missing.

use crate::script::passes;

#[test]
fn supervisor_state_is_entered_and_left_on_the_same_stack() {
    passes(
        "
        move.l sp,a5
        _SUPER 0 => 0x6800
        sp => a5
        _SUPER 0 => -26
        _SUPER 0x6800
        sp => a5
        move.w sr,d1
        and.w #0x2000,d1
        w d1 => 0
        moveq #1,d0
        moveq #2,d7
        _SUPER_JSR routine => 0x8373
        d7 => 3
        sp => a5
        done
        routine: add.l 0x1c04,d0
        addq.l #1,d7
        rts
        ",
    );
}

#[test]
fn addresses_are_probed_without_a_crash() {
    passes(
        "
        _BUS_ERR 0x1c04, buffer, w 4 => 0
        (buffer) => 0x8372
        _BUS_ERR 0xeff000, buffer, w 1 => 2
        _BUS_ERR buffer, 0xeff000, w 2 => 1
        _BUS_ERR buffer+1, buffer, w 2 => -1
        _BUS_ERR buffer, buffer, w 3 => -1
        ",
    );
}

#[test]
fn the_clock_is_read_and_set() {
    passes(
        "
        _GETDATE => 0x11421
        _SETDATE w 0x1a7a => 0
        _SETDATE w 0x1a5e => -1
        _SETTIM2 0x0c2239 => 0
        _SETTIM2 0x180000 => -1
        _GETDATE => 0x51a7a
        _GETTIM2 => 0x0c2239
        _GETTIME => 0x645c
        _SETTIME w 0x0821 => 0
        _GETTIM2 => 0x010102
        ",
    );
}

#[test]
fn the_work_area_leads_to_the_process_the_drives_and_the_devices() {
    passes(
        r#"
        _VERNUM => 0x36380302
        _VERIFY w 1
        _VERIFYG => 1
        _INDOSFLG => 0x1c08
        _MKDIR "d"
        _CHDIR "d"
        supervisor
        w (0x1c08) => 0
        (0x1c00) => 0xc00000
        w (0x1c6e) => 95
        move.l 0x1c28,a5
        (a5) => a0
        move.l 0x1c38,a5
        a5 => "A:\x09d\x09\0"
        b (69,a5) => 0x40
        b (78+69,a5) => 0
        (70,a5) => (0x1c3c)
        move.l 0x1c04,a5
        1: addq.l #2,a5
        cmp.l #0x4e554c20,14(a5)
        bne 1b
        w (4,a5) => 0x8024
        2: move.l a5,d1
        move.l (a5),a5
        cmp.l #-1,a5
        bne 2b
        d1 => (0x1c1c)
        "#,
    );
}

#[test]
fn a_program_can_make_a_process_of_its_own() {
    passes(
        "
        shrink
        _MALLOC 0x100
        move.l d0,a5
        _PSPSET a5
        (a5) => a3
        _V2_GETPDB => a5
        _V2_SETPDB _start-0xf0 => a5
        supervisor
        _PSPSET a5
        _INTVCS w 0xfff0, ended
        exit #4
        ended: cmp.l 0x1c04,d0
        d0 => 4
        _GETPDB => _start-0xf0
        _MFREE a5 => -9
        ",
    );
}

#[test]
fn a_missing_call_is_named_once_and_an_unassigned_one_not_at_all() {
    let outcome = passes("_DISKRED => -1\n _DISKRED => -1\n _MALLOC3 => -1");
    assert_eq!(outcome.notices, ["DOS _DISKRED is not emulated"]);
}
