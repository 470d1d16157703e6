//! A full grid of pieces, and its written form, `510/351/024`.

use core::fmt::{self, Display, Write};
use core::ops::{Index, IndexMut};
use core::str::FromStr;

use crate::{Colour, Level};

/// The most cells that a line has.
pub(crate) const MAX_SIDE: usize = 4;

/// A row or a column, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Counted from the top.
    Row(u8),
    /// Counted from the left.
    Column(u8),
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(column) => write!(f, "column {}", column + 1),
        }
    }
}

/// A secret or a guess, indexed by (row, column). Grids sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    level: Level,
    /// Cells outside the level's shape stay 0.
    cells: [[Colour; MAX_SIDE]; MAX_SIDE],
}

impl Grid {
    /// Fills a grid in reading order. Cells left over get colour 0.
    pub fn from_colours(level: Level, colours: impl IntoIterator<Item = Colour>) -> Self {
        let mut grid = Self { level, cells: Default::default() };
        for (cell, colour) in level.cells().zip(colours) {
            grid[cell] = colour;
        }
        grid
    }

    /// The level that has this shape.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The pieces in reading order.
    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        self.level.cells().map(|cell| self[cell])
    }

    /// How many pieces have `colour`.
    pub fn count(&self, colour: Colour) -> u8 {
        self.colours().filter(|&piece| piece == colour).count() as u8
    }

    /// The pieces of `line`, and how many of them there are.
    pub(crate) fn line(&self, line: Line) -> ([Colour; MAX_SIDE], usize) {
        let pieces = match line {
            Line::Row(row) => self.cells[usize::from(row)],
            Line::Column(column) => self.cells.map(|row| row[usize::from(column)]),
        };
        (pieces, usize::from(self.level.length(line)))
    }
}

impl Index<(u8, u8)> for Grid {
    type Output = Colour;

    fn index(&self, (row, column): (u8, u8)) -> &Colour {
        &self.cells[usize::from(row)][usize::from(column)]
    }
}

impl IndexMut<(u8, u8)> for Grid {
    fn index_mut(&mut self, (row, column): (u8, u8)) -> &mut Colour {
        &mut self.cells[usize::from(row)][usize::from(column)]
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (row, column) in self.level.cells() {
            if row > 0 && column == 0 {
                f.write_char('/')?;
            }
            f.write_char(char::from(b'0' + self[(row, column)]))?;
        }
        Ok(())
    }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Reads the shape and the digits. [`crate::Rules::check`] judges the pieces.
    fn from_str(text: &str) -> Result<Self, GridError> {
        if let Some(stranger) = text.chars().find(|&c| c != '/' && !c.is_ascii_digit()) {
            return Err(GridError::NotADigit(stranger));
        }
        let rows = text.split('/').count();
        let columns = text.split('/').next().map_or(0, str::len);
        if let Some((index, row)) = text.split('/').enumerate().find(|(_, r)| r.len() != columns) {
            return Err(GridError::Ragged { row: index + 1, length: row.len(), columns });
        }
        let level = Level::ALL
            .into_iter()
            .find(|level| (level.rows().into(), level.columns().into()) == (rows, columns))
            .ok_or(GridError::NoSuchShape { rows, columns })?;
        let digits = text.bytes().filter(u8::is_ascii_digit);
        Ok(Self::from_colours(level, digits.map(|digit| digit - b'0')))
    }
}

/// Why a grid is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the messages below say what each variant means")]
pub enum GridError {
    NotADigit(char),
    Ragged { row: usize, length: usize, columns: usize },
    NoSuchShape { rows: usize, columns: usize },
    OtherLevel(Level),
    NoSuchColour { colour: Colour, colours: u8 },
    TooManyPieces { colour: Colour, needed: u8, pieces: u8 },
}

impl Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NotADigit(c) => {
                write!(f, "'{c}' is not a colour; write rows of digits, as in 510/351/024")
            }
            Self::Ragged { row, length, columns } => {
                write!(f, "row {row} has {length} pieces, but row 1 has {columns}")
            }
            Self::NoSuchShape { rows, columns } => write!(
                f,
                "no level is {rows} x {columns}; they are 3 x 3, 3 x 4 and 4 x 4, with '/' between rows"
            ),
            Self::OtherLevel(level) => {
                write!(f, "this game has {} rows of {}", level.rows(), level.columns())
            }
            Self::NoSuchColour { colour, colours } => {
                write!(
                    f,
                    "there is no colour {colour}; the {colours} colours are 0 to {}",
                    colours - 1
                )
            }
            Self::TooManyPieces { colour, needed, pieces } => {
                write!(
                    f,
                    "it needs {needed} pieces of colour {colour}, and there are only {pieces}"
                )
            }
        }
    }
}

impl core::error::Error for GridError {}
