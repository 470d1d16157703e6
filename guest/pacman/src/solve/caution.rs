//! A beam's wish to keep away from the chasers.
//!
//! A chaser at the player's heels costs nothing until the next dead end, and by then the states
//! that shook it off are long dropped. How much that matters depends on the maze, so each round
//! draws its own caution.

use games_common::Random;

use super::distances::Distances;
use crate::{Cell, Monster};

const RANGES: [u16; 4] = [8, 12, 20, 32];
const WEIGHTS: u16 = 4;

/// While no game clears the maze, surviving counts for this many times more.
const WEIGHT_FOR_SURVIVAL: u16 = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Caution<'a> {
    /// `None` for no caution at all.
    distances: Option<&'a Distances>,
    /// A chaser that is this many steps away is no danger.
    range: u16,
    /// Eighths of a tick for each step that a chaser is nearer.
    weight: u16,
}

impl<'a> Caution<'a> {
    pub(super) fn draw(
        random: &mut Random,
        distances: Option<&'a Distances>,
        cleared: bool,
    ) -> Self {
        let weight = random.below(WEIGHTS) * if cleared { 1 } else { WEIGHT_FOR_SURVIVAL };
        Self { distances: distances.filter(|_| weight > 0), range: *random.pick(&RANGES), weight }
    }

    /// In eighths of a tick. It is 0 on a cell that never had a dot, whose distances are unknown.
    #[inline]
    pub(super) fn penalty(self, player: Cell, chasers: &[u16]) -> u16 {
        let Some(distances) = self.distances else { return 0 };
        let row = distances.row(player);
        let steps = chasers.iter().filter_map(|&word| row.get(Monster::packed_cell(word).index()));
        steps.fold(0, |sum, &steps| {
            sum.saturating_add(self.range.saturating_sub(steps) * self.weight)
        })
    }
}
