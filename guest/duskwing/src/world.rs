//! One stage in play: all that moves, and what happens when things meet.

use alloc::vec::Vec;

use x68kit_sdk::engine::{Animation, Frame, Plane};

use crate::bullets::Bullets;
use crate::enemy::{Enemy, Kind};
use crate::motion::{is_within, sine, sweep};
use crate::ship::{MAX_POWER, Orders, Ship};
use crate::sound::Sound;
use crate::sparks::Sparks;
use crate::stage::{Arrival, STAGES, Stage};
use crate::{WIDTH, assets};

pub(crate) const SPARKS_PER_FLARE: u16 = 100;
const MAX_FLARES: u16 = 3;
const MAX_CHAIN: u16 = 9 * SPARKS_PER_STEP - 1;
/// So many sparks in a chain raise the multiplier by one.
const SPARKS_PER_STEP: u16 = 16;
const FLARE_DAMAGE: i16 = 24;
const FLARE_FRAMES: u8 = 24;
const MAX_EXPLOSIONS: usize = 8;
/// The frames for which the whale breaks up.
const WRECK_FRAMES: u16 = 150;

/// What lasts from one stage to the next.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// In tens.
    pub(crate) score: u32,
    pub(crate) ships: u8,
    pub(crate) power: u8,
    /// Sparks that are saved up for flares.
    pub(crate) charge: u16,
    /// Sparks that have been caught lately.
    pub(crate) chain: u16,
}

impl Progress {
    pub(crate) const START: Self =
        Self { score: 0, ships: 4, power: 0, charge: 2 * SPARKS_PER_FLARE, chain: 0 };

    pub(crate) fn multiplier(&self) -> u16 {
        1 + self.chain / SPARKS_PER_STEP
    }

    fn earn(&mut self, points: u16) {
        self.score += u32::from(points) * u32::from(self.multiplier());
    }
}

#[derive(Clone, Copy)]
struct Explosion {
    animation: &'static Animation,
    top_left: (i16, i16),
    age: u16,
}

pub(crate) struct World {
    pub(crate) stage: &'static Stage,
    level: u8,
    pub(crate) time: u16,
    /// The map stops at its end, where the whale is.
    scroll: i32,
    pub(crate) progress: Progress,
    pub(crate) ship: Ship,
    arrivals: Vec<Arrival>,
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) bullets: Bullets,
    pub(crate) sparks: Sparks,
    explosions: Vec<Explosion>,
    pub(crate) power_up: Option<(i16, i16)>,
    /// The frames that are left of a flare's light.
    glare: u8,
    /// Where the whale fell, and the frames since.
    wreck: Option<((i16, i16), u16)>,
}

