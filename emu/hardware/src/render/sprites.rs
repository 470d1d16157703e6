//! A line of the sprite layer: up to 32 sprites among two BG planes.
//!
//! Pixels are handled eight at a time, as the bytes of an integer.

use std::ops::Range;

use super::Geometry;
use super::frame::MAX_WIDTH;
use super::patterns::{EACH_BYTE, Patterns};
use crate::video::Scene;
use crate::video::crtc::{self, Scan};
use crate::video::sprites::{MAP_SIDE, Sprites};

const SPRITES_PER_LINE: usize = 32;
/// The side of a sprite. The screen's top left corner also has this for both coordinates.
const SIDE: usize = 16;
/// Sprite coordinates have ten bits.
const COORDINATES: usize = 1024;
/// Sprites are found, and their changes noted, by bands of this many rows of the layer.
const BAND: usize = 8;
pub(super) const BANDS: usize = COORDINATES / BAND;

/// An index with a low nibble of 0 is a BG tile's palette block, seen if nothing else is.
pub(super) fn is_opaque(index: u8) -> bool {
    index & 0x0F != 0
}

/// $FF in each byte whose low nibble is not zero.
fn opaque(pixels: u64) -> u64 {
    const LOW_NIBBLES: u64 = 0x0F * EACH_BYTE;
    (((pixels & LOW_NIBBLES) + LOW_NIBBLES) >> 4 & EACH_BYTE) * 0xFF
}

/// The point of the layer at the screen's top left. It is (0, 0) if the sprite controller's timing
/// registers agree with the CRTC's.
fn origin(scene: &Scene, geometry: Geometry) -> (usize, usize) {
    let (column, raster) = scene.sprites.display_start();
    let columns = i32::from(scene.crtc.register(crtc::R02_H_DISPLAY_START)) + 4 - i32::from(column);
    let rasters = i32::from(scene.crtc.register(crtc::R06_V_DISPLAY_START)) - i32::from(raster);
    let lines = match geometry.scan {
        Scan::Single => rasters,
        Scan::Doubled => rasters / 2,
        Scan::Interlaced => rasters * 2,
    };
    ((columns * 8) as usize % COORDINATES, lines as usize % COORDINATES)
}

/// The y coordinate of a sprite whose first row is on line `y`.
fn row_of_line(scene: &Scene, geometry: Geometry, y: usize) -> usize {
    (origin(scene, geometry).1 + y + SIDE) % COORDINATES
}

pub(super) fn band_of_line(scene: &Scene, geometry: Geometry, y: usize) -> usize {
    row_of_line(scene, geometry, y) / BAND
}

/// The bands that a sprite with this y coordinate is in. One may come twice.
pub(super) fn bands(top: usize) -> [usize; 3] {
    [top / BAND % BANDS, (top / BAND + 1) % BANDS, (top + SIDE - 1) / BAND % BANDS]
}

/// Whether a sprite with this y coordinate is on any of the `lines`.
pub(super) fn crosses(scene: &Scene, geometry: Geometry, top: usize, lines: &Range<usize>) -> bool {
    let last = row_of_line(scene, geometry, lines.end) + COORDINATES - 1;
    !lines.is_empty() && (last - top) % COORDINATES < SIDE + lines.len() - 1
}

/// The y coordinate in an entry of the sprite table.
pub(super) fn top_if_shown([_, top, _, priority]: [u16; 4]) -> Option<usize> {
    (priority & 3 != 0).then_some(usize::from(top) % COORDINATES)
}

/// For each band, a bit for each sprite that is shown in it.
#[derive(Clone, Debug)]
pub(super) struct SpriteIndex([[u64; 2]; BANDS]);

impl SpriteIndex {
    pub(super) fn new(sprites: &Sprites) -> Self {
        let mut index = Self([[0; 2]; _]);
        for (number, &entry) in sprites.table().iter().enumerate() {
            index.move_sprite(number, [None, top_if_shown(entry)]);
        }
        index
    }

    pub(super) fn move_sprite(&mut self, number: usize, [from, to]: [Option<usize>; 2]) {
        let (word, bit) = (number / 64, 1 << (number % 64));
        for (top, is_shown) in [(from, false), (to, true)] {
            let Some(top) = top else { continue };
            for band in bands(top) {
                let sprites = &mut self.0[band][word];
                *sprites = if is_shown { *sprites | bit } else { *sprites & !bit };
            }
        }
    }
}

/// One row of one sprite.
#[derive(Clone, Copy, Debug, Default)]
struct Strip {
    x: usize,
    /// Palette indices.
    halves: [u64; 2],
}

/// The sprites that cross a line, by their numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct SpriteRow {
    strips: [Strip; SPRITES_PER_LINE],
    /// For each priority from 1, a bit for each of its strips that is on the screen.
    by_priority: [u32; 3],
}

