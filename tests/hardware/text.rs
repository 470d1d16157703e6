//! Text VRAM and its layer.

use crate::guest::{BLACK, BLUE, GREEN, RED, picture, reports};

#[test]
fn each_plane_gives_one_bit_of_the_index() {
    let picture = picture(
        "words TEXT_PALETTE, 0,RED,GREEN,0,BLUE,0,0,0,RED+GREEN,0,0,0,0,0,0,0xffff
         words TVRAM, 0x8800; words TVRAM+PLANE, 0x4800
         words TVRAM+2*PLANE, 0x2800; words TVRAM+3*PLANE, 0x1800",
    );
    assert_eq!(picture.start(), [RED, GREEN, BLUE, RED | GREEN, 0xFF_FFFF, BLACK]);
}

#[test]
fn a_simultaneous_write_goes_to_the_chosen_planes_and_no_other() {
    let words = reports(
        "words CRTC+42, 0x01a0; words TVRAM, 0x1234; move.b #0x56,TVRAM+2*PLANE+1
         .irp n,0,1,2,3; report_at w, TVRAM+\\n*PLANE; .endr",
    );
    assert_eq!(words, [0, 0x1256, 0, 0x1256]);
}

#[test]
fn the_mask_protects_its_set_bits_while_it_is_on() {
    let words = reports(
        "words TVRAM, 0xaaaa, 0xaaaa, 0xaaaa; words CRTC+42, 0x0200, 0, 0xf00f
         words TVRAM, 0x5555; move.b #0x55,TVRAM+3
         words CRTC+42, 0; words TVRAM+4, 0x5555
         .irp n,0,2,4; report_at w, TVRAM+\\n; .endr",
    );
    assert_eq!(words, [0xA55A, 0xAA5A, 0x5555]);
}

#[test]
fn text_scrolls_by_single_dots_and_wraps_vertically() {
    let picture =
        picture("words TEXT_PALETTE+2, RED; words TVRAM+2*128+2, 0x8000; words CRTC+20, 5, 1020");
    assert_eq!(picture.lit(), [(11, 6, RED)]);
}

#[test]
fn past_its_right_edge_text_runs_on_into_the_next_row() {
    let picture =
        picture("words TEXT_PALETTE+2, RED; words TVRAM+128, 0x8000; words CRTC+20, 1000");
    assert_eq!(picture.lit(), [(24, 0, RED)]);
}
