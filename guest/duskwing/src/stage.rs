//! The three stages, and the enemies that their maps hold.

use alloc::vec::Vec;

use x68kit_sdk::engine::{Object, TileMap};
use x68kit_sdk::sound::Music;

use crate::enemy::{Enemy, SPECIES, Species};
use crate::sky::{self, Light};
use crate::{WIDTH, assets};

/// The frames from one of a file of enemies to the next.
const FILE_GAP: i32 = 11;

pub(crate) struct Stage {
    pub(crate) title: &'static str,
    pub(crate) map: &'static TileMap,
    objects: &'static [Object],
    pub(crate) music: &'static Music,
    pub(crate) light: &'static Light,
}

pub(crate) static STAGES: [Stage; 3] = [
    Stage {
        title: "1: THE EVENING SEA",
        map: &assets::DUSK,
        objects: &assets::DUSK_OBJECTS,
        music: &assets::DUSK_MUSIC,
        light: &sky::DUSK,
    },
    Stage {
        title: "2: THE HOLLOW ISLES",
        map: &assets::NIGHT,
        objects: &assets::NIGHT_OBJECTS,
        music: &assets::NIGHT_MUSIC,
        light: &sky::NIGHT,
    },
    Stage {
        title: "3: FIRST LIGHT",
        map: &assets::DAWN,
        objects: &assets::DAWN_OBJECTS,
        music: &assets::DAWN_MUSIC,
        light: &sky::DAWN,
    },
];

/// An enemy that is still to come.
pub(crate) struct Arrival {
    /// How far the map has scrolled by then.
    pub(crate) at: i32,
    species: &'static Species,
    top: i16,
    is_hanging: bool,
}

impl Arrival {
    pub(crate) fn enemy(&self, id: u16, level: u8) -> Enemy {
        Enemy::new(self.species, id, self.top, self.is_hanging, level)
    }
}

impl Stage {
    /// The last comes first. An object's `count` makes it a file of enemies.
    pub(crate) fn arrivals(&self) -> Vec<Arrival> {
        let mut arrivals: Vec<Arrival> = Vec::new();
        for object in self.objects.iter().rev() {
            let species =
                SPECIES.iter().find(|it| it.class == object.class).expect("a known class");
            let (top, is_hanging) = (object.y as i16, object.properties.is_set("hanging"));
            for number in 0..object.properties.int("count").unwrap_or(1) {
                let at = object.x - i32::from(WIDTH) + number * FILE_GAP;
                arrivals.insert(
                    arrivals.partition_point(|it| it.at > at),
                    Arrival { at, species, top, is_hanging },
                );
            }
        }
        arrivals
    }
}
