//! Spends a budget on many beam searches, each of which tries to improve the best game.
//!
//! A round keeps the best game up to a random tick, plans a new route through the dots that are
//! left, and sends a beam along it. Whether a guarded dot can be had cheaply depends on where the
//! chasers have been led long before, so many different routes do better than one very wide beam.

use alloc::vec::Vec;

use super::beam::{self, Temper};
use super::caution::Caution;
use super::distances::Distances;
use super::exact;
use super::greedy::Greedy;
use super::planner::Planner;
use super::route::{Route, RouteGuide};
use super::search::{Search, Stop};
use crate::{Cell, Game};

/// The width of the first beam. It doubles in each round until a round takes its share.
const FIRST_WIDTH: usize = 8;

/// The percentages of the budget that one round's beam and planning may take.
const BEAM_SHARE: u32 = 6;
const PLANNING_SHARE: u32 = 3;

/// Roughly the cycles that a unit of width costs for each dot.
const WORK_PER_DOT: u32 = 32_000;

const PLANNING_STEPS_PER_DOT: u32 = 4;

/// A round with fewer dots before it is wider, by at most this factor.
const MOST_WIDENING: usize = 4;

/// The ticks for which a beam waits for progress. Every few rounds, while no game clears the maze,
/// it waits long enough for a patrol to go all the way round.
const PATIENCE_TO_IMPROVE: usize = 60;
const PATIENCE_TO_CLEAR: usize = 160;
const ROUNDS_PER_LONG_WAIT: u32 = 5;

/// While no game clears the maze, that may be impossible, and one round in this many is greedy.
const ROUNDS_PER_GREEDY: u32 = 3;

/// A greedy beam costs about this many times more for its width.
const GREEDY_COST: usize = 2;

/// One round in this many keeps nothing of the best game.
const ROUNDS_PER_FRESH_START: u16 = 4;

/// A state is dropped when its route would end this many ticks after the best game does.
const SLACK: u32 = 4;

/// A proof is tried in a maze of at most this many dots, after this many rounds, and until this
/// much of the budget is spent.
const PROOF_MAX_DOTS: usize = 100;
const PROOF_AFTER_ROUNDS: u32 = 4;
const PROOF_LAST_PERCENT: u8 = 50;

/// Runs rounds until the budget is spent or the best game is known to be optimal.
pub(super) fn run(search: &mut Search, try_proof: bool) -> Result<(), Stop> {
    let dots = search.maze.dots().len();
    let affordable = (search.work_per_percent() / WORK_PER_DOT * BEAM_SHARE) as usize / dots;
    let (mut width, widest) = (FIRST_WIDTH, affordable.max(FIRST_WIDTH));
    let temper = Temper { width, patience: PATIENCE_TO_CLEAR, caution: Caution::default() };
    greedy_round(search, &Game::new(search.maze), temper)?;

    let distances = Distances::new(search)?;
    for round in 1.. {
        if try_proof && round == PROOF_AFTER_ROUNDS && dots <= PROOF_MAX_DOTS {
            exact::run(search, PROOF_LAST_PERCENT)?;
        }
        if search.best.optimal || search.is_unbeatable() {
            break;
        }
        let kept = if width < widest { 0 } else { ticks_to_keep(search) };
        let start = search.best_game_until(kept)?;
        width = widest.min(2 * width);
        let cleared = search.has_cleared();
        let temper = Temper {
            width: (width * dots / usize::from(start.dots_left())).min(width * MOST_WIDENING),
            patience: match round % ROUNDS_PER_LONG_WAIT {
                _ if cleared => PATIENCE_TO_IMPROVE,
                0 => PATIENCE_TO_CLEAR + 2 * search.maze.cell_count(),
                _ => PATIENCE_TO_CLEAR,
            },
            caution: Caution::draw(&mut search.random, distances.as_ref(), cleared),
        };
        match &distances {
            Some(distances) if cleared || round % ROUNDS_PER_GREEDY != 0 => {
                route_round(search, &start, distances, temper)?;
            }
            _ => greedy_round(search, &start, temper)?,
        }
    }
    search.best.optimal = true;
    Ok(())
}

/// Draws how much of the best game a round keeps. A game that failed is often cut near its end.
fn ticks_to_keep(search: &mut Search) -> usize {
    const LEAST_REDONE: usize = 20;
    let ticks = search.best.moves.len();
    if ticks == 0 || search.random.below(ROUNDS_PER_FRESH_START) == 0 {
        return 0;
    }
    let redone = search.random.long() as usize % ticks;
    let halvings = if search.has_cleared() { 0 } else { search.random.below(2) };
    ticks.saturating_sub((redone >> halvings).max(LEAST_REDONE))
}

fn greedy_round(search: &mut Search, start: &Game, temper: Temper) -> Result<(), Stop> {
    let temper = Temper { width: FIRST_WIDTH.max(temper.width / GREEDY_COST), ..temper };
    beam::run(search, start, Greedy::new(search.maze), [start.player()].into(), temper)
}

fn route_round(
    search: &mut Search,
    start: &Game,
    distances: &Distances,
    temper: Temper,
) -> Result<(), Stop> {
    let (eaten, uneaten) = dots_after(search, start, distances);
    let mut planner = Planner::new(search, distances, start.player(), &eaten, uneaten)?;
    let affordable = search.work_per_percent() / planner.work_per_step() * PLANNING_SHARE;
    planner.anneal(search, affordable.min(planner.dots().len() as u32 * PLANNING_STEPS_PER_DOT))?;

    let route = Route::new(distances, planner.dots());
    let deadline =
        if search.has_cleared() { search.best.moves.len() as u32 + SLACK } else { u32::MAX };
    beam::run(search, start, RouteGuide::new(distances, &route, deadline), route, temper)
}

/// The dots that the best game eats after `start`, in order, and those in reach that it leaves.
fn dots_after(search: &Search, start: &Game, distances: &Distances) -> (Vec<Cell>, Vec<Cell>) {
    let maze = search.maze;
    let mut left = alloc::vec![false; maze.cell_count()];
    for &dot in maze.dots() {
        left[dot.index()] = start.has_dot(dot) && distances.connects(start.player(), dot);
    }
    let walk =
        search.best.moves[start.time() as usize..].iter().scan(start.player(), |cell, &step| {
            *cell = maze.after(*cell, step)?;
            Some(*cell)
        });
    let eaten = walk.filter(|cell| core::mem::take(&mut left[cell.index()])).collect();
    (eaten, maze.dots().iter().copied().filter(|dot| left[dot.index()]).collect())
}
