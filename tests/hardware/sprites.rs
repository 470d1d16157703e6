//! Sprites and the two BG planes.

use crate::guest::{BLACK, BLUE, GREEN, Picture, RED, picture};

/// Pattern 1 is solid, and pattern 2 has only the pixel at (1, 9). Palette blocks 1, 2 and 3 show
/// them in red, green and blue.
fn scene(mode: &str, source: &str) -> Picture {
    picture(&format!(
        "{mode}; words SHOW, 0x40; words BG+8, 0x200
         words TEXT_PALETTE+0x22, RED; words TEXT_PALETTE+0x42, GREEN; words TEXT_PALETTE+0x62, BLUE
         repeat PATTERNS+128, 64, 2, 0x1111; words PATTERNS+256+32+4, 0x0100
         {source}"
    ))
}

#[test]
fn a_sprite_is_placed_from_16_16_and_flips_both_ways() {
    let picture = scene(
        "mode_256",
        "words SPRITES, 16,16,0x0102,3, 116,16,0x4202,3, 16,116,0x8302,3, 2,10,0xc102,3, 50,50,0x0101,0",
    );
    assert_eq!(picture.lit(), [(0, 0, RED), (1, 9, RED), (114, 9, GREEN), (1, 106, BLUE)]);
}

#[test]
fn all_128_sprites_show_but_no_more_than_32_on_a_line() {
    let place = |columns: u32| {
        let sprites = (0..128)
            .map(|n| format!("{},{},0x0102,3", 16 + n % columns * 4, 16 + n / columns * 16));
        scene("mode_512", &format!("words SPRITES, {}", sprites.collect::<Vec<_>>().join(",")))
            .lit()
    };
    assert_eq!(place(32).len(), 128);
    let crowded = place(64);
    assert_eq!((crowded.len(), crowded[31]), (64, (31 * 4 + 1, 9, RED)));
}

#[test]
fn sprites_lie_among_the_bg_planes_by_priority_and_then_by_number() {
    // Tile 4 is solid. BG0 is green from x = 8 to 15, and BG1 blue from 0 to 23.
    let planes = "words BG+8, 0x219; words MAPS+2, 0x204; words MAPS+0x2000, 0x304,0x304,0x304";
    let row = |sprites: &str| {
        let picture = scene("mode_256", &format!("{planes}; words SPRITES, {sprites}"));
        [4, 12].map(|x| picture.at(x, 0))
    };
    assert_eq!(row("16,16,0x0101,1"), [BLUE, GREEN]);
    assert_eq!(row("16,16,0x0101,2"), [RED, GREEN]);
    assert_eq!(row("16,16,0x0101,3"), [RED, RED]);
    assert_eq!(row("16,16,0x0301,3, 16,16,0x0101,3"), [BLUE, BLUE]);
}

#[test]
fn small_tiles_make_two_planes_that_scroll_apart_and_wrap() {
    // Tile 9, the bottom left of pattern 2, has the pixel at (1, 1).
    let picture = scene(
        "mode_256",
        "words BG, 500,509,3,0,0x219; words MAPS, 0x109; words MAPS+0x2000+130, 0x4209",
    );
    assert_eq!(picture.lit(), [(13, 4, RED), (11, 9, GREEN)]);
}

#[test]
fn large_tiles_make_one_plane_of_1024_dots() {
    let picture = scene(
        "mode_512",
        "words BG, 1000,0,0,0,0x219; words MAPS+2, 0x102; words MAPS+0x2000, 0x201",
    );
    assert_eq!(picture.lit(), [(24 + 16 + 1, 9, RED)]);
}

#[test]
fn an_empty_tile_shows_colour_0_of_its_block() {
    let picture =
        scene("mode_256", "words TEXT_PALETTE+0x20, BLUE; words BG+8, 0x201; words MAPS, 0x100");
    assert_eq!([7, 8].map(|x| picture.at(x, 0)), [BLUE, BLACK]);
}

#[test]
fn the_controller_s_own_timing_shifts_the_layer() {
    let picture = scene("mode_512", "words SPRITES, 16,16,0x0102,3; words BG+12, 21+2, 40+3");
    assert_eq!(picture.lit(), [(1 + 16, 9 + 3, RED)]);
}

#[test]
fn the_layer_needs_both_its_switches_and_a_narrow_mode() {
    for off in ["words SHOW, 0", "words BG+8, 0", "words CRTC+40, 0x16"] {
        assert_eq!(scene("mode_512", &format!("words SPRITES, 16,16,0x0101,3; {off}")).lit(), []);
    }
}

#[test]
fn a_sprite_moved_by_a_raster_interrupt_shows_twice() {
    let picture = scene(
        "mode_512",
        "   move.l #split,0x4e*4; words CRTC+18, 200; bset #6,IERA
         1: await_blanking; words SPRITES, 16,16,0x0102,3; bra.s 1b
         split: move.w #316,SPRITES+2; rte",
    );
    assert_eq!(picture.lit(), [(1, 9, RED), (1, 309, RED)]);
}

#[test]
fn the_bank_extension_gives_4096_patterns_and_both_planes_in_any_mode() {
    // In mode 16, pattern $F02 has only its top left pixel.
    let scene = |control: u16, rest: &str| {
        let source = format!(
            "words BG+8, 0x219, 0xff,32,40,0x15, {control},0x0f00; words PATTERNS+256, 0x1000
             words SHOW, 0x40; words TEXT_PALETTE+0x22, RED; {rest}"
        );
        picture(&source).lit()
    };
    assert_eq!(scene(5, "words 0xeb6000+2*40, 0xf102"), [(640, 0, RED)]);
    assert_eq!(scene(5, "words SPRITES, 16,16,0xf102,0xc003"), [(0, 0, RED)]);
    assert_eq!(scene(7, "words SPRITES, 16,16,0xf102,0xc003"), [(15, 15, RED)]);
    let two_bits = "words BG+20, 0x0300; words PATTERNS+128, 0x1000; words SPRITES, 16,16,0x7101,3";
    assert_eq!(scene(3, two_bits), [(15, 0, RED)]);
}

#[test]
fn a_stray_write_past_the_registers_switches_no_extension_on() {
    let picture = scene(
        "mode_512",
        "words BG+18, 0x1235,0x0f00; words PATTERNS+384, 0x1000; words SPRITES, 16,16,0x0103,3",
    );
    assert_eq!(picture.lit(), [(0, 0, RED)]);
}
