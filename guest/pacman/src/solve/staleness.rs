//! What drives a beam on when it makes no progress.
//!
//! A chaser can block a way for as long as the player stays near. The cure is to go away and come
//! back differently, which every estimate calls a loss. So a beam that is stuck counts how often it
//! has been in each situation, and holds that against a state. A situation is the player's cell,
//! the dots, and the chasers that are near.

use alloc::vec::Vec;

use super::pursuit::hash;
use crate::{Cell, Maze, Monster};

/// Chasers beyond this many rows and columns together are no part of a situation.
const NEAR: u16 = 10;

/// Each earlier visit to a situation counts as a detour of this many steps.
const STEPS_PER_VISIT: u8 = 8;

/// Estimated cycles for [`Staleness::begin`].
pub(super) const WORK_TO_BEGIN: u32 = 250_000;

/// Estimated cycles while visits are counted.
const WORK_PER_STATE: u32 = 450;
const WORK_PER_CHASER: u32 = 350;

pub(super) struct Staleness {
    /// Steps, by a situation's hash. It is empty while the beam makes progress.
    steps: Vec<u8>,
    /// What a step counts as in a rating.
    step: u16,
}

impl Staleness {
    pub(super) fn new(step: u16) -> Self {
        Self { steps: Vec::new(), step }
    }

    /// Starts to count visits.
    pub(super) fn begin(&mut self) {
        self.steps.resize(1 << u16::BITS, 0);
    }

    /// Forgets all visits, and stops counting.
    pub(super) fn end(&mut self) {
        self.steps.clear();
    }

    /// Estimated cycles for a state with this many `chasers`.
    pub(super) fn work_per_state(&self, chasers: usize) -> u32 {
        if self.steps.is_empty() { 0 } else { WORK_PER_STATE + chasers as u32 * WORK_PER_CHASER }
    }

    /// What the `chasers` add to the hashes of the situations that `player` can move into.
    #[inline]
    pub(super) fn chasers_hash(&self, maze: &Maze, player: Cell, chasers: &[u16]) -> u16 {
        if self.steps.is_empty() {
            return 0;
        }
        let player = maze.place(player);
        let near = chasers.iter().filter(|&&word| {
            let chaser = maze.place(Monster::packed_cell(word));
            player.x.abs_diff(chaser.x) + player.y.abs_diff(chaser.y) <= NEAR
        });
        near.fold(0, |so_far, &word| (hash(&[so_far, word]) >> 8) as u16)
    }

    /// What it is worth to keep out of `situation`.
    #[inline]
    pub(super) fn penalty(&self, situation: u16) -> u16 {
        self.steps.get(usize::from(situation)).map_or(0, |&steps| u16::from(steps) * self.step)
    }

    #[inline]
    pub(super) fn visit(&mut self, situation: u16) {
        if let Some(steps) = self.steps.get_mut(usize::from(situation)) {
            *steps = steps.saturating_add(STEPS_PER_VISIT);
        }
    }
}
