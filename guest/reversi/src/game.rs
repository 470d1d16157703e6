//! A game in progress: whose turn it is, passes, and taking moves back.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use crate::position::{Flips, Position, Side};
use crate::shape::{Cell, Shape};

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who moved.
    pub side: Side,
    /// Where.
    pub cell: Cell,
    /// The discs that turned over.
    pub flipped: Vec<Cell>,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The cell holds a disc.
    Taken,
    /// A disc there would enclose nothing.
    FlipsNothing,
    /// Neither side can move.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Taken => "that cell is taken",
            Self::FlipsNothing => "a move must flip something",
            Self::GameOver => "the game is over",
        })
    }
}

/// A game from its start. A side without a move passes by itself.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    to_move: Option<Side>,
    history: Vec<(Turn, Position)>,
}

impl Game {
    /// A new game, with X to move.
    pub fn new(shape: Shape) -> Self {
        Self { position: Position::new(shape), to_move: Some(Side::X), history: Vec::new() }
    }

    /// The discs.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who moves next, or `None` when the game is over.
    pub fn to_move(&self) -> Option<Side> {
        self.to_move
    }

    /// The latest move.
    pub fn last_turn(&self) -> Option<&Turn> {
        self.history.last().map(|(turn, _)| turn)
    }

    /// The side that had to pass after the latest move.
    pub fn passed(&self) -> Option<Side> {
        let mover = self.last_turn()?.side;
        (self.to_move == Some(mover)).then(|| mover.other())
    }

    /// The side with more discs.
    pub fn leader(&self) -> Option<Side> {
        match self.position.count(Side::X).cmp(&self.position.count(Side::O)) {
            Ordering::Greater => Some(Side::X),
            Ordering::Less => Some(Side::O),
            Ordering::Equal => None,
        }
    }

    /// Moves for the side whose turn it is.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let side = self.to_move.ok_or(IllegalMove::GameOver)?;
        if !self.position.is_vacant(cell) {
            return Err(IllegalMove::Taken);
        }
        let (before, mut flips) = (self.position.clone(), Flips::new());
        if !self.position.play(cell, side, &mut flips) {
            return Err(IllegalMove::FlipsNothing);
        }
        self.history.push((Turn { side, cell, flipped: flips.cells().to_vec() }, before));
        self.to_move =
            [side.other(), side].into_iter().find(|&next| !self.position.moves(next).is_empty());
        Ok(())
    }

    /// Goes back to just before the latest move of a side for which `is_human` holds, and says
    /// whether there was one.
    pub fn undo(&mut self, is_human: impl Fn(Side) -> bool) -> bool {
        let Some(at) = self.history.iter().rposition(|(turn, _)| is_human(turn.side)) else {
            return false;
        };
        let (turn, before) = self.history.swap_remove(at);
        self.history.truncate(at);
        (self.position, self.to_move) = (before, Some(turn.side));
        true
    }
}
