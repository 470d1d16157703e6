//! The enemies: how each kind moves and fires.

use x68kit_sdk::engine::{Animation, Frame, Look};

use crate::bullets::Color::{Green, Pink};
use crate::bullets::{Bullets, Gun};
use crate::motion::{LEFTWARD, PIXEL, Vector, angle_between, is_within, sine};
use crate::{HEIGHT, WIDTH, assets};

/// The palette block in which everything is white.
pub(crate) const FLASH_BLOCK: u8 = 15;
/// No enemy fires from closer than this, which could not be dodged.
const POINT_BLANK: i16 = 56;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Gnat,
    Dart,
    Turret,
    Lantern,
    Jelly,
    Manta,
    Whale,
}

pub(crate) struct Species {
    /// Its objects' class in the maps.
    pub(crate) class: &'static str,
    pub(crate) kind: Kind,
    animation: &'static Animation,
    /// Half of the width and height that can be hit.
    reach: (i16, i16),
    health: i16,
    pub(crate) points: u16,
}

pub(crate) static SPECIES: [Species; 7] = [
    Species::new("gnat", Kind::Gnat, &assets::GNAT, (7, 7), 1, 10),
    Species::new("dart", Kind::Dart, &assets::DART, (7, 7), 1, 20),
    Species::new("turret", Kind::Turret, &assets::TURRET, (8, 8), 5, 50),
    Species::new("lantern", Kind::Lantern, &assets::LANTERN, (9, 9), 2, 10),
    Species::new("jelly", Kind::Jelly, &assets::JELLY, (13, 13), 22, 150),
    Species::new("manta", Kind::Manta, &assets::MANTA, (18, 13), 44, 300),
    Species::new("whale", Kind::Whale, &assets::WHALE, (50, 21), 380, 5000),
];

impl Species {
    const fn new(
        class: &'static str,
        kind: Kind,
        animation: &'static Animation,
        reach: (i16, i16),
        health: i16,
        points: u16,
    ) -> Self {
        Self { class, kind, animation, reach, health, points }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    pub(crate) species: &'static Species,
    pub(crate) id: u16,
    middle: Vector,
    speed: Vector,
    reach: (i16, i16),
    /// Half the size of its sprite.
    half: (i16, i16),
    age: u16,
    /// The frames until it next fires, and how often it has.
    reload: u8,
    volleys: u8,
    pub(crate) health: i16,
    pub(crate) full_health: i16,
    /// It shows white for the first of these frames after a hit, and so does not flicker too fast.
    flash: u8,
    is_hanging: bool,
}

impl Enemy {
    /// It starts just beyond the right edge. `level` is the number of the stage, from 0.
    pub(crate) fn new(
        species: &'static Species,
        id: u16,
        top: i16,
        is_hanging: bool,
        level: u8,
    ) -> Self {
        let half = (species.animation[0].width() / 2, species.animation[0].height() / 2);
        let health = species.health + species.health / 5 * i16::from(level);
        Self {
            species,
            id,
            middle: Vector::pixels(WIDTH + half.0, top + half.1),
            speed: Vector::pixels(-1, 0),
            reach: species.reach,
            half,
            age: 0,
            reload: if species.kind == Kind::Whale { 170 } else { 36 + (id % 4) as u8 * 7 },
            volleys: 0,
            health,
            full_health: health,
            flash: 0,
            is_hanging,
        }
    }

    pub(crate) fn middle(&self) -> (i16, i16) {
        self.middle.whole()
    }

    pub(crate) fn is_large(&self) -> bool {
        self.half.0 > 8
    }

    /// Whether a point is within `margin` of its body.
    #[inline]
    pub(crate) fn covers(&self, point: (i16, i16), margin: (i16, i16)) -> bool {
        let is_near = |point, middle: i16, reach| is_within(point, middle - reach, 2 * reach);
        let (x, y) = self.middle();
        is_near(point.1, y, self.reach.1 + margin.1) && is_near(point.0, x, self.reach.0 + margin.0)
    }

    pub(crate) fn hurt(&mut self, damage: i16) {
        self.health -= damage;
        if self.flash == 0 {
            self.flash = if self.species.kind == Kind::Whale { 20 } else { 8 };
        }
    }

    /// Returns false once it has left the screen.
    pub(crate) fn advance(&mut self, ship: (i16, i16), level: u8, bullets: &mut Bullets) -> bool {
        self.age = self.age.wrapping_add(1);
        self.flash = self.flash.saturating_sub(1);
        self.steer(ship);
        self.middle += self.speed;
        self.reload -= 1;
        if self.reload == 0 {
            self.reload = self.fire(ship, level, bullets);
        }
        let (x, y) = self.middle();
        is_within(x, -32, WIDTH + 100) && is_within(y, -32, HEIGHT + 64)
    }

