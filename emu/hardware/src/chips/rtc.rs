//! The RP5C15 calendar clock: thirteen BCD digits in bank 0, and the alarm in bank 1.
//!
//! Reference: XEiJ's `RP5C15.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;

const MODE: usize = 13;
const TEST: usize = 14;
const RESET: usize = 15;
// In MODE.
const BANK_1: u8 = 0x01;
const TIMER_ENABLE: u8 = 0x08;
// Bank 0.
const WEEKDAY: usize = 6;
// Bank 1.
const ADJUST: usize = 1;
const HOURS_24: usize = 10;
const LEAP_YEAR: usize = 11;

/// What the 12-hour clock adds to the hour in the afternoon.
const PM: u8 = 20;

const DAY: u64 = 24 * 60 * 60;
/// The chip takes every fourth year for a leap year, and counts a hundred years.
const CENTURY: u64 = 36525 * DAY;

/// The counters as the chip holds them. While a program sets the digits one by one they pass
/// through dates that do not exist, so a count of seconds would not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Calendar {
    second: u8,
    minute: u8,
    /// On the 12-hour clock, from 0 to 11 and then from [`PM`] on.
    hour: u8,
    weekday: u8,
    day: u8,
    month: u8,
    /// Since 1980.
    year: u8,
}

impl Calendar {
    /// Tuesday, 1 January 1980.
    const EPOCH: Self =
        Self { second: 0, minute: 0, hour: 0, weekday: 2, day: 1, month: 1, year: 0 };

    fn days_in(month: u8, year: u8) -> u8 {
        match month {
            2 => 28 + u8::from(year.is_multiple_of(4)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    fn time_of_day(self) -> u64 {
        (u64::from(self.hour) * 60 + u64::from(self.minute)) * 60 + u64::from(self.second)
    }

    fn seconds_since_epoch(self) -> u64 {
        let years = u64::from(self.year);
        let months = (1..self.month).map(|month| u64::from(Self::days_in(month, self.year)));
        let days = years * 365 + years.div_ceil(4) + months.sum::<u64>();
        (days + u64::from(self.day.saturating_sub(1))) * DAY + self.time_of_day()
    }

    fn plus(mut self, seconds: u64) -> Self {
        if seconds == 0 {
            return self;
        }
        let total = self.time_of_day() + seconds;
        self.second = (total % 60) as u8;
        self.minute = (total / 60 % 60) as u8;
        self.hour = (total / 3600 % 24) as u8;
        let mut days = total / DAY;
        self.weekday = ((u64::from(self.weekday) + days) % 7) as u8;
        loop {
            let days_left = Self::days_in(self.month, self.year).saturating_sub(self.day);
            if days <= u64::from(days_left) {
                self.day += days as u8;
                return self;
            }
            days -= u64::from(days_left) + 1;
            self.day = 1;
            self.year = (self.year % 100 + u8::from(self.month >= 12)) % 100;
            self.month = self.month.min(12) % 12 + 1;
        }
    }

    /// The counter that a register of bank 0 is part of, and the weight of its digit.
    fn digit(&mut self, register: usize) -> (&mut u8, u8) {
        let counter = match register {
            0 | 1 => &mut self.second,
            2 | 3 => &mut self.minute,
            4 | 5 => &mut self.hour,
            WEEKDAY => &mut self.weekday,
            7 | 8 => &mut self.day,
            9 | 10 => &mut self.month,
            _ => &mut self.year,
        };
        (counter, if matches!(register, 1 | 3 | 5 | 8 | 10 | 12) { 10 } else { 1 })
    }
}

/// Its methods take `uptime`, the whole seconds since the machine started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rtc {
    calendar: Calendar,
    /// The uptime at which `calendar` was right.
    as_of: u64,
    mode: u8,
    bank_1: [u8; MODE],
}

impl Rtc {
    fn has_24_hours(&self) -> bool {
        self.bank_1[HOURS_24] & 1 != 0
    }

    fn to_24_hours(&self, calendar: Calendar) -> Calendar {
        let is_pm = !self.has_24_hours() && calendar.hour >= PM;
        Calendar { hour: calendar.hour - if is_pm { PM - 12 } else { 0 }, ..calendar }
    }

    fn to_counters(&self, calendar: Calendar) -> Calendar {
        let is_pm = !self.has_24_hours() && calendar.hour >= 12;
        Calendar { hour: calendar.hour + if is_pm { PM - 12 } else { 0 }, ..calendar }
    }

    /// The counters, `seconds` later than `calendar`.
    fn count(&self, calendar: Calendar, seconds: u64) -> Calendar {
        if seconds == 0 {
            calendar
        } else {
            self.to_counters(self.to_24_hours(calendar).plus(seconds))
        }
    }

    fn calendar(&self, uptime: u64) -> Calendar {
        let running = self.mode & TIMER_ENABLE != 0;
        self.count(self.calendar, if running { uptime.saturating_sub(self.as_of) } else { 0 })
    }

    /// Rounds the time to the nearest minute.
    fn adjust(&mut self) {
        let carry = if self.calendar.second < 30 { 0 } else { 60 };
        self.calendar = self.count(Calendar { second: 0, ..self.calendar }, carry);
    }

    pub(crate) fn seconds(&self, uptime: u64) -> u64 {
        self.to_24_hours(self.calendar(uptime)).seconds_since_epoch()
    }

    pub(crate) fn set_seconds(&mut self, seconds_since_1980: u64, uptime: u64) {
        self.calendar = self.to_counters(Calendar::EPOCH.plus(seconds_since_1980 % CENTURY));
        self.as_of = uptime;
    }
}

impl Device for Rtc {
    type Output = ();

    fn new(config: Config) -> Self {
        let mut rtc =
            Self { calendar: Calendar::EPOCH, as_of: 0, mode: TIMER_ENABLE, bank_1: [0; MODE] };
        rtc.bank_1[HOURS_24] = 1;
        rtc.set_seconds(config.start_seconds_since_1980, 0);
        rtc
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let register = request.register();
        let mut calendar = self.calendar(request.clock.seconds(request.now));
        Ok(u16::from(match register {
            MODE => self.mode,
            TEST | RESET => 0,
            LEAP_YEAR if self.mode & BANK_1 != 0 => calendar.year % 4,
            _ if self.mode & BANK_1 != 0 => self.bank_1[register],
            _ => {
                let (counter, weight) = calendar.digit(register);
                *counter / weight % 10
            }
        }))
    }

    fn stable_until(&self, Request { now, clock, .. }: Request, _: u16, _: &Hardware) -> Cycles {
        clock.time_of(clock.seconds(now) + 1, 1)
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let (register, uptime) = (request.register(), request.clock.seconds(request.now));
        (self.calendar, self.as_of) = (self.calendar(uptime), uptime);
        let value = lanes.low_byte() & 0x0F;
        match register {
            MODE => self.mode = value,
            TEST | RESET => request.log_ignored(lanes),
            ADJUST if self.mode & BANK_1 != 0 => {
                if value & 1 != 0 {
                    self.adjust();
                }
            }
            _ if self.mode & BANK_1 != 0 => self.bank_1[register] = value,
            _ => {
                let (counter, weight) = self.calendar.digit(register);
                *counter = *counter - *counter / weight % 10 * weight + value.min(9) * weight;
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_time_that_is_set_reads_back_and_runs_on() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let (start, uptime) = (random.u64(..CENTURY / 2), random.u64(..CENTURY / 2));
            let rtc = Rtc::new(Config { start_seconds_since_1980: start, ..Config::default() });
            assert_eq!(rtc.seconds(uptime), start + uptime);
        }
    }
}