impl SpriteRow {
    pub(super) fn lay_out(
        &mut self,
        scene: &Scene,
        index: &SpriteIndex,
        patterns: &Patterns,
        geometry: Geometry,
        y: usize,
    ) {
        let (sprites, left) = (&scene.sprites, origin(scene, geometry).0);
        let line = row_of_line(scene, geometry, y);
        let row_of = |[_, top, ..]: [u16; 4]| line.wrapping_sub(top.into()) % COORDINATES;
        // Which candidates cross the line is hard to predict, so they are sifted without a branch.
        let (mut entries, mut count) = ([[0; 4]; SPRITES_PER_LINE + 1], 0);
        for (mut candidates, table) in
            index.0[line / BAND].into_iter().zip(sprites.table().chunks(64))
        {
            while candidates != 0 && count < SPRITES_PER_LINE {
                entries[count] = table[candidates.trailing_zeros() as usize];
                count += usize::from(row_of(entries[count]) < SIDE);
                candidates &= candidates - 1;
            }
        }
        self.by_priority = [0; _];
        for (number, (strip, &entry)) in self.strips.iter_mut().zip(&entries[..count]).enumerate() {
            let [x, _, attributes, priority] = entry;
            let x = usize::from(x).wrapping_sub(left) % COORDINATES;
            let tile = sprites.tile(attributes, priority);
            *strip = Strip { x, halves: patterns.indices(sprites, tile, row_of(entry)) };
            let is_on_screen = x < geometry.width + SIDE;
            self.by_priority[usize::from(priority & 3) - 1] |= u32::from(is_on_screen) << number;
        }
    }
}

/// A line of a BG plane, as palette indices.
#[derive(Clone, Debug)]
pub(super) struct BackgroundRow {
    /// Whole tiles are decoded, so there is room for one more than the line needs.
    groups: [[u8; 8]; (MAX_WIDTH + SIDE) / 8],
    /// How many pixels of the first tile are left of the screen.
    hidden: usize,
}

impl Default for BackgroundRow {
    fn default() -> Self {
        Self { groups: [[0; 8]; _], hidden: 0 }
    }
}

impl BackgroundRow {
    pub(super) fn lay_out(
        &mut self,
        scene: &Scene,
        patterns: &Patterns,
        geometry: Geometry,
        plane: usize,
        y: usize,
    ) {
        if scene.sprites.has_large_tiles() {
            self.lay_tiles::<2>(scene, patterns, geometry, plane, y);
        } else {
            self.lay_tiles::<1>(scene, patterns, geometry, plane, y);
        }
    }

    /// For tiles that are this many groups of eight pixels wide.
    fn lay_tiles<const GROUPS: usize>(
        &mut self,
        scene: &Scene,
        patterns: &Patterns,
        geometry: Geometry,
        plane: usize,
        y: usize,
    ) {
        let (sprites, (left, top)) = (&scene.sprites, origin(scene, geometry));
        let (plane, side) = (sprites.background(plane), 8 * GROUPS);
        let (left, y) = (plane.scroll.0 + left, plane.scroll.1 + top + y);
        let entries = &plane.map[y / side % MAP_SIDE];
        self.hidden = left % side;
        let count = (self.hidden + geometry.width).div_ceil(side);
        for (column, groups) in (left / side..).zip(&mut self.groups.as_chunks_mut().0[..count]) {
            let tile = sprites.tile(entries[column % MAP_SIDE], 0);
            *groups = patterns.indices::<GROUPS>(sprites, tile, y % side).map(u64::to_le_bytes);
        }
    }

    fn indices(&self, width: usize) -> &[u8] {
        &self.groups.as_flattened()[self.hidden..][..width]
    }
}

#[derive(Clone, Debug)]
pub(super) struct SpriteLine {
    /// Palette indices, with a sprite's width to spare at each end.
    indices: [u8; MAX_WIDTH + 2 * SIDE],
}

impl Default for SpriteLine {
    fn default() -> Self {
        Self { indices: [0; _] }
    }
}

impl SpriteLine {
    /// Gives nothing if there is nothing on the line.
    pub(super) fn draw(
        &mut self,
        (row, planes): (&SpriteRow, [Option<&BackgroundRow>; 2]),
        width: usize,
    ) -> Option<&[u8]> {
        let mut planes = [planes[1], planes[0], None];
        // The rearmost layer needs no painting if it is a plane.
        let rearmost = (0..3).find(|&rank| row.by_priority[rank] != 0 || planes[rank].is_some())?;
        match planes[rearmost].take_if(|_| row.by_priority[rearmost] == 0) {
            Some(plane) => self.indices[SIDE..][..width].copy_from_slice(plane.indices(width)),
            None => self.indices[SIDE..][..width].fill(0),
        }
        // From back to front, each plane comes after the sprites of one priority.
        for (mut strips, plane) in row.by_priority.into_iter().zip(planes) {
            while let Some(last) = strips.checked_ilog2() {
                strips ^= 1 << last;
                self.draw_strip(&row.strips[last as usize]);
            }
            let Some(plane) = plane else { continue };
            for (old, &new) in self.indices[SIDE..].iter_mut().zip(plane.indices(width)) {
                // Where nothing is yet, even a transparent pixel leaves its palette block.
                *old = if is_opaque(new) || *old == 0 { new } else { *old };
            }
        }
        Some(&self.indices[SIDE..][..width])
    }

    fn draw_strip(&mut self, strip: &Strip) {
        let groups = self.indices[strip.x..][..SIDE].as_chunks_mut().0;
        for (bytes, indices) in groups.iter_mut().zip(strip.halves) {
            let old = u64::from_le_bytes(*bytes);
            *bytes = (old ^ (old ^ indices) & opaque(indices)).to_le_bytes();
        }
    }
}
