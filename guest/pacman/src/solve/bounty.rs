//! A beam's wish to eat the dots in dead ends early.
//!
//! A dead end can only be entered while the chasers are far. A beam that puts it off looks as good
//! as any until its last ticks, and then may never get there.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, Maze};

/// By cell, `bounty` if it is in a dead end, and otherwise 0.
pub(super) fn in_dead_ends(maze: &Maze, bounty: u8) -> Vec<u8> {
    let mut bounties = vec![0; maze.cell_count()];
    for tip in (0..maze.cell_count() as u16).map(Cell).filter(|_| bounty > 0) {
        let mut cell = tip;
        while bounties[cell.index()] == 0 {
            let neighbours = maze.floor(cell).neighbours.into_iter();
            let mut exits = neighbours.filter(|&next| next != cell && bounties[next.index()] == 0);
            let (Some(next), None) = (exits.next(), exits.next()) else { break };
            (bounties[cell.index()], cell) = (bounty, next);
        }
    }
    bounties
}
