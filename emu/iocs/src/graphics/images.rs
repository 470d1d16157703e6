//! Copying rectangles of pixels between memory and the graphics screen.
//!
//! In memory, pixels are 4, 8 or 16 bits each, as the mode has them, and rows are not padded.

use super::canvas::{Canvas, Ink};
use super::{OUT_OF_RANGE, UNUSABLE};
use crate::geometry::Area;
use crate::prelude::*;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Sets the colour in which patterns are drawn.
    0x95 PENCOLOR => pencolor(colour: D1), 60;
    /// Copies a rectangle to an image: width, height, the mode's highest colour, and pixels.
    0x97 GGET => gget(x: D1, y: D2, image: A1), 300;
    /// Draws an image, leaving out one colour.
    0x98 MASK_GPUT => mask_gput(x: D1, y: D2, transparent: D3, image: A1), 300;
    /// Draws an image.
    0x99 GPUT => gput(x: D1, y: D2, image: A1), 300;
    /// Draws the set bits of a pattern.
    0x9A GPTRN => gptrn(x: D1, y: D2, pattern: A1), 300;
    /// Draws a pattern on a background colour.
    0x9B BK_GPTRN => bk_gptrn(x: D1, y: D2, background: D3, pattern: A1), 300;
    /// Draws the set bits of a pattern, enlarged.
    0x9C X_GPTRN => x_gptrn(x: D1, y: D2, across: D3, down: D4, pattern: A1), 300;
    /// Copies a rectangle to memory.
    0xBE GETGRM => getgrm(block: A1), 700;
    /// Copies a rectangle from memory.
    0xBF PUTGRM => putgrm(block: A1), 700;
];

const WRONG_DEPTH: i32 = -1;
const BUFFER_TOO_SMALL: i32 = -3;
const MAX_SIDE: i32 = 1024;
const PIXEL_CYCLES: u64 = 32;

fn nibbles_per_pixel(canvas: &Canvas) -> usize {
    canvas.last_colour.count_ones().div_ceil(4) as usize
}

fn bytes_for(canvas: &Canvas, area: Area) -> u32 {
    (area.points().count() * nibbles_per_pixel(canvas)).div_ceil(2) as u32
}

fn get(canvas: &mut Canvas, area: Area, buffer: Address) -> Outcome<i32> {
    canvas.pixel_cycles = PIXEL_CYCLES;
    let mut nibbles = Vec::new();
    for point in area.points() {
        let colour = canvas.read(point)?.unwrap_or(0);
        let nibble = |index| (colour >> (4 * index)) as u8 & 0x0F;
        nibbles.extend((0..nibbles_per_pixel(canvas)).rev().map(nibble));
    }
    let bytes = nibbles.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0));
    canvas.cx.guest.write_bytes(buffer, &bytes.collect::<Vec<_>>())?;
    Ok(0)
}

fn put(canvas: &mut Canvas, area: Area, buffer: Address, transparent: Option<u16>) -> Outcome<i32> {
    canvas.pixel_cycles = PIXEL_CYCLES;
    let length = bytes_for(canvas, area);
    let bytes = canvas.cx.guest.read_bytes(buffer, length)?;
    let nibbles: Vec<_> = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0x0F]).collect();
    for (point, pixel) in area.points().zip(nibbles.chunks(nibbles_per_pixel(canvas))) {
        let colour = pixel.iter().fold(0, |colour, &nibble| colour << 4 | u16::from(nibble));
        if Some(colour) != transparent {
            canvas.write(point, Ink::Colour(colour))?;
        }
    }
    Ok(0)
}

/// Runs `copy` on the rectangle and the buffer of a block, if they suit the screen and each other.
fn with_block(
    cx: &mut Context,
    block: Address,
    copy: impl FnOnce(&mut Canvas, Area, Address) -> Outcome<i32>,
) -> Outcome<i32> {
    let [x1, y1, x2, y2] = cx.read_words(block)?;
    let (buffer, last) = (cx.guest.read_address(block + 8)?, cx.guest.read_address(block + 12)?);
    let Some(mut canvas) = Canvas::new(cx) else { return Ok(UNUSABLE) };
    let area = Area::between((x1, y1), (x2, y2));
    if area.within(canvas.window) != area {
        Ok(OUT_OF_RANGE)
    } else if buffer + (bytes_for(&canvas, area) - 1) > last {
        Ok(BUFFER_TOO_SMALL)
    } else {
        copy(&mut canvas, area, buffer)
    }
}

