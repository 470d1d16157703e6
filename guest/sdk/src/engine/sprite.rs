//! Sprites of any size, and their animations.

use core::ops::Index;
use core::sync::atomic::{AtomicU16, AtomicUsize, Ordering};

use crate::screen::Depth;

pub(super) const SIDE: i16 = 16;
pub(super) const FLIP_X: u16 = 1 << 14;
pub(super) const FLIP_Y: u16 = 1 << 15;
const BLOCK_BITS: u16 = 0x0F00;

/// A picture of any size that [`Frame::draw`](super::Frame::draw) shows. It takes one of the
/// hardware's sprites for each 16 x 16 pixels that are not all transparent.
#[derive(Debug)]
pub struct Sprite {
    /// A sprite of one part at its top left is quick to draw again in the frame of this number.
    pub(super) ready_in: AtomicUsize,
    /// That part's last two registers, when it is drawn plainly.
    pub(super) plain: AtomicUsize,
    pub(super) parts: &'static [Part],
    width: i16,
    height: i16,
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Part {
    pub x: i16,
    pub y: i16,
    /// Flips and palette block, as the hardware has them.
    pub attributes: u16,
    pub pattern: &'static SpritePattern,
}

#[doc(hidden)]
#[derive(Debug)]
pub struct SpritePattern {
    /// The last frame that it was drawn in, or 0 if it is not in pattern memory.
    pub(super) used_in: AtomicUsize,
    pub(super) slot: AtomicU16,
    pub(super) pixels: &'static [u32; 32],
}

impl SpritePattern {
    #[doc(hidden)]
    pub const fn new(pixels: &'static [u32; 32]) -> Self {
        Self { used_in: AtomicUsize::new(0), slot: AtomicU16::new(0), pixels }
    }

    #[inline]
    pub(super) fn is_loaded(&self) -> bool {
        self.used_in.load(Ordering::Relaxed) != 0
    }

    #[inline]
    pub(super) fn slot(&self) -> u16 {
        self.slot.load(Ordering::Relaxed)
    }

    /// Keeps it in its slot until this frame has been shown.
    #[inline]
    pub(super) fn mark_used(&self, frame: usize) {
        self.used_in.store(frame, Ordering::Relaxed);
    }
}

impl Sprite {
    #[doc(hidden)]
    pub const fn new(width: i16, height: i16, parts: &'static [Part]) -> Self {
        Self { ready_in: AtomicUsize::new(0), plain: AtomicUsize::new(0), parts, width, height }
    }

    /// Its width in pixels, transparent ones included.
    pub const fn width(&self) -> i16 {
        self.width
    }

    /// Its height in pixels, transparent ones included.
    pub const fn height(&self) -> i16 {
        self.height
    }

    /// [`plain`](Self::plain), if it is ready in this frame.
    #[inline]
    pub(super) fn plain_in(&self, frame: usize) -> Option<u32> {
        (self.ready_in.load(Ordering::Relaxed) == frame)
            .then(|| self.plain.load(Ordering::Relaxed) as u32)
    }
}

/// Sprites that follow each other. Index it for one of them.
#[derive(Debug)]
pub struct Animation {
    sprites: &'static [&'static Sprite],
    /// Which of them each frame of the display shows.
    timeline: &'static [u16],
}

impl Animation {
    #[doc(hidden)]
    pub const fn new(sprites: &'static [&'static Sprite], timeline: &'static [u16]) -> Self {
        Self { sprites, timeline }
    }

    /// The sprites, in the order of their file.
    pub const fn sprites(&self) -> &'static [&'static Sprite] {
        self.sprites
    }

    /// How many frames of the display it lasts.
    pub const fn duration(&self) -> u16 {
        self.timeline.len() as u16
    }

    /// What shows so many frames after the start, if it repeats for ever.
    #[inline]
    pub fn looped(&self, frames: u16) -> &'static Sprite {
        self.sprites[usize::from(self.timeline[usize::from(frames % self.duration())])]
    }

    /// What shows so many frames after the start, unless it is over.
    #[inline]
    pub fn once(&self, frames: u16) -> Option<&'static Sprite> {
        self.timeline.get(usize::from(frames)).map(|&index| self.sprites[usize::from(index)])
    }
}

impl Index<usize> for Animation {
    type Output = Sprite;

    #[inline]
    #[track_caller]
    fn index(&self, index: usize) -> &Sprite {
        self.sprites[index]
    }
}

/// How a sprite is drawn: which way round, at what depth, and in which colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// A part's attributes keep these bits,
    keep: u16,
    /// and then have these inverted.
    pub(super) invert: u16,
    depth: u16,
}

impl Look {
    /// As it is in its file, in front of the backgrounds.
    pub const PLAIN: Self = Self { keep: u16::MAX, invert: 0, depth: Depth::Front as u16 };

    /// With left and right exchanged.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { invert: self.invert ^ FLIP_X, ..self }
    }

    /// With top and bottom exchanged.
    #[must_use]
    pub const fn upside_down(self) -> Self {
        Self { invert: self.invert ^ FLIP_Y, ..self }
    }

    /// At this depth among the backgrounds.
    #[must_use]
    pub const fn at_depth(self, depth: Depth) -> Self {
        Self { depth: depth as u16, ..self }
    }

    /// In the colours of another palette block (1 to 15), such as a white one for a hit.
    #[must_use]
    pub const fn in_block(self, block: u8) -> Self {
        let invert = self.invert & !BLOCK_BITS | (block as u16) << 8 & BLOCK_BITS;
        Self { keep: !BLOCK_BITS, invert, ..self }
    }

    /// The hardware's last two registers, for a part with these attributes.
    #[inline]
    pub(super) const fn apply(self, attributes: u16) -> u32 {
        ((attributes & self.keep ^ self.invert) as u32) << 16 | self.depth as u32
    }
}
