//! The guide that wants few dots left, and then a short way to the nearest one.
//!
//! It needs no table, so it serves mazes of any size. It also suits those that cannot be cleared.

use alloc::vec::Vec;

use super::distances::{Flood, WORK_PER_FLOODED_CELL};
use super::dots::DotSet;
use super::guide::{Guide, Outlook, Step};
use crate::{Cell, Maze};

/// A dot counts for more than any distance that is told apart.
const DOT_WEIGHT: u16 = 1024;

/// How many cells a player who leaves the planned way looks round for another dot.
const GLANCE: usize = 12;

/// Estimated cycles for copying a way.
const WORK_PER_WAY: u32 = 3500;
const WORK_PER_CELL: u32 = 30;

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

    fn way_to_nearest(&mut self, from: Cell, reach: usize, dots: DotSet) -> Option<Way> {
        let dot = self.flood.find(from, reach, |cell, _| dots.contains(cell));
        self.work += self.flood.reached() * WORK_PER_FLOODED_CELL;
        let mut way = self.flood.way_back(dot?);
        way.push(from);
        Some(way)
    }
}

impl Guide for Greedy<'_> {
    type Plan = Way;

    const TICK: u16 = DOT_WEIGHT / 2;
    const STEP: u16 = 2;

    fn guess(&self, way: &Way, step: Step) -> i16 {
        match way[..] {
            _ if step.eats => way_weight(2) - way_weight(way.len()) - DOT_WEIGHT as i16,
            [.., next, _] if next == step.to => -(Self::STEP as i16),
            _ => Self::STEP as i16,
        }
    }

    fn advance(&mut self, way: &Way, step: Step, dots: DotSet) -> Way {
        let way = match way[..] {
            _ if step.eats || way.len() < 2 => {
                self.way_to_nearest(step.to, usize::MAX, dots).unwrap_or_else(|| [step.to].into())
            }
            [.., next, _] if next == step.to => way[..way.len() - 1].to_vec(),
            _ => self.way_to_nearest(step.to, GLANCE, dots).unwrap_or_else(|| {
                // Coming back to the way cuts out the detour, so a way has no cell twice.
                let kept = way.iter().position(|&cell| cell == step.to).unwrap_or(way.len());
                [&way[..kept], &[step.to]].concat()
            }),
        };
        self.work += WORK_PER_WAY + way.len() as u32 * WORK_PER_CELL;
        way
    }

    fn outlook(&self, way: &Way, dots_left: u16) -> Outlook {
        let dots = i32::from(dots_left) * i32::from(DOT_WEIGHT);
        Outlook { estimate: dots + i32::from(way_weight(way.len())), ticks: 0 }
    }

    fn bytes_per_plan(&self) -> usize {
        self.cells * size_of::<Cell>()
    }

    fn take_work(&mut self) -> u32 {
        core::mem::take(&mut self.work)
    }
}

/// What a way of so many cells adds to an estimate.
fn way_weight(cells: usize) -> i16 {
    (cells as u16 * Greedy::STEP).min(DOT_WEIGHT - 1) as i16
}
