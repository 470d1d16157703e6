//! Bitmaps in the text planes.

use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::geometry::{Area, Point};
use crate::ports::{self, TEXT_LINE_BYTES};
use crate::prelude::*;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Chooses the plane for patterns.
    0x15 TCOLOR => tcolor(planes: D1), 100;
    /// Copies rows of bytes out of video memory. Both counts are less one.
    0x17 VRAMGET => vramget(bytes: D1, rows: D2, gap: D3, buffer: A1, vram: A2), 100;
    /// Copies rows of bytes into video memory. Both counts are less one.
    0x18 VRAMPUT => vramput(bytes: D1, rows: D2, gap: D3, buffer: A1, vram: A2), 100;
    /// Reads a pattern.
    0x1A TEXTGET => textget(x: D1, y: D2, pattern: A1), 400;
    /// Writes a pattern.
    0x1B TEXTPUT => textput(x: D1, y: D2, pattern: A1), 400;
    /// Writes the part of a pattern that is inside a rectangle, whose right and bottom edges are outside.
    0x1C CLIPPUT => clipput(x: D1, y: D2, pattern: A1, clip: A2), 600;
    /// Copies blocks of four lines.
    0xDF TXRASCPY => txrascpy(blocks: D1, count: D2, direction_and_planes: D3), 300;
];

pub(crate) const PLANE: Area = Area { left: 0, top: 0, right: 1023, bottom: 1023 };
const PIXEL_CYCLES: u64 = 7;
const BYTE_CYCLES: u64 = 22;
const BLOCK_BYTES: usize = 4 * TEXT_LINE_BYTES;
/// Raster copy moves a block in the time of a line of the picture.
const BLOCK_CYCLES: u64 = 320;

/// The offset in a plane of a pixel's byte, and its bit.
pub(crate) fn locate((x, y): Point) -> Option<(usize, u8)> {
    PLANE.contains((x, y)).then(|| (y as usize * TEXT_LINE_BYTES + x as usize / 8, 0x80 >> (x % 8)))
}

/// Those planes whose bits are set in `mask`.
fn planes<'c>(cx: &'c mut Context, mask: u8) -> impl Iterator<Item = &'c mut [u8]> {
    let all = cx.guest.hardware.text_vram(cx.guest.cpu.cycles()).chunks_mut(TEXT_PLANE_BYTES);
    (0..).zip(all).filter_map(move |(number, plane)| (mask >> number & 1 != 0).then_some(plane))
}

/// Gives each of `points` what `ink` makes of its position in the list, the point and the old bit.
pub(crate) fn plot(
    cx: &mut Context,
    mask: u8,
    points: impl Iterator<Item = Point>,
    ink: impl Fn(usize, Point, bool) -> bool,
) {
    let (mut planes, mut count) = (planes(cx, mask).collect::<Vec<_>>(), 0);
    for (index, point) in points.enumerate() {
        let Some((offset, bit)) = locate(point) else { continue };
        for byte in planes.iter_mut().map(|plane| &mut plane[offset]) {
            *byte = if ink(index, point, *byte & bit != 0) { *byte | bit } else { *byte & !bit };
        }
        count += 1;
    }
    cx.charge(count * PIXEL_CYCLES);
}

/// `ends` orders a row's places in the buffer and in video memory as source and destination.
/// Leaves a1 and a2 past the last row.
fn copy_rows(
    cx: &mut Context,
    (bytes, rows, gap): (u16, u16, u32),
    (mut buffer, mut vram): (Address, Address),
    ends: fn(Address, Address) -> (Address, Address),
) -> Outcome<()> {
    let length = u32::from(bytes) + 1;
    for _ in 0..=rows {
        let (from, to) = ends(buffer, vram);
        let row = cx.guest.read_bytes(from, length)?;
        cx.guest.write_bytes(to, &row)?;
        cx.charge(u64::from(length) * BYTE_CYCLES);
        (buffer, vram) = (buffer + length, vram + length.wrapping_add(gap));
    }
    cx.guest.cpu.set_a(1, buffer.0);
    cx.guest.cpu.set_a(2, vram.0);
    Ok(())
}

fn vramget(
    cx: &mut Context,
    bytes: u16,
    rows: u16,
    gap: u32,
    buffer: Address,
    vram: Address,
) -> Outcome<()> {
    copy_rows(cx, (bytes, rows, gap), (buffer, vram), |buffer, vram| (vram, buffer))
}

fn vramput(
    cx: &mut Context,
    bytes: u16,
    rows: u16,
    gap: u32,
    buffer: Address,
    vram: Address,
) -> Outcome<()> {
    copy_rows(cx, (bytes, rows, gap), (buffer, vram), |buffer, vram| (buffer, vram))
}

