//! Conversion between CPU cycles and the ticks of the other crystals.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

/// The speeds that the CPU's clock may have.
pub const CLOCK_HZ: RangeInclusive<u32> = 1_000_000..=1_000_000_000;

/// The CPU's clock. All crystals start together at cycle 0, so conversions never drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    hz: u32,
}

impl Clock {
    pub(crate) fn new(hz: u32) -> Self {
        Self { hz }
    }

    pub(crate) fn hz(self) -> u64 {
        u64::from(self.hz.max(1))
    }

    /// How many times a clock of `rate` Hz has ticked by `now`.
    pub(crate) fn ticks(self, now: Cycles, rate: u64) -> u64 {
        match now.0.checked_mul(rate) {
            Some(product) => product / self.hz(),
            None => now.0 / self.hz() * rate + now.0 % self.hz() * rate / self.hz(),
        }
    }

    /// The whole seconds since cycle 0.
    pub(crate) fn seconds(self, now: Cycles) -> u64 {
        now.0 / self.hz()
    }

    /// The first cycle by which a clock of `rate` Hz has ticked `ticks` times.
    pub(crate) fn time_of(self, ticks: u64, rate: u64) -> Cycles {
        Cycles(match ticks.checked_mul(self.hz()) {
            Some(product) => product.div_ceil(rate),
            None => ticks / rate * self.hz() + (ticks % rate * self.hz()).div_ceil(rate),
        })
    }

    /// The time that is `microseconds` later than `now`.
    pub(crate) fn after(self, now: Cycles, microseconds: u64) -> Cycles {
        Cycles(now.0 + self.time_of(microseconds, 1_000_000).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_falls_on_the_first_cycle_that_counts_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let clock = Clock::new(random.u32(4_000_000..100_000_000));
            let tick = random.u64(1 << 20..1 << 44) >> random.u8(..=20);
            let time = clock.time_of(tick, 4_000_000);
            assert_eq!(clock.ticks(time, 4_000_000), tick);
            assert_eq!(clock.ticks(Cycles(time.0 - 1), 4_000_000), tick - 1);
        }
    }
}
