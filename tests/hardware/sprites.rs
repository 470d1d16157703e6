//! Sprites and the two BG planes.

use crate::guest::{BLACK, BLUE, GREEN, Picture, RED, picture, reports};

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

/// The lines that are lit when `write` comes in the blanking before displayed raster `raster`.
fn lines_around(mode: &str, setup: &str, raster: u16, write: &str) -> Vec<usize> {
    let source = format!(
        "   ori #0x700,sr; words CRTC+18, 41+{raster}; lea GPIP,a1
         1: await_blanking; {setup}
         2: btst #6,(a1); bne.s 2b
            {write}; bra 1b"
    );
    let mut lines: Vec<_> = scene(mode, &source).lit().into_iter().map(|(_, y, _)| y).collect();
    lines.dedup();
    lines
}

#[test]
fn sprites_are_read_two_rasters_early_bg_one_and_switches_at_once() {
    let sprite =
        "words SPRITES, 16,16+96,0x0101,3; words BG+8, 0x200; lea SPRITES+6,a2; lea BG+8,a3";
    let tile = "words MAPS+6*128, 0x101; words BG, 0,0,0,0,0x201; lea BG,a2; lea BG+8,a3";
    for (setup, write, last) in [
        (sprite, "move.w #0,(a2)", 101),
        (sprite, "move.w #0,(a3)", 99),
        (tile, "move.w #100,(a2)", 100),
        (tile, "move.w #0x200,(a3)", 99),
    ] {
        assert_eq!(
            lines_around("mode_512", setup, 100, write),
            (96..=last).collect::<Vec<_>>(),
            "{write}"
        );
    }
    // Where two rasters make a line, the picture has the second.
    let lines = lines_around("mode_256", sprite, 200, "move.w #0,(a2)");
    assert_eq!(lines, (96..=100).collect::<Vec<_>>());
}

#[test]
fn a_layer_of_512_lines_is_not_doubled_with_graphics_of_256() {
    let picture = scene(
        "mode_256",
        "words BG+16, 0x14; words SPRITES, 16,316,0x0102,3; words SHOW, 0x41
         words GRAPHICS_PALETTE+2, BLUE; words GVRAM+10*1024, 1",
    );
    assert_eq!((picture.0.width, picture.0.height), (256, 512));
    assert_eq!(picture.lit(), [(0, 20, BLUE), (0, 21, BLUE), (1, 309, RED)]);
}

#[test]
fn a_byte_fills_its_whole_word_in_the_memories_but_not_in_the_registers() {
    let words = reports(
        "mode_256; move.b #0x12,PATTERNS+1; move.b #0x34,MAPS; move.b #0x41,SPRITES+5
         words BG, 0x155; move.b #0x22,BG+1
         .irp at,PATTERNS,MAPS,SPRITES+4,BG; report_at w, \\at; .endr",
    );
    assert_eq!(words, [0x1212, 0x3434, 0x4141, 0x0122]);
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
