//! Graphics VRAM: 512x512 words, each holding one pixel of four 4-bit pages.
//!
//! The CPU always sees a word for each pixel, and the mode says which bits of which word that is.
//!
//! Reference: XEiJ's `MemoryMappedDevice.java`, and `CRTC.java` for fast clear.

use serde::{Deserialize, Serialize};
use x68kit_m68k::{AccessSize, BusError};

use crate::memory::{Lanes, Memory};

/// The width and height of a page.
pub(crate) const SIDE: usize = 512;
/// The size of graphics VRAM.
pub(crate) const GRAPHICS_VRAM_WORDS: usize = SIDE * SIDE;
/// The size of a page in the CPU's window.
const PAGE_BYTES: usize = 2 * GRAPHICS_VRAM_WORDS;

/// How the four 4-bit pages make up pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Colours16,
    Colours256,
    Colours65536,
    /// 16 colours, with the pages as the quadrants of one 1024x1024 plane.
    LargePlane,
}

impl Depth {
    /// From the two bits that the CRTC and the video controller both use.
    pub(crate) fn from_field(field: u16) -> Self {
        match field & 3 {
            0 => Self::Colours16,
            1 => Self::Colours256,
            _ => Self::Colours65536,
        }
    }

    /// How many 4-bit pages share one pixel.
    pub(crate) fn nibbles(self) -> usize {
        match self {
            Self::Colours16 | Self::LargePlane => 1,
            Self::Colours256 => 2,
            Self::Colours65536 => 4,
        }
    }

    /// For a byte offset in the CPU's window: the word, and the pixel's shift and mask in it.
    #[inline]
    fn locate(self, offset: usize) -> Result<(usize, usize, u16), BusError> {
        let pixel = offset / 2;
        let (word, page) = (pixel % GRAPHICS_VRAM_WORDS, pixel / GRAPHICS_VRAM_WORDS);
        match self {
            Self::Colours16 => Ok((word, page * 4, 0xF)),
            Self::Colours256 if page < 2 => Ok((word, page * 8, 0xFF)),
            Self::Colours65536 if page == 0 => Ok((word, 0, 0xFFFF)),
            Self::LargePlane => {
                let (x, y) = (pixel % (2 * SIDE), pixel / (2 * SIDE));
                Ok((y % SIDE * SIDE + x % SIDE, (y / SIDE * 2 + x / SIDE) * 4, 0xF))
            }
            _ => Err(BusError),
        }
    }
}

/// How the CPU's accesses reach the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A word is a pixel.
    Pixels(Depth),
    /// Memory mode 2, which reads much as 256 colours do and writes much as 65,536.
    Undefined,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GraphicsVram {
    words: Memory<u16, GRAPHICS_VRAM_WORDS>,
}

impl GraphicsVram {
    pub(crate) fn words_mut(&mut self) -> &mut [u16; GRAPHICS_VRAM_WORDS] {
        &mut self.words
    }

    /// Row `y`, wrapped into the page.
    pub(crate) fn row(&self, y: usize) -> &[u16; SIDE] {
        &self.words.as_chunks().0[y % SIDE]
    }

    #[inline]
    pub(crate) fn read(
        &self,
        offset: usize,
        size: AccessSize,
        layout: Layout,
    ) -> Result<u16, BusError> {
        let (word, shift, mask) = match layout {
            Layout::Pixels(depth) => depth.locate(offset)?,
            // The second page reads as 0 byte by byte.
            Layout::Undefined if size == AccessSize::Byte && offset & PAGE_BYTES != 0 => {
                return Ok(0);
            }
            Layout::Undefined => Depth::Colours256.locate(offset % (2 * PAGE_BYTES))?,
        };
        Ok(self.words[word] >> shift & mask)
    }

    /// Gives the row, if it changed.
    #[inline]
    pub(crate) fn write(
        &mut self,
        offset: usize,
        lanes: Lanes,
        layout: Layout,
    ) -> Result<Option<usize>, BusError> {
        let ((word, shift, mask), lanes) = match layout {
            Layout::Pixels(depth) => (depth.locate(offset)?, lanes),
            Layout::Undefined => {
                (Depth::Colours65536.locate(offset % PAGE_BYTES)?, lanes.with_low_byte_twice())
            }
        };
        let old = self.words[word] >> shift;
        let flipped = (lanes.over(old) ^ old) & mask;
        self.words[word] ^= flipped << shift;
        Ok((flipped != 0).then_some(word / SIDE))
    }

    /// Zeroes a rectangle, which wraps around and starts at an even column, in the 4-bit pages whose
    /// bits are set in `pages`. With none given, a row goes from both its quadrants of the large plane.
    pub(crate) fn clear(
        &mut self,
        corner: (usize, usize),
        size: (usize, usize),
        pages: Option<u8>,
    ) {
        for y in corner.1..corner.1 + size.1 {
            let pages = pages.unwrap_or(0b11 << (y / SIDE % 2 * 2));
            let kept: u16 =
                (0..4).filter(|page| pages >> page & 1 == 0).map(|page| 0xF << (page * 4)).sum();
            let row = &mut self.words.as_chunks_mut::<SIDE>().0[y % SIDE];
            let (left, right) = row.split_at_mut((corner.0 % SIDE) & !1);
            right.iter_mut().chain(left).take(size.0).for_each(|word| *word &= kept);
        }
    }
}
