//! Breadth-first search through every distinct state, which proves the best score of a small maze.

use alloc::vec::Vec;

use super::frontier::{Frontier, Parent, hash};
use super::search::{Search, Stop};
use crate::Game;

/// The memory for the states of one tick.
const LAYER_BYTES: usize = 1_200_000;

/// The most states in one tick, whatever their size.
const MAX_STATES: usize = 60_000;

/// Estimated cycles for each step, and for hashing and comparing each byte of its state.
const WORK_PER_STEP: u32 = 1200;
const WORK_PER_BYTE: u32 = 100;

/// Tries everything that could beat the best game, and so finds a better one or proves that there
/// is none. It gives up when the states outgrow the memory, or when `last_percent` is spent.
pub(super) fn run(search: &mut Search, last_percent: u8) -> Result<(), Stop> {
    let start = Game::new(search.maze);
    let mut frontier = Frontier::new(&start);
    let complete = explore(search, &mut frontier, last_percent);
    search.offer_continuation(&start, &frontier.best_moves());
    search.best.optimal = complete?;
    Ok(())
}

fn explore(search: &mut Search, frontier: &mut Frontier, last_percent: u8) -> Result<bool, Stop> {
    let capacity = MAX_STATES.min(LAYER_BYTES / frontier.bytes_per_state());
    frontier.reserve(capacity + 1);
    let work_per_step = WORK_PER_STEP + WORK_PER_BYTE * frontier.bytes_per_state() as u32;
    let mut seen = StateSet::default();
    let dots = search.maze.dots().len() as u32;
    while !frontier.is_finished() {
        let known = search.best.score.max(dots - u32::from(frontier.fewest_dots_left()));
        let Some(most_left) = search.most_dots_left(frontier.time() + 1, known + 1) else { break };
        let Some(parents) = frontier.begin_tick() else { return Ok(false) };
        search.spend(frontier.work_per_tick())?;
        seen.clear(capacity.min(parents * 5));
        for index in 0..parents as u16 {
            search.spend(frontier.work_per_state())?;
            let Parent { dots_left, steps, .. } = frontier.expand(index);
            for &step in steps.as_slice() {
                search.spend(work_per_step)?;
                if u32::from(dots_left - u16::from(step.eats)) > most_left {
                    continue;
                }
                let (adopted, child) = frontier.draft(index, step);
                if seen.insert(adopted, child) {
                    frontier.adopt(index, step);
                } else {
                    frontier.discard();
                }
                if frontier.adopted() > capacity || search.percent() >= last_percent {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// A hash set of the states of one tick. It compares them in full, as a proof must.
#[derive(Default)]
struct StateSet {
    /// Where a state's words end, or 0 for an empty slot.
    slots: Vec<u32>,
}

impl StateSet {
    fn clear(&mut self, states: usize) {
        self.slots.clear();
        self.slots.resize((2 * states + 2).next_power_of_two(), 0);
    }

    /// Adds `state`, which is about to follow `adopted`. Returns false if it is among them.
    fn insert(&mut self, adopted: &[u16], state: &[u16]) -> bool {
        let last_slot = self.slots.len() - 1;
        let mut slot = hash(state).rotate_right(8) as usize & last_slot;
        while self.slots[slot] != 0 {
            if adopted[..self.slots[slot] as usize].ends_with(state) {
                return false;
            }
            slot = (slot + 1) & last_slot;
        }
        self.slots[slot] = (adopted.len() + state.len()) as u32;
        true
    }
}
