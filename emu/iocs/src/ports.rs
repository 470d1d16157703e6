//! The hardware that the IOCS works.

use x68kit_m68k::Address;

pub(crate) const GRAPHICS_VRAM: Address = Address(0xC0_0000);
pub(crate) const TEXT_VRAM: Address = Address(0xE0_0000);
/// The length of a line of a text plane.
pub(crate) const TEXT_LINE_BYTES: usize = 128;

/// The CRTC's register of this number.
pub(crate) const fn crtc(number: usize) -> Address {
    Address(0xE8_0000 + 2 * number as u32)
}
pub(crate) const INTERRUPT_RASTER: usize = 9;
/// X, then y.
pub(crate) const TEXT_SCROLL: usize = 10;
/// X and y of each of the four 4-bit pages.
pub(crate) const GRAPHICS_SCROLL: usize = 12;
pub(crate) const CRTC_MODE: usize = 20;
pub(crate) const TEXT_ACCESS: usize = 21;

pub(crate) const GRAPHICS_PALETTE: Address = Address(0xE8_2000);
/// The text palette, which is the first of the sprites' sixteen blocks.
pub(crate) const TEXT_PALETTE: Address = Address(0xE8_2200);
pub(crate) const GRAPHICS_MODE: Address = Address(0xE8_2400);
pub(crate) const PRIORITY: Address = Address(0xE8_2500);
pub(crate) const LAYERS: Address = Address(0xE8_2600);
pub(crate) const GRAPHICS_LAYERS: u16 = 0x1F;
pub(crate) const TEXT_LAYER: u16 = 0x20;
pub(crate) const SPRITE_LAYER: u16 = 0x40;

pub(crate) const KEYBOARD_DATA: Address = Address(0xE8_802F);
pub(crate) const CONTRAST: Address = Address(0xE8_E001);

pub(crate) const SPRITE_CONTROL: Address = Address(0xEB_0808);
/// Four words: line length, left edge, top edge and resolution.
pub(crate) const SPRITE_TIMING: Address = Address(0xEB_080A);

pub(crate) const DEFAULT_CONTRAST: Address = Address(0xED_0028);
/// Text colours 0, 1, 2, 3, 4-7 and 8-15.
pub(crate) const DEFAULT_TEXT_COLOURS: Address = Address(0xED_002E);
pub(crate) const GLYPH_SWAPS: Address = Address(0xED_0059);
pub(crate) const CHARACTER_ROM: Address = Address(0xF0_0000);
