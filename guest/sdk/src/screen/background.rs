//! Scrolling maps of tiles.

use core::marker::PhantomData;

use super::ports::{BACKGROUND_CONTROL, BACKGROUND_MAPS};
use super::{Point, Scroll, Sprites, Tile};
use crate::sys::supervisor;

const SIDE: usize = 64;
/// Each background has three control bits: shown, and two for the number of its map.
const CONTROL_BITS: usize = 3;

/// A map of 64 x 64 tiles that wraps around. It starts hidden, and full of pattern 0.
pub struct Background<'a> {
    number: usize,
    sprites: PhantomData<&'a mut Sprites>,
}

impl Background<'_> {
    pub(super) const CELLS: usize = SIDE * SIDE;

    pub(super) fn new(number: u8) -> Self {
        Self { number: number.into(), sprites: PhantomData }
    }

    /// Shows or hides the background.
    pub fn set_visible(&mut self, visible: bool) {
        let bits = (self.number as u16) << 1 | u16::from(visible);
        let shift = CONTROL_BITS * self.number;
        supervisor(|| BACKGROUND_CONTROL.modify(0b111 << shift, bits << shift));
    }

    /// Sets one cell.
    pub fn set(&mut self, column: u8, row: u8, tile: Tile) {
        let cell = usize::from(row) % SIDE * SIDE + usize::from(column) % SIDE;
        supervisor(|| BACKGROUND_MAPS.at(self.number * Self::CELLS + cell).write(tile.0));
    }

    /// Sets every cell.
    pub fn fill(&mut self, tile: Tile) {
        supervisor(|| BACKGROUND_MAPS.at(self.number * Self::CELLS).fill(Self::CELLS, tile.0));
    }

    /// Puts this pixel of the map at the screen's top left.
    pub fn scroll_to(&mut self, origin: Point) {
        Scroll(()).set(self.number as u8, origin);
    }
}
