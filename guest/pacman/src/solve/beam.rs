//! Beam search: advance a tick at a time, and keep only the states that a [`Guide`] likes best.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use super::candidates::{self, Candidate, Candidates, MAX_PARENTS};
use super::caution::Caution;
use super::guide::Guide;
use super::positions::{Exit, Position, Positions};
use super::pursuit::{Pursuit, hash};
use super::search::{Search, Stop, work_per_tick};
use super::staleness::{self, Staleness};
use super::temper::Temper;
use super::trail::{Trace, Trail};
use crate::{Game, Maze, Move};

/// The memory for a beam's positions, and for the chasers of the states of one tick.
const POSITION_BYTES: usize = 2_600_000;
const CHASER_BYTES: usize = 200_000;

/// How many positions a beam has room for, for each state.
const MIN_POSITIONS: usize = 3;
const MAX_POSITIONS: usize = 32;

/// Estimated cycles, besides those of the parts.
const WORK_PER_TICK: u32 = 16_000;
const WORK_PER_STATE: u32 = 4700;
const WORK_PER_CELL: u32 = 800;
const WORK_PER_UNIT_OF_WIDTH: u32 = 2000;

/// After this many ticks without progress, the beam begins to avoid where it has been.
const TICKS_BEFORE_STALENESS: usize = 12;

/// After this many ticks without progress, the beam minds crowding twice as much, and spreads out.
const TICKS_BEFORE_SPREADING: usize = 40;

/// How much a beam may search.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most states kept, if the memory allows.
    pub(super) width: usize,
    /// The beam gives up after this many ticks without progress.
    pub(super) patience: usize,
    /// A state is dropped when its plan would end after this time.
    pub(super) deadline: u32,
}

/// Plays on from `start`, which has not ended and whose plan is `plan`, and offers the result.
pub(super) fn run<G: Guide>(
    search: &mut Search,
    start: &Game,
    (guide, plan): (G, G::Plan),
    limits: Limits,
    temper: Temper,
) -> Result<(), Stop> {
    let maze = search.maze;
    let (pursuit, chasers) = Pursuit::new(start);
    let most_positions = Positions::most(maze, &guide, POSITION_BYTES).max(MIN_POSITIONS);
    let fitting = (most_positions / MIN_POSITIONS).min(CHASER_BYTES / (2 * chasers.len() + 1));
    let width = limits.width.min(fitting).clamp(1, MAX_PARENTS);
    let capacity = most_positions.min(width * MAX_POSITIONS);
    search.spend(candidates::WORK_TO_BEGIN + width as u32 * WORK_PER_UNIT_OF_WIDTH)?;
    search.spend(maze.cell_count() as u32 * WORK_PER_CELL)?;

    let [mut parents, mut states] = [(); 2].map(|()| Layer::new(width, chasers.len()));
    parents.chasers[..chasers.len()].copy_from_slice(&chasers);
    states.count = 1;
    let mut beam = Beam {
        maze,
        limits,
        caution: temper.caution,
        pursuit,
        positions: Positions::new(start, (guide, plan), capacity, temper.noise, &mut search.random),
        trail: Trail::new(start.dots_left()),
        parents,
        states,
        candidates: Candidates::new(width, temper.crowding, G::TICK),
        staleness: Staleness::new(G::STEP),
    };
    let result = beam.advance_to_the_end(search);
    let left = beam.trail.fewest_dots_left();
    let bonus = if left == 0 { maze.time_limit() - beam.pursuit.time() } else { 0 };
    if maze.dots().len() as u32 - u32::from(left) + bonus >= search.best.score {
        let moves = beam.trail.best_moves();
        search.offer_continuation(start, &moves);
        result?;
        return search.spend((moves.len() as u32).saturating_mul(work_per_tick(maze)));
    }
    result
}

/// The states of one tick.
struct Layer {
    count: usize,
    positions: Vec<u16>,
    traces: Vec<Trace>,
    /// Indices into the layer before, whose chasers these states have.
    parents: Vec<u16>,
    /// Each state's chasers in turn, once they have moved.
    chasers: Vec<u16>,
}

impl Layer {
    fn new(width: usize, chasers: usize) -> Self {
        Self {
            count: 0,
            positions: vec![0; width],
            traces: vec![Trace::ROOT; width],
            parents: vec![0; width],
            chasers: vec![0; width * chasers],
        }
    }
}

struct Beam<'m, G: Guide> {
    maze: &'m Maze,
    limits: Limits,
    caution: Caution<'m>,
    pursuit: Pursuit<'m>,
    positions: Positions<'m, G>,
    trail: Trail,
    parents: Layer,
    states: Layer,
    candidates: Candidates,
    staleness: Staleness,
}

