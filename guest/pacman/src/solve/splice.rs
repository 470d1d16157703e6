//! Changing a route so that it begins with another of its runs.
//!
//! That splits the route into two arms. The player follows one arm, and the other is spliced into it
//! where that costs least.

use alloc::vec::Vec;

use super::distances::Distances;
use super::dots::Run;
use crate::Cell;

/// Estimated cycles for each run of the route.
pub(super) const WORK_PER_RUN: u32 = 590;

/// A way to begin a route with another run.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    /// What the route grows by, from its first dot to its last.
    pub(super) growth: i32,
    /// The index of the run, and the run as it is walked.
    index: usize,
    run: Run,
    /// Whether the arm that is followed leads back to the route's old beginning.
    backwards: bool,
    gap: Gap,
}

/// Where the other arm goes.
#[derive(Clone, Copy)]
struct Gap {
    /// What the route grows by, without that arm's own length.
    extra: i16,
    /// How many runs of the followed arm come before it.
    after: u16,
    reversed: bool,
}

impl Splice {
    /// The best way to begin `runs` with the one at `index`, from its end `entry`.
    pub(super) fn best(distances: &Distances, runs: &[Run], index: usize, entry: Cell) -> Self {
        let (behind, [first, last], ahead) = (&runs[..index], runs[index], &runs[index + 1..]);
        let run = if first == entry { [first, last] } else { [last, first] };
        let leg = |from, to: Option<Cell>| to.map_or(0, |to| distances.between(from, to));
        let (previous, next) = (behind.last().map(|run| run[1]), ahead.first().map(|run| run[0]));
        let cut = leg(first, previous) + leg(last, next);

        let gap = cheapest_gap(distances, behind, run[1], ahead.iter().copied());
        let growth = leg(run[1], next) + i32::from(gap.extra) - cut;
        let onwards = Self { growth, index, run, backwards: false, gap };
        let gap = cheapest_gap(distances, ahead, run[1], reverse(behind));
        let growth = leg(run[1], previous) + i32::from(gap.extra) - cut;
        if growth < onwards.growth {
            Self { growth, backwards: true, gap, ..onwards }
        } else {
            onwards
        }
    }

    /// Writes the changed `runs` to `result`.
    pub(super) fn apply(self, runs: &[Run], result: &mut Vec<Run>) {
        let (behind, ahead) = (&runs[..self.index], &runs[self.index + 1..]);
        let after = usize::from(self.gap.after);
        // Each piece, and whether it is walked against its order.
        let pieces = if self.backwards {
            let (last, first) = behind.split_at(behind.len() - after);
            [(first, true), (ahead, self.gap.reversed), (last, true)]
        } else {
            let (first, last) = ahead.split_at(after);
            [(first, false), (behind, self.gap.reversed), (last, false)]
        };
        result.clear();
        result.push(self.run);
        for (piece, reversed) in pieces {
            if reversed {
                result.extend(reverse(piece));
            } else {
                result.extend_from_slice(piece);
            }
        }
    }
}

fn reverse(runs: &[Run]) -> impl Iterator<Item = Run> {
    runs.iter().rev().map(|&[first, last]| [last, first])
}

/// The best place for `stretch` in the route from `origin` along `arm`.
#[inline(never)]
fn cheapest_gap(
    distances: &Distances,
    stretch: &[Run],
    origin: Cell,
    arm: impl Iterator<Item = Run>,
) -> Gap {
    let (Some(&[start, _]), Some(&[_, end])) = (stretch.first(), stretch.last()) else {
        return Gap { extra: 0, after: 0, reversed: false };
    };
    let from_start = distances.row(start);
    let from_end = &distances.row(end)[..from_start.len()];
    // Distances are below `Cell::MAX_COUNT`, so the sum of two fits.
    let ends = |cell: Cell| (from_start[cell.index()] as i16, from_end[cell.index()] as i16);
    let mut best = Gap { extra: i16::MAX, after: 0, reversed: false };
    let (mut previous, mut after) = (origin, 0);
    for [first, last] in arm {
        let ((to_start, to_end), (from_start, from_end)) = (ends(previous), ends(first));
        let (forwards, backwards) = (to_start + from_end, to_end + from_start);
        let extra = forwards.min(backwards) - distances.between(previous, first) as i16;
        if extra < best.extra {
            best = Gap { extra, after, reversed: backwards < forwards };
        }
        (previous, after) = (last, after + 1);
    }
    let (to_start, to_end) = ends(previous);
    if to_start.min(to_end) < best.extra {
        best = Gap { extra: to_start.min(to_end), after, reversed: to_end < to_start };
    }
    best
}
