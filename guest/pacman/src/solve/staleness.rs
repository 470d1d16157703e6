//! What drives a beam on when it makes no progress.
//!
//! A chaser can block a way for as long as the player stays near. The cure is to go away and come
//! back differently, which every estimate calls a loss. So a beam that is stuck counts how often it
//! has been in each situation, and holds that against a state. A situation is the player's cell,
//! the dots, and the chasers that are near.

use alloc::vec::Vec;

use super::frontier::{Parent, hash};
use crate::{Maze, Monster};

/// Chasers beyond this many rows and columns together are no part of a situation.
const NEAR: u16 = 10;

/// Each earlier visit to a situation counts as a detour of this many steps.
const STEPS_PER_VISIT: u8 = 8;

/// Estimated cycles for [`Staleness::begin`].
pub(super) const WORK_TO_BEGIN: u32 = 250_000;

#[derive(Default)]
pub(super) struct Staleness {
    /// Steps, by a situation's hash. It is empty while the beam makes progress.
    steps: Vec<u8>,
}

impl Staleness {
    /// Starts to count visits.
    pub(super) fn begin(&mut self) {
        self.steps.resize(1 << u16::BITS, 0);
    }

    /// Forgets all visits, and stops counting.
    pub(super) fn end(&mut self) {
        self.steps.clear();
    }

    /// What the chasers of `parent` add to the hashes of its children's situations.
    #[inline]
    pub(super) fn chasers_hash(&self, maze: &Maze, parent: &Parent) -> u16 {
        if self.steps.is_empty() {
            return 0;
        }
        let player = maze.place(parent.player);
        let near = parent.chasers.iter().filter(|&&word| {
            let chaser = maze.place(Monster::packed_cell(word));
            player.x.abs_diff(chaser.x) + player.y.abs_diff(chaser.y) <= NEAR
        });
        near.fold(0, |so_far, &word| (hash(&[so_far, word]) >> 8) as u16)
    }

    /// The detour that it is worth to keep out of `situation`.
    #[inline]
    pub(super) fn steps(&self, situation: u16) -> u16 {
        self.steps.get(usize::from(situation)).map_or(0, |&steps| steps.into())
    }

    #[inline]
    pub(super) fn visit(&mut self, situation: u16) {
        if let Some(steps) = self.steps.get_mut(usize::from(situation)) {
            *steps = steps.saturating_add(STEPS_PER_VISIT);
        }
    }
}