fn getgrm(cx: &mut Context, block: Address) -> Outcome<i32> {
    with_block(cx, block, get)
}

fn putgrm(cx: &mut Context, block: Address) -> Outcome<i32> {
    with_block(cx, block, |canvas, area, buffer| put(canvas, area, buffer, None))
}

/// Runs `work` on the rectangle at `corner` whose width and height are the words at `size`.
/// Unlike the ROM's, these calls keep to the window.
fn with_size(
    cx: &mut Context,
    corner: (i16, i16),
    size: Address,
    work: impl FnOnce(&mut Canvas, Area) -> Outcome<i32>,
) -> Outcome<i32> {
    let [width, height] = cx.read_words(size)?;
    let Some(mut canvas) = Canvas::new(cx) else { return Ok(UNUSABLE) };
    if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        return Ok(OUT_OF_RANGE);
    }
    let (x, y) = (corner.0.into(), corner.1.into());
    work(&mut canvas, Area::between((x, y), (x + width - 1, y + height - 1)))
}

fn gget(cx: &mut Context, x: i16, y: i16, image: Address) -> Outcome<i32> {
    with_size(cx, (x, y), image, |canvas, area| {
        canvas.cx.guest.write_u16(image + 4, canvas.last_colour)?;
        get(canvas, area, image + 6)
    })
}

fn put_image(
    cx: &mut Context,
    corner: (i16, i16),
    image: Address,
    transparent: Option<u16>,
) -> Outcome<i32> {
    with_size(cx, corner, image, |canvas, area| {
        let fits = canvas.cx.guest.read_u16(image + 4)? == canvas.last_colour;
        if fits { put(canvas, area, image + 6, transparent) } else { Ok(WRONG_DEPTH) }
    })
}

fn gput(cx: &mut Context, x: i16, y: i16, image: Address) -> Outcome<i32> {
    put_image(cx, (x, y), image, None)
}

fn mask_gput(cx: &mut Context, x: i16, y: i16, transparent: u16, image: Address) -> Outcome<i32> {
    put_image(cx, (x, y), image, Some(transparent))
}

fn pencolor(cx: &mut Context, colour: u16) {
    cx.set(work::PEN_COLOUR, colour & cx.get(work::LAST_COLOUR));
}

/// A pattern has a bit for each pixel, in rows that are padded to whole bytes.
fn draw_pattern(
    cx: &mut Context,
    corner: (i16, i16),
    pattern: Address,
    (across, down): (i32, i32),
    background: Option<u16>,
) -> Outcome<i32> {
    let pen = cx.get(work::PEN_COLOUR);
    with_size(cx, corner, pattern, |canvas, area| {
        let row_bytes = (area.right - area.left) / 8 + 1;
        let length = row_bytes * (area.bottom - area.top + 1);
        let rows = canvas.cx.guest.read_bytes(pattern + 4, length as u32)?;
        for (u, v) in area.points().map(|(x, y)| (x - area.left, y - area.top)) {
            let is_set = rows[(v * row_bytes + u / 8) as usize] << (u % 8) & 0x80 != 0;
            if let Some(colour) = if is_set { Some(pen) } else { background } {
                let (x, y) = (area.left + u * across, area.top + v * down);
                canvas.fill(
                    Area::between((x, y), (x + across - 1, y + down - 1)),
                    Ink::Colour(colour),
                )?;
            }
        }
        Ok(0)
    })
}

fn gptrn(cx: &mut Context, x: i16, y: i16, pattern: Address) -> Outcome<i32> {
    draw_pattern(cx, (x, y), pattern, (1, 1), None)
}

fn bk_gptrn(cx: &mut Context, x: i16, y: i16, background: u16, pattern: Address) -> Outcome<i32> {
    draw_pattern(cx, (x, y), pattern, (1, 1), Some(background))
}

fn x_gptrn(
    cx: &mut Context,
    x: i16,
    y: i16,
    across: u16,
    down: u16,
    pattern: Address,
) -> Outcome<i32> {
    let scales = [across, down].map(i32::from);
    if scales.iter().any(|scale| !(1..MAX_SIDE).contains(scale)) {
        return Ok(OUT_OF_RANGE);
    }
    draw_pattern(cx, (x, y), pattern, scales.into(), None)
}
