//! Alpha-beta search for one player against all the others.
//!
//! With three players it assumes the worst: that both opponents play to beat the searcher.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::game::Game;
use crate::rules::{MAX_CELLS, Mark};

const WIN: i16 = 20_000;
const INFINITY: i16 = 30_000;
/// A line's contents are one byte: a count of marks in base 6, a digit for each player.
const UNITS: [u8; 3] = [1, 6, 36];
/// The worth of a line that only one player has entered, by the number of marks.
const PROMISE: [i16; 6] = [0, 1, 6, 30, 150, 0];

/// How a search scores the positions where it stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Horizon {
    /// Every unfinished position is a draw, and all wins are equal.
    Blind,
    /// Lines that can still be completed count, and a quicker win is a better one.
    Evaluated,
}

#[derive(Clone)]
struct Square {
    cell: u8,
    /// The indexes of the lines through it.
    lines: Vec<u8>,
}

pub(crate) struct Search {
    searcher: u8,
    players: u8,
    length: u8,
    horizon: Horizon,
    /// The vacant cells at the root, those on most lines first.
    squares: Vec<Square>,
    /// The worth to the searcher of a line, by its contents.
    worth: [i16; 256],
}

/// What changes as moves are tried.
pub(crate) struct Board {
    contents: [u8; 256],
    /// By index in [`Search::squares`].
    taken: [bool; MAX_CELLS],
    /// Moves tried so far.
    pub(crate) visited: u32,
}

impl Search {
    /// Prepares to search for the player whose turn it is.
    pub(crate) fn new(game: &Game, horizon: Horizon) -> (Self, Board) {
        let rules = game.rules();
        let lines_through = |cell: u8| {
            let numbered = (0..).zip(game.lines());
            numbered.filter(move |&(_, line)| line >> cell & 1 == 1).map(|(index, _)| index)
        };
        let mut board = Board { contents: [0; 256], taken: [false; MAX_CELLS], visited: 0 };
        let mut squares = Vec::new();
        for cell in 0..rules.cells() {
            match game.mark(cell) {
                Some(mark) => lines_through(cell)
                    .for_each(|line| board.contents[usize::from(line)] += UNITS[mark as usize]),
                None => squares.push(Square { cell, lines: lines_through(cell).collect() }),
            }
        }
        squares.sort_unstable_by_key(|square| (Reverse(square.lines.len()), square.cell));
        let search = Self {
            searcher: game.to_move() as u8,
            players: rules.marks().len() as u8,
            length: rules.length(),
            horizon,
            squares,
            worth: line_worth(game.to_move(), horizon),
        };
        (search, board)
    }

    /// The cells that are best when looking `depth` plies ahead, and whether that settles the game.
    pub(crate) fn best_cells(&self, board: &mut Board, depth: u8) -> (Vec<u8>, bool) {
        let depth = depth.min(self.squares.len() as u8);
        let score = board.contents.iter().map(|&line| self.worth[usize::from(line)]).sum();
        let (mut best, mut cells) = (1 - INFINITY, Vec::new());
        for (index, square) in self.squares.iter().enumerate() {
            // Opening the window by one tells an equal move from a worse one.
            let value =
                self.try_move(board, index, self.searcher, depth, score, (best - 1, INFINITY));
            if value > best {
                best = value;
                cells.clear();
            }
            if value == best {
                cells.push(square.cell);
            }
        }
        (cells, best.abs() >= WIN || usize::from(depth) == self.squares.len())
    }

    /// The searcher's value of the position after `player` marks a square. `score` is the worth of
    /// all lines before that.
    fn try_move(
        &self,
        board: &mut Board,
        index: usize,
        player: u8,
        depth: u8,
        mut score: i16,
        window: (i16, i16),
    ) -> i16 {
        board.visited += 1;
        let (lines, unit) = (&self.squares[index].lines, UNITS[usize::from(player)]);
        let one_short = unit * (self.length - 1);
        for &line in lines {
            let before = board.contents[usize::from(line)];
            if before == one_short {
                let value = WIN + if self.horizon == Horizon::Blind { 0 } else { depth.into() };
                return if player == self.searcher { value } else { -value };
            }
            score += self.worth[usize::from(before + unit)] - self.worth[usize::from(before)];
        }
        if depth == 1 {
            return score;
        }
        board.set(index, lines, unit, true);
        let next = if player + 1 == self.players { 0 } else { player + 1 };
        let value = self.value(board, next, depth - 1, score, window);
        board.set(index, lines, unit.wrapping_neg(), false);
        value
    }

    /// The searcher's value with `player` to move, kept within `alpha..=beta`.
    fn value(
        &self,
        board: &mut Board,
        player: u8,
        depth: u8,
        score: i16,
        (mut alpha, mut beta): (i16, i16),
    ) -> i16 {
        let maximising = player == self.searcher;
        if self.horizon == Horizon::Blind {
            (alpha, beta) = (alpha.max(-WIN), beta.min(WIN));
        }
        for index in 0..self.squares.len() {
            if alpha >= beta {
                break;
            }
            if !board.taken[index] {
                let value = self.try_move(board, index, player, depth, score, (alpha, beta));
                if maximising {
                    alpha = alpha.max(value);
                } else {
                    beta = beta.min(value);
                }
            }
        }
        if maximising { alpha } else { beta }
    }
}

impl Board {
    fn set(&mut self, index: usize, lines: &[u8], change: u8, taken: bool) {
        self.taken[index] = taken;
        for &line in lines {
            let contents = &mut self.contents[usize::from(line)];
            *contents = contents.wrapping_add(change);
        }
    }
}

fn line_worth(searcher: Mark, horizon: Horizon) -> [i16; 256] {
    let mut worth = [0; 256];
    if horizon == Horizon::Evaluated {
        for (player, unit) in UNITS.into_iter().enumerate() {
            let sign = if player == searcher as usize { 1 } else { -1 };
            for (marks, promise) in (0..).zip(PROMISE) {
                worth[usize::from(unit * marks)] = sign * promise;
            }
        }
    }
    worth
}
