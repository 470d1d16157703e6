//! Beam search: advance a tick at a time, and keep only the states that a [`Guide`] likes best.

use alloc::vec;
use alloc::vec::Vec;

use super::candidates::{Candidate, Candidates, MAX_PARENTS};
use super::caution::Caution;
use super::frontier::{Frontier, Parent, Step, hash};
use super::search::{Search, Stop};
use super::staleness::{self, Staleness};
use crate::{Game, Maze};

/// The memory for the states of a beam.
const BEAM_BYTES: usize = 3_500_000;

/// What a state takes besides its words and its plan, with its candidates, on a 68000.
const BYTES_PER_STATE: usize = 300;

/// Estimated cycles, besides the guide's and the frontier's own.
const WORK_PER_CANDIDATE: u32 = 3400;
const WORK_PER_STATE: u32 = 1500;
const WORK_PER_TICK: u32 = 5000;

/// After this many ticks without progress, the beam begins to avoid where it has been.
const TICKS_BEFORE_STALENESS: usize = 12;

/// After this many ticks without progress, the beam minds crowding this much more, and spreads out.
const TICKS_BEFORE_SPREADING: usize = 40;
const SPREADING: u16 = 2;

/// How a beam behaves.
#[derive(Clone, Copy)]
pub(super) struct Temper<'a> {
    /// The most states kept, if the memory allows.
    pub(super) width: usize,
    /// The beam gives up after this many ticks without progress.
    pub(super) patience: usize,
    pub(super) caution: Caution<'a>,
}

/// An estimate of what a state has left to do, updated from its parent's.
pub(super) trait Guide {
    /// What each state carries.
    type Plan;
    /// How a step would change a plan. Most steps are dropped, so this should be cheap.
    type Change;

    /// What a lost tick adds to an estimate. It is a multiple of 8.
    const TICK: u16;
    /// What a further step to the next dot adds to an estimate. It is at least 4.
    const STEP: u16;

    /// The estimate after `step`, where less is better, or `None` if the step is not worth taking.
    fn estimate(
        &mut self,
        plan: &Self::Plan,
        parent: &Parent,
        step: Step,
    ) -> Option<(u32, Self::Change)>;

    /// The plan of a child that is kept.
    fn apply(&mut self, plan: &Self::Plan, change: &Self::Change) -> Self::Plan;

    /// The most heap memory that one state's plan and changes take.
    fn bytes_per_state(&self) -> usize;

    /// The estimated cycles spent since the last call.
    fn take_work(&mut self) -> u32;
}

/// Plays on from `start`, which has not ended and whose plan is `plan`, and offers the result.
pub(super) fn run<G: Guide>(
    search: &mut Search,
    start: &Game,
    guide: G,
    plan: G::Plan,
    temper: Temper,
) -> Result<(), Stop> {
    let mut frontier = Frontier::new(start);
    let bytes = BYTES_PER_STATE + 2 * frontier.bytes_per_state() + guide.bytes_per_state();
    let width = temper.width.min(BEAM_BYTES / bytes).clamp(1, MAX_PARENTS);
    frontier.reserve(width);
    let cells = search.maze.cell_count();
    let mut beam = Beam {
        frontier,
        guide,
        width,
        members: vec![Member { plan, dots_hash: 0 }],
        candidates: Candidates::new(cells),
        caution: temper.caution,
        staleness: Staleness::default(),
        cell_keys: (0..cells).map(|_| search.random.long()).collect(),
    };
    let result = beam.advance_to_the_end(search, temper.patience);
    let left = beam.frontier.fewest_dots_left();
    let bonus = if left == 0 { search.maze.time_limit() - beam.frontier.time() } else { 0 };
    if search.maze.dots().len() as u32 - u32::from(left) + bonus >= search.best.score {
        search.offer_continuation(start, &beam.frontier.best_moves());
    }
    result
}

/// What the beam knows of a state besides its words.
struct Member<Plan> {
    plan: Plan,
    /// The keys of the dots eaten, combined by exclusive or.
    dots_hash: u32,
}

/// How to make a candidate into a member.
struct Birth<Change> {
    parent: u16,
    step: Step,
    dots_hash: u32,
    situation: u16,
    change: Change,
}

