//! Breadth-first search through every distinct state, which proves the best score of a small maze.
//!
//! A state is packed into words: the player, the count of dots, each chaser, and a bit a cell.

use alloc::vec::Vec;
use core::mem::swap;

use super::dots::DotSet;
use super::pursuit::{Pursuit, hash};
use super::search::{Search, Stop};
use super::trail::{Trace, Trail};
use crate::{Cell, Game, Move};

const PLAYER: usize = 0;
const DOTS_LEFT: usize = 1;
const CHASERS: usize = 2;

/// The memory for the states of one tick.
const LAYER_BYTES: usize = 1_200_000;

/// The most states in one tick, whatever their size.
const MAX_STATES: usize = 60_000;

/// Estimated cycles for each state, each step, and each word of a step's state.
const WORK_PER_STATE: u32 = 2500;
const WORK_PER_STEP: u32 = 1600;
const WORK_PER_WORD: u32 = 200;

/// Tries everything that could beat the best game, and so finds a better one or proves that there
/// is none. It gives up when the states outgrow the memory, or when `last_percent` is spent.
pub(super) fn run(search: &mut Search, last_percent: u8) -> Result<(), Stop> {
    let start = Game::new(search.maze);
    let mut trail = Trail::new(start.dots_left());
    let complete = explore(search, &start, &mut trail, last_percent);
    search.offer_continuation(&start, &trail.best_moves());
    search.best.optimal = complete?;
    Ok(())
}

/// The states of one tick.
struct Layer {
    words: Vec<u16>,
    traces: Vec<Trace>,
}

fn explore(
    search: &mut Search,
    start: &Game,
    trail: &mut Trail,
    last_percent: u8,
) -> Result<bool, Stop> {
    let maze = search.maze;
    let (mut pursuit, mut chasers) = Pursuit::new(start);
    let first = [&[start.player().0, start.dots_left()], &chasers[..], &DotSet::words_of(start)];
    let first = first.concat();
    let (size, dots_at) = (first.len(), CHASERS + chasers.len());
    let capacity = MAX_STATES.min(LAYER_BYTES / (size_of_val(&first[..]) + size_of::<Trace>()));
    // Room for a whole layer at once, which growing would need twice over.
    let room = capacity + Move::ALL.len();
    let [mut current, mut next] = [(); 2].map(|()| Layer {
        words: Vec::with_capacity(room * size),
        traces: Vec::with_capacity(room),
    });
    next.words.extend(first);
    next.traces.push(Trace::ROOT);

    let work_per_state = WORK_PER_STATE + pursuit.work_per_state();
    let work_per_step = WORK_PER_STEP + WORK_PER_WORD * size as u32;
    let mut seen = StateSet::default();
    while trail.fewest_dots_left() > 0 && pursuit.time() < maze.time_limit() {
        let eaten = u32::from(start.dots_left() - trail.fewest_dots_left());
        let most_left = search.most_dots_left(pursuit.time() + 1, search.best.score.max(eaten) + 1);
        let Some(most_left) = most_left.filter(|_| !next.traces.is_empty()) else { break };
        swap(&mut current, &mut next);
        next.words.clear();
        next.traces.clear();
        if !trail.prune(&mut current.traces) {
            return Ok(false);
        }
        pursuit.begin_tick();
        search.spend(pursuit.work_per_tick())?;
        seen.clear(room.min(current.traces.len() * Move::ALL.len()));
        for (parent, &trace) in current.words.chunks_exact_mut(size).zip(&current.traces) {
            let player = Cell(parent[PLAYER]);
            let mut safe = pursuit.chase(player, &parent[CHASERS..dots_at], &mut chasers);
            let (mut work, [down, left, up, right]) =
                (work_per_state, maze.floor(player).neighbours);
            for (&step, &to) in Move::ALL.iter().zip(&[down, left, up, right, player]) {
                let is_safe = safe & 1 != 0;
                safe >>= 1;
                if !is_safe {
                    continue;
                }
                work += work_per_step;
                let eats = DotSet(&parent[dots_at..]).contains(to);
                let dots_left = parent[DOTS_LEFT] - u16::from(eats);
                if u32::from(dots_left) > most_left {
                    continue;
                }
                let offset = next.words.len();
                next.words.extend_from_slice(parent);
                let (adopted, child) = next.words.split_at_mut(offset);
                (child[PLAYER], child[DOTS_LEFT]) = (to.0, dots_left);
                for (word, &chaser) in child[CHASERS..].iter_mut().zip(&chasers) {
                    *word = chaser;
                }
                if eats {
                    DotSet::remove(&mut child[dots_at..], to);
                }
                if seen.insert(adopted, child) {
                    next.traces.push(trail.extend(trace, step, dots_left));
                } else {
                    next.words.truncate(offset);
                }
            }
            search.spend(work)?;
            if next.traces.len() > capacity || search.percent() >= last_percent {
                return Ok(false);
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
