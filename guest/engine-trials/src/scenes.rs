//! Scenes that the engine arrives at by a hard road, and then holds.

use alloc::vec::Vec;
use core::hint::black_box;

use x68kit_sdk::InUse;
use x68kit_sdk::engine::{Engine, Frame, Look, PaletteEntry, Plane, RasterEffect, Report};
use x68kit_sdk::input::Keyboard;
use x68kit_sdk::interrupt::{self, Source};
use x68kit_sdk::screen::{Color, Depth, Index8, Point, Resolution, Size};
use x68kit_sdk::sound::Player;

use crate::assets;
use crate::canvas::Canvas;

mod small_tiles {
    x68kit_sdk::include_assets!("small_tiles");
}

mod large_tiles {
    x68kit_sdk::include_assets!("large_tiles");
}

/// A scene has settled after so many frames.
const ROAD: u16 = 60;
/// Where the map comes to rest: some repeats of the quilt away from this pixel of it.
const ORIGIN: Point = Point::new(571, 77);
const WHALES: [(i16, i16, bool, bool); 4] = [
    (-21, -9, false, false),
    (150, 3, true, false),
    (10, 100, false, true),
    (170, 190, true, true),
];
/// The line, the backdrop from there down, and how much further the map is scrolled.
const SPLITS: [(u16, u32, i16); 6] = [
    (9, 0xf0_0000, 5),
    (31, 0x00_f000, 0),
    (64, 0xf0_f000, 14),
    (67, 0x00_f0f0, 3),
    (130, 0xf0_00f0, 9),
    (223, 0xf0_f0f0, 1),
];

/// Places all over a screen and its edges, no more than 28 to a line.
pub(crate) fn scatter(count: u16, size: Size) -> Vec<(i16, i16)> {
    let (width, height) = (size.width + 15, size.height + 15);
    let place = |index: u32| {
        let rank = index * 151 % u32::from(count);
        ((index * index * 7 + index * 61) % width, rank * height / u32::from(count))
    };
    (0..count.into()).map(place).map(|(x, y)| (x as i16 - 15, y as i16 - 15)).collect()
}

/// Three layers, the front one first.
fn crowd(count: u16, resolution: Resolution) -> [Vec<(i16, i16)>; 3] {
    let mut front = scatter(count, resolution.size());
    let back = front.split_off(front.len() / 2);
    let middle = front.split_off(front.len() / 4);
    [front, middle, back]
}

fn draw_crowd(frame: &mut Frame, crowd: &[Vec<(i16, i16)>; 3], drop: i16) {
    for (layer, places) in crowd.iter().enumerate() {
        frame.draw_many(&assets::FLAGS[layer], places, |&(x, y)| (x, y + drop));
        frame.next_layer();
    }
}

/// Each frame shows 60 of 300 patterns, so the cache is always replacing some.
fn numbered(time: u16) -> impl Iterator<Item = (usize, i16, i16)> {
    (0..60).map(move |it: i16| {
        (usize::from(time * 23 + it as u16) % 300, 100 + it % 9 * 16, 70 + it / 9 * 17)
    })
}

/// Swings out to both sides, over the edges of the quilt, and ends with a jump.
fn journey(time: u16) -> Point {
    let (left, quilt) = (i32::from(ROAD - time), assets::QUILT_PICTURE.size);
    let detour = Point::new(
        left * (left - 37) * 3,
        (left - 20) * left * -2 + if left > 45 { 3000 } else { 0 },
    );
    ORIGIN + detour + Point::new(-2 * quilt.width as i32, quilt.height as i32)
}

