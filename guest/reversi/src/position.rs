//! Discs on a board, and how a move flips them.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::shape::{Cell, Fan, GRID, Shape, Step};

const EMPTY: u8 = 0;
const OUTSIDE: u8 = 4;

/// One of the two players. The values are the bits that mark their discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Side {
    /// Moves first.
    X = 1,
    /// Moves second.
    O = 2,
}

impl Side {
    /// 0 for X and 1 for O.
    pub fn index(self) -> usize {
        self as usize - 1
    }

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl FromStr for Side {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "X" | "x" => Ok(Self::X),
            "O" | "o" => Ok(Self::O),
            _ => Err("the sides are X and O"),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "X" } else { "O" })
    }
}

/// The discs that one move turns over.
pub(crate) struct Flips {
    /// Three lines of at most 17 cells cross in a cell.
    cells: [Cell; 48],
    count: u8,
}

impl Flips {
    pub(crate) fn new() -> Self {
        Self { cells: [Cell::NONE; 48], count: 0 }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells[..usize::from(self.count)]
    }

    fn push(&mut self, cell: Cell) {
        self.cells[usize::from(self.count)] = cell;
        self.count += 1;
    }
}

/// The discs on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: [u8; GRID],
    shape: Shape,
}

impl Position {
    /// The start: six discs around the centre, X on those that point up.
    pub fn new(shape: Shape) -> Self {
        let mut grid = [OUTSIDE; GRID];
        for cell in shape.cells() {
            grid[cell.slot()] = EMPTY;
        }
        for cell in shape.centre() {
            grid[cell.slot()] = if cell.points_up() { Side::X } else { Side::O } as u8;
        }
        Self { grid, shape }
    }

    /// Reads one `X`, `O` or `-` for each cell, in reading order.
    pub fn parse(shape: Shape, text: &str) -> Option<Self> {
        let mut position = Self::new(shape);
        let mut marks = text.bytes();
        for cell in shape.cells() {
            position.grid[cell.slot()] = match marks.next()?.to_ascii_uppercase() {
                b'X' => Side::X as u8,
                b'O' => Side::O as u8,
                b'-' => EMPTY,
                _ => return None,
            };
        }
        marks.next().is_none().then_some(position)
    }

    /// The board's outline.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whose disc is on `cell`.
    pub fn disc(&self, cell: Cell) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.at(cell) == side as u8)
    }

    /// How many discs `side` has.
    pub fn count(&self, side: Side) -> u8 {
        self.grid.iter().fold(0, |count, &content| count + u8::from(content == side as u8))
    }

    /// The cells where `side` may move, in reading order.
    pub fn moves(&self, side: Side) -> Vec<Cell> {
        self.vacant_cells().filter(|&cell| self.would_flip(cell, side)).collect()
    }

    pub(crate) fn vacant_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.is_vacant(cell))
    }

    pub(crate) fn is_vacant(&self, cell: Cell) -> bool {
        self.at(cell) == EMPTY
    }

    pub(crate) fn exists(&self, cell: Cell) -> bool {
        self.at(cell) != OUTSIDE
    }

    /// The bits of the sides that have a disc next to `cell`.
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> u8 {
        let [east, west, vertical] = cell.around(&self.grid);
        east | west | vertical
    }

    /// Whether `cell` is vacant and beside an enemy of `side`, as the cell of any move is.
    #[inline]
    pub(crate) fn is_opening(&self, cell: Cell, side: Side) -> bool {
        self.is_vacant(cell) && self.neighbours(cell) & side.other() as u8 != 0
    }

    /// Whether a disc of `side` on the vacant `cell` would flip anything.
    #[inline]
    pub(crate) fn would_flip(&self, cell: Cell, side: Side) -> bool {
        let enemy = side.other() as u8;
        let encloses = |fan: Fan| {
            let next = cell.step(fan.first);
            let closed =
                |second| self.at(self.run_end(next, fan.first, second, enemy)) == side as u8;
            self.at(next) == enemy && (closed(fan.second[0]) || closed(fan.second[1]))
        };
        let [east, west, vertical] = cell.fans();
        encloses(east) || encloses(west) || encloses(vertical)
    }

    /// Moves for `side` on the vacant `cell` if that flips anything, and says whether it did.
    pub(crate) fn play(&mut self, cell: Cell, side: Side, flips: &mut Flips) -> bool {
        flips.count = 0;
        for fan in cell.fans() {
            self.collect_flips(cell, fan, side, flips);
        }
        if flips.count == 0 {
            return false;
        }
        self.turn(flips, side);
        self.grid[cell.slot()] = side as u8;
        true
    }

    /// Undoes [`Self::play`].
    pub(crate) fn take_back(&mut self, cell: Cell, side: Side, flips: &Flips) {
        self.turn(flips, side.other());
        self.grid[cell.slot()] = EMPTY;
    }

    fn turn(&mut self, flips: &Flips, side: Side) {
        for flipped in flips.cells() {
            self.grid[flipped.slot()] = side as u8;
        }
    }

    /// The fan's two runs share their first disc, which is listed once.
    #[inline]
    fn collect_flips(&self, cell: Cell, fan: Fan, side: Side, flips: &mut Flips) {
        let enemy = side.other() as u8;
        let shared = cell.step(fan.first);
        if self.at(shared) != enemy {
            return;
        }
        let mut enclosed = false;
        for second in fan.second {
            let end = self.run_end(shared, fan.first, second, enemy);
            if self.at(end) == side as u8 {
                enclosed = true;
                let (mut disc, mut steps) = (shared.step(second), (fan.first, second));
                while disc != end {
                    flips.push(disc);
                    (disc, steps) = (disc.step(steps.0), (steps.1, steps.0));
                }
            }
        }
        if enclosed {
            flips.push(shared);
        }
    }

    /// The first cell without an `enemy` disc on the strip that reached `cell` by the step `first`.
    #[inline]
    fn run_end(&self, mut cell: Cell, first: Step, second: Step, enemy: u8) -> Cell {
        loop {
            for step in [second, first] {
                cell = cell.step(step);
                if self.at(cell) != enemy {
                    return cell;
                }
            }
        }
    }

    fn at(&self, cell: Cell) -> u8 {
        self.grid[cell.slot()]
    }
}
