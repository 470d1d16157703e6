//! Adds sprites to a frame's list, leaving out those that are off the screen.

#![expect(unsafe_code, reason = "this runs for every sprite of every frame")]

use super::sprite::SIDE;
use super::transfer::Entry;

/// The greatest of the hardware's coordinates, across and down, at which a sprite shows.
#[derive(Clone, Copy)]
pub(super) struct Limits(pub(super) u16, pub(super) u16);

impl Limits {
    /// Whether a sprite with its top left at this pixel comes near enough to be listed.
    #[inline]
    pub(super) fn admit(self, x: i16, y: i16) -> bool {
        x.wrapping_add(SIDE) as u16 <= self.0 && y.wrapping_add(SIDE) as u16 <= self.1
    }
}

/// What is left of a list.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) next: *mut Entry,
    end: *mut Entry,
    limits: Limits,
}

impl List {
    /// # Safety
    /// While this is in use, it may write from `next` up to `end`.
    #[inline]
    pub(super) unsafe fn new(next: *mut Entry, end: *mut Entry, limits: Limits) -> Self {
        Self { next, end, limits }
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.next == self.end
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        (self.end.addr() - self.next.addr()) / size_of::<Entry>()
    }

    /// Adds a sprite, if the limits admit it.
    ///
    /// # Safety
    /// The list is not full.
    #[inline]
    pub(super) unsafe fn push(&mut self, x: i16, y: i16, look: u32) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: it writes one entry at most.
        unsafe {
            core::arch::asm!(
                "add.w {side},{x}",
                "cmp.w {right},{x}",
                "bhi.s 1f",
                "add.w {side},{y}",
                "cmp.w {bottom},{y}",
                "bhi.s 1f",
                "move.w {x},({next})+",
                "move.w {y},({next})+",
                "move.l {look},({next})+",
                "1:",
                x = inout(reg_data) x => _,
                y = inout(reg_data) y => _,
                look = in(reg) look,
                side = in(reg) SIDE,
                right = in(reg) self.limits.0,
                bottom = in(reg) self.limits.1,
                next = inout(reg_addr) self.next,
                options(nostack),
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        unreachable!("{look} at {x}, {y} needs an X68000: {}", self.limits.admit(x, y));
    }
}
