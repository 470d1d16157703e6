//! The video controller: priorities between layers, special priority, translucency and contrast.

use crate::guest::{BLACK, BLUE, GREEN, RED, picture};

/// Red text, green sprite and blue graphics, overlapping at x = 0 to 3 as all three, text and
/// sprite, text and graphics, and sprite and graphics.
const THREE_LAYERS: &str = "mode_512 0; words BG+8, 0x200; words SHOW, 0x6f
    words TEXT_PALETTE+2, RED; words TVRAM, 0xe000
    words TEXT_PALETTE+0x22, GREEN; words PATTERNS, 0x1101; words SPRITES, 16,16,0x100,3
    words GRAPHICS_PALETTE, 0,0,BLUE; words GVRAM, 2,0,2,2";

fn three_layers(settings: &str) -> [u32; 4] {
    picture(&format!("{THREE_LAYERS}; {settings}")).start()
}

#[test]
fn layers_stack_in_each_of_the_six_orders() {
    for (ranks, expected) in [
        (0x06, [GREEN, GREEN, RED, GREEN]),
        (0x09, [GREEN, GREEN, BLUE, GREEN]),
        (0x12, [RED, RED, RED, GREEN]),
        (0x21, [RED, RED, RED, BLUE]),
        (0x18, [BLUE, GREEN, BLUE, BLUE]),
        (0x24, [BLUE, RED, BLUE, BLUE]),
    ] {
        assert_eq!(
            three_layers(&format!("words PRIORITY, {ranks}*256+0xe4")),
            expected,
            "{ranks:#x}"
        );
    }
}

#[test]
fn graphics_of_rank_3_hide_the_other_layers() {
    assert_eq!(three_layers("words PRIORITY, 0x07e4"), [BLUE, BLACK, BLUE, BLUE]);
}

#[test]
fn a_colour_word_of_0_shows_graphics_through_both_text_and_sprites() {
    assert_eq!(three_layers("words TEXT_PALETTE+0x22, 0"), [BLUE, BLACK, RED, BLUE]);
}

#[test]
fn special_priority_brings_marked_pixels_to_the_front() {
    assert_eq!(three_layers("words GVRAM, 3; words SHOW, 0x146f"), [BLUE, GREEN, RED, GREEN]);
    let by_colour =
        three_layers("words GRAPHICS_PALETTE+8, BLUE+1; words GVRAM, 4; words SHOW, 0x106f");
    assert_eq!(by_colour, [0x04_04FF, GREEN, RED, GREEN]);
}

#[test]
fn translucent_graphics_mix_with_text_behind_them() {
    let mixed = three_layers("words PRIORITY, 0x24e4; words GVRAM, 3; words SHOW, 0x1d6f");
    assert_eq!(mixed, [0x79_0079, RED, BLUE, BLUE]);
    assert_eq!(three_layers("words PRIORITY, 0x12e4; words GVRAM, 3; words SHOW, 0x1d6f")[0], RED);
}

#[test]
fn translucent_graphics_mix_with_the_second_page_even_if_it_is_hidden() {
    let picture = picture(
        "mode_512 1; words GRAPHICS_PALETTE+0x40, BLUE,0,0,GREEN
         words GVRAM, 0x21,0x20; words GVRAM+0x80000, 0x22,0x22; words SHOW, 0x1e03",
    );
    assert_eq!(picture.start(), [0x00_7979, BLUE]);
}

#[test]
fn marked_by_colour_an_odd_index_that_is_not_mixed_shows_the_second_page_s_colour() {
    let picture = picture(
        "mode_512 0; words GRAPHICS_PALETTE+4, RED,BLUE,0,GREEN,BLUE+1
         words GVRAM, 2,3,3,6; words GVRAM+0x80000, 4,2,4,4; words SHOW, 0x1a03",
    );
    assert_eq!(picture.start(), [RED, BLUE, GREEN, 0x00_7979]);
}

#[test]
fn all_graphics_can_mix_with_text_colour_0() {
    let mixed =
        three_layers("words PRIORITY, 0x24e4; words TEXT_PALETTE, GREEN; words SHOW, 0x400f");
    assert_eq!(mixed[..2], [0x00_7979, 0x00_7900]);
}

#[test]
fn contrast_scales_the_whole_picture() {
    for (contrast, white) in [(15, 0xFF_FFFF), (5, 0x54_5454), (0, BLACK)] {
        let picture = picture(&format!("words TEXT_PALETTE, 0xffff; move.b #{contrast},0xe8e001"));
        assert_eq!(picture.at(400, 300), white);
    }
}
