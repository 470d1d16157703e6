//! Whether hardware that was read from a file could have come from a run.
//!
//! Most fields may hold anything, since the guest writes them. These are the others: times and sizes
//! that would make the host hang or index out of bounds.

use x68kit_m68k::Cycles;

use crate::{CLOCK_HZ, Hardware};

/// The beam keeps 16 bits of each cycle's fraction in 64.
const END_OF_TIME: Cycles = Cycles(1 << 47);
/// Longer than any OS call takes, during which events wait.
const SLACK_SECONDS: u64 = 60;

impl Hardware {
    /// Whether it is safe to go on from `now`.
    pub fn is_plausible(&self, now: Cycles) -> bool {
        let slack = SLACK_SECONDS * self.clock.hz();
        let near = Cycles(now.0.saturating_sub(slack))..Cycles(now.0.saturating_add(slack));
        now < END_OF_TIME
            && CLOCK_HZ.contains(&self.clock_hz())
            && self.scheduler.is_plausible(near.start)
            && self.video.is_plausible(self.clock, now)
            && self.mfp.is_plausible(self.clock, now)
            && self.sound.is_plausible(self.clock, near)
    }
}
