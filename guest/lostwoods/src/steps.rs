//! Directions, and four of them in a byte.

use core::fmt::{self, Display, Write};

use games_common::Random;

/// A way to walk. The numbers are the original's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Down the screen.
    South = 0,
    /// To the left.
    West = 1,
    /// To the right.
    East = 2,
    /// Up the screen.
    North = 3,
}

/// A character that stands for no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotADirection(pub char);

impl Display for NotADirection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "'{}' is not a direction: use N, E, S or W", self.0)
    }
}

impl core::error::Error for NotADirection {}

impl Direction {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::East, Self::North];

    /// Its English initial.
    pub fn letter(self) -> char {
        ['S', 'W', 'E', 'N'][self as usize]
    }
}

/// From an initial in either case, or from a kanji.
impl TryFrom<char> for Direction {
    type Error = NotADirection;

    fn try_from(character: char) -> Result<Self, NotADirection> {
        match character.to_ascii_uppercase() {
            'S' | '南' => Ok(Self::South),
            'W' | '西' => Ok(Self::West),
            'E' | '東' => Ok(Self::East),
            'N' | '北' => Ok(Self::North),
            _ => Err(NotADirection(character)),
        }
    }
}

/// Four steps of two bits each, the oldest in the highest. It displays as their initials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(u8);

impl Steps {
    /// What the forest remembers before the first step, which is the same as four steps south.
    pub const START: Self = Self(0);
    /// The original's way out: north, west, south, west.
    pub const FIXED_ROUTE: Self = Self(0xD1);

    /// All 256.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    /// A route that does not begin with south, a step that [`START`](Self::START) would supply
    /// for free.
    pub(crate) fn random_route(random: &mut Random) -> Self {
        Self(0x40 + random.below(0xC0) as u8)
    }

    /// With the oldest step forgotten, and `direction` as the newest.
    #[must_use]
    pub const fn then(self, direction: Direction) -> Self {
        Self(self.0 << 2 | direction as u8)
    }

    /// The byte itself.
    pub const fn byte(self) -> u8 {
        self.0
    }

    /// Oldest first.
    pub fn directions(self) -> [Direction; 4] {
        [6, 4, 2, 0].map(|shift| Direction::ALL[usize::from(self.0 >> shift & 3)])
    }
}

impl Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.directions().into_iter().try_for_each(|direction| f.write_char(direction.letter()))
    }
}
