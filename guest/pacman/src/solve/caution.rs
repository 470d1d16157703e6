//! A beam's wish to keep away from the chasers.
//!
//! A chaser at the player's heels costs nothing until the next dead end, and by then the states
//! that shook it off are long dropped.

use super::distances::Distances;
use crate::{Cell, Monster};

/// A chaser that is this many steps away is as good as gone.
const RANGE: usize = 63;

/// Estimated cycles.
const WORK_PER_STATE: u32 = 350;
const WORK_PER_CHASER: u32 = 180;

pub(super) struct Caution<'a> {
    /// `None` for no caution at all.
    distances: Option<&'a Distances>,
    /// By the distance of the nearest chaser, in eighths of a tick.
    penalties: [u16; RANGE + 1],
}

impl<'a> Caution<'a> {
    pub(super) const NONE: Self = Self { distances: None, penalties: [0; RANGE + 1] };

    /// A chaser on the player's cell would count as `ticks`, and one `halving` steps away as half.
    pub(super) fn new(distances: &'a Distances, ticks: u16, halving: u16) -> Self {
        let penalty = |steps| 8 * ticks * halving / (halving + steps as u16);
        Self { distances: Some(distances), penalties: core::array::from_fn(penalty) }
    }

    /// Estimated cycles for [`Self::penalty`].
    pub(super) fn work_per_state(&self, chasers: usize) -> u32 {
        self.distances.map_or(0, |_| WORK_PER_STATE + chasers as u32 * WORK_PER_CHASER)
    }

    /// In eighths of a tick. It is least on a cell whose distances are unknown.
    #[inline]
    pub(super) fn penalty(&self, player: Cell, chasers: &[u16]) -> u16 {
        let Some(distances) = self.distances else { return 0 };
        let row = distances.row(player);
        let steps = chasers.iter().filter_map(|&word| row.get(Monster::packed_cell(word).index()));
        self.penalties[usize::from(steps.fold(RANGE as u16, |nearest, &steps| nearest.min(steps)))]
    }
}