impl World {
    pub(crate) fn new(level: usize, progress: Progress) -> Self {
        Self {
            stage: &STAGES[level],
            level: level as u8,
            time: 0,
            scroll: 0,
            progress,
            ship: Ship::new(),
            arrivals: STAGES[level].arrivals(),
            enemies: Vec::with_capacity(32),
            bullets: Bullets::new(),
            sparks: Sparks::new(),
            explosions: Vec::with_capacity(MAX_EXPLOSIONS),
            power_up: None,
            glare: 0,
            wreck: None,
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.wreck.is_some_and(|(_, frames)| frames > WRECK_FRAMES)
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.progress.ships == 0
    }

    /// The frames until the whale comes.
    pub(crate) fn time_to_whale(&self) -> Option<i32> {
        self.arrivals.first().map(|whale| whale.at - self.scroll)
    }

    pub(crate) fn whale(&self) -> Option<&Enemy> {
        self.enemies
            .iter()
            .filter(|_| self.arrivals.is_empty())
            .find(|it| it.species.kind == Kind::Whale)
    }

    pub(crate) fn is_rock(&self, (x, y): (i16, i16)) -> bool {
        self.stage.map.kind_at(self.scroll + i32::from(x), y.into()).is_some()
    }

    /// One frame.
    #[inline(never)]
    pub(crate) fn advance(&mut self, orders: Orders, sound: &mut Sound) {
        self.time = self.time.wrapping_add(1);
        self.glare = self.glare.saturating_sub(1);
        self.scroll = (self.scroll + 1).min(self.stage.map.width() as i32 - i32::from(WIDTH));
        while let Some(arrival) = self.arrivals.pop_if(|it| it.at <= self.scroll) {
            self.enemies.push(arrival.enemy(self.arrivals.len() as u16, self.level));
        }
        if self.is_lost() {
            self.ship.crash();
        }
        self.ship.advance(orders, self.progress.power, sound);
        if orders.flares
            && self.ship.is_here()
            && self.glare == 0
            && self.progress.charge >= SPARKS_PER_FLARE
        {
            self.flare(sound);
        }
        self.land_shots();
        let is_rammed = self.advance_enemies(sound);
        // An enemy takes the time of several bullets.
        let others = self.sparks.len() + 3 * self.enemies.len();
        let is_shot = self.bullets.advance(self.ship.middle(), others);
        if self.ship.can_be_hit() && (is_shot || is_rammed || self.is_rock(self.ship.middle())) {
            self.lose_ship(sound);
        }
        self.collect(orders, sound);
        self.advance_explosions(sound);
    }

    fn flare(&mut self, sound: &mut Sound) {
        self.progress.charge -= SPARKS_PER_FLARE;
        self.glare = FLARE_FRAMES;
        self.ship.protect(90);
        self.bullets.quench(None, &mut self.sparks);
        self.enemies.iter_mut().for_each(|enemy| enemy.hurt(FLARE_DAMAGE));
        sound.play_sample(&assets::FLARE_SOUND, 2);
    }

    #[inline(never)]
    fn land_shots(&mut self) {
        let (mut shots, is_odd) = (core::mem::take(&mut self.ship.shots), self.time % 2 == 1);
        sweep(&mut shots, |shot| {
            if shot.is_odd != is_odd {
                return true;
            }
            let tail = (shot.tip.0 - 8, shot.tip.1);
            let target = self.enemies.iter_mut().find(|enemy| enemy.covers(tail, (8, 4)));
            target.map(|enemy| enemy.hurt(1)).is_none() && !self.is_rock(tail)
        });
        self.ship.shots = shots;
    }

    /// Returns whether one has flown into the ship.
    #[inline(never)]
    fn advance_enemies(&mut self, sound: &mut Sound) -> bool {
        let (mut enemies, ship) = (core::mem::take(&mut self.enemies), self.ship.middle());
        let (mut is_rammed, mut has_fallen) = (false, false);
        sweep(&mut enemies, |enemy| {
            // One falls in a frame, so a flare sets off a chain.
            if enemy.health <= 0 {
                return core::mem::replace(&mut has_fallen, true) || {
                    self.destroy(enemy, sound);
                    false
                };
            }
            is_rammed |= enemy.covers(ship, (0, -2)) && enemy.species.kind != Kind::Lantern;
            enemy.advance(ship, self.level, &mut self.bullets)
        });
        self.enemies = enemies;
        is_rammed
    }

    #[inline(never)]
    fn destroy(&mut self, enemy: &Enemy, sound: &mut Sound) {
        let middle @ (x, y) = enemy.middle();
        self.progress.earn(enemy.species.points);
        self.sparks.add((x - 5, y - 5));
        match enemy.species.kind {
            Kind::Gnat | Kind::Dart => {}
            Kind::Lantern => self.power_up = Some((x - 8, y - 8)),
            Kind::Turret | Kind::Jelly | Kind::Manta => {
                self.bullets.quench(Some(enemy.id), &mut self.sparks);
            }
            Kind::Whale => {
                self.bullets.quench(None, &mut self.sparks);
                (self.wreck, self.glare) = (Some((middle, 0)), FLARE_FRAMES);
                sound.stop_music();
            }
        }
        self.explode(middle, enemy.is_large(), sound);
    }

    fn explode(&mut self, (x, y): (i16, i16), is_large: bool, sound: &mut Sound) {
        let (animation, half) = if is_large { (&assets::BLAST, 16) } else { (&assets::POP, 8) };
        if self.explosions.len() < MAX_EXPLOSIONS {
            self.explosions.push(Explosion { animation, top_left: (x - half, y - half), age: 0 });
        }
        if is_large {
            sound.play_sample(&assets::BLAST_SOUND, 1);
        } else {
            sound.play_effect(&assets::POP_SOUND, 1);
        }
    }

    fn lose_ship(&mut self, sound: &mut Sound) {
        self.explode(self.ship.middle(), true, sound);
        self.ship.crash();
        self.bullets.quench(None, &mut self.sparks);
        let progress = &mut self.progress;
        progress.ships -= 1;
        progress.power = progress.power.saturating_sub(1).max(progress.power.min(1));
        (progress.chain, progress.charge) = (0, progress.charge.max(SPARKS_PER_FLARE));
    }

    /// Holding fire keeps the sparks away, and letting go draws them in.
    fn collect(&mut self, orders: Orders, sound: &mut Sound) {
        let ship = if self.ship.is_here() { self.ship.middle() } else { (-WIDTH, 0) };
        let are_pulled = self.ship.is_here() && (!orders.fires || self.wreck.is_some());
        let (caught, progress) =
            (self.sparks.advance(ship, are_pulled, self.time), &mut self.progress);
        if caught > 0 {
            progress.chain = (progress.chain + caught).min(MAX_CHAIN);
            progress.charge = (progress.charge + caught).min(MAX_FLARES * SPARKS_PER_FLARE);
            progress.earn(5 * caught);
            sound.play_effect(&assets::SPARK_SOUND, 0);
        } else if self.time.is_multiple_of(16) {
            progress.chain = progress.chain.saturating_sub(1);
        }

        let Some((x, y)) = self.power_up else { return };
        self.power_up = (x > -16).then_some((x - 1, y));
        if is_within(ship.0, x - 14, 44) && is_within(ship.1, y - 10, 36) {
            self.power_up = None;
            progress.earn(if progress.power == MAX_POWER { 500 } else { 50 });
            progress.power = (progress.power + 1).min(MAX_POWER);
            sound.play_effect(&assets::POWER_SOUND, 1);
        }
    }

    fn advance_explosions(&mut self, sound: &mut Sound) {
        sweep(&mut self.explosions, |explosion| {
            explosion.age += 1;
            explosion.top_left.0 -= 1;
            explosion.age < explosion.animation.duration()
        });
        if let Some(((x, y), frames)) = self.wreck {
            self.wreck = Some(((x, y), frames.saturating_add(1)));
            self.ship.protect(2);
            if frames < WRECK_FRAMES - 40 && frames.is_multiple_of(6) {
                let scatter = |step: u16, shift: u8| sine((frames * step) as u8) >> shift;
                self.explode(
                    (x + scatter(29, 7), y + scatter(47, 8)),
                    frames.is_multiple_of(12),
                    sound,
                );
            }
        }
    }

    /// Bullets are in front of everything, so none is ever hidden.
    #[inline]
    pub(crate) fn draw(&self, frame: &mut Frame) {
        frame.scroll(Plane::Background(0), self.scroll, 0);
        self.stage.light.draw(frame, self.time, self.glare / 2);
        self.bullets.draw(frame, self.time);
        self.ship.draw(frame, self.time);
        if let Some((x, y)) = self.power_up {
            frame.draw(assets::POWER.looped(self.time), x, y);
        }
        for Explosion { animation, top_left: (x, y), age } in &self.explosions {
            if let Some(sprite) = animation.once(*age) {
                frame.draw(sprite, *x, *y);
            }
        }
        frame.next_layer();
        self.enemies.iter().for_each(|enemy| enemy.draw(frame));
        self.sparks.draw(frame, self.time);
    }
}
