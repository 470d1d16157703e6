//! The hardware that the IOCS works.

use x68kit_m68k::Address;

pub(super) const GRAPHICS_VRAM: Address = Address(0xC0_0000);
pub(super) const TEXT_VRAM: Address = Address(0xE0_0000);
/// The length of a line of a text plane.
pub(super) const TEXT_LINE_BYTES: usize = 128;

/// The CRTC's register of this number.
pub(super) const fn crtc(number: usize) -> Address {
    Address(0xE8_0000 + 2 * number as u32)
}
pub(super) const INTERRUPT_RASTER: usize = 9;
/// X, then y.
pub(super) const TEXT_SCROLL: usize = 10;
/// X and y of each of the four 4-bit pages.
pub(super) const GRAPHICS_SCROLL: usize = 12;
pub(super) const CRTC_MODE: usize = 20;
pub(super) const TEXT_ACCESS: usize = 21;

pub(super) const GRAPHICS_PALETTE: Address = Address(0xE8_2000);
/// The text palette, which is the first of the sprites' sixteen blocks.
pub(super) const TEXT_PALETTE: Address = Address(0xE8_2200);
pub(super) const GRAPHICS_MODE: Address = Address(0xE8_2400);
pub(super) const PRIORITY: Address = Address(0xE8_2500);
pub(super) const LAYERS: Address = Address(0xE8_2600);
pub(super) const GRAPHICS_LAYERS: u16 = 0x1F;
pub(super) const TEXT_LAYER: u16 = 0x20;
pub(super) const SPRITE_LAYER: u16 = 0x40;

pub(super) const KEYBOARD_DATA: Address = Address(0xE8_802F);
pub(super) const CONTRAST: Address = Address(0xE8_E001);

pub(super) const SPRITE_CONTROL: Address = Address(0xEB_0808);
/// Four words: line length, left edge, top edge and resolution.
pub(super) const SPRITE_TIMING: Address = Address(0xEB_080A);

pub(super) const DEFAULT_CONTRAST: Address = Address(0xED_0028);
/// Text colours 0, 1, 2, 3, 4-7 and 8-15.
pub(super) const DEFAULT_TEXT_COLOURS: Address = Address(0xED_002E);
pub(super) const GLYPH_SWAPS: Address = Address(0xED_0059);
pub(super) const CHARACTER_ROM: Address = Address(0xF0_0000);
