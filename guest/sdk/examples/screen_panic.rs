//! Panics, or with `exit` exits, while it holds the screen, the mouse and an interrupt. Either way
//! the console comes back.

#![no_std]
#![no_main]

use x68kit_sdk::input::Mouse;
use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::screen::{Color, Depth, Ink, Pattern, Point, Resolution, Screen, Tile};
use x68kit_sdk::{InUse, env, process};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Color>::open(Resolution::Square256)?;
    let mut mouse = Mouse::open()?;
    mouse.set_visible(true);
    screen.bitmap.fill(screen.bitmap.area(), Color::hex(0x80_0000));
    screen.text.print(4, 4, Ink::White, "This goes away");
    screen.sprites.set_pattern(0, &Pattern::from_fn(|x, _| x));
    screen.sprites.show(0, Point::new(100, 100), Tile::new(0, 1), Depth::Front);
    screen.set_brightness(4);

    interrupt::scope(
        Source::VerticalBlank,
        || {},
        || {
            assert!(env::args() == ["exit"], "the screen is still open");
            process::exit(3)
        },
    )
}