pub(crate) fn boot(cx: &mut Context) {
    cx.set(work::TEXT_LINE_BYTES, TEXT_LINE_BYTES as u32);
    cx.set(work::LAST_TEXT_PLANE, ports::TEXT_VRAM.0 + 3 * TEXT_PLANE_BYTES as u32);
    cx.set_array(work::TEXT_CLIP, [0, 0, 1024, 1024]);
}

fn tcolor(cx: &mut Context, planes: u8) -> Address {
    let plane = ports::TEXT_VRAM + (planes & 0x0F).trailing_zeros() % 4 * TEXT_PLANE_BYTES as u32;
    cx.set(work::TEXT_PLANE_MASK, (planes & 0x0F).into());
    cx.set(work::TEXT_PLANE, plane.0);
    plane
}

/// The plane that `_TCOLOR` chose, as a mask.
fn chosen_plane(cx: &Context) -> u8 {
    1 << (cx.get(work::TEXT_PLANE) as usize / TEXT_PLANE_BYTES % 4)
}

/// Where a pattern lies on the screen, and how its rows are stored.
struct Pattern {
    area: Area,
    row_bytes: usize,
    length: usize,
}

impl Pattern {
    fn read(cx: &mut Context, x: i16, y: i16, header: Address) -> Outcome<Self> {
        let [width, height] = cx.read_words(header)?.map(|size| size.max(0));
        let (left, top, row_bytes) = (x.into(), y.into(), (width as usize).div_ceil(8));
        let area = Area { left, top, right: left + width - 1, bottom: top + height - 1 };
        Ok(Self { area, row_bytes, length: row_bytes * height as usize })
    }

    fn locate(&self, (x, y): Point) -> (usize, u8) {
        let (x, y) = ((x - self.area.left) as usize, (y - self.area.top) as usize);
        (y * self.row_bytes + x / 8, 0x80 >> (x % 8))
    }
}

fn textget(cx: &mut Context, x: i16, y: i16, header: Address) -> Outcome<i32> {
    let pattern = Pattern::read(cx, x, y, header)?;
    let mut rows = cx.guest.read_bytes(header + 4, pattern.length as u32)?;
    rows.fill(0);
    for plane in planes(cx, chosen_plane(cx)) {
        let is_set = |&point: &Point| locate(point).is_some_and(|(at, bit)| plane[at] & bit != 0);
        for point in pattern.area.within(PLANE).points().filter(is_set) {
            let (offset, bit) = pattern.locate(point);
            rows[offset] |= bit;
        }
    }
    cx.charge(8 * pattern.length as u64 * PIXEL_CYCLES);
    cx.guest.write_bytes(header + 4, &rows)?;
    Ok(0)
}

/// Draws the pixels of `area`. Those that pad a row to whole bytes can only be set.
fn put(cx: &mut Context, pattern: &Pattern, header: Address, area: Area) -> Outcome<i32> {
    let rows = cx.guest.read_bytes(header + 4, pattern.length as u32)?;
    plot(cx, chosen_plane(cx), area.within(PLANE).points(), |_, point, old| {
        let (offset, bit) = pattern.locate(point);
        rows[offset] & bit != 0 || old && point.0 > pattern.area.right
    });
    Ok(0)
}

fn textput(cx: &mut Context, x: i16, y: i16, header: Address) -> Outcome<i32> {
    let pattern = Pattern::read(cx, x, y, header)?;
    let right = pattern.area.left + 8 * pattern.row_bytes as i32 - 1;
    put(cx, &pattern, header, Area { right, ..pattern.area })
}

fn clipput(cx: &mut Context, x: i16, y: i16, header: Address, clip: Address) -> Outcome<i32> {
    let (pattern, clip) = (Pattern::read(cx, x, y, header)?, cx.read_words(clip)?);
    put(cx, &pattern, header, pattern.area.within(Area::from_open_edges(clip)))
}

fn txrascpy(cx: &mut Context, blocks: u16, count: u16, direction_and_planes: u16) -> i32 {
    let [direction, mask] = direction_and_planes.to_be_bytes();
    let step = if (direction as i8) < 0 { -1 } else { 1 };
    for plane in planes(cx, mask) {
        let mut blocks = blocks.to_be_bytes();
        for _ in 0..count {
            let [from, to] = blocks.map(|block| usize::from(block) * BLOCK_BYTES);
            plane.copy_within(from..from + BLOCK_BYTES, to);
            blocks = blocks.map(|block| block.wrapping_add_signed(step));
        }
    }
    cx.charge(u64::from(count) * BLOCK_CYCLES);
    0
}
