//! Sprites and BG.

use crate::{guest, results};

const START: &str = "call 0x10, 6\n call 0xaf\n call 0xc0\n call 0xc1\n";

#[test]
fn a_sprite_shows_over_a_scrolled_background() {
    let body = "data .fill, 128, 1, 0x11\n call 0xc4, 1, 1
                data .fill, 32, 1, 0x99\n call 0xc4, 0xffffff88, 0
                call 0xcf, 0x80000001, 2, 0x003f
                call 0xc6, 0x80000000, 16+20, 16+10, 0x201, 3
                call 0xcd, 1, 3, 1, 0x188\n call 0xca, 0, 1, 1\n call 0xc8, 0, 8, 0
                bra .";
    let mut outcome = guest(&format!("{START}{body}")).frames(8).run();
    let frame = outcome.frame();
    let channels = |(x, y): (usize, usize)| frame.pixels[y * 256 + x] & 0xF0_F0F0;
    assert_eq!([(20, 10), (16, 8), (15, 8), (36, 10)].map(channels), [0xF0, 0xF000, 0, 0]);
}

#[test]
fn fields_read_back_and_negative_values_leave_them() {
    let body = "call 0xc6, 0x80000005, 1, 2, 3, 1\n call 0xc6, 0x80000005, -1, 9, -1, -1
                call 0xc7, 5\n keep d2, d3, d4, d5
                call 0xc8, 0x80000001, 7, 8\n call 0xc9, 1\n keep d2, d3
                call 0xca, 1, 1, 1\n call 0xca, 1, -1, 0\n ask 0xcb, 1\n ask 0xcb, 0
                call 0xcc, 1, 0x123\n ask 0xce, 1, 63, 63\n ask 0xce, 0, 63, 63
                ask 0xcf, 0x80000035, 0, 1\n ask 0xcf, 0x80000005, 3, -1\n ask 0xcf, 5, 0, 1
                data .fill, 128, 1, 0x77\n call 0xc4, 2, 1\n call 0xc3, 3
                data .fill, 32\n call 0xc5, 11, 0\n keep 28(a1)";
    let expected = [1, 9, 3, 1, 7, 8, 2, 0, 0x123, 0, 0x07C0, 1, -2, 0x7777_7777];
    assert_eq!(results(&format!("{START}{body}")), expected);
}

#[test]
fn each_waiting_call_takes_a_frame() {
    let frames = |d1: u32| {
        let body = format!("{START}.rept 10\n call 0xc6, {d1}, 0, 0, 0, 0\n .endr");
        guest(&body).run().machine.frame_count()
    };
    assert_eq!(frames(0) - frames(1 << 31), 10);
}

#[test]
fn the_wide_screen_has_no_sprites() {
    assert_eq!(results("ask 0xc0\n ask 0xc1\n ask 0xc6, 0\n ask 0xc2"), [-1, -1, -1, 0]);
}

#[test]
fn a_sprite_s_priority_has_two_bits() {
    assert_eq!(results("call 0x10, 6\n call 0xc6, 0x80000005, 1, 2, 3, 7\n peek 0xeb002e"), [3]);
}
