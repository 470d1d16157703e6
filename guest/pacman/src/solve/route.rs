//! The guide in which every position has its own route through all the dots that it has left.
//!
//! The estimate is that route's length. It is exact but for the monsters, so it knows what a dot
//! left behind or a corridor walked twice will cost. It is also incremental: only a step that leaves
//! the route at a junction, or eats a dot out of turn, makes a new one.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::mem::{swap, take};

use super::distances::Distances;
use super::dots::{DotSet, Run};
use super::guide::{Guide, Outlook, Step};
use super::splice::{self, Splice};
use crate::{Cell, Maze};

/// Estimated cycles for making a new route, and for each of its runs.
const WORK_PER_ROUTE: u32 = 6000;
const WORK_PER_RUN: u32 = 150;
const WORK_TO_FIND_ENTRY: u32 = 370;

/// The fewest cells of a long corridor.
const LONG_CORRIDOR: usize = 2;

/// The dots left, in the order in which they are to be eaten.
#[derive(Clone)]
pub(super) struct Route {
    /// Shared with the positions that follow the same route.
    runs: Rc<[Run]>,
    /// How many runs are eaten, and the next dot of the run after them.
    eaten: u16,
    next: Cell,
    /// From the player to the last dot.
    length: i32,
    /// The bounties of the dots that are eaten.
    earned: i32,
}

impl Route {
    /// The route from `player` along `runs`, which have `dots` dots.
    pub(super) fn new(distances: &Distances, player: Cell, runs: &[Run], dots: usize) -> Self {
        let starts = core::iter::once(player).chain(runs.iter().map(|run| run[1]));
        let legs: i32 = starts.zip(runs).map(|(from, run)| distances.between(from, run[0])).sum();
        let length = legs + (dots - runs.len()) as i32;
        Self { runs: runs.into(), eaten: 0, next: runs[0][0], length, earned: 0 }
    }
}

pub(super) struct RouteGuide<'a> {
    maze: &'a Maze,
    distances: &'a Distances,
    /// By cell, how much better an estimate is once its dot is eaten.
    bounties: &'a [u8],
    most_runs: usize,
    work: u32,
    /// Scratch.
    runs: Vec<Run>,
    spliced: Vec<Run>,
}

impl<'a> RouteGuide<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        distances: &'a Distances,
        bounties: &'a [u8],
        route: &Route,
    ) -> Self {
        let (runs, spliced, most_runs) = (Vec::new(), Vec::new(), route.runs.len());
        Self { maze, distances, bounties, most_runs, work: 0, runs, spliced }
    }

    #[inline]
    fn approaches(&self, step: Step, dot: Cell) -> bool {
        let row = self.distances.row(dot);
        row[step.to.index()] < row[step.from.index()]
    }

    /// Whether `step` leaves a junction for a corridor that is long. Through a short one, the player
    /// soon comes to a dot, which changes the route anyway.
    #[inline]
    fn enters_long_corridor(&self, Step { mut from, mut to, .. }: Step) -> bool {
        self.maze.floor(from).is_junction()
            && (0..LONG_CORRIDOR).all(|_| {
                let floor = self.maze.floor(to);
                let onward = floor.neighbours.into_iter().find(|&cell| cell != from && cell != to);
                (from, to) = (to, onward.unwrap_or(to));
                floor.exit_count == 2
            })
    }

    /// Makes `route`, whose length is from after `step`, the best that one splice gives.
    #[inline(never)]
    fn replan(&mut self, route: &mut Route, step: Step, dots: DotSet) {
        self.runs.clear();
        self.runs.extend_from_slice(&route.runs[usize::from(route.eaten)..]);
        self.runs[0][0] = route.next;
        self.work += WORK_PER_ROUTE + self.runs.len() as u32 * WORK_PER_RUN;

        if step.eats {
            let index = self.runs.iter().position(|run| run[0] == step.to || run[1] == step.to);
            let index = index.expect("a route has every dot");
            if let Some(next) = dots.next_in_run(self.maze, step.to) {
                route.length += self.shorten(index, step.to, next);
                route.length += self.begin_with(step.to, index, next).unwrap_or(0);
            } else {
                route.length += self.begin_with(step.to, index, step.to).expect("it is no detour");
                self.runs.remove(0);
            }
        } else {
            let entry = self.nearest_ahead(step);
            let growth = entry.and_then(|(index, entry)| self.begin_with(step.to, index, entry));
            let Some(growth) = growth else { return };
            route.length += growth;
        }
        (route.runs, route.eaten, route.next) = (self.runs[..].into(), 0, self.runs[0][0]);
    }

    /// Lets `player` go first to the end `entry` of run `index`, and returns what the route grows by.
    /// If that would make it longer, nothing changes.
    fn begin_with(&mut self, player: Cell, index: usize, entry: Cell) -> Option<i32> {
        self.work += self.runs.len() as u32 * splice::WORK_PER_RUN;
        let splice = Splice::best(self.distances, &self.runs, index, entry);
        let way = |dot| self.distances.between(player, dot);
        let growth = splice.growth + way(entry) - way(self.runs[0][0]);
        (growth <= 0).then(|| {
            splice.apply(&self.runs, &mut self.spliced);
            swap(&mut self.runs, &mut self.spliced);
            growth
        })
    }

    /// Lets run `index` end at `next` and not at `eaten`, where the player stands. Returns what the
    /// route grows by.
    fn shorten(&mut self, index: usize, eaten: Cell, next: Cell) -> i32 {
        let before = index.checked_sub(1).map_or(eaten, |index| self.runs[index][1]);
        let after = self.runs.get(index + 1).map(|run| run[0]);
        let legs = |[first, last]: Run| {
            self.distances.between(before, first)
                + after.map_or(0, |after| self.distances.between(last, after))
        };
        let run = &mut self.runs[index];
        let old_legs = legs(*run);
        run[usize::from(run[0] != eaten)] = next;
        legs(*run) - 1 - old_legs
    }

    /// The nearest end of a run that `step` approaches, after that run's index.
    fn nearest_ahead(&mut self, step: Step) -> Option<(usize, Cell)> {
        self.work += self.runs.len() as u32 * WORK_TO_FIND_ENTRY;
        let (mut least, mut nearest) = (u16::MAX, None);
        for (index, &end) in self.runs.as_flattened().iter().enumerate() {
            let row = self.distances.row(end);
            let steps = row[step.to.index()];
            if steps < least && steps < row[step.from.index()] {
                (least, nearest) = (steps, Some((index / 2, end)));
            }
        }
        nearest
    }
}

