//! Text VRAM: four planes of 1024x1024 single bits.
//!
//! Reference: XEiJ's `MemoryMappedDevice.java`.

use serde::{Deserialize, Serialize};

use super::backlog::{Backlog, ConsoleEdit, TextWindow};
use super::crtc::Crtc;
use crate::memory::{Lanes, Memory, word_at};

/// The size of one text plane.
pub const TEXT_PLANE_BYTES: usize = 0x2_0000;
/// The size of text VRAM.
pub(crate) const TEXT_VRAM_BYTES: usize = 4 * TEXT_PLANE_BYTES;

pub(crate) const ROW_BYTES: usize = 128;
/// Raster copy and the display both fetch four rows at a time.
pub(crate) const BLOCK_BYTES: usize = 4 * ROW_BYTES;

fn plane_offsets(planes: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |plane| planes >> plane & 1 != 0).map(|plane| plane * TEXT_PLANE_BYTES)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TextVram {
    planes: Memory<u8, TEXT_VRAM_BYTES>,
    backlog: Backlog,
    /// Whether nothing can have been written since power-on.
    #[serde(skip)]
    is_untouched: bool,
}

/// How much of the backlog has been flushed makes no difference.
impl PartialEq for TextVram {
    fn eq(&self, other: &Self) -> bool {
        self.clone().planes_mut() == other.clone().planes_mut()
    }
}

impl Eq for TextVram {}

impl TextVram {
    pub(super) fn new() -> Self {
        Self { planes: Memory::default(), backlog: Backlog::default(), is_untouched: true }
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    pub(super) fn is_plausible(&self) -> bool {
        self.backlog.is_plausible()
    }

    /// The planes, for the screen: while that is on, nothing is left in the backlog.
    pub(crate) fn planes(&self) -> &[u8; TEXT_VRAM_BYTES] {
        &self.planes
    }

    pub(crate) fn planes_mut(&mut self) -> &mut [u8; TEXT_VRAM_BYTES] {
        self.flush();
        self.is_untouched = false;
        &mut self.planes
    }

    pub(crate) fn defer(&mut self, window: TextWindow, edit: ConsoleEdit) {
        self.is_untouched = false;
        self.backlog.push(self.planes.as_mut_slice(), window, edit);
    }

    #[inline]
    pub(crate) fn flush(&mut self) {
        if !self.backlog.is_empty() {
            self.backlog.flush(self.planes.as_mut_slice());
        }
    }

    #[inline]
    pub(crate) fn peek(&self, offset: usize) -> u16 {
        let planes = self.planes.as_slice();
        if self.backlog.is_empty() {
            return word_at(planes, offset);
        }
        u16::from_be_bytes([offset, offset + 1].map(|at| self.backlog.peek(planes, at)))
    }

    /// A write by the CPU, as the CRTC steers and masks it. Gives the block, if it changed.
    #[inline]
    pub(crate) fn write(&mut self, offset: usize, lanes: Lanes, crtc: &Crtc) -> Option<usize> {
        self.flush();
        self.is_untouched = false;
        let lanes = lanes.except(crtc.protected_bits());
        let within_plane = offset % TEXT_PLANE_BYTES;
        let mut changed = false;
        let mut store = |offset: usize| {
            let old = word_at(self.planes.as_slice(), offset);
            changed |= lanes.over(old) != old;
            self.planes[offset..offset + 2].copy_from_slice(&lanes.over(old).to_be_bytes());
        };
        match crtc.simultaneous_planes() {
            Some(planes) => plane_offsets(planes).for_each(|plane| store(plane + within_plane)),
            None => store(offset),
        }
        changed.then_some(within_plane / BLOCK_BYTES)
    }

    /// One raster copy, as the CRTC's registers describe it. Gives the block, if it changed.
    pub(crate) fn copy_block(&mut self, crtc: &Crtc) -> Option<usize> {
        self.flush();
        let [source, destination] = crtc.copy_blocks();
        let mut changed = false;
        for plane in plane_offsets(crtc.action_planes()) {
            let [from, to] = [source, destination].map(|block| plane + block * BLOCK_BYTES);
            changed |= self.planes[from..][..BLOCK_BYTES] != self.planes[to..][..BLOCK_BYTES];
            self.planes.copy_within(from..from + BLOCK_BYTES, to);
        }
        changed.then_some(destination)
    }
}
