//! Keeping the guest's time in step with the wall clock.

use std::time::{Duration, Instant};

/// A guest that is later than this, after a pause or on a slow host, does not hurry to catch up.
const MOST_LAG: Duration = Duration::from_millis(100);

/// Every frame is timed from one origin, so errors in sleeping do not add up.
pub(super) struct Pacer {
    origin: Instant,
    /// The guest's uptime at the origin.
    uptime: Duration,
    speed: u32,
}

impl Pacer {
    /// From `now`, the guest runs at `speed` times the real machine's.
    pub(super) fn new(now: Instant, uptime: Duration, speed: u32) -> Self {
        Self { origin: now, uptime, speed }
    }

    /// When a guest that has run for `uptime` may go on.
    pub(super) fn due(&mut self, now: Instant, uptime: Duration) -> Instant {
        match uptime.checked_sub(self.uptime).map(|elapsed| self.origin + elapsed / self.speed) {
            Some(due) if now <= due + MOST_LAG => due,
            _ => {
                *self = Self::new(now, uptime, self.speed);
                now
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn guest_time_passes_at_the_chosen_speed() {
        let start = Instant::now();
        assert_eq!(Pacer::new(start, SECOND, 1).due(start, 9 * SECOND), start + 8 * SECOND);
        assert_eq!(Pacer::new(start, SECOND, 8).due(start, 9 * SECOND), start + SECOND);
    }

    #[test]
    fn a_short_lag_is_made_up_and_a_long_one_forgiven() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start, Duration::ZERO, 1);
        assert_eq!(pacer.due(start + SECOND + MOST_LAG, SECOND), start + SECOND);
        assert_eq!(pacer.due(start + 5 * SECOND, SECOND), start + 5 * SECOND);
        assert_eq!(pacer.due(start + 5 * SECOND, 2 * SECOND), start + 6 * SECOND);
    }

    #[test]
    fn a_guest_that_went_back_runs_on_at_once() {
        let start = Instant::now();
        assert_eq!(Pacer::new(start, 9 * SECOND, 1).due(start, SECOND), start);
    }
}
