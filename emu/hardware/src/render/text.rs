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

/// A plane is read this many bytes at a time.
const RUN_BYTES: usize = 8;
const RUN_PIXELS: usize = 8 * RUN_BYTES;

#[derive(Clone, Debug)]
pub(super) struct TextLine {
    /// Whole runs are decoded, so there is room for one more than the line needs.
    indices: [[[u8; 8]; RUN_BYTES]; MAX_WIDTH / RUN_PIXELS + 1],
}

impl Default for TextLine {
    fn default() -> Self {
        Self { indices: [Default::default(); _] }
    }
}

impl TextLine {
    /// Gives nothing if the whole line is transparent.
    pub(super) fn draw(&mut self, scene: &Scene, y: usize, width: usize) -> Option<&[u8]> {
        let (scroll_x, scroll_y) = scene.crtc.text_scroll();
        let start = ((scroll_y + y) * ROW_BYTES + scroll_x / 8) % TEXT_PLANE_BYTES;
        let blocks = scene.text.planes().as_chunks::<BLOCK_BYTES>().0;
        let block = |plane: usize| &blocks[(plane * TEXT_PLANE_BYTES + start) / BLOCK_BYTES];
        let planes = [block(0), block(1), block(2), block(3)];
        let hidden = scroll_x % RUN_PIXELS;
        let mut has_ink = false;
        let runs = self.indices[..(hidden + width).div_ceil(RUN_PIXELS)].iter_mut();
        for (run, indices) in (start / RUN_BYTES..).zip(runs) {
            // Past the right edge, the line runs on into the next row of the same block.
            let bytes = |plane: usize| planes[plane].as_chunks().0[run % (BLOCK_BYTES / RUN_BYTES)];
            let bytes: [[u8; RUN_BYTES]; 4] = [bytes(0), bytes(1), bytes(2), bytes(3)];
            if bytes.iter().fold(0, |ink, &plane| ink | u64::from_ne_bytes(plane)) == 0 {
                *indices = Default::default();
                continue;
            }
            has_ink = true;
            for (column, indices) in indices.iter_mut().enumerate() {
                let bits = |plane: usize| SPREAD[usize::from(bytes[plane][column])];
                *indices = (bits(0) | bits(1) << 1 | bits(2) << 2 | bits(3) << 3).to_le_bytes();
            }
        }
        has_ink.then(|| &self.indices.as_flattened().as_flattened()[hidden..][..width])
    }
}
