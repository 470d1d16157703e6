//! What an unfinished position is worth: good cells held, and moves to choose from.

use alloc::vec::Vec;
use core::mem;

use crate::position::{Position, Side};
use crate::shape::Cell;

// The figures are rounded from a least-squares fit of final margins in games of self-play. They
// alternate because a disc one step from a good cell lets the opponent move there.

/// A disc's worth by its distance from a vacant tip, a cell that can never be flipped. Taking the
/// tip flips its neighbour, so its worth makes up for that one's.
const BY_OPEN_TIP: [i16; 4] = [100, -55, 40, -30];
/// The same once the tip is taken.
const BY_TAKEN_TIP: [i16; 4] = [20, 10, 25, -20];
/// The worth of other discs by their distance from the rim, where only one line can flip a disc.
const BY_RIM: [i16; 4] = [15, -4, 3, 0];
const PER_MOVE: i16 = 3;
/// A vacant cell beside an enemy disc may become a move.
const PER_OPENING: i16 = 2;

/// The worth of a disc on each cell.
pub(crate) struct Weights {
    by_cell: [i16; 256],
    /// Whether a balance is the difference in discs.
    pub(crate) count_discs: bool,
}

impl Weights {
    pub(crate) const DISCS: Self = Self { by_cell: [1; 256], count_discs: true };

    /// Weights for the middle game that follows `position`.
    pub(crate) fn strategic(position: &Position) -> Self {
        let with_neighbours = |count: usize| {
            position.shape().cells().filter(move |&cell| around(position, cell).count() == count)
        };
        let (open, taken) = with_neighbours(1).partition(|&tip| position.is_vacant(tip));
        let mut weights = [0; 256];
        spread(position, with_neighbours(2).collect(), BY_RIM, &mut weights);
        spread(position, taken, BY_TAKEN_TIP, &mut weights);
        spread(position, open, BY_OPEN_TIP, &mut weights);
        Self { by_cell: weights, count_discs: false }
    }

    pub(crate) fn of(&self, cell: Cell) -> i16 {
        self.by_cell[cell.index()]
    }

    /// The worth of the discs of `side`, less that of its opponent's.
    pub(crate) fn balance(&self, position: &Position, side: Side) -> i16 {
        let worth = |cell| match position.disc(cell) {
            Some(owner) if owner == side => self.of(cell),
            Some(_) => -self.of(cell),
            None => 0,
        };
        position.shape().cells().map(worth).sum()
    }
}

fn around(position: &Position, cell: Cell) -> impl Iterator<Item = Cell> {
    cell.fans().map(|fan| cell.step(fan.first)).into_iter().filter(|&next| position.exists(next))
}

/// Weighs the cells near `ring` by their distance from it.
fn spread(position: &Position, mut ring: Vec<Cell>, worths: [i16; 4], weights: &mut [i16; 256]) {
    let mut reached = [false; 256];
    for worth in worths {
        ring.retain(|cell| !mem::replace(&mut reached[cell.index()], true));
        for cell in &ring {
            weights[cell.index()] = worth;
        }
        ring = ring.iter().flat_map(|&cell| around(position, cell)).collect();
    }
}

/// How much freer `side` is to move than its opponent, or `None` if neither can move.
pub(crate) fn mobility(position: &Position, open: &[Cell], side: Side) -> Option<i16> {
    let (mut score, mut playable) = (0, false);
    for &cell in open {
        if !position.is_vacant(cell) {
            continue;
        }
        let neighbours = position.neighbours(cell);
        if neighbours & (Side::X as u8 | Side::O as u8) == 0 {
            continue;
        }
        let mut worth_to = |side: Side| {
            if neighbours & side.other() as u8 == 0 {
                0
            } else if position.would_flip(cell, side) {
                playable = true;
                PER_OPENING + PER_MOVE
            } else {
                PER_OPENING
            }
        };
        // With the sides as constants, the tests above are of single bits.
        score += worth_to(Side::X) - worth_to(Side::O);
    }
    playable.then_some(if side == Side::X { score } else { -score })
}
