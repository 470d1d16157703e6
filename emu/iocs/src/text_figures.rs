//! Lines and rectangles in the text planes. Each call takes a block of words at a1.

use crate::geometry::{self, Area, Point};
use crate::prelude::*;
use crate::text_planes::{PLANE, plot};
use crate::{ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Draws a horizontal line, one pixel longer than its length.
    0xD3 TXXLINE => txxline(block: A1), 500;
    /// Draws a vertical line, one pixel longer than its length.
    0xD4 TXYLINE => txyline(block: A1), 500;
    /// Draws any line.
    0xD5 TXLINE => txline(block: A1), 700;
    /// Outlines a rectangle.
    0xD6 TXBOX => txbox(block: A1), 1_200;
    /// Fills a rectangle with a pattern of two rows.
    0xD7 TXFILL => txfill(block: A1), 600;
    /// Inverts a rectangle.
    0xD8 TXREV => txrev(block: A1), 600;
];

/// In the CRTC's R21: a write goes to all the planes that bits 4 to 7 name.
const SIMULTANEOUS: u16 = 0x100;

/// A block names a plane by its number, or with bit 15 set several by a mask.
fn plane_mask(cx: &Context, field: i32) -> u8 {
    match cx.guest.hardware.crtc_register(ports::TEXT_ACCESS) {
        _ if field < 0 => field as u8,
        access if access & SIMULTANEOUS != 0 => access as u8 >> 4,
        _ => 1 << (field & 3),
    }
}

fn clip(cx: &Context) -> Area {
    Area::from_open_edges(cx.get_array(work::TEXT_CLIP).map(i32::from)).within(PLANE)
}

/// The bit of a repeating byte that falls at a position.
fn repeated(byte: i32, position: i32) -> bool {
    byte << (position & 7) & 0x80 != 0
}

/// The style of a horizontal line is fixed to the screen.
fn draw_row(cx: &mut Context, plane: i32, from: Point, to: Point, style: i32) {
    let row = Area::between(from, to).within(clip(cx)).points();
    plot(cx, plane_mask(cx, plane), row, |_, (x, _), _| repeated(style, x));
}

/// That of a vertical one starts at its top.
fn draw_column(cx: &mut Context, plane: i32, from: Point, to: Point, style: i32) {
    let column = Area::between(from, to).within(clip(cx)).points();
    plot(cx, plane_mask(cx, plane), column, |step, _, _| repeated(style, step as i32));
}

/// A negative width or height lies before (x, y), and one of 0 gives nothing.
fn rectangle([x, y, width, height]: [i32; 4]) -> Option<Area> {
    let Area { left, top, right, bottom } = Area::between((x, y), (x + width, y + height));
    (width != 0 && height != 0).then(|| Area::from_open_edges([left, top, right, bottom]))
}

fn txxline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, length, style] = cx.read_words(block)?;
    let distance = length - i32::from(cx.get(work::LENGTHS_COUNT_PIXELS));
    draw_row(cx, plane, (x, y), (x + distance, y), style);
    Ok(0)
}

fn txyline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, length, style] = cx.read_words(block)?;
    let distance = length - i32::from(cx.get(work::LENGTHS_COUNT_PIXELS));
    draw_column(cx, plane, (x, y), (x, y + distance), style);
    Ok(0)
}

/// Its width and height count pixels, and it is drawn from its left end.
fn txline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height, style] = cx.read_words(block)?;
    match clip(cx).clip((x, y), (x + width - width.signum(), y + height - height.signum())) {
        None => {}
        Some((from, to)) if from.1 == to.1 => draw_row(cx, plane, from, to, style),
        Some((from, to)) if from.0 == to.0 => draw_column(cx, plane, from, to, style),
        Some((from, to)) => {
            let line = geometry::biased_line(from.min(to), from.max(to), false);
            plot(cx, plane_mask(cx, plane), line, |step, _, _| repeated(style, step as i32));
        }
    }
    Ok(0)
}

fn txbox(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height, style] = cx.read_words(block)?;
    if let Some(Area { left, top, right, bottom }) = rectangle([x, y, width, height]) {
        for y in [top, bottom] {
            draw_row(cx, plane, (left, y), (right, y), style);
        }
        for x in [left, right] {
            draw_column(cx, plane, (x, top), (x, bottom), style);
        }
    }
    Ok(0)
}

fn txfill(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height, pattern] = cx.read_words(block)?;
    if let Some(area) = rectangle([x, y, width, height]).map(|area| area.within(clip(cx))) {
        plot(cx, plane_mask(cx, plane), area.points(), |_, (x, y), _| {
            repeated(if (y - area.top) % 2 == 0 { pattern } else { pattern >> 8 }, x)
        });
    }
    Ok(0)
}

/// It knows no mask of planes.
fn txrev(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height] = cx.read_words(block)?;
    if let Some(area) = rectangle([x, y, width, height]).map(|area| area.within(clip(cx))) {
        plot(cx, plane_mask(cx, plane & 3), area.points(), |_, _, old| !old);
    }
    Ok(0)
}
