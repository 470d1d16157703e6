//! The children of one tick of a beam, and the choice among them.
//!
//! Taking simply the best fills a beam with near copies, which then walk into the same monster. So
//! a candidate is penalised for the better ones that are like it: those on its cell, those that have
//! also eaten the same dots, and those that have led the chasers to the same places.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::queue::{BucketQueue, MAX_ITEMS, table};
use super::staleness::Staleness;
use crate::{Cell, Move};

pub(super) const MAX_PARENTS: usize = MAX_ITEMS / Move::ALL.len();

/// Estimated cycles for each candidate, and for making the tables.
const WORK_PER_CANDIDATE: u32 = 1370;
pub(super) const WORK_TO_BEGIN: u32 = 1_400_000;

/// The size of the hash tables.
const SLOTS: usize = 1 << 13;

/// A child that may be kept.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) parent: u16,
    /// The index of its move.
    pub(super) step: u16,
    pub(super) cell: Cell,
    /// A hash of the cell and the dots.
    pub(super) position: u16,
    /// A hash of the chasers.
    pub(super) chasers: u16,
    /// A hash of all of those. A chance match merges two states, which only loses one.
    pub(super) state: u32,
    /// For [`Staleness`].
    pub(super) situation: u16,
}

/// What a candidate is penalised by each time that the number of its rivals doubles, in ticks.
#[derive(Clone, Copy)]
pub(super) struct Crowding {
    pub(super) cell: u16,
    pub(super) position: u16,
    pub(super) chasers: u16,
}

/// Counts the candidates that are alike in one respect.
struct Rivals {
    /// By hash, the tick and the count. A count lapses with its tick, so nothing has to be cleared.
    counts: Box<[(u8, u8); SLOTS]>,
    /// By count.
    penalties: [u16; 256],
}

impl Rivals {
    fn new(per_doubling: u16) -> Self {
        /// By count, the logarithm of one more, in sixteenths.
        static DOUBLINGS: [u8; 256] = {
            let mut sixteenths = [0; 256];
            let mut count = 0;
            while count < sixteenths.len() {
                let whole = (count + 1).ilog2() as usize;
                sixteenths[count] = (16 * whole + ((16 * (count + 1)) >> whole) - 16) as u8;
                count += 1;
            }
            sixteenths
        };
        let penalty = |sixteenths| (u32::from(sixteenths) * u32::from(per_doubling) / 16) as u16;
        Self { counts: table((0, 0)), penalties: DOUBLINGS.map(penalty) }
    }

    /// The penalty for the rivals so far, who then gain one.
    #[inline]
    fn join(&mut self, hash: u16, now: u8) -> u16 {
        let (tick, count) = &mut self.counts[usize::from(hash) % SLOTS];
        if *tick == now {
            *count = count.saturating_add(1);
            self.penalties[usize::from(*count)]
        } else {
            (*tick, *count) = (now, 0);
            0
        }
    }
}

pub(super) struct Candidates {
    list: Vec<Candidate>,
    /// Positions in `list`, by their ratings before and after the penalties.
    rated: BucketQueue,
    penalised: BucketQueue,
    /// By cell, by position and by chasers.
    rivals: [Rivals; 3],
    /// By its own low bits, the last hash of a state. Forgetting one only lets a double in.
    states: Box<[u32; SLOTS]>,
    tick: u32,
}

impl Candidates {
    /// For a beam of `width` states, in whose ratings a lost tick counts as `tick`.
    pub(super) fn new(width: usize, crowding: Crowding, tick: u16) -> Self {
        let Crowding { cell, position, chasers } = crowding;
        Self {
            list: Vec::with_capacity(width * Move::ALL.len()),
            rated: BucketQueue::new(),
            penalised: BucketQueue::new(),
            rivals: [cell, position, chasers].map(|ticks| Rivals::new(ticks * tick)),
            states: table(0),
            tick: 0,
        }
    }

    /// Less is better for `rating`.
    #[inline]
    pub(super) fn add(&mut self, candidate: Candidate, rating: u16) {
        self.rated.push(self.list.len() as u16, rating);
        self.list.push(candidate);
    }

    /// Drops doubles, and penalises the others. Crowding counts twice if the beam `spreads`. Returns the
    /// estimated cycles that the candidates of this tick take.
    #[inline(never)]
    pub(super) fn penalise(&mut self, spreads: bool, staleness: &Staleness) -> u32 {
        let work = self.list.len() as u32 * WORK_PER_CANDIDATE + self.rated.work_to_drain();
        self.tick += 1;
        if self.tick as u8 == 0 {
            self.rivals.iter_mut().for_each(|rivals| rivals.counts.fill((0, 0)));
            self.tick += 1;
        }
        let (tick, now) = (self.tick, self.tick as u8);
        let [by_cell, by_position, by_chasers] = &mut self.rivals;
        self.rated.drain(u16::MAX, |item, rating| {
            let candidate = &self.list[usize::from(item)];
            let state = candidate.state ^ tick;
            if core::mem::replace(&mut self.states[state as usize % SLOTS], state) != state {
                let crowding = by_cell.join(candidate.cell.0, now)
                    + by_position.join(candidate.position, now)
                    + by_chasers.join(candidate.chasers, now);
                let penalty = if spreads { 2 * crowding } else { crowding }
                    + staleness.penalty(candidate.situation);
                self.penalised.push(item, rating.saturating_add(penalty));
            }
        });
        work + self.penalised.work_to_drain()
    }

    /// Visits the best `count` that were penalised, and forgets all.
    #[inline]
    pub(super) fn take_best(&mut self, count: u16, mut visit: impl FnMut(&Candidate)) {
        self.penalised.drain(count, |item, _| visit(&self.list[usize::from(item)]));
        self.list.clear();
    }
}
