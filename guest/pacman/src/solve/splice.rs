//! Finding the cheapest place in a route for a stretch of stops that was cut out of it.

use super::distances::Distances;
use crate::Cell;

/// Estimated cycles for each gap that is looked at.
pub(super) const WORK_PER_GAP: u32 = 380;

/// Where a stretch goes.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    /// What the route grows by, without the stretch's own length.
    pub(super) extra: i32,
    /// How many stops come before it, not counting the origin.
    pub(super) after: u16,
    pub(super) reversed: bool,
}

/// A stretch, known by the distances from its two ends.
pub(super) struct Stretch<'a> {
    distances: &'a Distances,
    from_first: &'a [u16],
    from_last: &'a [u16],
}

impl<'a> Stretch<'a> {
    /// `None` if there are no `stops`.
    pub(super) fn new(distances: &'a Distances, stops: &[Cell]) -> Option<Self> {
        let (from_first, from_last) =
            (distances.row(*stops.first()?), distances.row(*stops.last()?));
        Some(Self { distances, from_first, from_last })
    }

    /// The cheapest gap of the route from `origin` through `stops`. The place behind the last stop
    /// counts only if the route is `open`; if there is no place at all, `extra` is enormous.
    pub(super) fn cheapest<'s>(
        &self,
        origin: Cell,
        stops: impl Iterator<Item = &'s Cell>,
        open: bool,
    ) -> Insertion {
        // Distances are below `Cell::MAX_COUNT`, so the sum of two fits.
        let ends = |cell: Cell| {
            (self.from_first[cell.index()] as i16, self.from_last[cell.index()] as i16)
        };
        let mut best = (i16::MAX, 0, false);
        let (mut previous, (mut to_first, mut to_last), mut gap) = (origin, ends(origin), 0);
        for &stop in stops {
            let (from_first, from_last) = ends(stop);
            let (forwards, backwards) = (to_first + from_last, to_last + from_first);
            let extra = forwards.min(backwards) - self.distances.row(stop)[previous.index()] as i16;
            if extra < best.0 {
                best = (extra, gap, backwards < forwards);
            }
            (previous, to_first, to_last, gap) = (stop, from_first, from_last, gap + 1);
        }
        if open && to_first.min(to_last) < best.0 {
            best = (to_first.min(to_last), gap, to_last < to_first);
        }
        Insertion { extra: best.0.into(), after: best.1, reversed: best.2 }
    }
}
