//! Fish swim between two scrolling backgrounds while the right arrow is held. Escape ends it.

#![no_std]
#![no_main]

use x68kit_sdk::InUse;
use x68kit_sdk::input::{Key, Keyboard};
use x68kit_sdk::screen::{
    Color, Depth, Index4, Pattern, Point, Resolution, Screen, Tile, wait_for_blank,
};

x68kit_sdk::entry!(main);

const FISH: Pattern = Pattern::from_art([
    "................",
    "................",
    "......11........",
    ".....1111.......",
    "1...1111111.....",
    "11.111211111....",
    "1111112111331...",
    ".1111121113411..",
    ".11111211111111.",
    "11111121111111..",
    "11.1112111111...",
    "1...1111111.....",
    "......111.......",
    ".......1........",
    "................",
    "................",
]);
const WATER: Tile = Tile::new(4, 2);
const WEED: Tile = Tile::new(8, 2);
/// How far the fish swim.
const DISTANCE: i32 = 48;

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Index4>::open(Resolution::Square256)?;
    let keyboard = Keyboard::open()?;
    let sprites = &mut screen.sprites;
    sprites.set_colors(1, &[0xf8_8830, 0xf8_d848, 0xff_ffff, 0].map(Color::hex));
    sprites.set_colors(2, &[0x18_3888, 0x20_48a0, 0x50_c058].map(Color::hex));
    // Background tiles are quarters of patterns. Pattern 0 stays clear, for the empty cells.
    let ripple = |x: u8, y| 1 + u8::from(y == [1, 0, 0, 1, 2, 3, 3, 2][usize::from(x % 8)]);
    let stalk = |x: u8, y: u8| if x.abs_diff(3 + y / 4 % 2) < 2 { 3 } else { 0 };
    sprites.set_pattern(1, &Pattern::from_fn(ripple));
    sprites.set_pattern(2, &Pattern::from_fn(stalk));
    sprites.set_pattern(3, &FISH);

    sprites.background(1).fill(WATER);
    for column in (0..64).step_by(3) {
        for row in 14 + column % 7 * 2..32 {
            sprites.background(0).set(column, row, WEED);
        }
    }
    (0..2).for_each(|number| sprites.background(number).set_visible(true));

    let mut swum = 0;
    while !keyboard.is_down(Key::ESCAPE) {
        wait_for_blank();
        sprites.background(0).scroll_to(Point::new(swum, 0));
        sprites.background(1).scroll_to(Point::new(swum / 4, 0));
        for fish in 0..8 {
            let y = 40 + 24 * i32::from(fish);
            let (x, tile) = match fish % 2 {
                0 => (y / 2 + swum, Tile::new(3, 1)),
                _ => (280 - y / 2 - swum, Tile::new(3, 1).mirrored()),
            };
            sprites.show(fish, Point::new(x, y), tile, Depth::Middle);
        }
        swum = (swum + i32::from(keyboard.is_down(Key::RIGHT))).min(DISTANCE);
    }
    Ok(())
}