impl Guide for RouteGuide<'_> {
    type Plan = Route;

    const TICK: u16 = 8;
    const STEP: u16 = Self::TICK;

    #[inline]
    fn guess(&self, route: &Route, step: Step) -> i16 {
        let bounty = if step.eats { self.bounties[step.to.index()].into() } else { 0 };
        let change = match self.approaches(step, route.next) {
            true => -(Self::TICK as i16),
            // A dot out of turn is as likely to begin an equal route as a longer one.
            false if step.eats => 0,
            false => Self::TICK as i16,
        };
        change - bounty
    }

    #[inline]
    fn advance(&mut self, route: &Route, step: Step, dots: DotSet) -> Route {
        let keeps_on = self.approaches(step, route.next);
        let mut route = route.clone();
        // Every step on a grid leads nearer or further.
        route.length += if keeps_on { -1 } else { 1 };
        if step.eats {
            route.earned += i32::from(self.bounties[step.to.index()]);
        }
        if step.eats && step.to == route.next {
            route.next = dots.next_in_run(self.maze, step.to).unwrap_or_else(|| {
                route.eaten += 1;
                route.runs.get(usize::from(route.eaten)).map_or(step.to, |run| run[0])
            });
        } else if step.eats || (!keeps_on && self.enters_long_corridor(step)) {
            self.replan(&mut route, step, dots);
        }
        route
    }

    #[inline]
    fn outlook(&self, route: &Route, _: u16) -> Outlook {
        let estimate = route.length * i32::from(Self::TICK) - route.earned;
        Outlook { estimate, ticks: route.length as u32 }
    }

    fn bytes_per_plan(&self) -> usize {
        self.most_runs * size_of::<Run>()
    }

    fn take_work(&mut self) -> u32 {
        take(&mut self.work)
    }
}

#[cfg(test)]
mod tests {
    use core::ops::ControlFlow;

    use super::super::dots::runs;
    use super::super::search::Search;
    use super::*;
    use crate::{Game, Move};

    #[test]
    fn a_route_keeps_its_length_and_its_dots_right_wherever_the_player_goes() {
        for level in 1..=3 {
            let maze = Maze::level(level).unwrap();
            let mut observer = |_| ControlFlow::Continue(());
            let mut search = Search::new(&maze, u32::MAX, 1, &mut observer);
            let distances = Distances::new(&mut search).ok().flatten().unwrap();
            let game = Game::new(&maze);
            let (mut from, mut dots, mut left) =
                (maze.start(), DotSet::words_of(&game), maze.dots().len());
            let mut route =
                Route::new(&distances, from, &runs(&game, maze.dots().iter().copied()), left);
            let bounties = alloc::vec![0; maze.cell_count()];
            let mut guide = RouteGuide::new(&maze, &distances, &bounties, &route);
            while left > 1 {
                let Some(to) = maze.after(from, *search.random.pick(&Move::ALL[..4])) else {
                    continue;
                };
                let eats = DotSet(&dots).contains(to);
                DotSet::remove(&mut dots, to);
                route = guide.advance(&route, Step { from, to, eats }, DotSet(&dots));
                (from, left) = (to, left - usize::from(eats));

                let mut rest = route.runs[usize::from(route.eaten)..].to_vec();
                rest[0][0] = route.next;
                assert!(rest.as_flattened().iter().all(|&end| DotSet(&dots).contains(end)));
                assert_eq!(route.length, Route::new(&distances, to, &rest, left).length);
            }
        }
    }
}
