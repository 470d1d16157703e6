//! Video memory and the video chips' registers. Outside supervisor mode, any access is a bus error.

#![expect(unsafe_code, reason = "this is the boundary with the video hardware")]

use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use super::Pixel;

pub(crate) const BITMAP: Words = Words(0xC0_0000);
pub(crate) const TEXT_PLANES: Words = Words(0xE0_0000);
/// R00 to R23.
pub(crate) const CRTC: Words = Words(0xE8_0000);
/// X and y for each of the four 4-bit pages.
pub(crate) const BITMAP_SCROLL: Words = Words(0xE8_0018);
pub(crate) const BITMAP_PALETTE: Words = Words(0xE8_2000);
/// Sixteen blocks of sixteen colours. The text layer has block 0.
pub(crate) const BLOCK_PALETTES: Words = Words(0xE8_2200);
pub(crate) const LAYER_PRIORITIES: Words = Words(0xE8_2500);
pub(crate) const LAYERS_SHOWN: Words = Words(0xE8_2600);
/// X, y, tile and depth for each sprite.
pub(crate) const SPRITES: Words = Words(0xEB_0000);
/// X and y for each background.
pub(crate) const BACKGROUND_SCROLL: Words = Words(0xEB_0800);
pub(crate) const BACKGROUND_CONTROL: Words = Words(0xEB_0808);
/// H-total, H-disp, V-disp and the resolution, which must agree with the CRTC.
pub(crate) const SPRITE_TIMING: Words = Words(0xEB_080A);
pub(crate) const PATTERNS: Words = Words(0xEB_8000);
pub(crate) const BACKGROUND_MAPS: Words = Words(0xEB_C000);

const SYSTEM_PORT_4: usize = 0xE8_E007;
const KEYBOARD_ENABLED: u8 = 1 << 3;
const HRL: u8 = 1 << 1;

/// For fewer words than this, a loop is quicker than a call.
const SHORTEST_BLOCK: usize = 12;

/// Sets HRL, which makes the dots of the 256 and 512-dot modes a third wider.
#[inline]
pub(super) fn set_slow_dot_clock(slow: bool) {
    let port = with_exposed_provenance_mut::<u8>(SYSTEM_PORT_4);
    // SAFETY: the port exists on every model. Its third bit, which ends an NMI, stays clear.
    unsafe { port.write_volatile(KEYBOARD_ENABLED | if slow { HRL } else { 0 }) }
}

/// A place in the video hardware. Its users keep their offsets inside the part that they own.
#[derive(Clone, Copy)]
pub(crate) struct Words(usize);

impl Words {
    #[inline]
    pub(crate) fn at(self, offset: usize) -> Self {
        Self(self.0 + 2 * offset)
    }

    #[inline]
    pub(crate) fn address(self) -> usize {
        self.0
    }

    #[inline]
    pub(crate) fn read(self) -> u16 {
        // SAFETY: the address is even, and belongs to the hardware rather than to any Rust value.
        unsafe { with_exposed_provenance::<u16>(self.0).read_volatile() }
    }

    #[inline]
    pub(crate) fn write(self, word: u16) {
        // SAFETY: as for `read`.
        unsafe { with_exposed_provenance_mut::<u16>(self.0).write_volatile(word) }
    }

    /// Replaces the bits in `mask`.
    #[inline]
    pub(crate) fn modify(self, mask: u16, bits: u16) {
        self.write(self.read() & !mask | bits);
    }

    #[inline]
    pub(crate) fn fill(self, count: usize, word: u16) {
        (0..count).for_each(|offset| self.at(offset).write(word));
    }

    #[inline]
    pub(crate) fn copy_from<T: Copy>(self, source: &[T], word: impl Fn(T) -> u16) {
        for (offset, &item) in source.iter().enumerate() {
            self.at(offset).write(word(item));
        }
    }
}

/// The bitmap takes accesses of any size in any order, so it can use the runtime's block routines.
/// They are twice as quick as a loop.
impl Words {
    #[inline]
    pub(crate) fn fill_pixels<P: Pixel>(self, count: usize, pixel: P) {
        match pixel.word().to_be_bytes() {
            // An index ignores the high byte.
            [high, low] if count >= SHORTEST_BLOCK && (P::NIBBLES < 4 || high == low) => {
                // SAFETY: as for `read`.
                unsafe { with_exposed_provenance_mut::<u16>(self.0).write_bytes(low, count) }
            }
            _ => self.fill(count, pixel.word()),
        }
    }

    #[inline]
    pub(crate) fn write_pixels<P: Pixel>(self, pixels: &[P]) {
        let place = with_exposed_provenance_mut::<P>(self.0);
        // SAFETY: as for `read`; every `Pixel` is a word.
        unsafe { place.copy_from_nonoverlapping(pixels.as_ptr(), pixels.len()) }
    }

    #[inline]
    pub(crate) fn read_pixels<P: Pixel>(self, pixels: &mut [P]) {
        let place = with_exposed_provenance::<P>(self.0);
        // SAFETY: as for `read`; every `Pixel` is a word, and every word a `Pixel`.
        unsafe { place.copy_to_nonoverlapping(pixels.as_mut_ptr(), pixels.len()) }
    }
}