pub(crate) fn show(scene: &str, resolution: Resolution) -> Result<(), InUse> {
    let mut engine = Engine::<Index8>::open(resolution)?;
    let (quilt, colors) = match resolution.tile_size() {
        8 => (&small_tiles::QUILT, &small_tiles::PALETTE),
        _ => (&large_tiles::QUILT, &large_tiles::PALETTE),
    };
    engine.palette().load(&assets::PALETTE);
    engine.palette().load(colors);
    if scene != "crowd" {
        engine.set_maps(&[quilt]);
    }
    let crowd = crowd(if scene == "crowd" { 400 } else { 160 }, resolution);
    let mut draw = |time: u16| {
        let (mut frame, at) = (engine.frame(), journey(time));
        frame.scroll(Plane::Background(0), at.x, at.y);
        match scene {
            "crowd" => draw_crowd(&mut frame, &crowd, (ROAD - time) as i16),
            "map" => {
                numbered(time)
                    .for_each(|(number, x, y)| frame.draw(&assets::NUMBERED[number], x, y));
                for (x, y, mirrored, upside_down) in WHALES.into_iter().filter(|_| time == ROAD) {
                    let look = if mirrored { Look::PLAIN.mirrored() } else { Look::PLAIN };
                    let look =
                        if upside_down { look.upside_down().at_depth(Depth::Back) } else { look };
                    frame.draw_as(&assets::WHALE[0], x, y, look);
                }
            }
            _ => {
                draw_crowd(&mut frame, &crowd, 0);
                for (line, color, shift) in SPLITS.into_iter().rev() {
                    frame.at_line(
                        line,
                        RasterEffect::Color(PaletteEntry::BACKDROP, Color::hex(color)),
                    );
                    frame.at_line(
                        line,
                        RasterEffect::ScrollX(Plane::Background(0), at.x as i16 + shift),
                    );
                }
            }
        }
        let Report { excess_sprites, excess_patterns, excess_effects, .. } = frame.commit();
        assert_eq!([excess_sprites, excess_patterns, excess_effects], [0; 3]);
    };
    (0..ROAD).for_each(&mut draw);
    if scene != "rasters" {
        loop {
            draw(ROAD);
        }
    }

    // All that could make a raster late: music, samples, keys, a slow handler and late frames.
    let (mut player, mut keyboard) = (Player::open()?, Keyboard::open()?);
    player.play_music(&assets::THEME);
    let dawdle = || (0..100_u32).for_each(|it| _ = black_box(it));
    interrupt::scope(Source::Timer(0), dawdle, || {
        loop {
            player.play_effect(&assets::CHIME, 0);
            player.play_sample(&assets::BLAST, 0);
            keyboard.poll();
            (0..3).for_each(|_| draw(ROAD));
        }
    })
}

pub(crate) fn paint(scene: &str, resolution: Resolution) -> Result<(), InUse> {
    let mut canvas = Canvas::open(resolution)?;
    let (size, square) = (resolution.size(), Size::new(16, 16));
    let paint_crowd = |canvas: &mut Canvas, count| {
        for (layer, places) in crowd(count, resolution).iter().enumerate().rev() {
            let flag = canvas.cut(&assets::FLAGS_PICTURE, Point::new(16 * layer as i32, 0), square);
            for &(x, y) in places {
                canvas.paste(&flag, x, y);
            }
        }
    };
    match scene {
        "crowd" => paint_crowd(&mut canvas, 400),
        "map" => {
            let whale = canvas.cut(&assets::WHALE_PICTURE, Point::zero(), Size::new(112, 64));
            let quilt = canvas.cut(&assets::QUILT_PICTURE, ORIGIN, size);
            for are_behind in [true, false] {
                for (x, y, mirrored, upside_down) in
                    WHALES.into_iter().filter(|it| it.3 == are_behind)
                {
                    canvas.paste(&whale.flipped(mirrored, upside_down), x, y);
                }
                if are_behind {
                    canvas.paste(&quilt, 0, 0);
                }
            }
            let sheet =
                canvas.cut(&assets::NUMBERED_PICTURE, Point::zero(), assets::NUMBERED_PICTURE.size);
            for (number, x, y) in numbered(ROAD) {
                canvas.paste(&sheet.part(number % 20 * 16, number / 20 * 16, square), x, y);
            }
        }
        _ => {
            let quilts = [0, 16]
                .map(|x| canvas.cut(&assets::QUILT_PICTURE, ORIGIN + Point::new(x, 0), size));
            canvas.paste(&quilts[0], 0, 0);
            for (line, color, shift) in SPLITS {
                canvas.fill_below(line, Color::hex(color));
                for (quilt, x) in quilts.iter().zip([0, 16]) {
                    let rest = Size::new(size.width, size.height - u32::from(line));
                    canvas.paste(&quilt.part(0, line.into(), rest), x - shift, line as i16);
                }
            }
            paint_crowd(&mut canvas, 160);
        }
    }
    loop {
        x68kit_sdk::screen::wait_for_blank();
    }
}
