//! Video memory and the video chips' registers. Outside supervisor mode, any access is a bus error.

#![expect(unsafe_code, reason = "this is the boundary with the video hardware")]

use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

pub(super) const BITMAP: Words = Words(0xC0_0000);
/// X and y for each of the four 4-bit pages.
pub(super) const BITMAP_SCROLL: Words = Words(0xE8_0018);
pub(super) const BITMAP_PALETTE: Words = Words(0xE8_2000);
/// Sixteen blocks of sixteen colours. The text layer has block 0.
pub(super) const BLOCK_PALETTES: Words = Words(0xE8_2200);
pub(super) const LAYERS_SHOWN: Words = Words(0xE8_2600);
/// X, y, tile and depth for each sprite.
pub(super) const SPRITES: Words = Words(0xEB_0000);
/// X and y for each background.
pub(super) const BACKGROUND_SCROLL: Words = Words(0xEB_0800);
pub(super) const BACKGROUND_CONTROL: Words = Words(0xEB_0808);
pub(super) const PATTERNS: Words = Words(0xEB_8000);
pub(super) const BACKGROUND_MAPS: Words = Words(0xEB_C000);

const MFP_INPUTS: usize = 0xE8_8001;
const VERTICAL_DISPLAY: u8 = 1 << 4;

/// How many words one turn of an unrolled loop moves, two at a time.
const RUN: usize = 16;

/// Whether the beam is in the picture, as against the vertical blank.
pub(super) fn displaying() -> bool {
    // SAFETY: the register exists on every model, and reading it changes nothing.
    unsafe { with_exposed_provenance::<u8>(MFP_INPUTS).read_volatile() & VERTICAL_DISPLAY != 0 }
}

/// A place in the video hardware. Its users keep their offsets inside the part that they own.
#[derive(Clone, Copy)]
pub(super) struct Words(usize);

impl Words {
    #[inline]
    pub(super) fn at(self, offset: usize) -> Self {
        Self(self.0 + 2 * offset)
    }

    #[inline]
    pub(super) fn read(self) -> u16 {
        // SAFETY: the address is even, and belongs to the hardware rather than to any Rust value.
        unsafe { with_exposed_provenance::<u16>(self.0).read_volatile() }
    }

    #[inline]
    pub(super) fn write(self, word: u16) {
        // SAFETY: as for `read`.
        unsafe { with_exposed_provenance_mut::<u16>(self.0).write_volatile(word) }
    }

    #[inline]
    fn write_pair(self, first: u16, second: u16) {
        let pair = u32::from(first) << 16 | u32::from(second);
        // SAFETY: as for `read`; on the 68000 a `u32` needs only an even address.
        unsafe { with_exposed_provenance_mut::<u32>(self.0).write_volatile(pair) }
    }

    /// Replaces the bits in `mask`.
    pub(super) fn modify(self, mask: u16, bits: u16) {
        self.write(self.read() & !mask | bits);
    }

    #[inline]
    pub(super) fn fill(mut self, count: usize, word: u16) {
        for _ in 0..count / RUN {
            for pair in 0..RUN / 2 {
                self.at(2 * pair).write_pair(word, word);
            }
            self = self.at(RUN);
        }
        for offset in 0..count % RUN {
            self.at(offset).write(word);
        }
    }

    #[inline]
    pub(super) fn copy_from<T: Copy>(mut self, source: &[T], word: impl Fn(T) -> u16) {
        let (runs, rest) = source.as_chunks::<RUN>();
        for run in runs {
            for (offset, &item) in run.iter().enumerate() {
                self.at(offset).write(word(item));
            }
            self = self.at(RUN);
        }
        for (offset, &item) in rest.iter().enumerate() {
            self.at(offset).write(word(item));
        }
    }
}
