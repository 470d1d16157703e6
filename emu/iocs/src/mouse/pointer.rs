//! The mouse pointer, which is drawn into text planes 2 and 3.
//!
//! Its shapes and what it covers are kept as in the ROM, since a driver such as HIOCS draws it for
//! some calls and leaves the others to the IOCS.

use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::call::stub;
use crate::geometry::Area;
use crate::ports::{self, TEXT_LINE_BYTES};
use crate::prelude::*;
use crate::{text_planes, work};

const PLANES: [usize; 2] = [2 * TEXT_PLANE_BYTES, 3 * TEXT_PLANE_BYTES];
const SIDE: usize = 16;
const SHAPES: u32 = 16;
/// How many shapes can take turns.
pub(super) const ANIMATION_SHAPES: u32 = 6;

/// The default shape, a light arrow with a dark edge. A shape is its hot spot, then rows with 1 where
/// the screen shows through, then rows with 1 where it is dark.
pub(crate) fn arrow() -> Vec<u16> {
    const SILHOUETTE: [u16; SIDE] = [
        0x8000, 0xC000, 0xE000, 0xF000, 0xF800, 0xFC00, 0xFE00, 0xFF00, 0xFF80, 0xFFC0, 0xFFC0,
        0xFE00, 0xEF00, 0xCF00, 0x0780, 0x0300,
    ];
    let row = |y: usize| SILHOUETTE.get(y).copied().unwrap_or(0);
    let inside = |y: usize| row(y) << 1 & row(y) >> 1 & row(y.wrapping_sub(1)) & row(y + 1);
    let dark = (0..SIDE).map(|y| row(y) & !inside(y));
    [0, 0].into_iter().chain(SILHOUETTE.map(|row| !row)).chain(dark).collect()
}

/// Makes every shape the arrow. The pointer must be hidden.
pub(super) fn reset(cx: &mut Context) -> Outcome<()> {
    let [dark, light] = [PLANES[1], PLANES[0]].map(|plane| ports::TEXT_VRAM.0 + plane as u32);
    cx.set_array(work::POINTER_PLANES, [dark, light]);
    cx.set_array(work::POINTER_CLIP, [0, 0, TEXT_LINE_BYTES as u16, 1024 - SIDE as u16]);
    cx.set(work::ANIMATION_PERIOD, 4);
    cx.set_array(work::POINTER_SHAPES, [stub::ARROW.0; SHAPES as usize]);
    select(cx, &[0], false)
}

pub(super) fn define(cx: &mut Context, number: u16, shape: Address) {
    if u32::from(number) < SHAPES {
        cx.set(work::POINTER_SHAPES.nth(number.into()), shape.0);
    }
}

/// Chooses shapes, which all get the hot spot of the first. The pointer must be off the screen.
pub(super) fn select(cx: &mut Context, numbers: &[u16], animated: bool) -> Outcome<()> {
    for (index, &number) in (0..).zip(numbers) {
        let shape = Address(cx.get(work::POINTER_SHAPES.nth(u32::from(number) % SHAPES)));
        if index == 0 {
            let hot_spot = cx.read_words::<2>(shape)?.map(|it| it as u16);
            cx.set_array(work::HOT_SPOT, hot_spot.map(|it| if it < 16 { it } else { 0 }));
        }
        cx.set_array(work::ANIMATION.nth(index), [(shape + 4).0, 0]);
    }
    cx.set_array(work::ANIMATION_STEP_AND_COUNT, [0, 0]);
    cx.set(work::IS_ANIMATED, if animated { 0xFF } else { 0 });
    Ok(())
}

/// Lets a tick pass. The ROM counts packets, which come at every second tick.
pub(super) fn animate(cx: &mut Context) -> Outcome<()> {
    if cx.get(work::IS_ANIMATED) == 0 {
        return Ok(());
    }
    let [step, count] = cx.get_array(work::ANIMATION_STEP_AND_COUNT).map(|it| it.wrapping_add(1));
    if count / 2 < cx.get(work::ANIMATION_PERIOD) {
        cx.set(work::ANIMATION_STEP_AND_COUNT.nth(1), count);
        return Ok(());
    }
    let step = if cx.get(work::ANIMATION.nth(step.into())) == 0 { 0 } else { step };
    change(cx, |cx| {
        cx.set_array(work::ANIMATION_STEP_AND_COUNT, [step, 0]);
        Ok(())
    })
}

/// Changes the pointer's place or look, or whether it is shown, with it off the screen meanwhile.
pub(super) fn change(
    cx: &mut Context,
    edit: impl FnOnce(&mut Context) -> Outcome<()>,
) -> Outcome<()> {
    if cx.get(work::MOUSE_SHOWN) != 0 {
        for (offset, saved) in background(cx) {
            cx.guest.hardware.text_vram(cx.guest.cpu.cycles())[offset] = cx.get(saved);
        }
    }
    edit(cx)?;
    if cx.get(work::MOUSE_SHOWN) == 0 {
        return Ok(());
    }
    for (offset, saved) in background(cx) {
        let byte = cx.guest.hardware.text_vram(cx.guest.cpu.cycles())[offset];
        cx.set(saved, byte);
    }
    draw(cx)
}

/// Where the shape's top left pixel goes.
fn corner(cx: &Context) -> [i32; 2] {
    let hot_spot: [u16; 2] = cx.get_array(work::HOT_SPOT);
    [0, 1].map(|axis| {
        i32::from(cx.get(work::MOUSE_POSITION.nth(axis))) - i32::from(hot_spot[axis as usize])
    })
}

/// Each byte of text VRAM around the pointer, and where it is saved: two words a row, as far as the plane goes.
fn background(cx: &Context) -> impl Iterator<Item = (usize, work::Field<u8>)> + use<> {
    let [x, y] = corner(cx).map(|it| it.max(0) as usize);
    let columns = x / 16 * 2..(x / 16 * 2 + 4).min(TEXT_LINE_BYTES);
    let rows = y..(y + SIDE).min(TEXT_PLANE_BYTES / TEXT_LINE_BYTES);
    let bytes = rows.flat_map(move |row| columns.clone().map(move |x| row * TEXT_LINE_BYTES + x));
    PLANES.into_iter().zip(work::POINTER_BACKGROUNDS).flat_map(move |(plane, saved)| {
        (0..).zip(bytes.clone()).map(move |(index, offset)| (plane + offset, saved.nth(index)))
    })
}

fn draw(cx: &mut Context) -> Outcome<()> {
    let step = cx.get(work::ANIMATION_STEP_AND_COUNT);
    let rows: [i32; 2 * SIDE] = cx.read_words(Address(cx.get(work::ANIMATION.nth(step.into()))))?;
    let [x, y] = corner(cx);
    let vram = cx.guest.hardware.text_vram(cx.guest.cpu.cycles());
    for (u, v) in Area::between((0, 0), (15, 15)).points() {
        let Some((offset, bit)) = text_planes::locate((x + u, y + v)) else { continue };
        let [clear, dark] = [0, SIDE].map(|first| rows[first + v as usize] << u & 0x8000 != 0);
        if !clear {
            vram[PLANES[0] + offset] |= bit;
            vram[PLANES[1] + offset] &= !bit;
        }
        if dark {
            vram[PLANES[1] + offset] |= bit;
        }
    }
    Ok(())
}
