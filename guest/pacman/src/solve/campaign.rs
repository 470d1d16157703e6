//! Spends a budget on many beam searches, each of which tries to improve the best game.
//!
//! A round keeps the best game up to a random tick, plans a new route through the dots that are
//! left, and sends a beam along it. Whether a guarded dot can be had cheaply depends on where the
//! chasers have been led long before, so many different routes do better than one very wide beam.

use core::ops::Range;

use super::beam::{self, Limits};
use super::distances::Distances;
use super::dots::runs;
use super::greedy::Greedy;
use super::route::{Route, RouteGuide};
use super::search::{Search, Stop};
use super::temper::Temper;
use super::terrain::Terrain;
use super::{bounty, exact, planner};
use crate::Game;

/// The width of the first beam. It doubles in each round, and jumps to the full width from a quarter.
const FIRST_WIDTH: usize = 8;

/// Roughly the cycles that a unit of width costs for each dot, and for each junction.
const WORK_PER_DOT: u32 = 9000;
const WORK_PER_JUNCTION: u32 = 48_000;

/// The percentage of the budget that one round's beam may take. Without chasers there are fewer
/// states that matter, and more rounds do better.
const SHARE_WITH_CHASERS: u32 = 5;
const SHARE_WITHOUT_CHASERS: u32 = 4;

/// A beam narrower than this is too easily trapped, and takes twice its share.
const NARROW: usize = 32;

/// The cycles for planning, for each unit of width and each dot.
const PLANNING_WITH_CHASERS: u32 = 2000;
const PLANNING_WITHOUT_CHASERS: u32 = 4800;

/// Planning begins from the order of the best game, with a heat that is drawn from these. It seldom
/// strays far from that, so some of the plans for a whole game begin from nothing, and hotter.
const HEATS: Range<u16> = 50..180;
const PERCENT_STARTING_OVER: u16 = 40;
const HEAT_TO_START_OVER: u16 = 200;

/// While no game clears the maze, the bounty for a dot in a dead end is drawn from below this many
/// eighths of a tick.
const BOUNTIES: u16 = 56;

/// A round with fewer dots before it is wider, by at most this many percent.
const MAX_WIDENING: usize = 50;

/// The ticks for which a beam waits for progress. Every few rounds, while no game clears the maze,
/// it waits long enough for a patrol to go all the way round.
const PATIENCE_TO_IMPROVE: usize = 60;
const PATIENCE_TO_CLEAR: usize = 160;
const ROUNDS_PER_LONG_WAIT: u32 = 5;

/// While no game clears the maze, that may be impossible, and one round in this many is greedy.
const ROUNDS_PER_GREEDY: u32 = 3;

/// A greedy beam costs about this many times more for its width.
const GREEDY_COST: usize = 2;

/// A bad start is seldom mended later, unless chasers can be dodged at every turn. So once the maze
/// is cleared, rounds keep nothing of the best game until this much of the budget is spent. After
/// that, one round in so many keeps nothing.
const EXPLORING_PERCENT: u8 = 70;
const ROUNDS_PER_FRESH_START: u16 = 3;

/// A state is dropped when its route would end this many ticks after the best game does.
const SLACK: u32 = 4;

/// A proof is tried in a maze of at most this many dots, after this many rounds, and until this
/// much of the budget is spent.
const PROOF_MAX_DOTS: usize = 100;
const PROOF_AFTER_ROUNDS: u32 = 3;
const PROOF_LAST_PERCENT: u8 = 50;