impl<G: Guide> Beam<'_, G> {
    fn advance_to_the_end(&mut self, search: &mut Search) -> Result<(), Stop> {
        let work_per_state = WORK_PER_STATE
            + self.pursuit.work_per_state()
            + self.caution.work_per_state(self.pursuit.chasers());
        let mut least = self.positions.get(0).outlook.estimate;
        let (mut record, mut idle_ticks) = (i32::MAX, 0);
        while self.states.count > 0
            && self.trail.fewest_dots_left() > search.sealed_dots
            && self.pursuit.time() < self.maze.time_limit()
            && idle_ticks < self.limits.patience
        {
            let Some(most_left) = search.most_dots_left(self.pursuit.time(), search.best.score)
            else {
                break;
            };
            let (count, width) = (self.states.count, self.states.positions.len());
            if !self.trail.prune(&mut self.states.traces[..count]) {
                break;
            }
            self.positions.make_room(width, &mut self.states.positions[..count]);
            let dots_record = self.trail.fewest_dots_left();
            self.expand(least, most_left);
            swap(&mut self.parents, &mut self.states);
            let work =
                self.candidates.penalise(idle_ticks >= TICKS_BEFORE_SPREADING, &self.staleness);
            least = self.select();

            let staleness = self.staleness.work_per_state(self.pursuit.chasers());
            search.spend(count as u32 * (work_per_state + staleness))?;
            search.spend(work + self.positions.take_work())?;
            search.spend(WORK_PER_TICK + self.pursuit.work_per_tick())?;
            if least < record || self.trail.fewest_dots_left() < dots_record {
                (record, idle_ticks) = (least, 0);
                self.staleness.end();
            } else {
                idle_ticks += 1;
            }
            if idle_ticks == TICKS_BEFORE_STALENESS {
                self.staleness.begin();
                search.spend(staleness::WORK_TO_BEGIN)?;
            }
        }
        Ok(())
    }

    /// Moves the monsters, and queues the safe moves of the states that have at most `most_left`
    /// dots left. No state's estimate is below `least`.
    #[inline(never)]
    fn expand(&mut self, least: i32, most_left: u32) {
        let ticks_left = self.limits.deadline.saturating_sub(self.pursuit.time());
        // Leaves room below for what a move can gain.
        let base = least - 4 * i32::from(G::TICK);
        let chasers = self.pursuit.chasers() as u16;
        self.pursuit.begin_tick();
        let Layer { count, positions, parents, chasers: rest, .. } = &mut self.states;
        let mut rest = &mut rest[..];
        for (index, (&position, &parent)) in (0..).zip(positions[..*count].iter().zip(&*parents)) {
            let after;
            (after, rest) = rest.split_at_mut(chasers.into());
            let position = self.positions.get(position);
            if position.outlook.ticks > ticks_left || u32::from(position.dots_left) > most_left {
                continue;
            }
            let player = position.here().cell;
            let before = &self.parents.chasers[usize::from(parent) * usize::from(chasers)..];
            let safe = self.pursuit.chase(player, before, after);
            let danger = self.caution.penalty(player, after) * (G::TICK / 8);
            let rating = (position.outlook.estimate - base + i32::from(danger)).min(0x3000) as i16;
            let hashes = (hash(after), self.staleness.chasers_hash(self.maze, player, after));
            add_children(&mut self.candidates, index, position, safe, rating, hashes);
        }
    }

    /// Makes states of the best candidates, and returns their least estimate.
    #[inline(never)]
    fn select(&mut self) -> i32 {
        let (parents, states) = (&self.parents, &mut self.states);
        let (mut least, mut count) = (i32::MAX, 0);
        self.candidates.take_best(states.positions.len() as u16, |candidate| {
            let (parent, step) = (usize::from(candidate.parent), usize::from(candidate.step));
            self.staleness.visit(candidate.situation);
            let to = self.positions.follow(parents.positions[parent], step);
            let position = self.positions.get(to);
            states.traces[count] =
                self.trail.extend(parents.traces[parent], Move::ALL[step], position.dots_left);
            (states.positions[count], states.parents[count]) = (to, candidate.parent);
            (least, count) = (least.min(position.outlook.estimate), count + 1);
        });
        states.count = count;
        least
    }
}

/// Adds a candidate for each of the `safe` moves of the state `parent`, given the hashes of all its
/// chasers and of the near ones.
#[inline(never)]
fn add_children(
    candidates: &mut Candidates,
    parent: u16,
    position: &Position,
    mut safe: u8,
    rating: i16,
    (all, near): (u32, u16),
) {
    let chasers = (all >> 8) as u16;
    for (step, &Exit { key, cell, change, .. }) in (0..).zip(&position.exits) {
        if safe & 1 != 0 {
            let (position, state, situation) = (key as u16, key ^ all, key as u16 ^ near);
            let candidate = Candidate { parent, step, cell, position, chasers, state, situation };
            candidates.add(candidate, (rating + change).max(0) as u16);
        }
        safe >>= 1;
    }
}
