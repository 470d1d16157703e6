//! A short route through the dots as if there were no monsters, by simulated annealing.
//!
//! A step cuts a stretch out of the route, and reverses it in place or splices it in elsewhere. In
//! a good route most dots follow a neighbour, so the cuts are aimed at the few longer legs.

use alloc::vec::Vec;

use games_common::Random;

use super::distances::Distances;
use super::search::{Search, Stop};
use super::splice::{Insertion, Stretch, WORK_PER_GAP};
use crate::Cell;

/// Estimated cycles.
const WORK_PER_STEP: u32 = 5000;
const WORK_PER_STOP: u32 = WORK_PER_GAP + 100;

/// How many legs are drawn in the hope of a long one.
const DRAWS: usize = 24;

/// At first, the chance in 256 of accepting a step for each two ticks that it adds.
const START_HEAT: u32 = 60;

/// A route being improved.
pub(super) struct Planner<'a> {
    distances: &'a Distances,
    /// The player's cell, and then the dots.
    stops: Vec<Cell>,
    /// Scratch: positions in `stops`.
    nearby: Vec<u16>,
}

impl<'a> Planner<'a> {
    /// Begins with the dots that are `ordered`, and goes on to whichever of the `others` is nearest.
    /// There is at least one dot.
    pub(super) fn new(
        search: &mut Search,
        distances: &'a Distances,
        player: Cell,
        ordered: &[Cell],
        others: Vec<Cell>,
    ) -> Result<Self, Stop> {
        let mut stops = [&[player], ordered].concat();
        let placed = stops.len();
        stops.extend(others);
        for next in placed..stops.len() {
            let distance = |&index: &usize| distances.between(stops[next - 1], stops[index]);
            let nearest = (next..stops.len()).min_by_key(distance).unwrap_or(next);
            stops.swap(next, nearest);
            search.spend((stops.len() - next) as u32 * WORK_PER_GAP)?;
        }
        Ok(Self { distances, stops, nearby: Vec::new() })
    }

    /// The dots in their planned order.
    pub(super) fn dots(&self) -> &[Cell] {
        &self.stops[1..]
    }

    /// Estimated cycles for a step of [`Self::anneal`].
    pub(super) fn work_per_step(&self) -> u32 {
        WORK_PER_STEP + self.stops.len() as u32 * WORK_PER_STOP
    }

    /// Takes `steps` steps while cooling down, and ends with the shortest route seen.
    pub(super) fn anneal(&mut self, search: &mut Search, steps: u32) -> Result<(), Stop> {
        let work_per_step = self.work_per_step();
        let (mut shortest, mut excess) = (self.stops.clone(), 0);
        for steps_left in (0..steps).rev() {
            excess += self.step(&mut search.random, (START_HEAT * steps_left / steps) as u16);
            if excess <= 0 {
                shortest.copy_from_slice(&self.stops);
                excess = 0;
            }
            search.spend(work_per_step)?;
        }
        self.stops = shortest;
        Ok(())
    }

    /// The distance from the stop at `from` to the one at `to`, which is 0 past the end.
    fn leg(&self, from: usize, to: usize) -> i32 {
        self.stops.get(to).map_or(0, |&dot| self.distances.between(self.stops[from], dot))
    }

    /// Tries one change, and returns how much longer the route has become.
    fn step(&mut self, random: &mut Random, heat: u16) -> i32 {
        let (start, end) = self.choose_cuts(random);
        let Some(stretch) = Stretch::new(self.distances, &self.stops[start..end]) else { return 0 };
        let cut_legs = self.leg(start - 1, start) + self.leg(end - 1, end);
        let saved = cut_legs - self.leg(start - 1, end);

        let extra = self.leg(start - 1, end - 1) + self.leg(start, end) - self.leg(start - 1, end);
        let in_place = Insertion { extra, after: 0, reversed: true };
        let earlier = stretch.cheapest(self.stops[0], self.stops[1..start].iter(), false);
        let later = self.stops[end..].split_first().map(|(&origin, rest)| {
            let insertion = stretch.cheapest(origin, rest.iter(), true);
            (end + 1 + usize::from(insertion.after), insertion)
        });
        let options =
            [later, Some((1 + usize::from(earlier.after), earlier)), Some((start, in_place))];
        let Some((gap, insertion)) = options.into_iter().flatten().min_by_key(|o| o.1.extra) else {
            return 0;
        };

        let growth = insertion.extra - saved;
        if !(0..growth).step_by(2).all(|_| random.below(256) < heat) {
            return 0;
        }
        if insertion.reversed {
            self.stops[start..end].reverse();
        }
        if gap < start {
            self.stops[gap..end].rotate_right(end - start);
        } else if gap > end {
            self.stops[start..gap].rotate_left(end - start);
        }
        growth
    }

    /// The ends of a stretch: one at a long leg, and one beside a dot that is near that leg.
    fn choose_cuts(&mut self, random: &mut Random) -> (usize, usize) {
        let count = self.stops.len();
        // A cut at `count` is behind the last dot, and lets the route end elsewhere.
        let mut cut = count;
        for _ in 0..DRAWS {
            cut = 1 + usize::from(random.below(count as u16));
            if self.leg(cut - 1, cut) != 1 {
                break;
            }
        }
        let side = usize::from(random.below(2));
        let anchor = (cut - side).clamp(1, count - 1);
        let radius = self.leg(cut - 1, cut).max(2) as u16;
        let from_anchor = self.distances.row(self.stops[anchor]);
        self.nearby.clear();
        for (position, stop) in (0..).zip(&self.stops) {
            if from_anchor[stop.index()] <= radius {
                self.nearby.push(position);
            }
        }
        let other = (usize::from(*random.pick(&self.nearby)) + usize::from(random.below(2))).max(1);
        (cut.min(other), cut.max(other))
    }
}
