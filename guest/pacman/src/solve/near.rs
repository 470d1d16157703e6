//! Neighbour lists for the planner: which ends of runs are nearest to each.

use alloc::vec;
use alloc::vec::Vec;

use games_common::Random;

use super::distances::{Flood, WORK_PER_FLOODED_CELL};
use super::search::{Search, Stop};
use crate::Cell;

/// How many ends are listed, and the distance beyond which they are not told apart.
const LISTED: usize = 24;
const FAR: usize = 15;

/// The ends on other cells that are nearest to one.
#[derive(Clone, Copy, Default)]
pub(super) struct Near {
    /// The nearest first.
    ends: [u16; LISTED],
    /// By a distance, how many are no further.
    within: [u8; FAR + 1],
}

impl Near {
    /// The list of each end, given their `cells`. Ends on one cell are numbered in turn.
    pub(super) fn lists(search: &mut Search, cells: &[Cell]) -> Result<Vec<Self>, Stop> {
        let mut ends_on = vec![0..0; search.maze.cell_count()];
        for (end, cell) in (0..).zip(cells) {
            let ends = &mut ends_on[cell.index()];
            *ends = if ends.end == 0 { end } else { ends.start }..end + 1;
        }
        let (mut flood, mut lists) = (Flood::new(search.maze), Vec::with_capacity(cells.len()));
        for twins in cells.chunk_by(Cell::eq) {
            let (mut near, mut count) = (Self::default(), 0);
            flood.find(twins[0], usize::MAX, |cell, distance| {
                for end in ends_on[cell.index()].clone().take(LISTED - count) {
                    near.ends[count] = end;
                    count += 1;
                    near.within[usize::from(distance).min(FAR)..].fill(count as u8);
                }
                count == LISTED
            });
            search.spend((flood.reached() + count as u32) * WORK_PER_FLOODED_CELL)?;
            lists.extend(twins.iter().map(|_| near));
        }
        Ok(lists)
    }

    /// One of the ends that are at most `reach` away.
    #[inline]
    pub(super) fn draw(&self, random: &mut Random, reach: i32) -> Option<u16> {
        let count = self.within[reach.clamp(0, FAR as i32) as usize];
        (count > 0).then(|| self.ends[usize::from(random.below(count.into()))])
    }
}
