//! The text and graphics palettes.

use std::ops::Range;

use crate::prelude::*;
use crate::{ports, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Turns hue, saturation and value into a colour.
    0x12 HSVTORGB => hsvtorgb(hsv: D1), 700;
    /// Sets a text colour. Entries 4-7 go together, and so do 8-15.
    0x13 TPALET => tpalet(index: D1, colour: D2), 200;
    /// Sets one entry of the text palette.
    0x14 TPALET2 => tpalet2(index: D1, colour: D2), 120;
    /// Sets an entry of the graphics palette.
    0x94 GPALET => gpalet(index: D1, colour: D2), 160;
];

/// In place of a colour, asks for the present one.
const QUERY: i32 = -1;
/// In place of a colour, asks for the one that SRAM holds.
const DEFAULT: i32 = -2;

/// The entries that share each of SRAM's text colours.
const TEXT_GROUPS: [Range<u8>; 6] = [0..1, 1..2, 2..3, 3..4, 4..8, 8..16];

pub(crate) const SIXTEEN_COLOURS: [u16; 16] = [
    0x0000, 0x5294, 0x0020, 0x003E, 0x0400, 0x07C0, 0x0420, 0x07FE, 0x8000, 0xF800, 0x8020, 0xF83E,
    0x8400, 0xFFC0, 0xAD6A, 0xFFFE,
];

/// From channels of five bits.
fn colour(red: u16, green: u16, blue: u16) -> u16 {
    green << 11 | red << 6 | blue << 1
}

pub(crate) fn load_text_defaults(cx: &mut Context) -> Outcome<()> {
    TEXT_GROUPS.into_iter().try_for_each(|group| tpalet(cx, group.start, DEFAULT).map(drop))
}

/// Loads the palette that suits the present depth.
pub(crate) fn load_graphics_defaults(cx: &mut Context) -> Outcome<()> {
    const GREENS: [u16; 4] = [0, 10, 21, 31];
    const LEVELS: [u16; 8] = [0, 4, 9, 13, 18, 22, 27, 31];
    let colours: Vec<u16> = match cx.get(work::LAST_COLOUR) {
        15 => SIXTEEN_COLOURS.into(),
        255 => {
            (0..256).map(|n| colour(LEVELS[n >> 3 & 7], GREENS[n >> 6], LEVELS[n & 7])).collect()
        }
        // Each byte of a pixel maps to itself.
        _ => (0..=u8::MAX).map(|n| u16::from_be_bytes([n & !1, n | 1])).collect(),
    };
    cx.write_words(ports::GRAPHICS_PALETTE, &colours)
}

/// The number of an entry's group, and the group. The last one takes every higher index too.
fn text_group(index: u8) -> (u32, Range<u8>) {
    let mut groups = (0..).zip(TEXT_GROUPS);
    groups.find(|(_, group)| group.contains(&index.min(15))).unwrap_or_default()
}

fn tpalet(cx: &mut Context, index: u8, colour: i32) -> Outcome<i32> {
    let (number, mut group) = text_group(index);
    let colour = match colour {
        QUERY => return tpalet2(cx, index, QUERY),
        DEFAULT => cx.guest.read_u16(ports::DEFAULT_TEXT_COLOURS + 2 * number)?.into(),
        _ => colour,
    };
    group.try_fold(0, |_, index| tpalet2(cx, index, colour))
}

fn tpalet2(cx: &mut Context, index: u8, colour: i32) -> Outcome<i32> {
    let entry = ports::TEXT_PALETTE + 2 * u32::from(index);
    Ok(match (index, colour) {
        (16.., _) => -1,
        (_, QUERY) => cx.guest.read_u16(entry)?.into(),
        _ => cx.guest.write_u16(entry, colour as u16).map(|()| 0)?,
    })
}

fn gpalet(cx: &mut Context, index: u16, colour: i32) -> Outcome<i32> {
    // The addresses of the entry's two bytes. In 65,536 colours each byte of a pixel has its own.
    let translation = |byte: u8| u32::from(byte & !1) * 2 + u32::from(byte & 1);
    let offsets = match (cx.get(work::LAST_COLOUR), index.to_be_bytes()) {
        // The ROM reads the high byte from the low bytes' table.
        (u16::MAX, bytes) if colour == QUERY => bytes.map(translation),
        (u16::MAX, [high, low]) => [translation(high) + 2, translation(low)],
        (last, _) if last == 0 || index > last => return Ok(-1),
        _ => [0, 1].map(|byte| 2 * u32::from(index) + byte),
    };
    let [high, low] = offsets.map(|offset| ports::GRAPHICS_PALETTE + offset);
    if colour == QUERY {
        return Ok(u16::from_be_bytes([cx.guest.read_u8(high)?, cx.guest.read_u8(low)?]).into());
    }
    cx.guest.write_u8(high, (colour >> 8) as u8)?;
    cx.guest.write_u8(low, colour as u8)?;
    Ok(0)
}

/// Hue goes round in six sectors of 32. Each level stands for the middle of its step.
fn hsvtorgb(_: &mut Context, hsv: u32) -> i32 {
    let [_, hue, saturation, value] = hsv.to_be_bytes().map(u32::from);
    let [part, saturation, value] = [hue, saturation, value].map(|level| level % 32);
    let chroma = if saturation == 0 { 0 } else { (2 * value + 1) * (2 * saturation + 1) };
    let (span, step) = ((chroma + 0x40) >> 7, (chroma * (2 * part + 1) + 0x1000) >> 13);
    let [value, low, falling, rising] =
        [value, value - span, value - step, value + step - span].map(|it| it as u16);
    i32::from(match if saturation == 0 { 0 } else { hue / 32 } {
        0 => colour(value, rising, low),
        1 => colour(falling, value, low),
        2 => colour(low, value, rising),
        3 => colour(low, falling, value),
        4 => colour(rising, low, value),
        5 => colour(value, low, falling),
        _ => return -1,
    })
}
