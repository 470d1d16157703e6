//! The moves that led to each state of a search, as a tree from which dead branches are dropped.

use alloc::vec;
use alloc::vec::Vec;

use crate::Move;

/// The tree is not pruned while it has fewer nodes than this.
const SMALL: usize = 30_000;

/// The most nodes that may be alive after pruning. The tree then stays within about 2 MB.
const MAX_LIVE: usize = 120_000;

const MOVE_BITS: u32 = 3;
const MOVE_MASK: u32 = (1 << MOVE_BITS) - 1;

/// A node of the tree, which stands for the moves from the root to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace(u32);

impl Trace {
    pub(super) const ROOT: Self = Self(0);
}

pub(super) struct Trail {
    /// Each holds the index of its parent, which comes earlier, above the index of its move.
    nodes: Vec<u32>,
    prune_at: usize,
    /// The first state to have had as few dots left as any.
    leader: Trace,
    fewest_dots_left: u16,
}

impl Trail {
    /// A tree whose root has `dots_left`.
    pub(super) fn new(dots_left: u16) -> Self {
        Self { nodes: vec![0], prune_at: SMALL, leader: Trace::ROOT, fewest_dots_left: dots_left }
    }

    /// Adds the state that `step` makes of `parent`, and that has `dots_left`.
    #[inline]
    pub(super) fn extend(&mut self, parent: Trace, step: Move, dots_left: u16) -> Trace {
        let trace = Trace(self.nodes.len() as u32);
        self.nodes.push(parent.0 << MOVE_BITS | step.index() as u32);
        if dots_left < self.fewest_dots_left {
            (self.leader, self.fewest_dots_left) = (trace, dots_left);
        }
        trace
    }

    /// The fewest dots that any state has had left.
    pub(super) fn fewest_dots_left(&self) -> u16 {
        self.fewest_dots_left
    }

    /// The moves to the first state that had [`Self::fewest_dots_left`].
    pub(super) fn best_moves(&self) -> Vec<Move> {
        let mut trace = self.leader;
        let mut moves = Vec::new();
        while trace != Trace::ROOT {
            let node = self.nodes[trace.0 as usize];
            moves.push(Move::ALL[(node & MOVE_MASK) as usize]);
            trace = Trace(node >> MOVE_BITS);
        }
        moves.reverse();
        moves
    }

    /// From time to time, drops what none of the `living` descends from, and renumbers them.
    /// Returns false if the tree is too large even so.
    pub(super) fn prune(&mut self, living: &mut [Trace]) -> bool {
        if self.nodes.len() < self.prune_at {
            return true;
        }
        // Not 0 marks a node as alive. Its new index then replaces the mark.
        let mut forward = vec![0_u32; self.nodes.len()];
        for trace in living.iter().chain([&self.leader]) {
            let mut index = trace.0 as usize;
            while index != 0 && forward[index] == 0 {
                forward[index] = 1;
                index = (self.nodes[index] >> MOVE_BITS) as usize;
            }
        }
        let mut kept = 1;
        for index in 1..self.nodes.len() {
            if forward[index] != 0 {
                let node = self.nodes[index];
                self.nodes[kept] =
                    forward[(node >> MOVE_BITS) as usize] << MOVE_BITS | node & MOVE_MASK;
                forward[index] = kept as u32;
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
        for trace in living.iter_mut().chain([&mut self.leader]) {
            trace.0 = forward[trace.0 as usize];
        }
        self.prune_at = SMALL + kept;
        kept <= MAX_LIVE
    }
}
