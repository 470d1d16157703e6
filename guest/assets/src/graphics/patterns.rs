//! Patterns as the sprite controller stores them, with duplicates and mirror images merged.

use std::collections::HashMap;

use super::image::Image;

const FLIP_X: u16 = 1 << 14;
const FLIP_Y: u16 = 1 << 15;

/// Square pictures of palette indexes, all of one size.
#[derive(Default)]
pub(crate) struct Patterns {
    /// Each is rows of eight pixels: down the left half, and then down the right.
    pub(crate) stored: Vec<Vec<u32>>,
    /// The number and flips that show each picture.
    known: HashMap<Vec<u8>, (usize, u16)>,
}

impl Patterns {
    /// Gives the number of the pattern, and the flips with which it shows `cell` in `block`'s colours.
    pub(crate) fn add(&mut self, cell: &Image, block: &[u16]) -> (usize, u16) {
        let index = |color| block.binary_search(color).map_or(0, |place| place as u8 + 1);
        let indexes: Vec<u8> = cell.pixels.iter().map(index).collect();
        if let Some(&found) = self.known.get(&indexes) {
            return found;
        }
        let (number, side) = (self.stored.len(), cell.width as usize);
        let half = |left| indexes.chunks(side).map(move |row| &row[left..left + 8]);
        let pack = |row: &[u8]| row.iter().fold(0, |packed, &index| packed << 4 | u32::from(index));
        self.stored.push((0..side).step_by(8).flat_map(half).map(pack).collect());

        let mirrored: Vec<u8> =
            indexes.chunks(side).flat_map(|row| row.iter().rev()).copied().collect();
        let turned = |pixels: &[u8]| pixels.iter().rev().copied().collect();
        let (upside_down, both) = (turned(&mirrored), turned(&indexes));
        for (pixels, flips) in
            [(indexes, 0), (mirrored, FLIP_X), (upside_down, FLIP_Y), (both, FLIP_X | FLIP_Y)]
        {
            self.known.entry(pixels).or_insert((number, flips));
        }
        (number, 0)
    }
}
