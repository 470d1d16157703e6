//! The scheduler. Each chip keeps the time of its own next event, and the earliest is cached.

use x68kit_m68k::{Cycles, Ram};

use crate::{CLOCK_HZ, Hardware};

/// The beam keeps 16 bits of each cycle's fraction in 64.
const MAX_CYCLES: Cycles = Cycles(1 << 47);
/// Longer than any OS call takes, during which events wait.
pub(crate) const MAX_DELAY_SECONDS: u64 = 60;

impl Hardware {
    /// Runs every event that is due by `now`.
    #[inline]
    pub(crate) fn run_events(&mut self, ram: &mut Ram, now: Cycles) {
        if now >= self.next_event {
            self.run_due_events(ram, now);
        }
    }

    /// Each event runs at its own time, so the result does not depend on how late `now` is.
    #[inline(never)]
    fn run_due_events(&mut self, ram: &mut Ram, now: Cycles) {
        while self.next_event <= now && self.next_event != Cycles::NEVER {
            self.run_event_at(ram, self.next_event);
            self.reschedule();
        }
    }

    /// Asks the chips again for their next event and their interrupts.
    pub(crate) fn reschedule(&mut self) {
        self.next_event = self.chips.next_event();
        self.interrupt_level = self.chips.interrupt_level();
    }

    /// Whether hardware that was read from a file is safe to run from `now`.
    pub fn is_plausible(&self, now: Cycles) -> bool {
        now < MAX_CYCLES
            && CLOCK_HZ.contains(&self.clock_hz())
            && self.timing.is_plausible(self.clock.hz())
            && self.next_event == self.chips.next_event()
            && self.next_event >= now - Cycles(MAX_DELAY_SECONDS * self.clock.hz())
            && self.chips.is_plausible(now, self.clock)
    }
}
