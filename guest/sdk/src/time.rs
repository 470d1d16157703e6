//! The clock and the calendar.

use core::fmt;
use core::ops::{Add, Sub};
pub use core::time::Duration;

use crate::sys::dos;

const TICKS_PER_SECOND: u32 = 100;
const NANOSECONDS_PER_TICK: u32 = 10_000_000;
const TICKS_PER_DAY: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

crate::iocs_calls! {
    fn ontime() -> u64 = 0x7F;
}

/// A reading of the system's timer, which ticks every 10 ms and wraps after 497 days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(u32);

impl Instant {
    /// The present.
    pub fn now() -> Self {
        #[expect(unsafe_code)]
        // SAFETY: the call touches no memory of the program's.
        let both = unsafe { ontime() };
        let (ticks, days) = ((both >> 32) as u32, both as u16);
        Self(u32::from(days).wrapping_mul(TICKS_PER_DAY).wrapping_add(ticks))
    }

    /// The time from `earlier` to this, or zero if that is later.
    pub fn duration_since(self, earlier: Self) -> Duration {
        let ticks = self.0.saturating_sub(earlier.0);
        Duration::new(
            (ticks / TICKS_PER_SECOND).into(),
            ticks % TICKS_PER_SECOND * NANOSECONDS_PER_TICK,
        )
    }

    /// The time since this reading.
    pub fn elapsed(self) -> Duration {
        Self::now().duration_since(self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    /// Rounds up to a tick.
    fn add(self, duration: Duration) -> Self {
        let seconds = u32::try_from(duration.as_secs()).unwrap_or(u32::MAX);
        let rest = duration.subsec_nanos().div_ceil(NANOSECONDS_PER_TICK);
        Self(self.0.saturating_add(seconds.saturating_mul(TICKS_PER_SECOND)).saturating_add(rest))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.duration_since(earlier)
    }
}

/// The time since the machine started.
pub fn uptime() -> Duration {
    Instant(0).elapsed()
}

/// Waits for at least `duration`, and less than two ticks more. Interrupts must not be masked.
pub fn sleep(duration: Duration) {
    let end = Instant::now() + duration;
    while !duration.is_zero() && Instant::now() <= end {}
}

/// A number that differs from run to run, made of the date, the time and the timer. It suits a
/// game, and no secret.
pub fn seed() -> u32 {
    let (date, time) = dos::date_and_time();
    (u32::from(date) << 16 ^ time).wrapping_mul(0x9E37_79B9) ^ Instant::now().0
}

/// A local date and time, from 1980 to 2079. It prints as `1993-04-05 12:00:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime {
    /// With its century.
    pub year: u16,
    /// From 1.
    pub month: u8,
    /// From 1.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
}

impl DateTime {
    /// What the machine's calendar shows.
    pub fn now() -> Self {
        let (date, time) = dos::date_and_time();
        let [_, hour, minute, second] = time.to_be_bytes();
        Self { hour, minute, second, ..Self::unpack(date, 0) }
    }

    /// From the two words of a directory entry.
    pub(crate) fn unpack(date: u16, time: u16) -> Self {
        Self {
            year: 1980 + (date >> 9),
            month: (date >> 5 & 15) as u8,
            day: (date & 31) as u8,
            hour: (time >> 11) as u8,
            minute: (time >> 5 & 63) as u8,
            second: (time & 31) as u8 * 2,
        }
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { year, month, day, hour, minute, second } = self;
        write!(formatter, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
    }
}
