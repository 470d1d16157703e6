//! Which page is drawn on, which are shown, where they are scrolled to, and the window.

use super::{OUT_OF_RANGE, UNUSABLE, canvas};
use crate::prelude::*;
use crate::{ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Chooses the page to draw on, with no check.
    0x96 SET_PAGE => set_page(page: D1), 60;
    /// Chooses the page to draw on.
    0xB1 APAGE => apage(page: D1), 160;
    /// Chooses the pages to show.
    0xB2 VPAGE => vpage(pages: D1), 200;
    /// Scrolls pages.
    0xB3 HOME => home(pages: D1, x: D2, y: D3), 630;
    /// Sets the window that drawing is clipped to.
    0xB4 WINDOW => window(left: D1, top: D2, right: D3, bottom: D4), 240;
];

const PAGE_BYTES: u32 = 0x8_0000;
/// What a call gives for a page or a position that only other modes have.
const NOT_IN_THIS_MODE: i32 = -3;
const LARGE_PLANE_LAYER: u16 = 0x10;

fn set_page(cx: &mut Context, page: u16) {
    cx.set(work::DRAWING_PAGE, ports::GRAPHICS_VRAM.0 + u32::from(page % 4) * PAGE_BYTES);
}

fn is_usable(cx: &Context) -> bool {
    cx.get(work::LAST_COLOUR) != 0
}

/// The 4-bit pages that make up a set of the mode's pages, or else the call's result.
fn nibbles(cx: &Context, pages: u8) -> Result<u16, i32> {
    let count = cx.get(work::GRAPHICS_PAGES).clamp(1, 4);
    match pages {
        _ if !is_usable(cx) => Err(UNUSABLE),
        16.. => Err(OUT_OF_RANGE),
        _ if pages >> count != 0 => Err(NOT_IN_THIS_MODE),
        _ => Ok((0..4).map(|nibble| u16::from(pages >> (nibble * count / 4) & 1) << nibble).sum()),
    }
}

fn apage(cx: &mut Context, page: i8) -> i32 {
    match page {
        _ if !is_usable(cx) => UNUSABLE,
        -1 => (cx.get(work::DRAWING_PAGE).wrapping_sub(ports::GRAPHICS_VRAM.0) / PAGE_BYTES) as i32,
        0..4 if page as u8 >= cx.get(work::GRAPHICS_PAGES) => NOT_IN_THIS_MODE,
        0..4 => {
            cx.set(work::DRAWING_PAGE, ports::GRAPHICS_VRAM.0 + page as u32 * PAGE_BYTES);
            0
        }
        _ => OUT_OF_RANGE,
    }
}

fn vpage(cx: &mut Context, pages: u8) -> Outcome<i32> {
    let layers = match nibbles(cx, pages) {
        Err(code) => return Ok(code),
        Ok(0) => 0,
        Ok(nibbles) => nibbles | LARGE_PLANE_LAYER,
    };
    cx.update(ports::LAYERS, ports::GRAPHICS_LAYERS, layers).map(|()| 0)
}

/// What a call gives unless graphics are usable, and have these coordinates.
fn check_position(cx: &Context, coordinates: &[u16]) -> Result<(), i32> {
    match coordinates.iter().copied().max().unwrap_or(0) {
        _ if !is_usable(cx) => Err(UNUSABLE),
        1024.. => Err(OUT_OF_RANGE),
        largest if i32::from(largest) >= canvas::side(cx) => Err(NOT_IN_THIS_MODE),
        _ => Ok(()),
    }
}

fn home(cx: &mut Context, pages: u8, x: u16, y: u16) -> Outcome<i32> {
    let nibbles = match (nibbles(cx, pages), check_position(cx, &[x, y])) {
        (Err(OUT_OF_RANGE), _) => return Ok(OUT_OF_RANGE),
        (_, Err(code)) | (Err(code), _) => return Ok(code),
        (Ok(0), _) => 0x0F,
        (Ok(nibbles), _) => nibbles,
    };
    for nibble in (0..4).filter(|nibble| nibbles >> nibble & 1 != 0) {
        cx.write_words(ports::crtc(ports::GRAPHICS_SCROLL + 2 * nibble), &[x, y])?;
    }
    Ok(0)
}

/// A window that is inside out is accepted, and nothing is drawn in it.
fn window(cx: &mut Context, left: u16, top: u16, right: u16, bottom: u16) -> i32 {
    let edges = [left, top, right, bottom];
    if let Err(code) = check_position(cx, &edges) {
        return code;
    }
    cx.set_array(work::GRAPHICS_CLIP, edges.map(u16::cast_signed));
    0
}
