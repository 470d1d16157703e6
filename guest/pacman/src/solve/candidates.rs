//! The children of one tick of a beam, and the choice among them.
//!
//! Taking simply the best fills a beam with near copies, which then walk into the same monster. So
//! a candidate is penalised for the better ones on its cell, and again for those of them that have
//! also eaten the same dots.

use alloc::vec;
use alloc::vec::Vec;

use crate::Cell;

/// Keeps positions and hash slots within 16 bits.
pub(super) const MAX_PARENTS: usize = 8192;

/// Counters for the candidates that share a `progress_hash`.
const TWIN_COUNTERS: usize = 1 << 14;

/// By the number of better rivals, a penalty in eighths of a tick: two ticks for each doubling.
static PENALTY: [u8; 256] = {
    let mut penalties = [0; 256];
    let mut rivals = 0;
    while rivals < penalties.len() {
        let doublings = (rivals + 1).ilog2() as usize;
        penalties[rivals] = (16 * doublings + ((16 * (rivals + 1)) >> doublings) - 16) as u8;
        rivals += 1;
    }
    penalties
};

/// A child that may be kept.
pub(super) struct Candidate<Payload> {
    /// Less is better.
    pub(super) estimate: u32,
    pub(super) cell: Cell,
    /// A hash of the cell and the dots.
    pub(super) progress_hash: u16,
    /// A hash of those and the chasers. A chance match merges two states, which only loses one.
    pub(super) state_hash: u32,
    pub(super) payload: Payload,
}

pub(super) struct Candidates<Payload> {
    list: Vec<Candidate<Payload>>,
    /// A hash table of positions in `list`, from 1. An empty slot is 0.
    slots: Vec<u16>,
    /// Scratch: each is a rating above a position in `list`.
    ranking: Vec<u32>,
    /// Scratch, all 0 between uses: candidates seen by cell, and by `progress_hash`.
    neighbours: Vec<u8>,
    twins: Vec<u8>,
    least_estimate: u32,
}

impl<Payload> Candidates<Payload> {
    pub(super) fn new(cells: usize) -> Self {
        let (neighbours, twins) = (vec![0; cells], vec![0; TWIN_COUNTERS]);
        Self {
            list: Vec::new(),
            slots: Vec::new(),
            ranking: Vec::new(),
            neighbours,
            twins,
            least_estimate: u32::MAX,
        }
    }

    pub(super) fn clear(&mut self, parents: usize) {
        self.list.clear();
        self.slots.clear();
        self.least_estimate = u32::MAX;
        // There are at most five steps a parent, so the table is never full.
        self.slots.resize((6 * parents).next_power_of_two(), 0);
    }

    /// Adds `candidate`, or puts it in place of its double if it has the better estimate.
    #[inline]
    pub(super) fn add(&mut self, candidate: Candidate<Payload>) {
        self.least_estimate = self.least_estimate.min(candidate.estimate);
        let last_slot = self.slots.len() - 1;
        let mut slot = candidate.state_hash as usize & last_slot;
        while let Some(position) = self.slots[slot].checked_sub(1) {
            let known = &mut self.list[usize::from(position)];
            if known.state_hash == candidate.state_hash {
                if candidate.estimate < known.estimate {
                    *known = candidate;
                }
                return;
            }
            slot = (slot + 1) & last_slot;
        }
        self.list.push(candidate);
        self.slots[slot] = self.list.len() as u16;
    }

    /// The candidates by estimate and penalty, where a tick of penalty counts as `tick`.
    pub(super) fn best_first(&mut self, tick: u16) -> impl Iterator<Item = &Payload> {
        // No two keys are equal, so every machine sorts them alike.
        let key =
            |rating: u32, position: u16| rating.min(u16::MAX.into()) << 16 | u32::from(position);
        let least = self.least_estimate;
        self.ranking.clear();
        self.ranking
            .extend(self.list.iter().zip(0..).map(|(c, index)| key(c.estimate - least, index)));
        self.ranking.sort_unstable();

        let twin_index =
            |candidate: &Candidate<_>| usize::from(candidate.progress_hash) % TWIN_COUNTERS;
        for entry in &mut self.ranking {
            let candidate = &self.list[usize::from(*entry as u16)];
            let eighths = penalise(&mut self.neighbours[candidate.cell.index()])
                + penalise(&mut self.twins[twin_index(candidate)]);
            *entry = key((*entry >> 16) + u32::from(eighths) * u32::from(tick / 8), *entry as u16);
        }
        for candidate in &self.list {
            self.neighbours[candidate.cell.index()] = 0;
            self.twins[twin_index(candidate)] = 0;
        }
        self.ranking.sort_unstable();
        self.ranking.iter().map(|&entry| &self.list[usize::from(entry as u16)].payload)
    }
}

/// The penalty for the `rivals` so far, who then gain one.
#[inline]
fn penalise(rivals: &mut u8) -> u16 {
    let penalty = PENALTY[usize::from(*rivals)];
    *rivals = rivals.saturating_add(1);
    penalty.into()
}
