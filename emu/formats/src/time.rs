//! Dates as the X68000 keeps them: local time with no zone, from 1980 on.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use serde::{Deserialize, Serialize};

const FIRST_YEAR: u16 = 1980;
/// The last year that the seven bits of a [`Timestamp`] hold.
const LAST_YEAR: u16 = FIRST_YEAR + 127;
const EPOCH: NaiveDateTime = start_of(FIRST_YEAR);
const LAST_SECOND: i64 = start_of(LAST_YEAR + 1).signed_duration_since(EPOCH).num_seconds() - 1;

const fn start_of(year: u16) -> NaiveDateTime {
    NaiveDate::from_ymd_opt(year as i32, 1, 1).unwrap().and_time(NaiveTime::MIN)
}

/// A real moment in the years 1980 to 2107, to the second. The default is the first of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DateTime {
    seconds: u32,
}

impl DateTime {
    /// The given moment, unless the calendar or the range lacks it.
    pub fn new(year: u16, month: u8, day: u8, hour: u8, minute: u8, second: u8) -> Option<Self> {
        let date = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())?;
        Self::exactly(date.and_hms_opt(hour.into(), minute.into(), second.into())?)
    }

    /// The moment that many seconds after the start of 1980, or else the last one in range.
    pub fn from_seconds_since_1980(seconds: u64) -> Self {
        Self { seconds: seconds.min(LAST_SECOND as u64) as u32 }
    }

    /// Seconds since the start of 1980.
    pub fn seconds_since_1980(self) -> u64 {
        self.seconds.into()
    }

    /// The year, in full.
    pub fn year(self) -> u16 {
        self.naive().year() as u16
    }

    /// The month, from 1.
    pub fn month(self) -> u8 {
        self.naive().month() as u8
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u8 {
        self.naive().day() as u8
    }

    /// The day of the week; 0 is Sunday.
    pub fn weekday(self) -> u8 {
        self.naive().weekday().num_days_from_sunday() as u8
    }

    /// The hour, 0 to 23.
    pub fn hour(self) -> u8 {
        self.naive().hour() as u8
    }

    /// The minute, 0 to 59.
    pub fn minute(self) -> u8 {
        self.naive().minute() as u8
    }

    /// The second, 0 to 59.
    pub fn second(self) -> u8 {
        self.naive().second() as u8
    }

    /// The packed form, which drops an odd second.
    pub fn timestamp(self) -> Timestamp {
        let at = |field: u8, shift: u32| u16::from(field) << shift;
        Timestamp::new(
            (self.year() - FIRST_YEAR) << 9 | at(self.month(), 5) | at(self.day(), 0),
            at(self.hour(), 11) | at(self.minute(), 5) | at(self.second() / 2, 0),
        )
    }

    pub(crate) fn exactly(time: NaiveDateTime) -> Option<Self> {
        let seconds = (time - EPOCH).num_seconds();
        (0..=LAST_SECOND).contains(&seconds).then_some(Self { seconds: seconds as u32 })
    }

    pub(crate) fn naive(self) -> NaiveDateTime {
        EPOCH + TimeDelta::seconds(self.seconds.into())
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naive().fmt(f)
    }
}

/// Text that is no date from 1980 to 2107.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a date from 1980 to 2107, as 1993-03-26 or 1993-03-26T12:34:56")]
pub struct ParseDateTimeError;

impl FromStr for DateTime {
    type Err = ParseDateTimeError;

    /// Reads `YYYY-MM-DD`, optionally followed by `T` or a space and `hh:mm` or `hh:mm:ss`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, "00:00"));
        let (Ok(date), Ok(time)) = (date.parse::<NaiveDate>(), time.parse::<NaiveTime>()) else {
            return Err(ParseDateTimeError);
        };
        Self::exactly(date.and_time(time)).ok_or(ParseDateTimeError)
    }
}

/// A date and time packed as in directory entries: the date in the high word, the time in the low.
///
/// Programs may store any bits in one, so it need not name a real moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u32);

impl Timestamp {
    /// Joins a packed date and a packed time.
    pub fn new(date: u16, time: u16) -> Self {
        Self(u32::from(date) << 16 | u32::from(time))
    }

    /// `(year - 1980) << 9 | month << 5 | day`.
    pub fn date(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// `hour << 11 | minute << 5 | second / 2`.
    pub fn time(self) -> u16 {
        self.0 as u16
    }

    /// The moment that this names, if it names one.
    pub fn date_time(self) -> Option<DateTime> {
        let field = |shift: u32, bits: u32| ((self.0 >> shift) % (1 << bits)) as u8;
        let year = FIRST_YEAR + u16::from(field(25, 7));
        DateTime::new(year, field(21, 4), field(16, 5), field(11, 5), field(5, 6), field(0, 5) * 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_packs_as_in_a_directory_entry() {
        let moment: DateTime = "1993-03-26T12:34:56".parse().unwrap();
        assert_eq!(moment.weekday(), 5);
        assert_eq!(moment.timestamp(), Timestamp(0x1A7A_645C));
        assert_eq!(moment.timestamp().date_time(), Some(moment));
        assert_eq!(moment.to_string(), "1993-03-26 12:34:56");
    }

    #[test]
    fn days_that_do_not_exist_are_refused() {
        assert!(DateTime::new(2000, 2, 29, 0, 0, 0).is_some());
        assert_eq!(DateTime::new(2100, 2, 29, 0, 0, 0), None);
        assert_eq!("1979-12-31".parse::<DateTime>(), Err(ParseDateTimeError));
        assert_eq!(Timestamp(0).date_time(), None);
    }

    #[test]
    fn times_out_of_range_are_clamped() {
        assert_eq!(DateTime::from_seconds_since_1980(u64::MAX).to_string(), "2107-12-31 23:59:59");
    }
}
