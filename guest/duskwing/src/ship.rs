//! The player's ship, and its shots.

use alloc::vec::Vec;

use x68kit_sdk::engine::Frame;

use crate::motion::{PIXEL, Vector, is_within, sweep};
use crate::sound::Sound;
use crate::{HEIGHT, WIDTH, assets};

pub(crate) const MAX_POWER: u8 = 3;
const START: (i16, i16) = (56, 112);
const SHOT_SPEED: i16 = 12;
const RELOAD_FRAMES: u8 = 7;
const AWAY_FRAMES: u8 = 50;
const SAFE_FRAMES: u8 = 160;
/// For each level of power, how far each shot starts below the middle, and how it climbs or falls.
const VOLLEYS: [&[(i16, i16)]; MAX_POWER as usize + 1] = [
    &[(0, 0)],
    &[(-4, 0), (4, 0)],
    &[(-5, -1), (0, 0), (5, 1)],
    &[(-7, -2), (-4, 0), (4, 0), (7, 2)],
];

/// What the player, or the pilot of the demonstration, asks for in one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Orders {
    pub(crate) direction: (i16, i16),
    pub(crate) fires: bool,
    pub(crate) flares: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub(crate) tip: (i16, i16),
    fall: i16,
    /// Shots look for a target only in every second frame, half of them in each.
    pub(crate) is_odd: bool,
}

pub(crate) struct Ship {
    middle: Vector,
    tilt: i16,
    reload: u8,
    /// The frames until it is back after a crash, and then until it can be hit.
    away: u8,
    safe: u8,
    pub(crate) shots: Vec<Shot>,
}

impl Ship {
    pub(crate) fn new() -> Self {
        let middle = Vector::pixels(START.0, START.1);
        Self { middle, tilt: 0, reload: 0, away: 0, safe: 0, shots: Vec::with_capacity(24) }
    }

    pub(crate) fn middle(&self) -> (i16, i16) {
        self.middle.whole()
    }

    pub(crate) fn is_here(&self) -> bool {
        self.away == 0
    }

    pub(crate) fn can_be_hit(&self) -> bool {
        self.safe == 0
    }

    pub(crate) fn protect(&mut self, frames: u8) {
        self.safe = self.safe.max(frames);
    }

    pub(crate) fn crash(&mut self) {
        (self.middle, self.away, self.safe) =
            (Vector::pixels(START.0, START.1), AWAY_FRAMES, SAFE_FRAMES);
    }

    pub(crate) fn advance(&mut self, orders: Orders, power: u8, sound: &mut Sound) {
        sweep(&mut self.shots, |Shot { tip: (x, y), fall, .. }| {
            (*x, *y) = (*x + SHOT_SPEED, *y + *fall);
            *x < WIDTH + 4 && is_within(*y, 0, HEIGHT)
        });
        if self.away > 0 {
            self.away -= 1;
            return;
        }
        self.safe = self.safe.saturating_sub(1);
        self.reload = self.reload.saturating_sub(1);

        // Firing slows the ship, for threading between bullets.
        let (across, down) = orders.direction;
        let speed = if orders.fires { 2 * PIXEL } else { 3 * PIXEL };
        let speed = if across != 0 && down != 0 { speed - speed / 4 } else { speed };
        let step = |way: i16| match way {
            ..0 => -speed,
            0 => 0,
            1.. => speed,
        };
        self.middle.x =
            (self.middle.x + step(across)).clamp(16 * PIXEL, i32::from(WIDTH - 16) * PIXEL);
        self.middle.y =
            (self.middle.y + step(down)).clamp(20 * PIXEL, i32::from(HEIGHT - 8) * PIXEL);
        self.tilt = down;

        if orders.fires && self.reload == 0 {
            self.reload = RELOAD_FRAMES;
            let (x, y) = self.middle();
            for (index, &(offset, fall)) in VOLLEYS[usize::from(power)].iter().enumerate() {
                self.shots.push(Shot { tip: (x + 20, y + offset), fall, is_odd: index % 2 == 1 });
            }
            sound.play_effect(&assets::SHOT_SOUND, 0);
        }
    }

    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame, time: u16) {
        let animation = match self.tilt {
            ..0 => &assets::SHIP_CLIMB,
            0 => &assets::SHIP_LEVEL,
            1.. => &assets::SHIP_DIVE,
        };
        if self.is_here() && self.safe & 4 == 0 {
            let (x, y) = self.middle();
            frame.draw(animation.looped(time), x - 18, y - 8);
        }
        frame.draw_many(&assets::SHOT, &self.shots, |shot| (shot.tip.0 - 16, shot.tip.1 - 2));
    }
}
