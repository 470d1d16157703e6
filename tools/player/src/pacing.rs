//! Keeps the guest's time in step with the wall clock.

use std::time::Duration;

/// How many times faster fast-forward is.
pub const FAST_FORWARD_SPEED: u32 = 8;
/// A guest that is later than this, after a pause or on a slow host, does not hurry to catch up.
const MAX_LAG: Duration = Duration::from_millis(100);

/// Says when each frame is due. Every frame is timed from one origin, so errors in sleeping do not
/// add up. Wall-clock times count from any moment that the front end likes.
pub struct Pacer {
    origin: Duration,
    /// The guest's uptime at the origin.
    uptime: Duration,
    speed: u32,
}

impl Pacer {
    /// From `now`, the guest runs at `speed` times the real machine's.
    pub fn new(now: Duration, uptime: Duration, speed: u32) -> Self {
        Self { origin: now, uptime, speed }
    }

    /// When a guest that has run for `uptime` may go on.
    pub fn due(&mut self, now: Duration, uptime: Duration) -> Duration {
        match uptime.checked_sub(self.uptime).map(|elapsed| self.origin + elapsed / self.speed) {
            Some(due) if now <= due + MAX_LAG => due,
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
        let start = 100 * SECOND;
        assert_eq!(Pacer::new(start, SECOND, 1).due(start, 9 * SECOND), start + 8 * SECOND);
        assert_eq!(Pacer::new(start, SECOND, 8).due(start, 9 * SECOND), start + SECOND);
    }

    #[test]
    fn a_short_lag_is_made_up_and_a_long_one_forgiven() {
        let start = 100 * SECOND;
        let mut pacer = Pacer::new(start, Duration::ZERO, 1);
        assert_eq!(pacer.due(start + SECOND + MAX_LAG, SECOND), start + SECOND);
        assert_eq!(pacer.due(start + 5 * SECOND, SECOND), start + 5 * SECOND);
        assert_eq!(pacer.due(start + 5 * SECOND, 2 * SECOND), start + 6 * SECOND);
    }

    #[test]
    fn a_guest_that_went_back_runs_on_at_once() {
        let start = 100 * SECOND;
        assert_eq!(Pacer::new(start, 9 * SECOND, 1).due(start, SECOND), start);
    }
}
