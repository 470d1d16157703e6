//! Bitmaps, lines and rectangles in the text planes.

use x68kit_hardware::TEXT_PLANE_BYTES;

use crate::geometry::{self, Area, Point};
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
    /// Writes the part of a pattern that is inside a rectangle.
    0x1C CLIPPUT => clipput(x: D1, y: D2, pattern: A1, clip: A2), 600;
    /// Draws a horizontal line.
    0xD3 TXXLINE => txxline(block: A1), 500;
    /// Draws a vertical line.
    0xD4 TXYLINE => txyline(block: A1), 500;
    /// Draws any line.
    0xD5 TXLINE => txline(block: A1), 700;
    /// Outlines a rectangle.
    0xD6 TXBOX => txbox(block: A1), 1_200;
    /// Fills a rectangle with a pattern of two rows.
    0xD7 TXFILL => txfill(block: A1), 600;
    /// Inverts a rectangle.
    0xD8 TXREV => txrev(block: A1), 600;
    /// Copies blocks of four lines.
    0xDF TXRASCPY => txrascpy(blocks: D1, count: D2, direction_and_planes: D3), 300;
];

const PLANE: Area = Area { left: 0, top: 0, right: 1023, bottom: 1023 };
const PIXEL_CYCLES: u64 = 3;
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
fn plot(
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

/// The bit of a repeating byte that falls at a position.
fn repeated(byte: i32, position: i32) -> bool {
    byte << (position & 7) & 0x80 != 0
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

fn tcolor(cx: &mut Context, planes: u8) -> i32 {
    let plane = planes.trailing_zeros() % 4;
    cx.set(work::TEXT_PLANE, ports::TEXT_VRAM.0 + plane * TEXT_PLANE_BYTES as u32);
    0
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

fn put(cx: &mut Context, x: i16, y: i16, header: Address, clip: Area) -> Outcome<i32> {
    let pattern = Pattern::read(cx, x, y, header)?;
    let rows = cx.guest.read_bytes(header + 4, pattern.length as u32)?;
    plot(cx, chosen_plane(cx), pattern.area.within(clip).points(), |_, point, _| {
        let (offset, bit) = pattern.locate(point);
        rows[offset] & bit != 0
    });
    Ok(0)
}

fn textput(cx: &mut Context, x: i16, y: i16, pattern: Address) -> Outcome<i32> {
    put(cx, x, y, pattern, PLANE)
}

fn clipput(cx: &mut Context, x: i16, y: i16, pattern: Address, clip: Address) -> Outcome<i32> {
    let clip = Area::from_edges(cx.read_words(clip)?);
    put(cx, x, y, pattern, clip.within(PLANE))
}

/// A block names a plane by its number, or with bit 15 set several by a mask.
fn plane_mask(field: i32) -> u8 {
    if field < 0 { field as u8 } else { 1 << (field & 3) }
}

/// The corner opposite (x, y), from signed counts of pixels.
fn far_corner([x, y, width, height]: [i32; 4]) -> Point {
    (x + width - width.signum(), y + height - height.signum())
}

/// Nothing if the width or the height is 0.
fn rectangle(fields @ [x, y, width, height]: [i32; 4]) -> Option<Area> {
    (width != 0 && height != 0).then(|| Area::between((x, y), far_corner(fields)))
}

fn points(area: Option<Area>) -> impl Iterator<Item = Point> {
    area.into_iter().flat_map(|area| area.within(PLANE).points())
}

fn txxline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, length, style] = cx.read_words(block)?;
    let line = points(rectangle([x, y, length, 1]));
    plot(cx, plane_mask(plane), line, |_, (x, _), _| repeated(style, x));
    Ok(0)
}

fn txyline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, length, style] = cx.read_words(block)?;
    let line = points(rectangle([x, y, 1, length]));
    plot(cx, plane_mask(plane), line, |step, _, _| repeated(style, step as i32));
    Ok(0)
}

fn txline(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height, style] = cx.read_words(block)?;
    let line = geometry::line((x, y), far_corner([x, y, width, height]));
    plot(cx, plane_mask(plane), line, |step, _, _| repeated(style, step as i32));
    Ok(0)
}

fn txbox(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height, style] = cx.read_words(block)?;
    if let Some(area) = rectangle([x, y, width, height]) {
        plot(cx, plane_mask(plane), area.outline(), |_, (x, y), _| {
            repeated(style, if y == area.top || y == area.bottom { x } else { y - area.top })
        });
    }
    Ok(0)
}

fn txfill(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, top, width, height, pattern] = cx.read_words(block)?;
    plot(cx, plane_mask(plane), points(rectangle([x, top, width, height])), |_, (x, y), _| {
        repeated(if (y - top) % 2 == 0 { pattern } else { pattern >> 8 }, x)
    });
    Ok(0)
}

fn txrev(cx: &mut Context, block: Address) -> Outcome<i32> {
    let [plane, x, y, width, height] = cx.read_words(block)?;
    plot(cx, plane_mask(plane), points(rectangle([x, y, width, height])), |_, _, old| !old);
    Ok(0)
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
