//! The boards' geometry: which triangles exist, and how lines run through them.

use core::fmt;
use core::str::FromStr;

/// Cells in a row of the grid that all boards share. It is odd, so that the parity of a cell's
/// index says which way it points. The star's full-width rows wrap only into cells that are missing.
const STRIDE: u8 = 17;
const MIDDLE: u8 = STRIDE / 2;
/// The length of an array by [`Cell::slot`]. Any byte is a cell, and has its neighbours in there
/// too, so that nothing needs a bounds check.
pub(crate) const GRID: usize = 256 + 2 * STRIDE as usize;

/// A triangle of the grid, which has a spare row above and below the largest board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

/// The move from a cell to one that shares an edge with it.
#[derive(Clone, Copy)]
pub(crate) struct Step(u8);

impl Step {
    const EAST: Self = Self(1);
    const WEST: Self = Self::EAST.reversed();
    const SOUTH: Self = Self(STRIDE);

    const fn reversed(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// The two directions that leave a cell through one edge. A straight strip of triangles alternates
/// between two steps: `first`, and one of `second`.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    pub(crate) first: Step,
    pub(crate) second: [Step; 2],
}

impl Cell {
    /// Fills arrays that are yet to be written. It is on no board.
    pub(crate) const NONE: Self = Self(0);

    /// Whether the triangle has its corner at the top.
    pub fn points_up(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn slot(self) -> usize {
        self.index() + usize::from(STRIDE)
    }

    /// What `grid` holds on the first cell of each fan. Widening a byte to an index is slow on a
    /// 68000, and this does it once for all three.
    #[inline]
    pub(crate) fn around(self, grid: &[u8; GRID]) -> [u8; 3] {
        let (slot, row) = (self.slot(), usize::from(STRIDE));
        let vertical = if self.points_up() { grid[slot + row] } else { grid[slot - row] };
        [grid[slot + 1], grid[slot - 1], vertical]
    }

    pub(crate) fn step(self, step: Step) -> Self {
        Self(self.0.wrapping_add(step.0))
    }

    /// The six directions, in their three pairs.
    pub(crate) fn fans(self) -> [Fan; 3] {
        let vertical = if self.points_up() { Step::SOUTH } else { Step::SOUTH.reversed() };
        [
            Fan { first: Step::EAST, second: [Step::EAST, vertical.reversed()] },
            Fan { first: Step::WEST, second: [Step::WEST, vertical.reversed()] },
            Fan { first: vertical, second: [Step::EAST, Step::WEST] },
        ]
    }
}

/// A board's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A six-pointed star of 108 cells.
    Star,
    /// A six-pointed star of 48 cells, for a short game.
    Star48,
    /// A rhombus of 72 cells.
    Rhombus,
}

impl Shape {
    /// Every board.
    pub const ALL: [Self; 3] = [Self::Star, Self::Rhombus, Self::Star48];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::Star48 => "star48",
            Self::Rhombus => "rhombus",
        }
    }

    /// The width, counted in overlapping triangles.
    pub fn columns(self) -> u8 {
        match self {
            Self::Star => 17,
            Self::Star48 | Self::Rhombus => 11,
        }
    }

    /// The height.
    pub fn rows(self) -> u8 {
        match self {
            Self::Star | Self::Rhombus => 12,
            Self::Star48 => 8,
        }
    }

    /// The cell in column `x` and row `y`, both from 0, if the board has one there.
    pub fn cell(self, x: u8, y: u8) -> Option<Cell> {
        let rows = self.rows();
        if y >= rows {
            return None;
        }
        let from_middle = x.abs_diff(self.columns() / 2);
        let from_bottom = rows - 1 - y;
        let exists = if self == Self::Rhombus {
            from_middle <= y.min(from_bottom)
        } else {
            let within = |from_tip| from_tip < rows / 4 * 3 && from_middle <= from_tip;
            within(y) || within(from_bottom)
        };
        exists.then(|| Cell((y + 1) * STRIDE + self.margin() + x))
    }

    /// The column and row of one of this board's cells.
    pub fn place_of(self, cell: Cell) -> (u8, u8) {
        (cell.0 % STRIDE - self.margin(), cell.0 / STRIDE - 1)
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |y| (0..self.columns()).filter_map(move |x| self.cell(x, y)))
    }

    /// The cell with a name such as `f3`, in either case.
    pub fn cell_named(self, name: &str) -> Option<Cell> {
        let (letter, number) = name.split_at_checked(1)?;
        let x = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        self.cell(x, number.parse::<u8>().ok()?.checked_sub(1)?)
    }

    /// A cell's column letter and row number.
    pub fn name_of(self, cell: Cell) -> impl fmt::Display {
        let (x, y) = self.place_of(cell);
        fmt::from_fn(move |f| write!(f, "{}{}", char::from(b'a' + x), y + 1))
    }

    /// The six cells around the centre.
    pub(crate) fn centre(self) -> impl Iterator<Item = Cell> {
        let (x, y) = (self.columns() / 2, self.rows() / 2);
        (y - 1..=y).flat_map(move |y| (x - 1..=x + 1).filter_map(move |x| self.cell(x, y)))
    }

    fn margin(self) -> u8 {
        MIDDLE - self.columns() / 2
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|shape| shape.name().eq_ignore_ascii_case(name));
        found.ok_or("the boards are star, star48 and rhombus")
    }
}
