//! Splits the backdrop into sky and ground with two handlers, and times that with a third.

#![no_std]
#![no_main]

use x68kit_sdk::interrupt::{self, Shared, Source};
use x68kit_sdk::screen::{Color, Index4, Resolution, Screen, wait_for_blank};
use x68kit_sdk::{InUse, println};

x68kit_sdk::entry!(main);

const FRAMES: u32 = 56;
/// In units of 50 µs.
const TEN_MILLISECONDS: u8 = 200;

fn main() -> Result<(), InUse> {
    let mut screen = Screen::<Index4>::open(Resolution::Square256)?;
    let palette = Shared::new(&mut screen.palette);
    let backdrop = |rgb| palette.lock(|palette| palette.set(Index4::new(0), Color::hex(rgb)));

    let (mut horizons, mut ticks) = (0, 0_u32);
    let sky = || backdrop(0x50_d8e8);
    let ground = || {
        backdrop(0x50_c058);
        horizons += 1;
    };
    let wait = || (0..FRAMES).for_each(|_| wait_for_blank());
    wait_for_blank();
    interrupt::scope(Source::VerticalBlank, sky, || {
        interrupt::scope(Source::Raster(320), ground, || {
            interrupt::scope(Source::Timer(TEN_MILLISECONDS), || ticks += 1, wait)
        })
    })???;

    drop(screen);
    println!("{horizons} frames in {} tenths of a second", (ticks + 5) / 10);
    Ok(())
}