    fn steer(&mut self, ship: (i16, i16)) {
        // The speed of a swing that starts in its middle.
        let swing = |phase: u16| i32::from(sine((phase as u8).wrapping_add(64)));
        let age = self.age;
        self.speed = match self.species.kind {
            Kind::Gnat => Vector { x: -7 * PIXEL / 4, y: swing(age * 3) * 24 },
            Kind::Dart if age < 40 => Vector { x: -i32::from(40 - age) * (PIXEL / 16), y: 0 },
            Kind::Dart if age == 52 => Vector::polar(angle_between(self.middle(), ship), 60),
            Kind::Dart | Kind::Turret => self.speed,
            Kind::Lantern => Vector { x: -PIXEL, y: swing(age * 2) * 8 },
            Kind::Jelly => Vector { x: -5 * PIXEL / 8, y: swing(age * 2) * 6 },
            Kind::Manta if age < 64 => Vector { x: -i32::from(64 - age) * (PIXEL / 22), y: 0 },
            Kind::Manta if age < 448 => Vector { x: 0, y: swing((age - 64) * 2) * 8 },
            Kind::Manta => Vector { x: self.speed.x - PIXEL / 32, y: 0 },
            Kind::Whale if self.middle().0 > WIDTH - 68 => {
                self.age = 0;
                Vector { x: -3 * PIXEL / 4, y: 0 }
            }
            Kind::Whale => Vector { x: 0, y: swing(age / 2) * 12 },
        };
    }

    /// Gives the frames until it fires again.
    #[inline(never)]
    fn fire(&mut self, ship: (i16, i16), level: u8, bullets: &mut Bullets) -> u8 {
        let (x, y) = self.middle();
        let is_close = is_within(x, ship.0 - POINT_BLANK, 2 * POINT_BLANK)
            && is_within(y, ship.1 - POINT_BLANK, 2 * POINT_BLANK);
        if is_close || x < 64 {
            return 20;
        }
        self.volleys = self.volleys.wrapping_add(1);
        let gun = Gun { at: (x - self.reach.0 / 2, y - 3), owner: self.id };
        let (aim, faster) = (angle_between(gun.at, ship), 2 * i16::from(level));
        let mut fan =
            |color, speed, aim, shape| bullets.fan(gun, color, speed + faster, aim, shape);
        match self.species.kind {
            Kind::Gnat if self.id % 4 < level.into() => {
                fan(Pink, 24, aim, (1, 0));
                u8::MAX
            }
            Kind::Gnat | Kind::Dart | Kind::Lantern => u8::MAX,
            Kind::Turret => {
                fan(Pink, 24, aim, (1 + level, 12));
                80
            }
            Kind::Jelly => {
                fan(
                    Green,
                    15,
                    self.volleys.wrapping_mul(9),
                    [(12, 21), (14, 18), (16, 16)][usize::from(level)],
                );
                64
            }
            Kind::Manta => {
                fan(Pink, 25, aim, (if level == 0 { 3 } else { 5 }, 14));
                if self.volleys.is_multiple_of(3) { 64 } else { 9 }
            }
            Kind::Whale => self.fire_broadside(gun, aim, level, bullets),
        }
    }

    /// The whale has three attacks in each stage, and takes the next as its health falls.
    fn fire_broadside(&self, gun: Gun, aim: u8, level: u8, bullets: &mut Bullets) -> u8 {
        let phase = u8::from(3 * self.health < 2 * self.full_health)
            + u8::from(3 * self.health < self.full_health);
        let turn = self.volleys;
        let sway = |rate: u8, shift: u8| {
            LEFTWARD.wrapping_add((sine(turn.wrapping_mul(rate)) >> shift) as u8)
        };
        let mut fan = |color, speed, aim, shape| bullets.fan(gun, color, speed, aim, shape);
        match phase + level {
            // Walls with gaps, and a volley at the ship between them.
            0 if turn.is_multiple_of(3) => fan(Pink, 32, aim, (3, 7)),
            0 => fan(Green, 20, LEFTWARD + turn % 2 * 6, (11, 12)),
            // A spiral.
            1 if turn.is_multiple_of(12) => fan(Pink, 30, aim, (5, 10)),
            1 => fan(Green, 21, turn.wrapping_mul(11), (5, 51)),
            // A swaying cage.
            2 if turn.is_multiple_of(8) => fan(Pink, 34, aim, (1, 0)),
            2 => fan(Green, 28, sway(7, 8), (5, 22)),
            // Two spirals that cross.
            3 if turn.is_multiple_of(2) => {
                fan(Green, 22, LEFTWARD - 16 + turn.wrapping_mul(3) % 32, (5, 32));
            }
            3 => fan(Pink, 27, LEFTWARD + 16 - turn.wrapping_mul(3) % 32, (4, 32)),
            // Everything.
            _ if turn.is_multiple_of(4) => fan(Pink, 36, aim, (3, 9)),
            _ => fan(Green, 25, sway(19, 8), (9, 15)),
        }
        [26, 8, 9, 8, 12][usize::from(phase + level)]
    }

    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame) {
        let ((x, y), sprite) = (self.middle(), self.species.animation.looped(self.age));
        let (left, top) = (x - self.half.0, y - self.half.1);
        let is_white = self.flash >= if self.species.kind == Kind::Whale { 20 } else { 7 };
        if !is_white && !self.is_hanging {
            return frame.draw(sprite, left, top);
        }
        let look = if self.is_hanging { Look::PLAIN.upside_down() } else { Look::PLAIN };
        frame.draw_as(sprite, left, top, if is_white { look.in_block(FLASH_BLOCK) } else { look });
    }
}
