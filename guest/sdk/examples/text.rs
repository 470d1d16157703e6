//! Text in the cells of the text layer, and as lettering on the bitmap. A key ends it.

#![no_std]
#![no_main]

use x68kit_sdk::InUse;
use x68kit_sdk::input::Keyboard;
use x68kit_sdk::screen::{Color, Font, Ink, Point, Resolution, Screen, Style};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Color>::open(Resolution::Square256)?;
    screen.text.set_color(Ink::Cyan, Color::hex(0x80_ff80));
    screen.text.print(1, 1, Ink::White, "Plain, and 日本語");
    screen.text.print(1, 2, Style::new(Ink::Yellow).bold(), "Bold");
    screen.text.print(1, 3, Style::new(Ink::Cyan).reversed(), " Reversed, in green ");
    screen.text.print(20, 4, Ink::White, "Cut at the edge");

    let mut y = 96;
    for lettering in [Font::Small.times(1), Font::Medium.times(1), Font::Large.times(2)] {
        let size = lettering.measure("X68000 漢");
        let top_left = Point::new((256 - size.width as i32) / 2, y);
        screen.bitmap.draw_text("X68000 漢", top_left, lettering, Color::hex(0xff_8040));
        y += size.height as i32 + 8;
    }
    Keyboard::open()?.wait();
    Ok(())
}