/// Runs rounds until the budget is spent or the best game is known to be optimal.
pub(super) fn run(search: &mut Search, try_proof: bool) -> Result<(), Stop> {
    let dots = search.maze.dots().len();
    let terrain = Terrain::of(search.maze);
    let work_per_dot = WORK_PER_DOT + WORK_PER_JUNCTION / u32::from(terrain.spacing);
    let share = if terrain.chased { SHARE_WITH_CHASERS } else { SHARE_WITHOUT_CHASERS };
    let affordable = (search.work_per_percent() / work_per_dot * share) as usize / dots;
    let (mut width, widest) = (FIRST_WIDTH, (affordable + affordable.min(NARROW)).max(FIRST_WIDTH));
    let limits = Limits { width, patience: PATIENCE_TO_CLEAR, deadline: u32::MAX };
    greedy_round(search, &Game::new(search.maze), limits)?;

    let distances = Distances::new(search)?;
    let has_time = dots as u32 <= search.maze.time_limit();
    for round in 1.. {
        if try_proof && round == PROOF_AFTER_ROUNDS && dots <= PROOF_MAX_DOTS {
            exact::run(search, PROOF_LAST_PERCENT)?;
        }
        if search.best.optimal || search.is_unbeatable() {
            break;
        }
        let kept = if width < widest { 0 } else { ticks_to_keep(search, terrain) };
        let start = search.best_game_until(kept)?;
        width = if 4 * width < widest { 2 * width } else { widest };
        let cleared = search.has_cleared();
        let limits = Limits {
            width: (width * dots / usize::from(start.dots_left()))
                .min(width + width * MAX_WIDENING / 100),
            patience: match round % ROUNDS_PER_LONG_WAIT {
                _ if cleared => PATIENCE_TO_IMPROVE,
                0 => PATIENCE_TO_CLEAR + 2 * search.maze.cell_count(),
                _ => PATIENCE_TO_CLEAR,
            },
            deadline: if cleared { search.best.moves.len() as u32 + SLACK } else { u32::MAX },
        };
        match &distances {
            Some(distances) if cleared || (has_time && round % ROUNDS_PER_GREEDY != 0) => {
                route_round(search, &start, distances, terrain, limits)?;
            }
            _ => greedy_round(search, &start, limits)?,
        }
    }
    search.best.optimal = true;
    Ok(())
}

/// Draws how much of the best game a round keeps. A game that failed is often cut near its end.
fn ticks_to_keep(search: &mut Search, terrain: Terrain) -> usize {
    const LEAST_REDONE: usize = 20;
    let ticks = search.best.moves.len();
    let dodges = terrain.chased && terrain.spacing == Terrain::MIN_SPACING;
    let explores = !dodges && search.has_cleared() && search.percent() < EXPLORING_PERCENT;
    if ticks == 0 || explores || search.random.below(ROUNDS_PER_FRESH_START) == 0 {
        return 0;
    }
    let redone = search.random.long() as usize % ticks;
    let halvings = if search.has_cleared() { 0 } else { search.random.below(2) };
    ticks.saturating_sub((redone >> halvings).max(LEAST_REDONE))
}

fn greedy_round(search: &mut Search, start: &Game, limits: Limits) -> Result<(), Stop> {
    let limits = Limits { width: FIRST_WIDTH.max(limits.width / GREEDY_COST), ..limits };
    let temper = Temper::for_greed(&mut search.random);
    beam::run(search, start, (Greedy::new(search.maze), [start.player()].into()), limits, temper)
}

fn route_round(
    search: &mut Search,
    start: &Game,
    distances: &Distances,
    terrain: Terrain,
    limits: Limits,
) -> Result<(), Stop> {
    let (maze, player) = (search.maze, start.player());
    let starts_over = start.time() == 0 && search.random.below(100) < PERCENT_STARTING_OVER;
    let (model, heat) = if starts_over {
        (&[][..], HEAT_TO_START_OVER)
    } else {
        let heat = HEATS.start + search.random.below(HEATS.end - HEATS.start);
        (&search.best.moves[start.time() as usize..], heat)
    };
    let walk = model.iter().scan(player, |cell, &step| {
        *cell = maze.after(*cell, step)?;
        Some(*cell)
    });
    let eaten = runs(start, walk.clone()).len();
    let in_reach = maze.dots().iter().copied().filter(|&dot| distances.connects(player, dot));
    let mut runs = runs(start, walk.chain(in_reach));
    planner::nearest_first(search, distances, player, &mut runs, eaten)?;
    let dots = usize::from(start.dots_left() - search.sealed_dots);
    let work = if terrain.chased { PLANNING_WITH_CHASERS } else { PLANNING_WITHOUT_CHASERS };
    let budget = ((limits.width * dots) as u32).saturating_mul(work);
    planner::anneal(search, distances, player, &mut runs, heat, budget)?;

    let route = Route::new(distances, player, &runs, dots);
    let cleared = search.has_cleared();
    let bounty = if cleared { 0 } else { search.random.below(BOUNTIES) as u8 };
    let bounties = bounty::in_dead_ends(maze, bounty);
    let guide = RouteGuide::new(maze, distances, &bounties, &route);
    let temper = Temper::for_route(&mut search.random, distances, terrain, cleared);
    beam::run(search, start, (guide, route), limits, temper)
}
