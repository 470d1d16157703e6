//! The variants of the game, and the supply of pieces that each has.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use games_common::Random;

use crate::{Grid, GridError, Line};

/// A piece's colour, from 0.
pub type Colour = u8;

/// The most colours that any variant has. A set of colours fits in a byte.
pub(crate) const MAX_COLOURS: usize = 8;

/// A word that names none of an option's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName {
    pub(crate) choices: &'static str,
}

impl Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected {}", self.choices)
    }
}

impl core::error::Error for UnknownName {}

/// The size of the grid and of the supply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// 3 x 3, two pieces of each colour.
    #[default]
    One = 1,
    /// 3 rows x 4 columns, three pieces of each colour.
    Two,
    /// 4 x 4, three pieces of each colour.
    Three,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// The grid's height.
    pub fn rows(self) -> u8 {
        if self == Self::Three { 4 } else { 3 }
    }

    /// The grid's width.
    pub fn columns(self) -> u8 {
        if self == Self::One { 3 } else { 4 }
    }

    /// How many pieces there are of each colour.
    pub fn pieces(self) -> u8 {
        if self == Self::One { 2 } else { 3 }
    }

    /// The lines in the order in which they are marked: rows, then columns.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..self.rows()).map(Line::Row).chain((0..self.columns()).map(Line::Column))
    }

    /// Every (row, column), in reading order.
    pub fn cells(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| (row, column)))
    }

    /// How many cells `line` has.
    pub fn length(self, line: Line) -> u8 {
        match line {
            Line::Row(_) => self.columns(),
            Line::Column(_) => self.rows(),
        }
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            "3" => Ok(Self::Three),
            _ => Err(UnknownName { choices: "1, 2 or 3" }),
        }
    }
}

/// How many colours are in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Colours 0 to 5.
    #[default]
    Six = 6,
    /// Colours 0 to 7.
    Eight = 8,
}

impl FromStr for Palette {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text {
            "6" => Ok(Self::Six),
            "8" => Ok(Self::Eight),
            _ => Err(UnknownName { choices: "6 or 8" }),
        }
    }
}

/// One variant of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The size of the grid and of the supply.
    pub level: Level,
    /// The colours in play.
    pub palette: Palette,
}

impl Rules {
    /// Every variant: the three levels with six colours, then with eight.
    pub fn all() -> impl Iterator<Item = Self> {
        [Palette::Six, Palette::Eight]
            .into_iter()
            .flat_map(|palette| Level::ALL.map(|level| Self { level, palette }))
    }

    /// How many colours are in play.
    pub fn colours(self) -> u8 {
        self.palette as u8
    }

    /// Deals a secret from the shuffled supply.
    pub fn deal(self, random: &mut Random) -> Grid {
        let pieces_of = |colour| (0..self.level.pieces()).map(move |_| colour);
        let mut supply: Vec<Colour> = (0..self.colours()).flat_map(pieces_of).collect();
        random.shuffle(&mut supply);
        Grid::from_colours(self.level, supply)
    }

    /// An endless run of secrets, dealt from `seed`.
    pub fn deals(self, seed: u32) -> impl Iterator<Item = Grid> {
        let mut random = Random::new(seed);
        core::iter::repeat_with(move || self.deal(&mut random))
    }

    /// Every grid that the supply can make, in reading order.
    pub fn secrets(self) -> impl Iterator<Item = Grid> {
        let (pieces, colours) = (self.level.pieces(), self.colours());
        let cells = self.level.cells().count();
        let mut supply = [pieces; MAX_COLOURS];
        let mut placed: Vec<Colour> = Vec::with_capacity(cells);
        core::iter::from_fn(move || {
            // Counts like an odometer whose wheels skip the colours that have run out.
            let mut lowest = if placed.is_empty() { 0 } else { colours };
            loop {
                let is_left = |&colour: &Colour| supply[usize::from(colour)] > 0;
                if let Some(colour) = (lowest..colours).find(is_left) {
                    supply[usize::from(colour)] -= 1;
                    placed.push(colour);
                    if placed.len() == cells {
                        return Some(Grid::from_colours(self.level, placed.iter().copied()));
                    }
                    lowest = 0;
                } else {
                    let colour = placed.pop()?;
                    supply[usize::from(colour)] += 1;
                    lowest = colour + 1;
                }
            }
        })
        .fuse()
    }

    /// Refuses a grid that has another shape, or that the supply cannot make.
    pub fn check(self, grid: &Grid) -> Result<(), GridError> {
        if grid.level() != self.level {
            return Err(GridError::OtherLevel(self.level));
        }
        if let Some(colour) = grid.colours().find(|&colour| colour >= self.colours()) {
            return Err(GridError::NoSuchColour { colour, colours: self.colours() });
        }
        let pieces = self.level.pieces();
        match grid.colours().find(|&colour| grid.count(colour) > pieces) {
            Some(colour) => {
                Err(GridError::TooManyPieces { colour, needed: grid.count(colour), pieces })
            }
            None => Ok(()),
        }
    }
}
