//! Between the X68000's dates and the host's time zone. Only `x68kit-host` turns this on.

use std::time::SystemTime;

use chrono::{Local, NaiveDateTime, TimeDelta};

use crate::DateTime;

impl DateTime {
    /// What the host's wall clock read at `time`, or the nearest moment in range.
    pub fn from_system_time(time: SystemTime) -> Self {
        let unix = time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs());
        let utc = chrono::DateTime::from_timestamp(unix as i64, 0).unwrap_or_default();
        let since_1980 = utc.with_timezone(&Local).naive_local() - Self::default().naive();
        Self::from_seconds_since_1980(since_1980.num_seconds().max(0) as u64)
    }

    /// When the host's wall clock shows this.
    pub fn to_system_time(self) -> SystemTime {
        let local = |time: NaiveDateTime| time.and_local_timezone(Local).earliest();
        // The start of summer time skips an hour of the wall clock.
        local(self.naive())
            .or_else(|| local(self.naive() + TimeDelta::hours(1)))
            .map_or_else(|| self.naive().and_utc().into(), SystemTime::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_before_1980_is_clamped() {
        assert_eq!(DateTime::from_system_time(SystemTime::UNIX_EPOCH), DateTime::default());
    }

    #[test]
    fn a_date_survives_the_host_clock() {
        let moment = DateTime::new(2050, 7, 1, 12, 0, 1).unwrap();
        assert_eq!(DateTime::from_system_time(moment.to_system_time()), moment);
    }
}
