//! Memory blocks.

use crate::script::passes;

#[test]
fn a_process_has_all_memory_until_it_shrinks() {
    passes(
        "
        _MALLOC 1 => 0x82000000
        lea 0x10(a0),a5
        move.l #0x81c00000,d7
        sub.l a5,d7
        _SETBLOCK a5, 0xffffff => d7
        _SETBLOCK a5, 0x10001 => 0
        sub.l #0x10020,d7
        _MALLOC -1 => d7
        add.l #0x10020,a5
        _MALLOC 0 => a5
        (-12,a5) => a0
        (-16,a5) => a0
        (-8,a5) => a5
        ",
    );
}

#[test]
fn the_three_strategies_choose_their_gaps() {
    passes(
        "
        shrink
        _MALLOC 0x1000
        move.l d0,d1
        _MALLOC 16
        _MALLOC 0x100
        move.l d0,d2
        _MALLOC 16
        _MFREE d1 => 0
        _MFREE d2 => 0
        _MFREE d2 => -9
        _MALLOC2 w 1, 0x80 => d2
        _MALLOC2 w 0, 0x80 => d1
        _MALLOC2 w 2, 0x21 => 0xbfffd0
        _MALLOC2 w 3, 1 => -14
        _MALLOC2 w 0x8002, 16, 0x1234 => 0xbfffb0
        (0xbfffa4) => 0x1234
        _MFREE 0 => 0
        _S_MALLOC w 0, 0x2000 => d1
        _S_MFREE d1 => 0
        _MFREE 0xbfffb0 => 0
        _MFREE 0x8382 => -9
        ",
    );
}

#[test]
fn a_chain_that_loops_is_an_error_and_the_process_still_ends() {
    passes("shrink\n move.l a0,12(a0)\n _MALLOC 1 => -7");
}

#[test]
fn common_areas_are_read_written_and_locked() {
    passes(
        r#"
        _COMMON w 0, "a" => -2
        _COMMON w 2, "a", 0, "hello", 5 => 5
        _COMMON w 2, "a", 4, "p!", 2 => 2
        _COMMON w 0, "a" => 6
        _COMMON w 3, "a", 0, 77, 2 => 0
        _COMMON w 1, "a", 1, buffer, 9 => -14
        _COMMON w 4, "a", 0, 78, 2 => -14
        _COMMON w 4, "a", 0, 77, 2 => 0
        _COMMON w 1, "a", 1, buffer, 9 => 5
        buffer => "ellp!\0"
        _COMMON w 2, "a", 0, buffer, 0x100000 => -8
        _COMMON w 2, "a", 2, buffer, 0 => 0
        _COMMON w 0, "a" => 2
        _COMMON w 5, "a" => 0
        _COMMON w 5, "a" => -2
        "#,
    );
}
