//! A short route through the runs of dots as if there were no monsters, by simulated annealing.
//!
//! A step cuts two legs, and joins the ends that are near each other. Either that reverses the
//! stretch between the cuts (2-opt), or it closes the stretch into a loop, which is opened at any
//! leg and put in where it touches the rest (3-opt, or a double bridge). In a good route most runs
//! follow a neighbour, so steps begin only at the few longer legs.

use alloc::vec;
use alloc::vec::Vec;

use games_common::Random;

use super::distances::Distances;
use super::dots::Run;
use super::near::Near;
use super::search::{Search, Stop};
use crate::Cell;

/// Estimated cycles.
const WORK_PER_PLACE: u32 = 420;
const WORK_PER_STEP: u32 = 1250;
const WORK_PER_EXCHANGE: u32 = 1150;
const WORK_PER_PATCH: u32 = 1500;
const WORK_PER_MOVED_END: u32 = 160;
const WORK_PER_COMPARISON: u32 = 230;

/// Small routes are as good as they get after this many sweeps.
const MAX_SWEEPS: u32 = 1000;

/// A sweep tries as many steps from each end of a leg as the leg is long, up to this many.
const MAX_STEPS_PER_LEG: i16 = 8;

/// How many places are tried for a loop.
const PATCHES: usize = 4;

/// A route being improved.
///
/// Ends are numbered: 0 is the player, those of the runs follow, and the last is the finish, which
/// is no distance from anywhere.
pub(super) struct Planner<'a> {
    /// By end, its cell and the distances from that. Of two ends, the later one's row is read.
    cells: Vec<Cell>,
    rows: Vec<&'a [u16]>,
    /// By end, but for the finish.
    near: Vec<Near>,
    /// The ends in order. A leg joins each even place to the next.
    tour: Vec<u16>,
    /// By end, its place in `tour`.
    places: Vec<u16>,
    work: u32,
}

/// Orders the `runs` after the first `placed` by going on to whichever is nearest.
pub(super) fn nearest_first(
    search: &mut Search,
    distances: &Distances,
    player: Cell,
    runs: &mut [Run],
    placed: usize,
) -> Result<(), Stop> {
    for next in placed..runs.len() {
        let from = next.checked_sub(1).map_or(player, |last| runs[last][1]);
        let ends = runs[next..].as_flattened().iter().enumerate();
        let nearest = ends.min_by_key(|&(_, &end)| distances.between(from, end));
        let nearest = nearest.map_or(0, |(index, _)| index);
        runs.swap(next, next + nearest / 2);
        runs[next].rotate_left(nearest % 2);
        search.spend(2 * (runs.len() - next) as u32 * WORK_PER_COMPARISON)?;
    }
    Ok(())
}

/// Improves the order of `runs` for at most about `budget` cycles. At first a step is accepted with
/// a chance of `heat` in 256 for each tick that it adds.
pub(super) fn anneal(
    search: &mut Search,
    distances: &Distances,
    player: Cell,
    runs: &mut [Run],
    heat: u16,
    budget: u32,
) -> Result<(), Stop> {
    let from_finish = vec![0; search.maze.cell_count()];
    let cells = [&[player], runs.as_flattened(), &[player]].concat();
    let rows = runs.as_flattened().iter().map(|&end| distances.row(end));
    let mut planner = Planner {
        rows: [&[][..]].into_iter().chain(rows).chain([&from_finish[..]]).collect(),
        near: Near::lists(search, &cells[..cells.len() - 1])?,
        tour: (0..cells.len() as u16).collect(),
        places: (0..cells.len() as u16).collect(),
        cells,
        work: 0,
    };

    let (mut shortest, mut excess, mut spent) = (planner.tour.clone(), 0, 0);
    for sweep in 0..MAX_SWEEPS {
        let cooled = (sweep * 256 / MAX_SWEEPS).max(spent / (budget / 256 + 1));
        if cooled >= 256 {
            break;
        }
        excess +=
            planner.sweep(&mut search.random, (u32::from(heat) * (256 - cooled) / 256) as u16);
        if excess <= 0 {
            shortest.copy_from_slice(&planner.tour);
            excess = 0;
        }
        spent += planner.work;
        search.spend(core::mem::take(&mut planner.work))?;
    }
    for (cell, &end) in runs.as_flattened_mut().iter_mut().zip(&shortest[1..]) {
        *cell = planner.cells[usize::from(end)];
    }
    Ok(())
}

