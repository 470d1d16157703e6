//! A line of the text layer, from four bit planes to a palette index for each pixel.

use super::frame::MAX_WIDTH;
use crate::video::text::{BLOCK_BYTES, ROW_BYTES};
use crate::video::{Scene, TEXT_PLANE_BYTES};

/// For each byte, its bits from the highest down, in the bytes of a little-endian integer.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] =
            (byte as u64).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
        byte += 1;
    }
    table
};

#[derive(Clone, Debug)]
pub(super) struct TextLine {
    /// Whole bytes of VRAM are decoded, so there is room for one more than the line needs.
    indices: [[u8; 8]; MAX_WIDTH / 8 + 1],
}

impl Default for TextLine {
    fn default() -> Self {
        Self { indices: [[0; 8]; _] }
    }
}

impl TextLine {
    /// Gives nothing if the whole line is transparent.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> Option<&[u8]> {
        let (scroll_x, scroll_y) = scene.crtc.text_scroll();
        let start = ((scroll_y + y) * ROW_BYTES + scroll_x / 8) % TEXT_PLANE_BYTES;
        let blocks = scene.text.planes().as_chunks::<BLOCK_BYTES>().0;
        let planes =
            [0, 1, 2, 3].map(|plane| &blocks[(plane * TEXT_PLANE_BYTES + start) / BLOCK_BYTES]);
        let mut ink = 0;
        for (column, indices) in self.indices[..=width / 8].iter_mut().enumerate() {
            // Past the right edge, the line runs on into the next row of the same block.
            let bits =
                |plane: usize| SPREAD[usize::from(planes[plane][(start + column) % BLOCK_BYTES])];
            let pixels = bits(0) | bits(1) << 1 | bits(2) << 2 | bits(3) << 3;
            *indices = pixels.to_le_bytes();
            ink |= pixels;
        }
        (ink != 0).then(|| &self.indices.as_flattened()[scroll_x % 8..][..width])
    }
}
