//! Draws with embedded-graphics, copies part of the picture, and scrolls a page in front of it.

#![no_std]
#![no_main]

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_9X15};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Triangle};
use embedded_graphics::text::Text;
use x68kit_sdk::InUse;
use x68kit_sdk::input::Keyboard;
use x68kit_sdk::screen::{Color, Index4, Rectangle, Resolution, Screen};

x68kit_sdk::entry!(main);

const SKY: Index4 = Index4::new(1);
const SUN: Index4 = Index4::new(2);
const HILL: Index4 = Index4::new(3);
const WHITE: Index4 = Index4::new(4);

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Index4>::open(Resolution::Square256)?;
    screen.palette.load(&[0, 0x38_68e8, 0xf8_d848, 0x18_8048, 0xff_ffff].map(Color::hex));

    let bitmap = &mut screen.bitmap;
    bitmap.select_page(1);
    let Ok(()) = bitmap.clear(SKY);
    let sun = Circle::new(Point::new(24, 48), 48);
    let Ok(()) = sun.into_styled(PrimitiveStyle::with_fill(SUN)).draw(bitmap);
    let hill = Triangle::new(Point::new(40, 255), Point::new(170, 130), Point::new(300, 255));
    let Ok(()) = hill.into_styled(PrimitiveStyle::with_fill(HILL)).draw(bitmap);
    let copy = bitmap.read(sun.bounding_box());
    bitmap.blit(Rectangle::new(Point::new(230, 64), sun.bounding_box().size), &copy);

    bitmap.select_page(0);
    let style = MonoTextStyle::new(&FONT_9X15, WHITE);
    let Ok(end) = Text::new("embedded-graphics", Point::new(0, 12), style).draw(bitmap);
    let rule = Line::new(Point::new(0, 18), Point::new(end.x, 18));
    let Ok(()) = rule.into_styled(PrimitiveStyle::with_stroke(WHITE, 1)).draw(bitmap);
    bitmap.scroll_to(Point::new(-52, -12));

    Keyboard::open()?.wait();
    Ok(())
}
