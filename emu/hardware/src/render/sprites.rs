//! A line of the sprite layer: up to 32 sprites among two BG planes.
//!
//! Pixels are handled eight at a time, as the bytes of an integer.

use super::frame::MAX_WIDTH;
use crate::video::Scene;
use crate::video::crtc::{self, Scan};
use crate::video::sprites::{Background, MAP_SIDE, Sprites, Tile};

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

/// A sprite that crosses the line.
#[derive(Clone, Copy, Default)]
struct Crossing {
    x: usize,
    row: usize,
    tile: Tile,
    priority: u16,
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

/// The point of the layer at the screen's top left. It is (0, 0) if the sprite controller's timing
/// registers agree with the CRTC's.
fn origin(scene: &Scene) -> (usize, usize) {
    let (column, raster) = scene.sprites.display_start();
    let columns = i32::from(scene.crtc.register(crtc::R02_H_DISPLAY_START)) + 4 - i32::from(column);
    let rasters = i32::from(scene.crtc.register(crtc::R06_V_DISPLAY_START)) - i32::from(raster);
    let lines = match scene.crtc.scan() {
        Scan::Single => rasters,
        Scan::Doubled => rasters / 2,
        Scan::Interlaced => rasters * 2,
    };
    ((columns * 8) as usize % COORDINATES, lines as usize % COORDINATES)
}

impl SpriteLine {
    /// Gives nothing if there is nothing on the line.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> Option<&[u8]> {
        let sprites = &scene.sprites;
        let (left, top) = origin(scene);
        let mut crossings = [Crossing::default(); SPRITES_PER_LINE];
        let mut count = 0;
        for (slot, crossing) in crossings.iter_mut().zip(Self::crossings(sprites, left, top + y)) {
            *slot = crossing;
            count += 1;
        }
        // From back to front, each plane comes after the sprites of one priority.
        let planes = [sprites.background(1), sprites.background(0), None];
        if count == 0 && planes.iter().all(Option::is_none) {
            return None;
        }
        self.indices[..width + 2 * SIDE].fill(0);
        for (priority, plane) in (1..).zip(planes) {
            for sprite in crossings[..count].iter().rev() {
                if sprite.priority == priority && sprite.x < width + SIDE {
                    self.draw_sprite(sprites, sprite);
                }
            }
            if let Some(plane) = plane {
                self.draw_background(sprites, &plane, (left, top + y), width);
            }
        }
        Some(&self.indices[SIDE..][..width])
    }

    fn crossings(sprites: &Sprites, left: usize, y: usize) -> impl Iterator<Item = Crossing> {
        sprites.table().iter().filter_map(move |&[x, top, attributes, priority]| {
            let row = (y + SIDE).wrapping_sub(top.into()) % COORDINATES;
            (row < SIDE && priority & 3 != 0).then(|| Crossing {
                x: usize::from(x).wrapping_sub(left) % COORDINATES,
                row,
                tile: sprites.tile(attributes, priority),
                priority: priority & 3,
            })
        })
    }

    fn draw_sprite(&mut self, sprites: &Sprites, sprite: &Crossing) {
        for half in [0, 8] {
            let pixels = sprite.tile.pixels(sprites, SIDE, half, sprite.row);
            self.paint(sprite.x + half, pixels | sprite.tile.block(), |_| opaque(pixels));
        }
    }

    fn draw_background(
        &mut self,
        sprites: &Sprites,
        plane: &Background,
        (left, y): (usize, usize),
        width: usize,
    ) {
        let shift = if sprites.has_large_tiles() { 4 } else { 3 };
        let side = 1 << shift;
        let (left, y) = (plane.scroll.0 + left, plane.scroll.1 + y);
        let entries = &plane.map[(y >> shift) % MAP_SIDE];
        for offset in (0..=width).step_by(8) {
            let x = (left + offset) & !7;
            let tile = sprites.tile(entries[(x >> shift) % MAP_SIDE], 0);
            let pixels = tile.pixels(sprites, side, x & (side - 1), y & (side - 1));
            // Where nothing is yet, even a transparent pixel leaves its palette block.
            let covers = |old: u64| opaque(pixels) | !opaque(old | old >> 4);
            self.paint(SIDE + offset - left % 8, pixels | tile.block(), covers);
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
