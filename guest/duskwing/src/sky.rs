//! The scenery: four pages of the bitmap that scroll at their own speeds, and raster effects for the
//! sky's colours and the sea's depth.

use x68kit_sdk::engine::{Engine, Frame, PaletteEntry, Plane, RasterEffect};
use x68kit_sdk::screen::{Color, Point};

use crate::assets;

const SEA: u8 = 0;
const CLOUDS: u8 = 1;
const HILLS: u8 = 2;
const HEAVENS: u8 = 3;
const HORIZON: u16 = 176;
/// Where each strip of the sea starts, below the horizon. The nearer ones move faster.
const SEA_STRIPS: [u16; 7] = [4, 9, 16, 25, 35, 48, 63];
/// Where each of the sky's colours after the first starts.
const SKY_LINES: [u16; 11] = [28, 52, 72, 89, 104, 117, 129, 140, 150, 159, 167];

const GLARE: Color = Color::hex(0xff_f8e0);

/// The scenery's colours at one time of day.
pub(crate) struct Light {
    /// From the top down.
    sky: [Color; 12],
    /// The sea, the hills and the clouds, each from dark to light, the sun and the stars.
    scenery: [u32; 15],
    /// How far the sun is above the horizon.
    sun_height: i32,
}

/// The colours in which the pictures are drawn.
#[expect(clippy::unreadable_literal, reason = "colours")]
pub(crate) static DUSK: Light = Light {
    sky: gradient([0x181040, 0x582870, 0xc85070, 0xf8b060]),
    scenery: [
        0x281850, 0x483078, 0x985090, 0xf8a878, 0x382060, 0x583078, 0x884888, 0xb86088, 0x683880,
        0xa85090, 0xe87890, 0xf8c0a0, 0xf8c868, 0xf8f0b8, 0xe8e0f8,
    ],
    sun_height: 50,
};

#[expect(clippy::unreadable_literal, reason = "colours")]
pub(crate) static NIGHT: Light = Light {
    sky: gradient([0x000818, 0x081838, 0x103060, 0x306890]),
    scenery: [
        0x081028, 0x102048, 0x204878, 0x78b0d0, 0x081838, 0x102850, 0x183868, 0x305888, 0x102048,
        0x203868, 0x386090, 0x6898c0, 0x90b0d8, 0xc8e0f0, 0xf8f8f8,
    ],
    sun_height: 150,
};

#[expect(clippy::unreadable_literal, reason = "colours")]
pub(crate) static DAWN: Light = Light {
    sky: gradient([0x183888, 0x3878c0, 0x88b0d0, 0xf8d098]),
    scenery: [
        0x103868, 0x205890, 0x4890b8, 0xf8e0b0, 0x305080, 0x487098, 0x7090b8, 0xc8a8b0, 0x6880b8,
        0x98a0d0, 0xe0b8c0, 0xf8e8d0, 0xf8e098, 0xf8f8e0, 0x78a0d8,
    ],
    sun_height: 64,
};

/// Twelve colours that pass through these four.
const fn gradient(stops: [u32; 4]) -> [Color; 12] {
    const fn mix(from: u8, to: u8, part: usize) -> u8 {
        ((from as usize * (11 - part) + to as usize * part) / 11) as u8
    }
    let (mut colors, mut index) = ([Color::BLACK; 12], 0);
    while index < colors.len() {
        let stop = if index == 11 { 2 } else { 3 * index / 11 };
        let (from, to, part) =
            (stops[stop].to_be_bytes(), stops[stop + 1].to_be_bytes(), 3 * index - 11 * stop);
        colors[index] = Color::rgb(
            mix(from[1], to[1], part),
            mix(from[2], to[2], part),
            mix(from[3], to[3], part),
        );
        index += 1;
    }
    colors
}

/// Draws the pages, once.
pub(crate) fn paint(engine: &mut Engine) {
    let horizon = i32::from(HORIZON);
    let bitmap = engine.bitmap();
    for (page, picture, x, y) in [
        (SEA, &assets::SEA, 0, horizon),
        (SEA, &assets::SEA, 256, horizon),
        (CLOUDS, &assets::CLOUDS, 0, 26),
        (HILLS, &assets::HILLS, 0, horizon - 48),
        (HEAVENS, &assets::STARS, 0, 100),
        (HEAVENS, &assets::STARS, 128, 110),
        (HEAVENS, &assets::STARS, 256, 96),
        (HEAVENS, &assets::STARS, 0, 0),
        (HEAVENS, &assets::STARS, 128, 4),
        (HEAVENS, &assets::STARS, 256, 0),
        (HEAVENS, &assets::SUN, 232, horizon),
    ] {
        bitmap.select_page(page.into());
        bitmap.draw_picture(picture, Point::new(x, y));
    }
}

impl Light {
    pub(crate) fn shine(&self, engine: &mut Engine) {
        for (&drawn, &lit) in DUSK.scenery.iter().zip(&self.scenery) {
            for entry in assets::PALETTE.entries_of(Color::hex(drawn)) {
                engine.palette().set(entry, Color::hex(lit));
            }
        }
        engine.palette().set(PaletteEntry::BACKDROP, self.sky[0]);
    }

    /// `distance` is how far the ship has flown. `glare` lifts the horizon's glow by so many steps.
    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame, distance: u16, glare: u8) {
        frame.scroll(Plane::Bitmap(HEAVENS), 0, self.sun_height);
        frame.scroll(Plane::Bitmap(HILLS), (distance / 8).into(), 0);
        frame.scroll(Plane::Bitmap(CLOUDS), (distance / 4).into(), 0);
        frame.scroll(Plane::Bitmap(SEA), (distance / 8).into(), 0);
        let colors = self.sky.get(1 + usize::from(glare)..).unwrap_or_default();
        for (&line, &color) in SKY_LINES.iter().zip(colors.iter().chain([&GLARE])) {
            frame.at_line(line, RasterEffect::Color(PaletteEntry::BACKDROP, color));
        }
        let mut eighths = distance;
        for strip in SEA_STRIPS {
            eighths = eighths.wrapping_add(distance);
            frame.at_line(
                HORIZON + strip,
                RasterEffect::ScrollX(Plane::Bitmap(SEA), (eighths / 8) as i16),
            );
        }
    }
}
