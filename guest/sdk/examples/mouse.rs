//! Paints with the left button. The right one ends it.

#![no_std]
#![no_main]

use x68kit_sdk::InUse;
use x68kit_sdk::input::Mouse;
use x68kit_sdk::screen::{Color, Point, Rectangle, Resolution, Screen, Size, wait_for_blank};

x68kit_sdk::entry!(main);

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Color>::open(Resolution::Square256)?;
    let mut mouse = Mouse::open()?;
    mouse.move_to(Point::new(128, 128));
    mouse.set_visible(true);
    loop {
        wait_for_blank();
        let state = mouse.read();
        if state.right {
            return Ok(());
        }
        if state.left {
            let color = Color::rgb(state.position.x as u8, state.position.y as u8, 255);
            screen.bitmap.fill(Rectangle::with_center(state.position, Size::new(12, 16)), color);
        }
    }
}
