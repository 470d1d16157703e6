//! Graphics VRAM and its layer, in each depth.

use crate::guest::{BLACK, BLUE, GREEN, RED, picture, reports};

const PAGE: &str = ".equ PAGE, 0x80000";

#[test]
fn every_depth_is_a_view_of_the_same_nibbles() {
    let words = reports(&format!(
        "{PAGE}; words CRTC+40, 0x316; words GVRAM+1024+2, 0x4321
         words CRTC+40, 0x016; .irp n,0,1,2,3; report_at w, GVRAM+\\n*PAGE+1024+2; .endr
         words CRTC+40, 0x116; .irp n,0,1; report_at w, GVRAM+\\n*PAGE+1024+2; .endr
         words CRTC+40, 0x416; .irp n,0,1024,0x100000,0x100400; report_at w, GVRAM+\\n+2048+2; .endr
         words GVRAM+0x100000+2048+2, 0xffff
         words CRTC+40, 0x816; report_at w, GVRAM+1024+2"
    ));
    assert_eq!(words, [1, 2, 3, 4, 0x21, 0x43, 1, 2, 3, 4, 0x4F21]);
}

#[test]
fn four_pages_of_16_colours_stack_as_the_priority_register_says() {
    let scene = format!(
        "{PAGE}; mode_512 0; words GRAPHICS_PALETTE, 0,RED,GREEN,BLUE,0xffff
         words GVRAM, 1; words GVRAM+PAGE, 2,2; words GVRAM+2*PAGE, 3,3,3; words GVRAM+3*PAGE, 4,4,4,4"
    );
    let start = |settings| picture(&format!("{scene}; {settings}")).start();
    assert_eq!(start("words SHOW, 0x0f"), [RED, GREEN, BLUE, 0xFF_FFFF]);
    assert_eq!(start("words SHOW, 0x06"), [GREEN, GREEN, BLUE, BLACK]);
    assert_eq!(start("words SHOW, 0x07; words PRIORITY, 0x06c6"), [BLUE, BLUE, BLUE, BLACK]);
}

#[test]
fn two_pages_of_256_colours_stack_and_scroll_apart() {
    let picture = picture(&format!(
        "{PAGE}; mode_512 1; words GRAPHICS_PALETTE+2*0x10, RED; words GRAPHICS_PALETTE+2*0xfe, BLUE
         words GVRAM, 0x10; words GVRAM+PAGE+7*1024+2*511, 0xfe; words GVRAM+PAGE+7*1024, 0xfe
         words CRTC+32, 511,7,511,7; words SHOW, 0x0f"
    ));
    assert_eq!(picture.lit(), [(0, 0, RED), (1, 0, BLUE)]);
}

#[test]
fn in_65536_colours_each_byte_goes_through_the_palette() {
    let scene = "   mode_512 3; lea GRAPHICS_PALETTE,a0; move.l #0x00010001,d0
                 1: move.l d0,(a0)+; addi.l #0x02020202,d0; bcc.s 1b
                    words GVRAM, RED,GREEN,BLUE,0xffff,0x0001,0x8420; words SHOW, 0x0f";
    assert_eq!(picture(scene).start(), [RED, GREEN, BLUE, 0xFF_FFFF, 0x04_0404, 0x82_8282]);
    let changed = picture(&format!("{scene}; move.b #0,GRAPHICS_PALETTE+0x1ff"));
    assert_eq!(changed.at(3, 0), 0x1C_04FF);
}

#[test]
fn the_large_plane_joins_its_quadrants_and_wraps() {
    let picture = picture(
        "words CRTC+40, 0x416; words DEPTH, 4; words GRAPHICS_PALETTE, 0,RED,GREEN,BLUE
         words GVRAM+1023*2048+2*511, 1,2; words GVRAM, 3; words CRTC+24, 500,1000; words SHOW, 0x10",
    );
    assert_eq!(picture.lit(), [(11, 23, RED), (12, 23, GREEN), (524, 24, BLUE)]);
}
