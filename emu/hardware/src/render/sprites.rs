//! A line of the sprite layer: up to 32 sprites among two BG planes.
//!
//! Pixels are handled eight at a time, as the bytes of an integer.

use super::Geometry;
use super::frame::MAX_WIDTH;
use super::line_buffers::Buffered;
use crate::video::Scene;
use crate::video::crtc::{self, Scan};
use crate::video::sprites::{MAP_SIDE, Sprites, Tile};

const SPRITES_PER_LINE: usize = 32;
/// The side of a sprite. The screen's top left corner also has this for both coordinates.
const SIDE: usize = 16;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Sprite coordinates have ten bits.
const COORDINATES: usize = 1024;

impl Tile {
    /// The palette block, as the high nibble of each byte.
    fn block(self) -> u64 {
        u64::from(self.palette_block << 4) * EACH_BYTE
    }

    /// The colours of the eight pixels from (`x`, `y`) of a pattern with the given side.
    fn pixels(self, sprites: &Sprites, side: usize, x: usize, y: usize) -> u64 {
        let x = if self.flip_x { side - 8 - x } else { x };
        let y = if self.flip_y { side - 1 - y } else { y };
        let pattern = usize::from(self.pattern);
        let mut pixels = u64::from(sprites.tile_row((pattern * side + x) * side / 8 + y));
        pixels = (pixels | pixels << 16) & 0x0000_FFFF_0000_FFFF;
        pixels = (pixels | pixels << 8) & 0x00FF_00FF_00FF_00FF;
        pixels = (pixels | pixels << 4) & 0x0F0F_0F0F_0F0F_0F0F;
        if self.flip_x { pixels } else { pixels.swap_bytes() }
    }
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

/// One row of one sprite.
#[derive(Clone, Copy, Debug, Default)]
struct Strip {
    x: usize,
    /// Palette indices.
    halves: [u64; 2],
    priority: u16,
}

/// The sprites that cross a line, by their numbers.
#[derive(Clone, Debug)]
pub(super) struct SpriteRow {
    strips: [Strip; SPRITES_PER_LINE],
    count: usize,
}

impl SpriteRow {
    pub(super) fn new(scene: &Scene, geometry: Geometry, y: usize) -> Self {
        let (sprites, (left, top)) = (&scene.sprites, origin(scene, geometry));
        let strips = sprites.table().iter().filter_map(|&[x, sprite_y, attributes, priority]| {
            let row = (top + y + SIDE).wrapping_sub(sprite_y.into()) % COORDINATES;
            (row < SIDE && priority & 3 != 0).then(|| {
                let tile = sprites.tile(attributes, priority);
                Strip {
                    x: usize::from(x).wrapping_sub(left) % COORDINATES,
                    halves: [0, 8].map(|x| tile.pixels(sprites, SIDE, x, row) | tile.block()),
                    priority: priority & 3,
                }
            })
        });
        let mut row = Self { strips: Default::default(), count: 0 };
        for (slot, strip) in row.strips.iter_mut().zip(strips) {
            *slot = strip;
            row.count += 1;
        }
        row
    }
}

/// A line of a BG plane, as palette indices.
#[derive(Clone, Debug)]
pub(super) struct BackgroundRow {
    groups: [u64; MAX_WIDTH / 8 + 1],
    /// How many pixels of the first group are left of the screen.
    hidden: usize,
}

impl BackgroundRow {
    pub(super) fn new(scene: &Scene, geometry: Geometry, plane: usize, y: usize) -> Self {
        let (sprites, (left, top)) = (&scene.sprites, origin(scene, geometry));
        let plane = sprites.background(plane);
        let shift = if sprites.has_large_tiles() { 4 } else { 3 };
        let side = 1 << shift;
        let (left, y) = (plane.scroll.0 + left, plane.scroll.1 + top + y);
        let entries = &plane.map[(y >> shift) % MAP_SIDE];
        let mut groups = [0; _];
        for (group, x) in groups[..=geometry.width / 8].iter_mut().zip((left & !7..).step_by(8)) {
            let tile = sprites.tile(entries[(x >> shift) % MAP_SIDE], 0);
            *group = tile.pixels(sprites, side, x & (side - 1), y & (side - 1)) | tile.block();
        }
        Self { groups, hidden: left % 8 }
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
    /// Gives nothing if there is nothing on the line. A plane's switch acts at once, not through
    /// the buffers.
    pub(super) fn draw(
        &mut self,
        scene: &Scene,
        geometry: Geometry,
        y: usize,
        buffered: Buffered,
    ) -> Option<&[u8]> {
        let width = geometry.width;
        let row = buffered.sprites.unwrap_or_else(|| SpriteRow::new(scene, geometry, y));
        // From back to front, each plane comes after the sprites of one priority.
        let planes = [Some(1), Some(0), None]
            .map(|plane| plane.filter(|&plane| scene.sprites.shows_background(plane)));
        if row.count == 0 && planes == [None; 3] {
            return None;
        }
        self.indices[..width + 2 * SIDE].fill(0);
        for (priority, plane) in (1..).zip(planes) {
            for strip in row.strips[..row.count].iter().rev() {
                if strip.priority == priority && strip.x < width + SIDE {
                    self.draw_strip(strip);
                }
            }
            match (plane, &buffered.backgrounds) {
                (Some(plane), Some(rows)) => self.draw_background(&rows[plane], width),
                (Some(plane), None) => {
                    self.draw_background(&BackgroundRow::new(scene, geometry, plane, y), width);
                }
                (None, _) => {}
            }
        }
        Some(&self.indices[SIDE..][..width])
    }

    fn draw_strip(&mut self, strip: &Strip) {
        for (x, indices) in [strip.x, strip.x + 8].into_iter().zip(strip.halves) {
            self.paint(x, indices, |_| opaque(indices));
        }
    }

    fn draw_background(&mut self, row: &BackgroundRow, width: usize) {
        for (x, &indices) in (SIDE - row.hidden..).step_by(8).zip(&row.groups[..=width / 8]) {
            // Where nothing is yet, even a transparent pixel leaves its palette block.
            self.paint(x, indices, |old| opaque(indices) | !opaque(old | old >> 4));
        }
    }

    /// Replaces those of the eight indices from `x` that `covers` picks, given the old ones.
    fn paint(&mut self, x: usize, indices: u64, covers: impl FnOnce(u64) -> u64) {
        if let Some(bytes) = self.indices[x..].first_chunk_mut() {
            let old = u64::from_le_bytes(*bytes);
            *bytes = (old ^ (old ^ indices) & covers(old)).to_le_bytes();
        }
    }
}
