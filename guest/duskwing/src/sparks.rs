//! Sparks: what is left of bullets. They drift away, unless the ship draws them in.

use alloc::vec::Vec;

use x68kit_sdk::engine::Frame;

use crate::assets;
use crate::bullets::MAX_BULLETS;
use crate::motion::{is_within, sweep};

const SIZE: i16 = 10;
const REACH: i16 = 18;
const PULL: i16 = 5;

pub(crate) struct Sparks(Vec<(i16, i16)>);

impl Sparks {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(MAX_BULLETS))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn add(&mut self, top_left: (i16, i16)) {
        if self.0.len() < MAX_BULLETS {
            self.0.push(top_left);
        }
    }

    /// Moves them all, and gives the number that the ship has caught.
    #[inline(never)]
    pub(crate) fn advance(&mut self, ship: (i16, i16), are_pulled: bool) -> u16 {
        let (goal_x, goal_y, mut caught) = (ship.0 - SIZE / 2, ship.1 - SIZE / 2, 0);
        sweep(&mut self.0, |(x, y)| {
            if are_pulled {
                // They turn in late, since one line shows only 32 sprites.
                let (across, down) = (goal_x - *x, goal_y - *y);
                *x += across.clamp(-PULL, PULL);
                *y += if is_within(across, -40, 80) { down.clamp(-PULL, PULL) } else { down >> 6 };
            } else {
                *x -= 1;
            }
            if is_within(*x, goal_x - REACH, 2 * REACH) && is_within(*y, goal_y - REACH, 2 * REACH)
            {
                caught += 1;
                return false;
            }
            *x > -SIZE
        });
        caught
    }

    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame, time: u16) {
        frame.draw_many(assets::SPARK.looped(time), &self.0, |&top_left| top_left);
    }
}
