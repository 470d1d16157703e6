//! Counts move sequences, to check the rules against other programs.

use alloc::vec::Vec;

use crate::position::{Flips, Position, Side};
use crate::shape::{Cell, Shape};

/// The number of sequences of `depth` plies from the start. A forced pass is a ply, and a game
/// that has ended counts once.
pub fn perft(shape: Shape, depth: u8) -> u64 {
    let mut position = Position::new(shape);
    let open: Vec<Cell> = position.vacant_cells().collect();
    count(&mut position, &open, Side::X, depth, false)
}

fn count(position: &mut Position, open: &[Cell], side: Side, depth: u8, passed: bool) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut flips = Flips::new();
    let mut total = 0;
    for &cell in open {
        if position.is_vacant(cell) && position.play(cell, side, &mut flips) {
            total += count(position, open, side.other(), depth - 1, false);
            position.take_back(cell, side, &flips);
        }
    }
    match total {
        0 if passed => 1,
        0 => count(position, open, side.other(), depth - 1, true),
        _ => total,
    }
}