struct Beam<'m, G: Guide> {
    frontier: Frontier<'m>,
    guide: G,
    width: usize,
    /// In the frontier's order.
    members: Vec<Member<G::Plan>>,
    candidates: Candidates<Birth<G::Change>>,
    caution: Caution<'m>,
    staleness: Staleness,
    /// A random number for each cell, to hash states with.
    cell_keys: Vec<u32>,
}

impl<G: Guide> Beam<'_, G> {
    fn advance_to_the_end(&mut self, search: &mut Search, patience: usize) -> Result<(), Stop> {
        let work_per_state = WORK_PER_STATE + self.frontier.work_per_state();
        let (mut record, mut idle_ticks) = (u32::MAX, 0);
        while !self.frontier.is_finished() && idle_ticks < patience {
            let next_time = self.frontier.time() + 1;
            let Some(most_left) = search.most_dots_left(next_time, search.best.score) else {
                break;
            };
            if self.frontier.fewest_dots_left() == search.sealed_dots {
                break;
            }
            let Some(parents) = self.frontier.begin_tick() else { break };
            let dots_record = self.frontier.fewest_dots_left();
            let (steps, least) = self.gather(search.maze, most_left);
            self.select(G::TICK * if idle_ticks < TICKS_BEFORE_SPREADING { 1 } else { SPREADING });
            if least < record || self.frontier.fewest_dots_left() < dots_record {
                (record, idle_ticks) = (least, 0);
                self.staleness.end();
            } else {
                idle_ticks += 1;
            }
            if idle_ticks == TICKS_BEFORE_STALENESS {
                self.staleness.begin();
                search.spend(staleness::WORK_TO_BEGIN)?;
            }

            search.spend(WORK_PER_TICK + self.frontier.work_per_tick() + self.guide.take_work())?;
            search.spend(parents as u32 * work_per_state + steps * WORK_PER_CANDIDATE)?;
        }
        Ok(())
    }

    /// Lists the children that have at most `most_left` dots left. Returns how many there are, and
    /// the least of the guide's estimates.
    fn gather(&mut self, maze: &Maze, most_left: u32) -> (u32, u32) {
        self.candidates.clear(self.members.len());
        let (mut steps, mut least) = (0, u32::MAX);
        for (index, member) in (0..).zip(&self.members) {
            let parent = self.frontier.expand(index);
            let chasers_hash = hash(parent.chasers);
            let near_hash = self.staleness.chasers_hash(maze, &parent);
            for &step in parent.steps.as_slice() {
                if u32::from(parent.dots_left - u16::from(step.eats)) > most_left {
                    continue;
                }
                let Some((estimate, change)) = self.guide.estimate(&member.plan, &parent, step)
                else {
                    continue;
                };
                let key = self.cell_keys[step.to.index()];
                let dots_hash = if step.eats { member.dots_hash ^ key } else { member.dots_hash };
                let progress_hash = dots_hash ^ key.rotate_left(16);
                let situation = progress_hash as u16 ^ near_hash;
                let danger = self.caution.penalty(step.to, parent.chasers);
                // Less than a step, so that it only breaks ties, differently in each round.
                let noise = (progress_hash >> 16) % 4;
                let penalty = u32::from(danger) * u32::from(G::TICK / 8)
                    + u32::from(self.staleness.steps(situation) * G::STEP);
                self.candidates.add(Candidate {
                    estimate: estimate + penalty + noise,
                    cell: step.to,
                    progress_hash: progress_hash as u16,
                    state_hash: progress_hash ^ chasers_hash,
                    payload: Birth { parent: index, step, dots_hash, situation, change },
                });
                (steps, least) = (steps + 1, least.min(estimate));
            }
        }
        (steps, least)
    }

    /// Makes the best candidates the new members.
    fn select(&mut self, tick: u16) {
        let adopt = |birth: &Birth<G::Change>| {
            self.frontier.draft(birth.parent, birth.step);
            self.frontier.adopt(birth.parent, birth.step);
            self.staleness.visit(birth.situation);
            let plan = &self.members[usize::from(birth.parent)].plan;
            Member { plan: self.guide.apply(plan, &birth.change), dots_hash: birth.dots_hash }
        };
        self.members = self.candidates.best_first(tick).take(self.width).map(adopt).collect();
    }
}
