//! Flies the ship in the demonstration. It looks only a little ahead, and does lose ships.

use crate::enemy::Enemy;
use crate::motion::is_within;
use crate::ship::Orders;
use crate::world::World;

const HOME_X: i16 = 72;
/// How far it gets by climbing, by holding its height, and by diving.
const WAYS: [i16; 3] = [-14, 0, 14];

#[derive(Default)]
pub(crate) struct Pilot {
    orders: Orders,
    /// What speaks against each of the ways.
    costs: [u16; 3],
}

impl Pilot {
    /// It takes four frames over a decision, which leaves the game its time.
    #[inline(never)]
    pub(crate) fn orders(&mut self, world: &World) -> Orders {
        self.orders.flares = false;
        let turn = world.time % 4;
        match turn {
            0 => self.choose_goal(world),
            _ => self.avoid_rocks(world, usize::from(turn - 1)),
        }
        self.avoid_bullets(world, turn);
        if turn == 3 {
            let best = [1, 0, 2].into_iter().min_by_key(|&way| self.costs[way]).unwrap_or(1);
            self.orders.direction.1 = WAYS[best].signum();
        }
        self.orders
    }

    fn choose_goal(&mut self, world: &World) {
        let (x, y) = world.ship.middle();
        let prey = world.enemies.iter().map(Enemy::middle).find(|prey| prey.0 > x + 40);
        let prize = world.power_up.map(|(x, y)| (x.min(2 * HOME_X), y + 8));
        let goal = prize.unwrap_or((HOME_X, prey.map_or(120, |prey| prey.1)));
        self.costs = WAYS.map(|step| (y + step).abs_diff(goal.1));
        self.orders.direction.0 = ((goal.0 - x) / 8).signum();
        self.orders.fires = world.sparks.len() < 12 || world.time % 128 < 80;
    }

    fn avoid_rocks(&mut self, world: &World, way: usize) {
        let (x, y) = world.ship.middle();
        if world.is_rock((x + 20, y + WAYS[way])) || world.is_rock((x, y + WAYS[way])) {
            self.costs[way] += 400;
        }
    }

    fn avoid_bullets(&mut self, world: &World, quarter: u16) {
        let (x, y) = world.ship.middle();
        world.bullets.visit_quarter(quarter, |at, speed| {
            let (left, top) = at.whole();
            if is_within(left, x - 12, 44) && is_within(top, y - 40, 70) {
                let soon = top + 5 + (speed.y >> 13) as i16;
                for (cost, step) in self.costs.iter_mut().zip(WAYS) {
                    *cost += if is_within(soon, y + step - 9, 18) { 100 } else { 0 };
                }
                self.orders.flares |= is_within(left, x - 8, 12) && is_within(top, y - 10, 10);
            }
        });
    }
}
