//! How a beam behaves. What suits a maze is not known, so each round draws its own temper.

use games_common::Random;

use super::candidates::Crowding;
use super::caution::Caution;
use super::distances::Distances;
use super::terrain::Terrain;

/// While no game clears the maze, shaking off the chasers is worth this many more ticks.
const TICKS_FOR_SURVIVAL: u16 = 10;

pub(super) struct Temper<'a> {
    /// Each position is misjudged by up to this much, which is one less than a power of two.
    pub(super) noise: u16,
    pub(super) crowding: Crowding,
    pub(super) caution: Caution<'a>,
}

impl<'a> Temper<'a> {
    /// For a beam that follows a route.
    pub(super) fn for_route(
        random: &mut Random,
        distances: &'a Distances,
        terrain: Terrain,
        cleared: bool,
    ) -> Self {
        let noise = *random.pick(&[1, 3, 7]);
        if !terrain.chased {
            let (cell, position) = (1 + random.below(2), 1 + random.below(2));
            let crowding = Crowding { cell, position, chasers: 0 };
            return Self { noise, crowding, caution: Caution::NONE };
        }
        let ticks =
            terrain.spacing - Terrain::MIN_SPACING + if cleared { 0 } else { TICKS_FOR_SURVIVAL };
        let (cell, chasers) = (ticks + 1 + random.below(3), ticks + random.below(4));
        let ticks = 3 * (ticks + 1) + random.below(12);
        let caution = Caution::new(distances, ticks, 1 + random.below(3));
        Self { noise, crowding: Crowding { cell, position: 1, chasers }, caution }
    }

    /// For a beam that goes for the nearest dot, to which a tick is half a dot.
    pub(super) fn for_greed(random: &mut Random) -> Self {
        let (cell, position) = (1 + random.below(2), 1 + random.below(2));
        let crowding = Crowding { cell, position, chasers: random.below(2) };
        Self { noise: 1, crowding, caution: Caution::NONE }
    }
}
