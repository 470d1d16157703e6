//! A game in progress.

use alloc::vec::Vec;
use core::fmt;

use crate::rules::{Mark, Rules};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A player completed a line.
    Won {
        /// The winner.
        by: Mark,
        /// A bit for each cell of the line.
        line: u32,
    },
    /// The grid is full.
    Draw,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The grid has no such cell.
    Outside,
    /// The cell holds a mark.
    Taken,
    /// Somebody has won, or the grid is full.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "there is no such cell",
            Self::Taken => "that cell is taken",
            Self::GameOver => "the game is over",
        })
    }
}

/// The marks made so far.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    lines: Vec<u32>,
    /// A bit for each cell, by mark.
    held: [u32; 3],
    moves: Vec<u8>,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty grid, with O to move.
    pub fn new(rules: Rules) -> Self {
        Self { rules, lines: rules.lines(), held: [0; 3], moves: Vec::new(), outcome: None }
    }

    /// The variant.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is, or would be.
    pub fn to_move(&self) -> Mark {
        let marks = self.rules.marks();
        marks[usize::from(self.moves.len() as u8 % marks.len() as u8)]
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The mark on `cell`.
    pub fn mark(&self, cell: u8) -> Option<Mark> {
        let bit = 1_u32.checked_shl(cell.into())?;
        self.rules.marks().iter().copied().find(|&mark| self.held[mark as usize] & bit != 0)
    }

    /// The cells without a mark.
    pub fn vacant_cells(&self) -> impl Iterator<Item = u8> + use<> {
        let taken = self.held[0] | self.held[1] | self.held[2];
        (0..self.rules.cells()).filter(move |&cell| taken >> cell & 1 == 0)
    }

    /// Marks `cell` for the player whose turn it is.
    pub fn play(&mut self, cell: u8) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        } else if cell >= self.rules.cells() {
            return Err(IllegalMove::Outside);
        } else if self.mark(cell).is_some() {
            return Err(IllegalMove::Taken);
        }
        let by = self.to_move();
        self.held[by as usize] |= 1 << cell;
        self.moves.push(cell);
        let line = self.lines.iter().find(|&line| line & !self.held[by as usize] == 0);
        let full = self.moves.len() == usize::from(self.rules.cells());
        self.outcome =
            line.map(|&line| Outcome::Won { by, line }).or(full.then_some(Outcome::Draw));
        Ok(())
    }

    /// Goes back to just before the latest move of a mark for which `is_human` holds, and says
    /// whether there was one.
    pub fn undo(&mut self, is_human: impl Fn(Mark) -> bool) -> bool {
        let is_theirs = |&cell| self.mark(cell).is_some_and(&is_human);
        let Some(at) = self.moves.iter().rposition(is_theirs) else { return false };
        for cell in self.moves.drain(at..) {
            self.held = self.held.map(|held| held & !(1 << cell));
        }
        self.outcome = None;
        true
    }

    pub(crate) fn lines(&self) -> &[u32] {
        &self.lines
    }
}
