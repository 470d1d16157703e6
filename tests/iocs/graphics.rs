//! Drawing on the graphics screen.

use crate::{assert_picture, finish, guest, results, word};

const SIXTEEN_COLOURS: &str = "call 0x10, 4\n call 0x90\n";

#[track_caller]
fn assert_draws(body: &str, expected: &[&str]) {
    let machine = finish(guest(&format!("{SIXTEEN_COLOURS}{body}"))).machine;
    assert_picture(expected, |x, y| word(&machine, 0xC0_0000 + y * 1024 + x * 2));
}

#[test]
fn lines_and_boxes_follow_their_style() {
    assert_draws(
        "draw 0xb8, 0, 0, 6, 2, 1, 0xffff\n draw 0xb8, 7, 3, 0, 3, 2, 0xcccc
         draw 0xb9, 12, 3, 9, 0, 3, 0xeeee",
        &["11.......3.33", "..111....3..3", ".....11..3...", "..22..22..333"],
    );
}

#[test]
fn drawing_is_clipped_to_the_window_and_can_invert() {
    assert_draws(
        "draw 0xba, 5, 3, -9, -9, 1\n call 0xb4, 1, 1, 4, 2\n call 0xb5\n draw 0xb6, 2, 1, 5
         draw 0xb6, 0, 0, 5\n call 0xb0, 1\n draw 0xba, 2, 0, 3, 9, 0",
        &["111111.", "1.af.1.", "1.ff.1.", "111111."],
    );
}

#[test]
fn a_clipped_line_starts_anew_where_it_enters_the_window() {
    assert_draws(
        "call 0xb4, 2, 1, 9, 5\n draw 0xb8, -3, -2, 14, 7, 1, -1\n draw 0xb8, 12, 0, 0, 6, 2, 0xf0f0",
        &["...........", ".....1..22.", "......22...", ".......11..", ".........1.", "..........."],
    );
}

#[test]
fn circles_can_be_flattened_cut_and_painted() {
    assert_draws(
        "draw 0xbb, 3, 3, 3, 1, 0, 360, 256\n draw 0xbc, 3, 3, 2\n draw 0xbc, 3, 3, 2
         draw 0xbb, 12, 3, 4, 3, 0, 360, 128\n draw 0xbb, 18, 4, 4, 4, -360, -90, 256",
        &[
            "..111.............444..",
            ".12221....33333...4..4.",
            "1222221.33.....33.4...4",
            "1222221.3.......3.4...4",
            "1222221.33.....33.44444",
            ".12221....33333........",
            "..111..................",
        ],
    );
}

#[test]
fn symbols_are_scaled_and_turned() {
    // A character of three pixels: two along its top, and one under the first.
    let define = "data .byte, 0xc0, 0x80, 0,0,0,0,0,0,0,0,0,0,0,0,0,0\n call 0x0f, 0x8f401
                  data .byte, 0xf4, 1, 0\n movea.l a1,a2\n";
    let symbol = |x, y, scales, turns| {
        format!(
            "data .word, {x}, {y}, 0, 0, {scales}, {turns}+1, 0x100+{turns}
             move.l a2,4(a1)\n iocs 0xbd\n"
        )
    };
    let symbols =
        [symbol(0, 0, 0x201, 0), symbol(5, 1, 0, 1), symbol(9, 1, 0, 2), symbol(12, 0, 0, 3)];
    assert_draws(&(define.to_owned() + &symbols.concat()), &["1111.2...3.44", "11...22.33..4"]);
}

#[test]
fn rectangles_are_packed_by_the_depth() {
    for (mode, packed) in [(4, 0x1230_0000), (8, 0x0102_0300), (12, 0x0001_0002)] {
        let body = format!(
            "call 0x10, {mode}\n call 0x90
             draw 0xb6, 0, 0, 1\n draw 0xb6, 0, 1, 2\n draw 0xb6, 0, 2, 3
             data .long, 0, 2, buffer, buffer+5\n ask 0xbe\n keep buffer
             data .long, 0x70007, 0x90007, buffer, buffer+5\n ask 0xbf
             draw 0xb7, 9, 7, 0\n keep 2(a1)
             data .long, 0, 2, buffer, buffer\n ask 0xbe
             data .long, 0, 512, buffer, buffer+9999\n ask 0xbe
             .lcomm buffer, 8"
        );
        assert_eq!(results(&body), [0, packed, 0, 0x7_0003, -3, -2], "mode {mode}");
    }
}

#[test]
fn pages_are_drawn_on_shown_and_scrolled_by_the_mode() {
    let body = "call 0x10, 8\n call 0x90
                ask 0xb1, 2\n ask 0xb1, 1\n ask 0xb1, -1\n draw 0xb6, 1, 0, 0xab\n peek 0xc80002
                draw 0xb6, 1, 0, 0x100\n keep d0
                ask 0xb2, 2\n peek 0xe82600\n ask 0xb2, 4
                call 0xb3, 2, 5, 6\n ask 0x1d, 7\n ask 0x1d, 5\n ask 0xb3, 0, 512, 0
                call 0x10, 16\n call 0x90\n call 0xb2, 1\n peek 0xe82600
                ask 0xb4, 0, 0, 1023, 1023\n draw 0xb6, 1000, 600, 9\n peek 0xc00000+600*2048+2000";
    assert_eq!(results(body), [-3, 0, 1, 0xAB, -2, 0, 0x3C, -3, 0x5_0006, 0, -3, 0x3F, 0, 9]);
}

#[test]
fn patterns_are_drawn_in_the_pen_s_colour_plain_backed_or_enlarged() {
    assert_draws(
        "call 0x95, 0x13\n draw 0xba, 0, 0, 11, 3, 1
         data .word, 3, 2, 0xa040\n call 0x9a, 0, 0\n call 0x9b, 0, 2, 5\n call 0x9c, 4, 0, 3, 2",
        &["3131333111333", "1311333111333", "353111133311.", "535111133311."],
    );
}

#[test]
fn an_image_is_taken_and_put_back_whole_or_masked_in_its_own_depth_only() {
    assert_draws(
        "draw 0xba, 0, 0, 8, 1, 1\n draw 0xb6, 1, 0, 2\n draw 0xb6, 2, 1, 3\n draw 0xba, 6, 0, 8, 1, 7
         data .word, 3, 2, 0, 0, 0\n call 0x97, 0, 0\n call 0x99, 3, 0\n call 0x98, 6, 0, 1
         move.w #255,4(a1)\n call 0x99, 9, 0\n move.w #15,4(a1)\n call 0x96, 1\n call 0x99, 9, 0",
        &["121121727...", "113113773..."],
    );
}

#[test]
fn rows_of_bytes_go_to_video_memory_and_back() {
    let body = "data .long, 0x01020304\n lea 0xe00000,a2\n call 0x18, 1, 1, 126\n keep a2
                data .long, 0\n lea 0xe00001,a2\n call 0x17, 0, 3, 127\n keep -4(a1)";
    assert_eq!(results(body), [0xE0_0100, 0x0204_0000]);
}
