//! The drawing calls. Each takes a block of words at a1.

use super::canvas::{Canvas, Ink};
use super::{OUT_OF_RANGE, UNUSABLE};
use crate::charset;
use crate::font::{self, Size};
use crate::geometry::{Area, Circle, Point};
use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Chooses between drawing and inverting, and gives the old choice.
    0xB0 DRAWMODE => drawmode(mode: D1), 60;
    /// Clears the window.
    0xB5 WIPE => wipe(), 300;
    /// Sets a pixel.
    0xB6 PSET => pset(block: A1), 570;
    /// Reads a pixel into the block.
    0xB7 POINT => point(block: A1), 600;
    /// Draws a line.
    0xB8 LINE => line(block: A1), 1_280;
    /// Outlines a rectangle.
    0xB9 BOX => outline(block: A1), 900;
    /// Fills a rectangle.
    0xBA FILL => fill(block: A1), 2_100;
    /// Draws a circle, an ellipse, an arc or a sector.
    0xBB CIRCLE => circle(block: A1), 2_000;
    /// Fills an area of one colour. The work buffer is not used, so it is never too small.
    0xBC PAINT => paint(block: A1), 1_000;
    /// Draws text, scaled and turned.
    0xBD SYMBOL => symbol(block: A1), 600;
];

const SOLID: u16 = 0xFFFF;
/// The ratio of a circle whose width and height are equal.
const ROUND: i32 = 256;

// What the ROM takes for a pixel of each figure.
const LINE_PIXEL_CYCLES: u64 = 88;
const BOX_PIXEL_CYCLES: u64 = 18;
const CIRCLE_PIXEL_CYCLES: u64 = 520;
/// For every pixel of a glyph, with ink or without.
const GLYPH_PIXEL_CYCLES: u64 = 260;

/// Runs `draw` if graphics are usable and have the colour.
fn with_colour(
    cx: &mut Context,
    colour: i32,
    draw: impl FnOnce(&mut Canvas, Ink) -> Outcome<()>,
) -> Outcome<i32> {
    match Canvas::new(cx) {
        None => Ok(UNUSABLE),
        Some(canvas) if colour as u16 > canvas.last_colour => Ok(OUT_OF_RANGE),
        Some(mut canvas) => draw(&mut canvas, Ink::Colour(colour as u16)).map(|()| 0),
    }
}

/// The same for the calls that `_DRAWMODE` affects.
fn with_mode(
    cx: &mut Context,
    colour: i32,
    draw: impl FnOnce(&mut Canvas, Ink) -> Outcome<()>,
) -> Outcome<i32> {
    let inverting = cx.state.graphics.inverting;
    with_colour(cx, colour, |canvas, ink| draw(canvas, if inverting { Ink::Invert } else { ink }))
}

fn drawmode(cx: &mut Context, mode: i16) -> i32 {
    let inverting = &mut cx.state.graphics.inverting;
    std::mem::replace(inverting, if mode == -1 { *inverting } else { mode != 0 }).into()
}

fn wipe(cx: &mut Context) -> Outcome<i32> {
    with_colour(cx, 0, |canvas, ink| canvas.fill(canvas.window, ink))
}

fn pset(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x, y, colour] = cx.read_words(block)?;
    with_colour(cx, colour, |canvas, ink| canvas.write((x, y), ink))
}

fn point(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x, y] = cx.read_words(block)?;
    with_colour(cx, 0, |canvas, _| {
        let colour = canvas.read((x, y))?.unwrap_or(0);
        Ok(canvas.cx.guest.write_u16(block + 4, colour)?)
    })
}

fn line(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x1, y1, x2, y2, colour, style] = cx.read_words(block)?;
    with_mode(cx, colour, |canvas, ink| {
        canvas.pixel_cycles = LINE_PIXEL_CYCLES;
        canvas.line((x1, y1), (x2, y2), style as u16, ink).map(drop)
    })
}

