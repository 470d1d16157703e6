//! Random numbers. Both generators are subtractive ones with 55 entries.

use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Seeds RND.
    0x0C RANDOMIZE => randomize(seed: D0), 13_000;
    /// Seeds RAND.
    0x0D SRAND => srand(seed: D0), 6_600;
    /// A random number from 0 to 32767.
    0x0E RAND => rand(), 500;
    /// A random number from 0 up to, but without, 1.
    0x40 RND => rnd::<f64>(), 840;
    /// RND for singles.
    0x70 FRND => rnd::<f32>(), 1_100;
];

const ENTRIES: usize = 55;
/// How far back in the sequence the number lies that is subtracted.
const LAG: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Generators {
    rand: Generator,
    rnd: Generator,
}

/// FLOAT2.X seeds itself from the clock. Fixed seeds make runs repeatable.
impl Default for Generators {
    fn default() -> Self {
        Self { rand: Generator::for_rand(51), rnd: Generator::for_rnd(111) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Generator {
    table: Vec<u32>,
    drawn: usize,
}

impl Generator {
    fn for_rand(seed: u16) -> Self {
        Self::new(seed, 1)
    }

    fn for_rnd(seed: u16) -> Self {
        Self::new(seed, 3)
    }

    fn new(mut seed: u16, passes: usize) -> Self {
        let next = |_| {
            seed = seed.wrapping_mul(15_625).wrapping_add(1);
            u32::from(seed) << 16 | u32::from(seed)
        };
        let mut generator = Self { table: (0..ENTRIES).map(next).collect(), drawn: ENTRIES };
        (0..passes).for_each(|_| generator.stir());
        generator
    }

    fn stir(&mut self) {
        self.table.resize(ENTRIES, 0);
        for index in 0..ENTRIES {
            let earlier = self.table[(index + ENTRIES - LAG) % ENTRIES];
            self.table[index] = self.table[index].wrapping_sub(earlier);
        }
    }

    fn draw(&mut self) -> u32 {
        if self.drawn >= self.table.len() {
            self.stir();
            self.drawn = 0;
        }
        self.drawn += 1;
        self.table[self.drawn - 1]
    }
}

fn randomize(cx: &mut Context, seed: u16) -> Answer<u32> {
    cx.state.random.rnd = Generator::for_rnd(seed);
    Answer::ok(0)
}

fn srand(cx: &mut Context, seed: u16) -> Answer<u32> {
    cx.state.random.rand = Generator::for_rand(seed);
    Answer::ok(0)
}

fn rand(cx: &mut Context) -> Answer<u32> {
    Answer::ok(cx.state.random.rand.draw() & 0x7FFF)
}

fn rnd<F: Float>(cx: &mut Context) -> Answer<F> {
    const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
    let generator = &mut cx.state.random.rnd;
    let (low, high) = (generator.draw(), generator.draw());
    let fraction = ((u64::from(high) << 32 | u64::from(low)) % STEPS) as f64 / STEPS as f64;
    // Rounding to a single must not make 1 of it.
    F::exact(F::narrow(fraction).into().fract())
}
