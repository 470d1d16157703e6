//! The guide that wants few dots left, and then a short way to the nearest one.
//!
//! It needs no table, so it serves mazes of any size. It also suits those that cannot be cleared.

use alloc::vec::Vec;

use super::beam::Guide;
use super::distances::{Flood, WORK_PER_FLOODED_CELL};
use super::frontier::{Parent, Step};
use crate::{Cell, Maze};

/// A dot counts for more than any distance that is told apart.
const DOT_WEIGHT: u32 = 2048;

/// How many cells a player who leaves the planned way looks round for another dot.
const GLANCE: usize = 12;

/// Estimated cycles for copying a way.
const WORK_PER_WAY: u32 = 2000;
const WORK_PER_CELL: u32 = 20;

pub(super) struct Greedy<'m> {
    flood: Flood<'m>,
    cells: usize,
    work: u32,
}

/// The way to a dot, in reverse: the dot first and the player last. With no dot in mind, it is the
/// player alone.
pub(super) type Way = Vec<Cell>;

impl<'m> Greedy<'m> {
    pub(super) fn new(maze: &'m Maze) -> Self {
        Self { flood: Flood::new(maze), cells: maze.cell_count(), work: 0 }
    }

    fn way_to_nearest(&mut self, from: Cell, reach: usize, parent: &Parent) -> Option<Way> {
        let dot = self.flood.find(from, reach, |cell| parent.dots.contains(cell));
        self.work += self.flood.reached() * WORK_PER_FLOODED_CELL;
        let mut way = self.flood.way_back(dot?);
        way.push(from);
        Some(way)
    }
}

impl Guide for Greedy<'_> {
    type Plan = Way;
    type Change = Way;

    const TICK: u16 = DOT_WEIGHT as u16 / 2;
    const STEP: u16 = 4;

    fn estimate(&mut self, way: &Way, parent: &Parent, step: Step) -> Option<(u32, Way)> {
        let way = match way[..] {
            _ if step.eats || way.len() < 2 => {
                self.way_to_nearest(step.to, usize::MAX, parent).unwrap_or_else(|| [step.to].into())
            }
            [.., here] if here == step.to => way.clone(),
            [.., next, _] if next == step.to => way[..way.len() - 1].to_vec(),
            _ => self.way_to_nearest(step.to, GLANCE, parent).unwrap_or_else(|| {
                // Coming back to the way cuts out the detour, so a way has no cell twice.
                let kept = way.iter().position(|&cell| cell == step.to).unwrap_or(way.len());
                [&way[..kept], &[step.to]].concat()
            }),
        };
        self.work += WORK_PER_WAY + way.len() as u32 * WORK_PER_CELL;
        let dots_left = u32::from(parent.dots_left - u16::from(step.eats));
        Some((
            dots_left * DOT_WEIGHT + (way.len() as u32 * u32::from(Self::STEP)).min(DOT_WEIGHT - 1),
            way,
        ))
    }

    fn apply(&mut self, _: &Way, way: &Way) -> Way {
        self.work += WORK_PER_WAY;
        way.clone()
    }

    fn bytes_per_state(&self) -> usize {
        // A parent, a child and about three candidates.
        5 * self.cells * size_of::<Cell>()
    }

    fn take_work(&mut self) -> u32 {
        core::mem::take(&mut self.work)
    }
}
