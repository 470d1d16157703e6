//! How the five kinds of monster choose their way.

use core::cmp::Ordering;

use crate::{Cell, Direction, Maze, Place};

/// What a monster does at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Heads for the player, vertically if it can.
    V,
    /// Heads for the player, horizontally if it can.
    H,
    /// Turns to its left if it can.
    L,
    /// Turns to its right if it can.
    R,
    /// Acts as L and as R by turns.
    J,
}

impl Kind {
    /// All five.
    pub const ALL: [Self; 5] = [Self::V, Self::H, Self::L, Self::R, Self::J];

    /// The letter that stands for it in a maze file.
    pub fn letter(self) -> char {
        ['V', 'H', 'L', 'R', 'J'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    /// Whether its path depends on the player.
    pub(crate) fn chases(self) -> bool {
        matches!(self, Self::V | Self::H)
    }
}

/// A monster at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    cell: Cell,
    kind: Kind,
    heading: Option<Direction>,
    /// Whether it prefers its right at the next junction.
    right_handed: bool,
}

impl Monster {
    pub(crate) fn new(kind: Kind, cell: Cell) -> Self {
        Self { cell, kind, heading: None, right_handed: kind == Kind::R }
    }

    /// Where it stands.
    #[inline]
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Its kind.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// The way it last moved, or `None` before the first tick.
    pub fn heading(self) -> Option<Direction> {
        self.heading
    }

    /// Takes one step, given where the player stood before this tick, and returns its direction.
    #[inline]
    pub(crate) fn step(&mut self, maze: &Maze, player: Place) -> Direction {
        let floor = maze.floor(self.cell);
        let direction = match self.heading {
            None => first_open(floor.exits, Direction::Down, RIGHTWARDS),
            Some(_) if floor.is_junction() && self.kind.chases() => {
                self.towards(floor.place, player, floor.exits)
            }
            // Either hand finds the only way on in a corridor, and the way back in a dead end.
            Some(heading) => {
                let turns = &TURNS[usize::from(self.right_handed)];
                self.right_handed ^= floor.is_junction() && self.kind == Kind::J;
                turns[usize::from(floor.exits & 0xF)][heading as usize]
            }
        };
        self.heading = Some(direction);
        self.cell = floor.neighbours[direction as usize];
        direction
    }

    fn towards(self, here: Place, player: Place, exits: u8) -> Direction {
        let along = |order, less, greater| {
            let direction: Direction = match order {
                Ordering::Less => less,
                Ordering::Equal => return None,
                Ordering::Greater => greater,
            };
            (exits & direction.bit() != 0).then_some(direction)
        };
        let vertical = along(player.y.cmp(&here.y), Direction::Up, Direction::Down);
        let horizontal = along(player.x.cmp(&here.x), Direction::Left, Direction::Right);
        let wish =
            if self.kind == Kind::V { vertical.or(horizontal) } else { horizontal.or(vertical) };
        wish.unwrap_or_else(|| first_open(exits, Direction::Down, RIGHTWARDS))
    }

    /// A chaser's cell and heading in one word. The heading matters only in a corridor, and is
    /// left out elsewhere so that states with the same future are equal.
    #[inline]
    pub(crate) fn pack(self, maze: &Maze) -> u16 {
        let heading = self.heading.filter(|_| maze.floor(self.cell).exit_count == 2);
        self.cell.0 << 2 | heading.map_or(0, |heading| heading as u16)
    }

    /// Where the chaser stands that [`Self::pack`] gave `word` for.
    #[inline]
    pub(crate) fn packed_cell(word: u16) -> Cell {
        Cell(word >> 2)
    }

    /// The chaser that [`Self::pack`] gave `word` for.
    #[inline]
    pub(crate) fn unpack(kind: Kind, word: u16, has_moved: bool) -> Self {
        let heading = has_moved.then_some(Direction::from_low_bits(word as u8));
        Self { heading, ..Self::new(kind, Self::packed_cell(word)) }
    }
}

/// A quarter turn either way, for [`Direction::turned`].
const RIGHTWARDS: u8 = 1;
const LEFTWARDS: u8 = 3;

/// The first of `exits` met while turning from `first`.
const fn first_open(exits: u8, first: Direction, turn: u8) -> Direction {
    let mut direction = first;
    while exits & direction.bit() == 0 && exits != 0 {
        direction = direction.turned(turn);
    }
    direction
}

/// The way taken, by hand (left, right), set of exits and heading.
static TURNS: [[[Direction; 4]; 16]; 2] = {
    let mut turns = [[Direction::ALL; 16]; 2];
    let mut index = 0;
    while index < 16 * 4 {
        let (exits, heading) = (index / 4, Direction::ALL[index % 4]);
        turns[0][exits][index % 4] = first_open(exits as u8, heading.turned(LEFTWARDS), RIGHTWARDS);
        turns[1][exits][index % 4] = first_open(exits as u8, heading.turned(RIGHTWARDS), LEFTWARDS);
        index += 1;
    }
    turns
};
