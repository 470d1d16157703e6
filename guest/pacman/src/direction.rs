//! The four directions, and the player's five moves.

/// A way to go. The order is the monsters' default order, and clockwise on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards greater y.
    Down,
    /// Towards smaller x.
    Left,
    /// Towards smaller y.
    Up,
    /// Towards greater x.
    Right,
}

impl Direction {
    /// All four, in the default order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Up, Self::Right];

    /// The direction after `quarters` turns to the right.
    #[inline]
    #[must_use]
    pub const fn turned(self, quarters: u8) -> Self {
        Self::from_low_bits(self as u8 + quarters)
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// What a step adds to x and y.
    pub fn offset(self) -> (i16, i16) {
        [(0, 1), (-1, 0), (0, -1), (1, 0)][self as usize]
    }

    #[inline]
    pub(crate) const fn from_low_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Down,
            1 => Self::Left,
            2 => Self::Up,
            _ => Self::Right,
        }
    }

    /// This direction's member in a set of four bits.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What the player does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Step to the next cell.
    Go(Direction),
    /// Let the tick pass.
    Stay,
}

impl Move {
    /// All five: the directions in their order, then staying.
    pub const ALL: [Self; 5] = [
        Self::Go(Direction::Down),
        Self::Go(Direction::Left),
        Self::Go(Direction::Up),
        Self::Go(Direction::Right),
        Self::Stay,
    ];

    /// The move that `key` stands for: `h`, `j`, `k`, `l` or `.`.
    pub fn from_key(key: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.key() == key)
    }

    /// The character that stands for this move.
    pub fn key(self) -> char {
        ['j', 'h', 'k', 'l', '.'][self.index()]
    }

    /// This move's member in a set of five bits, where a direction has its own bit.
    #[inline]
    pub(crate) fn bit(self) -> u8 {
        1 << self.index()
    }

    /// The position in [`Self::ALL`].
    #[inline]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Go(direction) => direction as usize,
            Self::Stay => Direction::ALL.len(),
        }
    }
}
