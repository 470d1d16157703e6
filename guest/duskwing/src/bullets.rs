//! The enemies' bullets.

use alloc::vec::Vec;

use x68kit_sdk::engine::Frame;

use crate::motion::{Angle, Vector, is_within, sweep};
use crate::sparks::Sparks;
use crate::{HEIGHT, WIDTH, assets};

/// With the sparks that they can become, so that a frame has time for all.
pub(crate) const MAX_BULLETS: usize = 100;
const SIZE: i16 = 10;
/// Only a bullet's middle can hit, and only the ship's.
const REACH: i16 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Color {
    Pink,
    Green,
}

#[derive(Clone, Copy)]
struct Bullet {
    top_left: Vector,
    speed: Vector,
    owner: u16,
}

/// Where an enemy's bullets come from.
#[derive(Clone, Copy)]
pub(crate) struct Gun {
    pub(crate) at: (i16, i16),
    pub(crate) owner: u16,
}

pub(crate) struct Bullets {
    by_color: [Vec<Bullet>; 2],
    /// How many more there is time for.
    room: usize,
    turn: u8,
}

impl Bullets {
    pub(crate) fn new() -> Self {
        Self {
            by_color: [(); 2].map(|()| Vec::with_capacity(MAX_BULLETS)),
            room: MAX_BULLETS,
            turn: 0,
        }
    }

    /// Fires `count` bullets, `gap` apart around `aim`, unless there is no room for them all.
    #[inline(never)]
    pub(crate) fn fan(
        &mut self,
        gun: Gun,
        color: Color,
        speed: i16,
        aim: Angle,
        (count, gap): (u8, Angle),
    ) {
        let Some(room) = self.room.checked_sub(count.into()) else { return };
        self.room = room;
        let top_left = Vector::pixels(gun.at.0 - SIZE / 2, gun.at.1 - SIZE / 2);
        let mut angle = aim.wrapping_sub((u16::from(gap) * u16::from(count - 1) / 2) as u8);
        for _ in 0..count {
            let speed = Vector::polar(angle, speed);
            self.by_color[color as usize].push(Bullet { top_left, speed, owner: gun.owner });
            angle = angle.wrapping_add(gap);
        }
    }

    /// Moves them all, and leaves room for `others`. Returns whether one has hit the ship's middle.
    #[inline(never)]
    pub(crate) fn advance(&mut self, ship: (i16, i16), others: usize) -> bool {
        let (left, top) = (ship.0 - SIZE / 2 - REACH + 1, ship.1 - SIZE / 2 - REACH + 1);
        let mut has_hit = false;
        for bullets in &mut self.by_color {
            for bullet in bullets {
                bullet.top_left += bullet.speed;
                let (x, y) = bullet.top_left.whole();
                if is_within(x, left, 2 * REACH - 1) {
                    core::hint::cold_path();
                    has_hit |= is_within(y, top, 2 * REACH - 1);
                }
            }
        }
        // Those that have left the screen are looked for a few at a time.
        self.turn = self.turn.wrapping_add(1);
        let bullets = &mut self.by_color[usize::from(self.turn % 2)];
        for index in (usize::from(self.turn / 2 % 4)..bullets.len()).step_by(4).rev() {
            let (x, y) = bullets[index].top_left.whole();
            if !is_within(x, -SIZE, WIDTH + SIZE) || !is_within(y, -SIZE, HEIGHT + SIZE) {
                bullets.swap_remove(index);
            }
        }
        self.room =
            MAX_BULLETS.saturating_sub(self.by_color[0].len() + self.by_color[1].len() + others);
        has_hit
    }

    /// Turns the bullets of one enemy, or of all, into sparks.
    pub(crate) fn quench(&mut self, owner: Option<u16>, sparks: &mut Sparks) {
        for bullets in &mut self.by_color {
            sweep(bullets, |bullet| {
                let stays = owner.is_some_and(|owner| owner != bullet.owner);
                if !stays {
                    sparks.add(bullet.top_left.whole());
                }
                stays
            });
        }
    }

    /// Visits the top left corner and the speed of each bullet in one of four parts.
    pub(crate) fn visit_quarter(&self, quarter: u16, mut visit: impl FnMut(&Vector, &Vector)) {
        for bullets in &self.by_color {
            let length = bullets.len().div_ceil(4);
            for bullet in bullets.iter().skip(usize::from(quarter) * length).take(length) {
                visit(&bullet.top_left, &bullet.speed);
            }
        }
    }

    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame, time: u16) {
        for (bullets, animation) in self.by_color.iter().zip([&assets::ORB, &assets::SEED]) {
            frame.draw_many(animation.looped(time), bullets, |it| it.top_left.whole());
        }
    }
}
