//! Alpha-beta search: iteratively deepened in the middle game, exact at the end.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::evaluate::{Weights, mobility};
use crate::position::{Flips, Position, Side};
use crate::shape::Cell;

const INFINITY: i16 = 30_000;
/// Added to the margin of a won game, so that it outweighs any evaluation.
const VICTORY: i16 = 10_000;
/// More plies than any search looks ahead.
const PLIES: usize = 128;

/// How far a search in the middle game goes.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The deepest round.
    pub(crate) plies: u8,
    /// The most positions that it evaluates, so that the result depends on no clock.
    pub(crate) effort: u32,
    pub(crate) weighs_mobility: bool,
}

/// The final difference in discs for `side`, who is to move, with best play by both.
pub fn solve(position: &Position, side: Side) -> i16 {
    let open = best_cells_first(position, &Weights::strategic(position));
    let mut search = Search::new(position, &open, &Weights::DISCS);
    let balance = Weights::DISCS.balance(position, side);
    let value = search.value(side, open.len() as u8, balance, -INFINITY, INFINITY);
    value - value.signum() * VICTORY
}

/// Puts the best of `moves` first, looking to the end of the game.
pub(crate) fn rank_exactly(position: &Position, side: Side, moves: &mut [Cell]) {
    let open = best_cells_first(position, &Weights::strategic(position));
    Search::new(position, &open, &Weights::DISCS).rank(side, open.len() as u8, moves);
}

/// Puts the best of `moves` first, looking a ply deeper each time.
pub(crate) fn rank(position: &Position, side: Side, moves: &mut [Cell], reach: Reach) {
    let Reach { plies, effort: effort_left, weighs_mobility } = reach;
    let weights = Weights::strategic(position);
    let open = best_cells_first(position, &weights);
    let mut search =
        Search { effort_left, weighs_mobility, ..Search::new(position, &open, &weights) };
    for depth in 1..=plies {
        let decided = search.rank(side, depth, moves).abs() >= VICTORY;
        if decided || search.effort_left == 0 {
            break;
        }
    }
}

fn best_cells_first(position: &Position, weights: &Weights) -> Vec<Cell> {
    let mut open: Vec<Cell> = position.vacant_cells().collect();
    open.sort_unstable_by_key(|&cell| (Reverse(weights.of(cell)), cell));
    open
}

struct Search<'a> {
    position: Position,
    /// The cells that were vacant at the root, in the order in which moves are tried.
    open: &'a [Cell],
    weights: &'a Weights,
    /// The move that last caused a cut-off, by ply. It is tried first.
    killers: [Cell; PLIES],
    ply: u8,
    /// The evaluations that may still be made. Once there are none, values mean nothing.
    effort_left: u32,
    weighs_mobility: bool,
}

impl<'a> Search<'a> {
    fn new(position: &Position, open: &'a [Cell], weights: &'a Weights) -> Self {
        let killers = [Cell::NONE; PLIES];
        Self {
            position: position.clone(),
            open,
            weights,
            killers,
            ply: 0,
            effort_left: u32::MAX,
            weighs_mobility: false,
        }
    }

    /// Moves each new best move to the front, and returns the value of the last.
    fn rank(&mut self, side: Side, depth: u8, moves: &mut [Cell]) -> i16 {
        let balance = self.weights.balance(&self.position, side);
        let (mut best, mut flips) = (-INFINITY, Flips::new());
        for at in 0..moves.len() {
            let window = (best, INFINITY);
            let value = self.try_move(moves[at], side, depth, balance, window, &mut flips);
            if self.effort_left == 0 {
                break;
            }
            if let Some(value) = value.filter(|&value| value > best) {
                best = value;
                moves[..=at].rotate_right(1);
            }
        }
        best
    }

    /// The value for `side`, who is to move and leads by `balance` in weighted discs. A pass costs
    /// no depth.
    fn value(&mut self, side: Side, depth: u8, balance: i16, mut alpha: i16, beta: i16) -> i16 {
        if usize::from(self.ply) == self.open.len() {
            return self.final_value(side, balance);
        }
        if self.effort_left == 0 {
            return 0;
        }
        if depth == 0 {
            self.effort_left -= 1;
            let mobility = if self.weighs_mobility {
                mobility(&self.position, self.open, side)
            } else {
                (self.can_move(side) || self.can_move(side.other())).then_some(0)
            };
            return mobility.map_or_else(|| self.final_value(side, balance), |m| balance + m);
        }
        let killer = self.killers[usize::from(self.ply) % PLIES];
        let (mut best, mut flips) = (-INFINITY, Flips::new());
        let mut others = self.open.iter().copied();
        let mut candidate = Some(killer);
        while let Some(cell) = candidate {
            if let Some(value) =
                self.try_move(cell, side, depth, balance, (alpha, beta), &mut flips)
            {
                best = best.max(value);
                alpha = alpha.max(value);
                if alpha >= beta {
                    self.killers[usize::from(self.ply) % PLIES] = cell;
                    break;
                }
            }
            // Most cells fail this test, which is far cheaper than a call.
            candidate = others.find(|&cell| self.position.is_opening(cell, side) && cell != killer);
        }
        if best > -INFINITY {
            best
        } else if self.can_move(side.other()) {
            -self.value(side.other(), depth, -balance, -beta, -alpha)
        } else {
            self.final_value(side, balance)
        }
    }

    /// The value of a move on `cell`, if that is legal.
    #[inline]
    fn try_move(
        &mut self,
        cell: Cell,
        side: Side,
        depth: u8,
        balance: i16,
        (alpha, beta): (i16, i16),
        flips: &mut Flips,
    ) -> Option<i16> {
        if !(self.position.is_vacant(cell) && self.position.play(cell, side, flips)) {
            return None;
        }
        let turned: i16 = flips.cells().iter().map(|&cell| self.weights.of(cell)).sum();
        let balance = balance + self.weights.of(cell) + 2 * turned;
        self.ply += 1;
        let value = -self.value(side.other(), depth - 1, -balance, -beta, -alpha);
        self.ply -= 1;
        self.position.take_back(cell, side, flips);
        Some(value)
    }

    fn can_move(&self, side: Side) -> bool {
        let legal = |&cell| self.position.is_vacant(cell) && self.position.would_flip(cell, side);
        self.open.iter().any(legal)
    }

    fn final_value(&self, side: Side, balance: i16) -> i16 {
        let count = |side| i16::from(self.position.count(side));
        let margin =
            if self.weights.count_discs { balance } else { count(side) - count(side.other()) };
        margin + margin.signum() * VICTORY
    }
}
