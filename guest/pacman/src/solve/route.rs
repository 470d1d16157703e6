//! The guide in which every state has its own route through all the dots that it has left.
//!
//! The estimate is that route's length. It is exact but for the monsters, so it knows what a dot
//! left behind or a corridor walked twice will cost. It is also incremental: a step that eats the
//! next dot of the route, or none, takes two look-ups. A step that eats a dot out of turn splits
//! the route there into two arms. The player then follows one arm, and the other is spliced into
//! it where that costs least.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::beam::Guide;
use super::distances::Distances;
use super::frontier::{Parent, Step};
use super::splice::{Insertion, Stretch, WORK_PER_GAP};
use crate::Cell;

/// Estimated cycles for making a new route.
const WORK_PER_ROUTE: u32 = 3000;
const WORK_PER_STOP: u32 = 60;

/// The dots left, in the order in which they are to be eaten.
#[derive(Clone)]
pub(super) struct Route {
    /// Shared with the states that follow the same route.
    stops: Rc<[Cell]>,
    eaten: u16,
    /// From the first dot left to the last.
    length: i32,
}

impl Route {
    pub(super) fn new(distances: &Distances, stops: &[Cell]) -> Self {
        let length = stops.windows(2).map(|leg| distances.between(leg[0], leg[1])).sum();
        Self { stops: stops.into(), eaten: 0, length }
    }

    #[inline]
    fn remaining(&self) -> &[Cell] {
        &self.stops[usize::from(self.eaten)..]
    }
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    None,
    EatNext,
    /// Eat the remaining stop `index`, and go on along the route or back along it.
    Splice {
        index: u16,
        backwards: bool,
        insertion: Insertion,
        total: i32,
    },
}

pub(super) struct RouteGuide<'a> {
    distances: &'a Distances,
    most_stops: usize,
    /// The latest time at which a route may end.
    deadline: u32,
    work: u32,
    scratch: Vec<Cell>,
}

impl<'a> RouteGuide<'a> {
    pub(super) fn new(distances: &'a Distances, route: &Route, deadline: u32) -> Self {
        Self { distances, deadline, most_stops: route.stops.len(), work: 0, scratch: Vec::new() }
    }

    fn eat_out_of_turn(&mut self, route: &Route, dot: Cell) -> (i32, Change) {
        let stops = route.remaining();
        self.work += stops.len() as u32 * WORK_PER_GAP;
        let index = stops.iter().position(|&stop| stop == dot).expect("a route has every dot");
        let (behind, ahead) = (&stops[..index], &stops[index + 1..]);
        let leg = |next: Option<&Cell>| next.map_or(0, |&next| self.distances.between(dot, next));

        // Following one arm keeps its leg from the dot, and drops the other's.
        let onwards = Stretch::new(self.distances, behind).map(|behind_arm| {
            let insertion = behind_arm.cheapest(dot, ahead.iter(), true);
            (route.length - leg(behind.last()) + insertion.extra, false, insertion)
        });
        let back = Stretch::new(self.distances, ahead).map(|ahead_arm| {
            let insertion = ahead_arm.cheapest(dot, behind.iter().rev(), true);
            (route.length - leg(ahead.first()) + insertion.extra, true, insertion)
        });
        let (total, backwards, insertion) =
            onwards.into_iter().chain(back).min_by_key(|way| way.0).expect("a stop is behind");
        (total, Change::Splice { index: index as u16, backwards, insertion, total })
    }
}

impl Guide for RouteGuide<'_> {
    type Plan = Route;
    type Change = Change;

    const TICK: u16 = 8;
    const STEP: u16 = Self::TICK;

    #[inline]
    fn estimate(&mut self, route: &Route, parent: &Parent, step: Step) -> Option<(u32, Change)> {
        let next = route.remaining()[0];
        let (total, change) = if step.to == next {
            (route.length, Change::EatNext)
        } else if step.eats {
            self.eat_out_of_turn(route, step.to)
        } else {
            (self.distances.between(step.to, next) + route.length, Change::None)
        };
        let total = total as u32;
        (parent.time + total <= self.deadline).then_some((total * u32::from(Self::TICK), change))
    }

    #[inline]
    fn apply(&mut self, route: &Route, change: &Change) -> Route {
        let stops = route.remaining();
        match *change {
            Change::None => route.clone(),
            Change::EatNext => {
                let leg = stops.get(1).map_or(0, |&next| self.distances.between(stops[0], next));
                Route { eaten: route.eaten + 1, length: route.length - leg, ..route.clone() }
            }
            Change::Splice { index, backwards, insertion, total } => {
                self.work += WORK_PER_ROUTE + stops.len() as u32 * WORK_PER_STOP;
                let index = usize::from(index);
                let (behind, ahead) = (&stops[..index], &stops[index + 1..]);
                let after = usize::from(insertion.after);
                // Each piece, and whether it is walked against its order.
                let pieces = if backwards {
                    let (last, first) = behind.split_at(behind.len() - after);
                    [(first, true), (ahead, insertion.reversed), (last, true)]
                } else {
                    let (first, last) = ahead.split_at(after);
                    [(first, false), (behind, insertion.reversed), (last, false)]
                };
                self.scratch.clear();
                for (piece, reversed) in pieces {
                    if reversed {
                        self.scratch.extend(piece.iter().rev());
                    } else {
                        self.scratch.extend_from_slice(piece);
                    }
                }
                let length = total - self.distances.between(stops[index], self.scratch[0]);
                Route { stops: self.scratch[..].into(), eaten: 0, length }
            }
        }
    }

    fn bytes_per_state(&self) -> usize {
        // A parent and a child.
        2 * self.most_stops * size_of::<Cell>()
    }

    fn take_work(&mut self) -> u32 {
        core::mem::take(&mut self.work)
    }
}
