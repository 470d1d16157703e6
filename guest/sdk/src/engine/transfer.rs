//! The engine's machine code, from `transfer.s`, and its writes to the sprite controller.

#![expect(unsafe_code, reason = "this is the boundary with the sprite controller")]

use core::ptr::with_exposed_provenance_mut;

use crate::screen::ports::{PATTERNS, SPRITES};
use crate::sys::supervisor;

#[cfg(target_arch = "m68k")]
core::arch::global_asm!(include_str!("transfer.s"), options(raw));

/// The four registers of one of the hardware's sprites. Its screen starts at (16, 16).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) x: u16,
    pub(super) y: u16,
    /// The attributes, and below them the depth.
    pub(super) look: u32,
}

impl Entry {
    pub(super) const HIDDEN: Self = Self { x: 0, y: 0, look: 0 };

    #[inline]
    pub(super) fn is_hidden(self) -> bool {
        self.look == 0
    }
}

pub(super) const HARDWARE_SPRITES: usize = 128;
/// A bank is every second sprite.
pub(super) const BANK_SPRITES: usize = HARDWARE_SPRITES / 2;

/// Declares labels of `transfer.s` as functions that give their addresses.
macro_rules! labels {
    ($($name:ident = $label:literal;)*) => {$(
        #[inline]
        pub(super) fn $name() -> *mut *const u16 {
            #[cfg(target_arch = "m68k")]
            unsafe extern "C" {
                #[link_name = $label]
                static mut LABEL: *const u16;
            }
            #[cfg(not(target_arch = "m68k"))]
            static mut LABEL: *const u16 = core::ptr::null();
            &raw mut LABEL
        }
    )*};
}

labels! {
    raster_handler = "x68kit_raster_handler";
    raster_program = "x68kit_raster_program";
    step_write = "x68kit_step_write";
    step_write_in_sync = "x68kit_step_write_in_sync";
    step_band = "x68kit_step_band";
    step_end = "x68kit_step_end";
}

/// Calls one of the two copying routines.
macro_rules! copy {
    ($routine:literal, $entries:expr, $first:expr) => {
        let (entries, first): (&[Entry], usize) = ($entries, $first);
        #[cfg(target_arch = "m68k")]
        // SAFETY: the routine reads the entries, and writes only to the sprites' registers.
        unsafe {
            core::arch::asm!(
                concat!("jsr ", $routine),
                inout("a0") entries.as_ptr() => _,
                inout("a1") registers_of(first) => _,
                inout("d0") entries.len() => _,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        unreachable!("{} needs an X68000: {entries:?} to {first}", $routine);
    };
}

#[inline]
pub(super) fn registers_of(sprite: usize) -> usize {
    SPRITES.at(4 * sprite).address()
}

/// Sets the hardware's sprites from the first on. The caller is in supervisor mode.
#[inline]
pub(super) fn sprites(entries: &[Entry]) {
    copy!("x68kit_copy_sprites", &entries[..entries.len().min(HARDWARE_SPRITES)], 0);
}

/// Sets the even sprites, or the odd ones. The caller is in supervisor mode.
#[inline]
pub(super) fn bank(is_odd: bool, entries: &[Entry]) {
    copy!("x68kit_copy_band", &entries[..entries.len().min(BANK_SPRITES)], is_odd.into());
}

/// Hides `count` sprites, `STEP` apart. The caller is in supervisor mode.
#[inline]
pub(super) fn hide<const STEP: usize>(first: usize, count: usize) {
    let mut depth = SPRITES.at(4 * first + 3);
    for _ in 0..count as u16 {
        depth.write(0);
        depth = depth.at(4 * STEP);
    }
}

/// Copies patterns of 16 x 16 pixels to pattern memory, as far as that goes.
pub(super) fn patterns(first: u8, pixels: &[u32]) {
    let place = with_exposed_provenance_mut::<u32>(PATTERNS.at(64 * usize::from(first)).address());
    let rows = pixels.as_chunks::<8>().0.iter().take(4 * (256 - usize::from(first)));
    supervisor(|| {
        for (tile, rows) in rows.enumerate() {
            for (row, &pixels) in rows.iter().enumerate() {
                // SAFETY: the address is in pattern memory, which takes words and longs only.
                unsafe { place.add(8 * tile + row).write_volatile(pixels) }
            }
        }
    });
}
