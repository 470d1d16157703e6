//! Keeps the patterns that sprites need in pattern memory.
//!
//! A pattern is copied as soon as it is drawn, over one that neither the frame on the screen nor
//! the new one uses. So it costs none of the blank, and no half-copied pattern is ever seen.

use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::sprite::SpritePattern;
use super::transfer;

/// Sprites are static, so the numbers that they remember must not repeat with a second engine.
static FRAME: AtomicUsize = AtomicUsize::new(1);

pub(super) struct PatternCache {
    owners: [Option<&'static SpritePattern>; 256],
    /// The slots that the backgrounds leave.
    slots: Range<u16>,
    /// Where the search for a free slot goes on.
    hand: u16,
    /// The number of the frame that is being made, and of the one on the screen.
    pub(super) frame: usize,
    shown: usize,
    /// Once a search has failed, the others of that frame would too.
    is_full: bool,
}

impl PatternCache {
    pub(super) fn new() -> Self {
        Self { owners: [None; _], slots: 0..256, hand: 0, frame: 0, shown: 0, is_full: false }
    }

    /// Forgets every pattern, and moves to other slots.
    pub(super) fn reset(&mut self, slots: Range<u16>) {
        for pattern in self.owners.iter_mut().filter_map(Option::take) {
            pattern.used_in.store(0, Ordering::Relaxed);
        }
        (self.hand, self.slots) = (slots.start, slots);
    }

    #[inline]
    pub(super) fn begin_frame(&mut self) {
        self.frame = FRAME.load(Ordering::Relaxed) + 1;
        FRAME.store(self.frame, Ordering::Relaxed);
        self.is_full = false;
    }

    #[inline]
    pub(super) fn frame_is_shown(&mut self) {
        self.shown = self.frame;
    }

    /// Finds a slot for a pattern that has none, unless none is free. The caller marks it as used.
    #[cold]
    #[inline(never)]
    pub(super) fn load(&mut self, pattern: &'static SpritePattern) -> bool {
        for _ in self.slots.clone().filter(|_| !self.is_full) {
            let slot = self.hand as u8;
            self.hand =
                if self.hand + 1 == self.slots.end { self.slots.start } else { self.hand + 1 };
            let owner = &mut self.owners[usize::from(slot)];
            if owner.is_none_or(|owner| owner.used_in.load(Ordering::Relaxed) < self.shown) {
                if let Some(evicted) = owner.replace(pattern) {
                    evicted.used_in.store(0, Ordering::Relaxed);
                }
                pattern.slot.store(slot.into(), Ordering::Relaxed);
                transfer::patterns(slot, pattern.pixels);
                return true;
            }
        }
        self.is_full = true;
        false
    }
}

impl Drop for PatternCache {
    fn drop(&mut self) {
        self.reset(0..0);
    }
}
