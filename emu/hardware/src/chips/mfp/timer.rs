//! One of the MFP's four down-counters.

use serde::{Deserialize, Serialize};

/// Ticks of the MFP's clock for each count, by the low three bits of the control register.
const PRESCALERS: [u64; 8] = [0, 4, 10, 16, 50, 64, 100, 200];
const COUNT_EVENTS: u8 = 8;

/// Times are ticks of the MFP's clock. The count is worked out when it is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timer {
    control: u8,
    reload: u8,
    /// The counter at the tick `as_of`. As in `reload`, 0 stands for 256.
    count: u8,
    as_of: u64,
}

fn counts(register: u8) -> u64 {
    u64::from(register.wrapping_sub(1)) + 1
}

impl Timer {
    pub(super) fn new(control: u8, reload: u8) -> Self {
        Self { control, reload, count: reload, as_of: 0 }
    }

    pub(super) fn is_plausible(&self, now: u64) -> bool {
        self.as_of <= now
    }

    pub(super) fn control(&self) -> u8 {
        self.control
    }

    /// Pulse-width modes, 9 to 15, run as if their gate were always open.
    fn prescaler(&self) -> Option<u64> {
        Some(PRESCALERS[usize::from(self.control & 7)]).filter(|&ticks| ticks != 0)
    }

    /// The time from one timeout to the next, unless it is stopped or counts events.
    pub(super) fn period(&self) -> Option<u64> {
        Some(self.prescaler()? * counts(self.reload))
    }

    /// The tick of the last count by `now`, and what the counter has held since.
    fn state_at(&self, now: u64) -> (u64, u8) {
        let Some(prescaler) = self.prescaler() else { return (now, self.count) };
        let elapsed = now.saturating_sub(self.as_of) / prescaler;
        let count = match elapsed.checked_sub(counts(self.count)) {
            None => counts(self.count) - elapsed,
            Some(since_reload) => counts(self.reload) - since_reload % counts(self.reload),
        };
        (self.as_of + elapsed * prescaler, count as u8)
    }

    pub(super) fn count(&self, now: u64) -> u8 {
        self.state_at(now).1
    }

    /// When the counter next changes by itself.
    pub(super) fn next_count(&self, now: u64) -> Option<u64> {
        Some(self.state_at(now).0 + self.prescaler()?)
    }

    /// When the counter runs out, for the first time since it last caught up.
    pub(super) fn timeout(&self) -> Option<u64> {
        Some(self.as_of + self.prescaler()? * counts(self.count))
    }

    /// Brings the counter up to `now`, and says whether it ran out on the way.
    pub(super) fn catch_up(&mut self, now: u64) -> bool {
        let ran_out = self.timeout().is_some_and(|timeout| timeout <= now);
        (self.as_of, self.count) = self.state_at(now);
        ran_out
    }

    /// The timer must have caught up.
    pub(super) fn set_control(&mut self, control: u8, now: u64) {
        if control != self.control {
            if control > COUNT_EVENTS {
                log::debug!("an MFP timer in pulse-width mode ignores its gate");
            }
            (self.control, self.as_of) = (control, now);
        }
    }

    /// The timer must have caught up. One that is running takes the value when it next runs out.
    pub(super) fn set_data(&mut self, value: u8) {
        self.reload = value;
        if self.control == 0 {
            self.count = value;
        }
    }

    /// Counts an edge on the timer's input, and says whether it ran out.
    pub(super) fn count_event(&mut self) -> bool {
        if self.control != COUNT_EVENTS {
            return false;
        }
        let ran_out = self.count == 1;
        self.count = if ran_out { self.reload } else { self.count.wrapping_sub(1) };
        ran_out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computed_count_is_that_of_a_counter_that_ticks() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..50 {
            let (control, reload) = (random.u8(1..8), random.u8(..));
            let mut timer = Timer::new(control, reload);
            let (mut count, mut ran_out) = (reload, false);
            for now in 1..20_000 {
                if now % PRESCALERS[usize::from(control)] == 0 {
                    ran_out |= count == 1;
                    count = if count == 1 { reload } else { count.wrapping_sub(1) };
                }
                assert_eq!(timer.count(now), count);
                if random.u8(..) == 0 {
                    assert_eq!(timer.catch_up(now), std::mem::take(&mut ran_out));
                }
            }
        }
    }
}
