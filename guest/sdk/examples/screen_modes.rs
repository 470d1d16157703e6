//! Opens each kind of screen in turn. A key goes on to the next.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::format;

use x68kit_sdk::input::Keyboard;
use x68kit_sdk::screen::{
    Color, Index4, Index8, Ink, Pixel, Point, Rectangle, Resolution, Screen, Size, WideScreen,
};
use x68kit_sdk::{InUse, println};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let keyboard = &mut Keyboard::open()?;
    show(Screen::open(Resolution::Square256)?, keyboard, Index4::new);
    show(Screen::open(Resolution::Square512)?, keyboard, |band| Index8::new(band * 17));
    show(Screen::open(Resolution::Square512)?, keyboard, |band| Color::rgb(band * 17, 64, 128));

    let screen = WideScreen::open_wide()?;
    let second = WideScreen::open_wide().err();
    show(screen, keyboard, Index4::new);
    if let Some(refusal) = second {
        println!("a second screen: {refusal}");
    }
    Ok(())
}

/// Draws sixteen bands and waits for a key. Dropping the screen then brings the console back.
fn show<P: Pixel, S>(mut screen: Screen<P, S>, keyboard: &mut Keyboard, pixel: impl Fn(u8) -> P) {
    let Size { width, height } = screen.bitmap.area().size;
    for band in 0..16 {
        let left = i32::from(band) * width as i32 / 16;
        let area = Rectangle::new(Point::new(left, 16), Size::new(width / 16, height));
        screen.bitmap.fill(area, pixel(band));
    }
    let caption = format!("{width} x {height}, pages: {}", screen.bitmap.page_count());
    screen.text.print(0, 0, Ink::White, &caption);
    keyboard.wait();
    drop(screen);
    println!("{caption}");
}
