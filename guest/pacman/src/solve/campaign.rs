//! Spends a budget on many beam searches, each of which tries to improve the best game.
//!
//! A round keeps the best game up to a random tick, plans a new route through the dots that are
//! left, and sends a beam along it. Whether a guarded dot can be had cheaply depends on where the
//! chasers have been led long before, so many different routes do better than one very wide beam.

use alloc::vec::Vec;

use super::beam::{self, Reach};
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
const WORK_PER_DOT: u32 = 22_000;

const PLANNING_STEPS_PER_DOT: u32 = 4;

/// The ticks for which a beam waits for progress. Every few rounds, while no game clears the maze,
/// it waits long enough for a patrol to go all the way round.
const PATIENCE: usize = 60;
const ROUNDS_PER_LONG_WAIT: u32 = 5;

/// While no game clears the maze, that may be impossible, and one round in this many is greedy.
const ROUNDS_PER_GREEDY: u32 = 3;

/// A greedy beam costs about this many times more for its width.
const GREEDY_COST: usize = 4;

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
    let widest = affordable.max(FIRST_WIDTH);
    let mut reach = Reach { width: FIRST_WIDTH, patience: PATIENCE };
    greedy_round(search, &Game::new(search.maze), reach)?;

    let distances = Distances::new(search)?;
    for round in 1.. {
        if try_proof && round == PROOF_AFTER_ROUNDS && dots <= PROOF_MAX_DOTS {
            exact::run(search, PROOF_LAST_PERCENT)?;
        }
        if search.best.optimal || search.is_unbeatable() {
            break;
        }
        let is_fresh = reach.width < widest || search.random.below(ROUNDS_PER_FRESH_START) == 0;
        let ticks = search.best.moves.len().max(1);
        let kept = if is_fresh { 0 } else { search.random.long() as usize % ticks };
        let start = search.best_game_until(kept)?;
        let now_and_then = |period| round % period == 0 && !search.has_cleared();
        let lap = if now_and_then(ROUNDS_PER_LONG_WAIT) { 2 * search.maze.cell_count() } else { 0 };
        reach = Reach { width: widest.min(2 * reach.width), patience: PATIENCE + lap };
        match &distances {
            Some(distances) if !now_and_then(ROUNDS_PER_GREEDY) => {
                route_round(search, &start, distances, reach)?;
            }
            _ => greedy_round(search, &start, reach)?,
        }
    }
    search.best.optimal = true;
    Ok(())
}

fn greedy_round(search: &mut Search, start: &Game, reach: Reach) -> Result<(), Stop> {
    let reach = Reach { width: FIRST_WIDTH.max(reach.width / GREEDY_COST), ..reach };
    beam::run(search, start, Greedy::new(search.maze), [start.player()].into(), reach)
}

fn route_round(
    search: &mut Search,
    start: &Game,
    distances: &Distances,
    reach: Reach,
) -> Result<(), Stop> {
    let (eaten, uneaten) = dots_after(search, start, distances);
    let mut planner = Planner::new(search, distances, start.player(), &eaten, uneaten)?;
    let affordable = search.work_per_percent() / planner.work_per_step() * PLANNING_SHARE;
    planner.anneal(search, affordable.min(planner.dots().len() as u32 * PLANNING_STEPS_PER_DOT))?;

    let route = Route::new(distances, planner.dots());
    let deadline =
        if search.has_cleared() { search.best.moves.len() as u32 + SLACK } else { u32::MAX };
    beam::run(search, start, RouteGuide::new(distances, &route, deadline), route, reach)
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
