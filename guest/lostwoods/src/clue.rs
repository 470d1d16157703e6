//! Clues to a random route.

use alloc::vec::Vec;

use games_common::Random;

use crate::{Direction, Steps};

/// No route gets more clues than this.
pub const MOST_CLUES: usize = 6;

/// How one step lies to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The same way.
    Straight,
    /// A quarter turn clockwise.
    Right,
    /// The way that you came.
    Back,
    /// A quarter turn anticlockwise.
    Left,
}

impl Turn {
    fn between(first: Direction, second: Direction) -> Self {
        let quarters_from_north = |direction| [2, 3, 1, 0][direction as usize];
        let quarters = 4 + quarters_from_north(second) - quarters_from_north(first);
        [Self::Straight, Self::Right, Self::Back, Self::Left][quarters % 4]
    }
}

/// A statement about a route, whose steps are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// This step goes this way.
    Goes(usize, Direction),
    /// This step does not.
    Avoids(usize, Direction),
    /// After this step comes this turn.
    TurnsAfter(usize, Turn),
    /// So many steps go this way.
    Count(Direction, usize),
}

fn count(route: [Direction; 4], direction: Direction) -> usize {
    route.iter().filter(|&&step| step == direction).count()
}

impl Clue {
    /// Whether it is true of a route.
    pub fn holds(self, route: Steps) -> bool {
        let route = route.directions();
        match self {
            Self::Goes(step, direction) => route.get(step) == Some(&direction),
            Self::Avoids(step, direction) => route.get(step) != Some(&direction),
            Self::TurnsAfter(step, turn) => {
                matches!(route.get(step..), Some(&[first, second, ..]) if Turn::between(first, second) == turn)
            }
            Self::Count(direction, times) => count(route, direction) == times,
        }
    }

    /// Clues that fit `route` and no other four steps, of which none can be spared. At most one
    /// names a step outright.
    pub(crate) fn to(route: Steps, random: &mut Random) -> Vec<Self> {
        let mut facts: Vec<_> = Self::facts(route, random).map(|it| (it, it.misfits())).collect();
        loop {
            random.shuffle(&mut facts);
            let mut kept = facts.clone();
            for index in (0..kept.len()).rev() {
                let fact = kept.remove(index);
                if !leave_one_route(&kept) {
                    kept.insert(index, fact);
                }
            }
            if kept.len() <= MOST_CLUES {
                return kept.into_iter().map(|(clue, _)| clue).collect();
            }
        }
    }

    /// True clues that settle the route between them, as one step and the three turns do.
    fn facts(route: Steps, random: &mut Random) -> impl Iterator<Item = Self> + use<> {
        let route = route.directions();
        let named = usize::from(random.below(4));
        let avoided = [0, 1, 2, 3].map(|step| {
            let other = route[step] as usize + 1 + usize::from(random.below(3));
            Self::Avoids(step, Direction::ALL[other % 4])
        });
        let turns = [0, 1, 2].map(|n| Self::TurnsAfter(n, Turn::between(route[n], route[n + 1])));
        let counts = Direction::ALL.map(|way| Self::Count(way, count(route, way)));
        [Self::Goes(named, route[named])].into_iter().chain(turns).chain(counts).chain(avoided)
    }

    fn misfits(self) -> RouteSet {
        let mut set = RouteSet::default();
        for steps in Steps::all().filter(|&steps| !self.holds(steps)) {
            set[usize::from(steps.byte() / 32)] |= 1 << (steps.byte() % 32);
        }
        set
    }
}

/// A bit for each of the 256 bytes.
type RouteSet = [u32; 8];

fn leave_one_route(facts: &[(Clue, RouteSet)]) -> bool {
    let left = |word: usize| facts.iter().fold(0, |all, (_, set)| all | set[word]).count_zeros();
    (0..8).map(left).sum::<u32>() == 1
}