impl Planner<'_> {
    /// The distance between the ends at two places.
    #[inline]
    fn distance(&self, one: u16, other: u16) -> i16 {
        let (one, other) = (self.tour[usize::from(one)], self.tour[usize::from(other)]);
        self.rows[usize::from(one.max(other))][self.cells[usize::from(one.min(other))].index()]
            as i16
    }

    /// The place of an end that is at most `reach` from the one at `place`.
    #[inline]
    fn draw_near(&self, random: &mut Random, place: u16, reach: i32) -> Option<u16> {
        let Some(near) = self.near.get(usize::from(self.tour[usize::from(place)])) else {
            return Some(random.below(self.tour.len() as u16));
        };
        near.draw(random, reach).map(|end| self.places[usize::from(end)])
    }

    /// Tries steps from every place, and returns how much longer the route has become.
    fn sweep(&mut self, random: &mut Random, heat: u16) -> i32 {
        let mut growth = 0;
        for place in 0..self.tour.len() as u16 {
            let steps = match self.distance(place, place ^ 1) {
                // The leg to the finish.
                0 => MAX_STEPS_PER_LEG,
                1 => 0,
                leg => leg.min(MAX_STEPS_PER_LEG),
            };
            self.work += WORK_PER_PLACE;
            for _ in 0..steps {
                growth += self.step(random, place, heat).unwrap_or(0);
            }
        }
        growth
    }

    /// What joining the ends at `one` and `other`, and then their `mates`, adds to the route.
    #[inline]
    fn exchange(&self, (one, other): (u16, u16), mates: (u16, u16)) -> i32 {
        i32::from(self.distance(one, other) + self.distance(mates.0, mates.1))
            - i32::from(self.distance(one, mates.0) + self.distance(other, mates.1))
    }

    /// Tries to join the end at `place` to a near one. Returns the growth, if the route has changed.
    fn step(&mut self, random: &mut Random, place: u16, heat: u16) -> Option<i32> {
        let mut slack = 0;
        while random.word() & 0xFF < heat {
            slack += 1;
        }
        self.work += WORK_PER_STEP;
        // One of a good step's new legs is shorter than the one that it replaces.
        let reach = i32::from(self.distance(place, place ^ 1)) + slack - 1;
        let other = self.draw_near(random, place, reach)?;
        let (start, end) = (place.min(other) | 1, place.max(other) | 1);
        if start == end {
            return None;
        }
        self.work += WORK_PER_EXCHANGE;
        let growth = self.exchange((place, other), (place ^ 1, other ^ 1));
        let allowed = slack - growth;
        if allowed < 0 {
            return None;
        }
        if (place ^ other) & 1 == 1 {
            return Some(growth + self.patch(random, start, end, allowed)?);
        }
        self.tour[start.into()..end.into()].reverse();
        self.renumber(start.into(), end.into());
        Some(growth)
    }

    /// Closes the places from `start` up to `end` into a loop, and puts that back anywhere if it
    /// adds at most `allowed`. Returns what it adds.
    fn patch(&mut self, random: &mut Random, start: u16, end: u16, allowed: i32) -> Option<i32> {
        // The place at the other end of a leg, once the loop is closed.
        let mate = |place| match place {
            _ if place == start => end - 1,
            _ if place == end - 1 => start,
            _ if place == start - 1 => end,
            _ if place == end => start - 1,
            _ => place ^ 1,
        };
        let (inside, outside, growth) = (0..PATCHES).find_map(|_| {
            self.work += WORK_PER_PATCH;
            let inside = start + random.below(end - start);
            let reach = i32::from(self.distance(inside, mate(inside))) + allowed;
            let outside = self.draw_near(random, inside, reach)?;
            let growth = (!(start..end).contains(&outside))
                .then(|| self.exchange((inside, outside), (mate(inside), mate(outside))))?;
            (growth <= allowed).then_some((inside, outside, growth))
        })?;

        let (start, end, gap) = (usize::from(start), usize::from(end), usize::from(outside | 1));
        self.tour[start..end].rotate_left(usize::from(inside | 1) - start);
        if (inside ^ outside) & 1 == 0 {
            self.tour[start..end].reverse();
        }
        if gap < start {
            self.tour[gap..end].rotate_right(end - start);
        } else if gap > end {
            self.tour[start..gap].rotate_left(end - start);
        }
        self.renumber(start.min(gap), end.max(gap));
        Some(growth)
    }

    fn renumber(&mut self, start: usize, end: usize) {
        for (place, &end) in (start as u16..).zip(&self.tour[start..end]) {
            self.places[usize::from(end)] = place;
        }
        self.work += (end - start) as u32 * WORK_PER_MOVED_END;
    }
}
