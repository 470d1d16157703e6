//! The patterns of sprites and BG tiles, eight pixels at a time, as the bytes of an integer.

use crate::video::sprites::{Sprites, TILE_ROWS, Tile};

pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The real controller's patterns, unpacked. Those of the extension's banks are unpacked as needed.
#[derive(Clone, Debug)]
pub(super) struct Patterns(Vec<u64>);

/// A row of an 8x8 tile, with the leftmost pixel in the lowest byte.
fn unpack(sprites: &Sprites, row: usize) -> u64 {
    let mut pixels = u64::from(sprites.tile_row(row));
    pixels = (pixels | pixels << 16) & 0x0000_FFFF_0000_FFFF;
    pixels = (pixels | pixels << 8) & 0x00FF_00FF_00FF_00FF;
    ((pixels | pixels << 4) & 0x0F0F_0F0F_0F0F_0F0F).swap_bytes()
}

impl Patterns {
    pub(super) fn new(sprites: &Sprites) -> Self {
        Self((0..TILE_ROWS).map(|row| unpack(sprites, row)).collect())
    }

    /// Follows a write to a row of a tile.
    pub(super) fn update(&mut self, sprites: &Sprites, row: usize) {
        self.0[row] = unpack(sprites, row);
    }

    /// The palette indices of row `y` of a pattern that is this many groups of eight pixels wide.
    #[inline]
    pub(super) fn indices<const GROUPS: usize>(
        &self,
        sprites: &Sprites,
        tile: Tile,
        y: usize,
    ) -> [u64; GROUPS] {
        let side = 8 * GROUPS;
        let (last_group, last_row) =
            (usize::from(tile.flip_x) * (GROUPS - 1), usize::from(tile.flip_y) * (side - 1));
        let block = u64::from(tile.palette_block << 4) * EACH_BYTE;
        std::array::from_fn(|group| {
            let row =
                (usize::from(tile.pattern) * GROUPS + (group ^ last_group)) * side + (y ^ last_row);
            let pixels = self.0.get(row).copied().unwrap_or_else(|| unpack(sprites, row));
            block | if tile.flip_x { pixels.swap_bytes() } else { pixels }
        })
    }
}