/// It goes from the first corner along the row, and each side stops short of the next one's start.
fn outline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x1, y1, x2, y2, colour, style] = cx.read_words(block)?;
    if x1 == x2 || y1 == y2 {
        return line(cx, block);
    }
    let corners = [(x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1)];
    with_mode(cx, colour, |canvas, ink| {
        canvas.pixel_cycles = BOX_PIXEL_CYCLES;
        let side = |style, &[from, to]: &[Point; 2]| {
            let last = (to.0 - (to.0 - from.0).signum(), to.1 - (to.1 - from.1).signum());
            canvas.line(from, last, style, ink)
        };
        corners.array_windows().try_fold(style as u16, side).map(drop)
    })
}

fn fill(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x1, y1, x2, y2, colour] = cx.read_words(block)?;
    with_mode(cx, colour, |canvas, ink| canvas.fill(Area::between((x1, y1), (x2, y2)), ink))
}

fn circle(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x, y, radius, colour, start, end, ratio] = cx.read_words(block)?;
    let circle = Circle::new(if radius < 0 { i16::MAX.into() } else { radius });
    let ratio = i32::from(ratio as u16);
    let place = |(dx, dy): Point| match ratio {
        ..=ROUND => (x + dx, y + dy * ratio / ROUND),
        _ => (x + dx * ROUND / ratio, y + dy),
    };
    with_colour(cx, colour, |canvas, ink| {
        canvas.pixel_cycles = CIRCLE_PIXEL_CYCLES;
        canvas.trace(circle.arc(start.abs(), end.abs()).map(place), SOLID, ink)?;
        canvas.pixel_cycles = LINE_PIXEL_CYCLES;
        for angle in [start, end].into_iter().filter(|&angle| angle < 0) {
            canvas.line(place(circle.rim(-angle)), (x, y), SOLID, ink)?;
        }
        Ok(())
    })
}

fn paint(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x, y, colour] = cx.read_words(block)?;
    with_colour(cx, colour, |canvas, ink| {
        let old = canvas.read((x, y))?;
        let mut pending = Vec::from_iter(old.map(|_| (x, y)));
        // The page may hold fewer bits than the work area says, or not be memory at all.
        let mut budget = canvas.window.points().count();
        while let Some((x, y)) = pending.pop().filter(|_| old != Some(colour as u16) && budget > 0)
        {
            if canvas.read((x, y))? == old {
                canvas.write((x, y), ink)?;
                pending.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
                budget -= 1;
            }
        }
        Ok(())
    })
}

fn symbol(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [x, y, _, _, scales, colour, font_and_turns] = cx.read_words(block)?;
    let text = cx.guest.read_address(block + 4)?;
    let text = cx.guest.read_string(text)?;
    let [across, down] = (scales as u16).to_be_bytes().map(|scale| i32::from(scale.max(1)));
    let (size, turns) = match (font_and_turns as u16).to_be_bytes() {
        [0, turns] => (Size::Small, turns),
        [1, turns] => (Size::Medium, turns),
        [_, turns] => (Size::Large, turns),
    };
    let place = |along: i32, below: i32| match turns {
        0 => (x + along, y + below),
        1 => (x + below, y - along),
        2 => (x - along, y - below),
        _ => (x - below, y + along),
    };
    with_mode(cx, colour, |canvas, ink| {
        let mut start = 0;
        // Text that has run this far is beyond every coordinate.
        for character in charset::characters(&text).take(u16::MAX.into()) {
            let glyph = font::glyph(canvas.cx, character, size);
            let whole = Area::between((0, 0), (glyph.width as i32 - 1, glyph.height as i32 - 1));
            for (u, v) in whole.points().filter(|&(u, v)| glyph.has_ink(u as usize, v as usize)) {
                let (left, top) = ((start + u) * across, v * down);
                let dot = Area::between(place(left, top), place(left + across - 1, top + down - 1));
                canvas.fill(dot, ink)?;
            }
            start += glyph.width as i32;
            canvas.cx.charge((glyph.width * glyph.height) as u64 * GLYPH_PIXEL_CYCLES);
        }
        Ok(())
    })
}
