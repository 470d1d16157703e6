//! Seeded random numbers that are cheap on a 68000.

/// Marsaglia's 16-bit multiply-with-carry generator, which costs one `mulu` a number.
///
/// A seed gives the same numbers on every machine.
#[derive(Clone, Debug)]
pub struct Random {
    /// The carry in the high half, the last number in the low half.
    state: u32,
}

const MULTIPLIER: u32 = 36_969;

impl Random {
    /// Starts the sequence for `seed`. Neighbouring seeds give unrelated sequences.
    pub fn new(seed: u32) -> Self {
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9);
        let mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x85EB_CA6B);
        // The generator sticks at 0 and at `MULTIPLIER * 65536 - 1`; this lies between them.
        Self { state: (mixed >> 1) + 1 }
    }

    /// Sixteen random bits.
    #[inline]
    pub fn word(&mut self) -> u16 {
        self.state = MULTIPLIER * (self.state & 0xFFFF) + (self.state >> 16);
        self.state as u16
    }

    /// Thirty-two random bits.
    pub fn long(&mut self) -> u32 {
        u32::from(self.word()) << 16 | u32::from(self.word())
    }

    /// A number below `limit`, or 0 if `limit` is 0.
    #[inline]
    pub fn below(&mut self, limit: u16) -> u16 {
        ((u32::from(self.word()) * u32::from(limit)) >> 16) as u16
    }

    /// One of `items`, of which there are at most 65,535.
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[usize::from(self.below(items.len() as u16))]
    }

    /// Puts `items`, of which there are at most 65,535, in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, usize::from(self.below(last as u16 + 1)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn every_order_of_a_shuffle_is_equally_likely_even_over_consecutive_seeds() {
        let mut counts = alloc::collections::BTreeMap::new();
        for seed in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Random::new(seed).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
