//! Drawing in the text planes.

use crate::{assert_picture, finish, guest, results, text_pixel};

#[track_caller]
fn assert_draws(body: &str, expected: &[&str]) {
    let machine = finish(guest(&format!("call 0xaf\n{body}"))).machine;
    assert_picture(expected, |x, y| text_pixel(&machine, x, y));
}

#[test]
fn lines_have_signed_lengths_and_clear_where_their_style_does() {
    assert_draws(
        "draw 0xd3, 0, 0, 0, 9, 0xff\n draw 0xd3, 0, 7, 0, -6, 0xcc\n draw 0xd3, 0, 0, 1, 0, 0xff
         draw 0xd4, 0x8006, 10, 0, 3, 0xa0\n draw 0xd5, 3, 0, 3, 3, -3, 0xff",
        &["11..11..116", "1.8........", ".8........6", "8.........."],
    );
}

#[test]
fn rectangles_are_outlined_filled_and_inverted() {
    assert_draws(
        "draw 0xd6, 0, 0, 0, 4, 3, 0xff\n draw 0xd7, 1, 5, 0, 4, 3, 0x55aa
         draw 0xd8, 0, 3, -5, 3, 7",
        &["111.112.2", "1...13.2.", "1111..2.2"],
    );
}

#[test]
fn patterns_go_to_the_chosen_plane_at_any_pixel() {
    assert_draws(
        "call 0x15, 4\n data .word, 10, 2, 0xffc0, 0x8040\n call 0x1b, 3, 0
         data .word, 5, 2, 10, 3\n movea.l a1,a2\n call 0x15, 2
         data .word, 16, 2, 0xffff, 0xffff\n call 0x1c, 0, 1",
        &["...4444444444.", "...4........4.", ".....22222...."],
    );
    let body = "call 0x15, 8\n draw 0xd7, 3, 4, 1, 6, 1, 0xff
                data .word, 12, 2, -1, -1\n call 0x1a, 2, 0\n keep 4(a1)";
    assert_eq!(results(body), [0x3F00]);
}

#[test]
fn raster_copy_runs_in_either_direction() {
    let body = "draw 0xd3, 0x8003, 0, 0, 1, 0xff\n draw 0xd3, 0x8003, 1, 4, 1, 0xff
                call 0xdf, 0x0102, 2, 0xff01";
    let expected = ["33", "..", "..", "..", "13", "..", "..", "..", ".1"];
    assert_draws(body, &expected);
}
