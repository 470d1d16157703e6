//! Moves a rainbow by changing only the palette. Each key turns it a step; Escape ends it.

#![no_std]
#![no_main]

use x68kit_sdk::InUse;
use x68kit_sdk::input::{Key, Keyboard};
use x68kit_sdk::screen::{Color, Index4, Resolution, Screen, wait_for_blank};

x68kit_sdk::entry!(main);

const RAINBOW: [u32; 6] = [0xe8_4048, 0xf8_8830, 0xf8_d848, 0x50_c058, 0x38_68e8, 0x98_50d8];

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Index4>::open(Resolution::Square256)?;
    let mut keyboard = Keyboard::open()?;
    for ring in 0..8 {
        let area = screen.bitmap.area().offset(-16 * i32::from(ring));
        screen.bitmap.fill(area, Index4::new(ring % 6));
    }
    let mut colors = RAINBOW.map(Color::hex);
    loop {
        wait_for_blank();
        screen.palette.load(&colors);
        if keyboard.wait().key == Key::ESCAPE {
            return Ok(());
        }
        colors.rotate_right(1);
    }
}
