//! A maze: its floor as a graph, and what stands on it at the start.

mod parse;

use alloc::vec::Vec;

pub use parse::{Fault, MazeError, file_text};

use crate::{Direction, Monster, Move};

/// The contest's mazes.
const LEVELS: [&[u8]; 3] = [
    include_bytes!("../../mazes/level1.txt"),
    include_bytes!("../../mazes/level2.txt"),
    include_bytes!("../../mazes/level3.txt"),
];

/// A floor cell, numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// The most that a maze may have. A cell and a direction fit in 16 bits together.
    pub(crate) const MAX_COUNT: usize = 16_000;

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A position on the grid, from the top left corner. Places sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The row.
    pub y: u16,
    /// The column.
    pub x: u16,
}

/// A floor cell's surroundings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    /// The next cell in each direction, or this cell itself where there is a wall.
    pub(crate) neighbours: [Cell; 4],
    pub(crate) place: Place,
    /// The set of open directions.
    pub(crate) exits: u8,
    /// How many they are.
    pub(crate) exit_count: u8,
    /// Brings the size to 16 bytes, so that indexing is a shift and not a multiplication.
    padding: u16,
}

impl Floor {
    /// Whether a monster has a choice here.
    #[inline]
    pub(crate) fn is_junction(&self) -> bool {
        self.exit_count > 2
    }
}

/// A puzzle: walls, dots, starting positions and a time limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    time_limit: u32,
    width: u16,
    height: u16,
    floor: Vec<Floor>,
    start: Cell,
    dots: Vec<Cell>,
    monsters: Vec<Monster>,
}

impl Maze {
    /// The contest's level 1, 2 or 3.
    pub fn level(number: usize) -> Option<Self> {
        Self::parse(LEVELS.get(number.checked_sub(1)?)?).ok()
    }

    /// The most ticks that a game lasts.
    pub fn time_limit(&self) -> u32 {
        self.time_limit
    }

    /// The number of columns, with the border.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows, with the border.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Where the player starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cells that have a dot at the start.
    pub fn dots(&self) -> &[Cell] {
        &self.dots
    }

    /// The monsters at the start, in reading order.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// Where `cell` is.
    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        self.floor(cell).place
    }

    /// The cell at `place`, unless that is a wall or outside.
    pub fn cell_at(&self, place: Place) -> Option<Cell> {
        let index = self.floor.binary_search_by_key(&place, |floor| floor.place).ok()?;
        Some(Cell(index as u16))
    }

    /// Where `step` leads from `cell`, unless it runs into a wall.
    #[inline]
    pub fn after(&self, cell: Cell, step: Move) -> Option<Cell> {
        match step {
            Move::Go(direction) => Some(self.neighbour(cell, direction)).filter(|&to| to != cell),
            Move::Stay => Some(cell),
        }
    }

    /// The next cell in `direction`, or `cell` itself at a wall.
    #[inline]
    pub(crate) fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        self.floor(cell).neighbours[direction as usize]
    }

    #[inline]
    pub(crate) fn floor(&self, cell: Cell) -> &Floor {
        &self.floor[cell.index()]
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.floor.len()
    }
}
