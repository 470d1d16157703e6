//! The variants: grid size, winning length and number of players.

use alloc::vec::Vec;
use core::fmt;

/// The cells of the largest grid.
pub(crate) const MAX_CELLS: usize = 25;

/// A player's mark, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The first player's.
    O,
    /// The second player's.
    X,
    /// The third player's, a triangle.
    A,
}

impl Mark {
    const ALL: [Self; 3] = [Self::O, Self::X, Self::A];
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["O", "X", "A"][*self as usize])
    }
}

/// Why there is no such variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesError {
    /// The grid is too small or too large.
    Size,
    /// The winning line is too short, or does not fit.
    Length,
    /// Too few or too many players.
    Players,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "the size is 3, 4 or 5",
            Self::Length => "the winning length is from 3 to the size",
            Self::Players => "the game is for two or three players",
        })
    }
}

/// A variant of the game. Cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    size: u8,
    length: u8,
    players: u8,
}

impl Rules {
    /// Three in a row on 3x3, for two.
    pub const CLASSIC: Self = Self { size: 3, length: 3, players: 2 };

    /// `length` in a row on a grid of `size` by `size`.
    pub fn new(size: u8, length: u8, players: u8) -> Result<Self, RulesError> {
        if !(3..=5).contains(&size) {
            Err(RulesError::Size)
        } else if !(3..=size).contains(&length) {
            Err(RulesError::Length)
        } else if !(2..=3).contains(&players) {
            Err(RulesError::Players)
        } else {
            Ok(Self { size, length, players })
        }
    }

    /// Cells along a side.
    pub fn size(self) -> u8 {
        self.size
    }

    /// Marks in a row that win.
    pub fn length(self) -> u8 {
        self.length
    }

    /// Cells in the grid.
    pub fn cells(self) -> u8 {
        self.size * self.size
    }

    /// The players' marks, in the order of play.
    pub fn marks(self) -> &'static [Mark] {
        &Mark::ALL[..usize::from(self.players)]
    }

    /// Every winning line, as a bit for each of its cells.
    pub(crate) fn lines(self) -> Vec<u32> {
        let (size, length) = (self.size as i8, self.length as i8);
        let mut lines = Vec::new();
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
                let bit = |n: i8| {
                    let (x, y) = (x + n * right, y + n * down);
                    ((0..size).contains(&x) && y < size).then(|| 1_u32 << (y * size + x))
                };
                lines.extend((0..length).map(bit).sum::<Option<u32>>());
            }
        }
        lines
    }
}
