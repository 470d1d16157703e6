//! When each chip next needs attention.

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

/// Something that happens without the CPU's doing. Events of one cycle run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The CRTC reaches a front porch with raster copy switched on.
    RasterCopy,
    /// Vertical display changes, or another CRTC signal that the MFP listens to.
    Beam,
    /// An MFP timer whose interrupt is enabled runs out.
    Timer,
    /// The keyboard has sent a byte, or repeats a key.
    Keyboard,
    /// A sound chip's timer runs out, or it wants data.
    Sound,
    /// The DMAC takes the bus for a burst.
    Dma,
}

impl Event {
    const ALL: [Self; 6] =
        [Self::RasterCopy, Self::Beam, Self::Timer, Self::Keyboard, Self::Sound, Self::Dma];
}

/// One slot for each kind of event. There are so few that a scan beats a heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scheduler {
    due: [Cycles; Event::ALL.len()],
    earliest: Cycles,
}

impl Scheduler {
    pub(crate) fn new() -> Self {
        Self { due: [Cycles::NEVER; Event::ALL.len()], earliest: Cycles::NEVER }
    }

    pub(crate) fn earliest(&self) -> Cycles {
        self.earliest
    }

    pub(crate) fn is_plausible(&self, long_ago: Cycles) -> bool {
        Some(self.earliest) == self.due.into_iter().min() && self.earliest >= long_ago
    }

    pub(crate) fn is_scheduled(&self, event: Event) -> bool {
        self.due[event as usize] != Cycles::NEVER
    }

    /// Moves `event` to `time`, or cancels it.
    pub(crate) fn set(&mut self, event: Event, time: Option<Cycles>) {
        self.due[event as usize] = time.unwrap_or(Cycles::NEVER);
        self.earliest = self.due.into_iter().fold(Cycles::NEVER, Cycles::min);
    }

    /// Removes the earliest event that is due by `now`, and gives it with its own time.
    pub(crate) fn pop(&mut self, now: Cycles) -> Option<(Event, Cycles)> {
        let time = self.earliest;
        if time > now || time == Cycles::NEVER {
            return None;
        }
        let event = Event::ALL.into_iter().find(|&event| self.due[event as usize] == time)?;
        self.set(event, None);
        Some((event, time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_come_in_order_of_time_and_then_of_kind() {
        let mut scheduler = Scheduler::new();
        scheduler.set(Event::Dma, Some(Cycles(5)));
        scheduler.set(Event::Timer, Some(Cycles(9)));
        scheduler.set(Event::Beam, Some(Cycles(9)));
        scheduler.set(Event::Keyboard, Some(Cycles(11)));
        let due: Vec<_> = std::iter::from_fn(|| scheduler.pop(Cycles(10))).collect();
        let expected = [(Event::Dma, 5), (Event::Beam, 9), (Event::Timer, 9)];
        assert_eq!(due, expected.map(|(event, time)| (event, Cycles(time))));
        assert_eq!(scheduler.earliest(), Cycles(11));
    }
}
