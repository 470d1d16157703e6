//! Sparks: what is left of bullets. They drift away, unless the ship draws them in.

use alloc::vec::Vec;

use x68kit_sdk::engine::Frame;

use crate::assets;
use crate::bullets::MAX_BULLETS;
use crate::motion::is_within;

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
    pub(crate) fn advance(&mut self, ship: (i16, i16), are_pulled: bool, time: u16) -> u16 {
        let (goal_x, goal_y) = (ship.0 - SIZE / 2, ship.1 - SIZE / 2);
        if are_pulled {
            for (x, y) in &mut self.0 {
                // They turn in late, since one line shows only 32 sprites.
                if *x > goal_x + 40 {
                    *x -= PULL;
                } else {
                    *x += (goal_x - *x).clamp(-PULL, PULL);
                    *y += (goal_y - *y).clamp(-PULL, PULL);
                }
            }
        } else {
            self.0.iter_mut().for_each(|(x, _)| *x -= 1);
        }
        // Each frame looks at a quarter of them, which is often enough for so long a reach.
        let mut caught = 0;
        for index in (usize::from(time % 4)..self.0.len()).step_by(4).rev() {
            let (x, y) = self.0[index];
            let is_caught =
                is_within(x, goal_x - REACH, 2 * REACH) && is_within(y, goal_y - REACH, 2 * REACH);
            if is_caught || x < -SIZE {
                self.0.swap_remove(index);
                caught += u16::from(is_caught);
            }
        }
        caught
    }

    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame, time: u16) {
        frame.draw_many(assets::SPARK.looped(time), &self.0, |&top_left| top_left);
    }
}
