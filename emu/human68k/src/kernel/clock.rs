//! The date and the time of day, which the calendar chip keeps.

use x68kit_formats::{DateTime, Timestamp};

use super::prelude::*;
use crate::error::DosError;

pub(crate) const CALLS: &[Call] = calls![
    /// The hour, minute and second, a byte each.
    0x27 GETTIM2 => gettim2(), 1_200;
    /// Sets the hour, minute and second.
    0x28 SETTIM2 => settim2(time), 1_600;
    /// The day of the week and the packed date.
    0x2A GETDATE => getdate(), 1_200;
    /// Sets the date, up to 2079.
    0x2B SETDATE => setdate(date), 1_600;
    /// The packed time.
    0x2C GETTIME => gettime(), 1_200;
    /// Sets the time from its packed form.
    0x2D SETTIME => settime(time), 1_600;
];

/// The chip counts a hundred years.
const LAST_YEAR: u16 = 2079;

pub(crate) fn now(cx: &Context) -> DateTime {
    DateTime::from_seconds_since_1980(cx.guest.hardware.calendar(cx.guest.cpu.cycles()))
}

fn set(cx: &mut Context, day: Option<DateTime>, [hour, minute, second]: [u8; 3]) -> Outcome<i32> {
    let moment = day
        .filter(|day| day.year() <= LAST_YEAR)
        .and_then(|day| DateTime::new(day.year(), day.month(), day.day(), hour, minute, second))
        .ok_or(DosError::BadMoment)?;
    cx.guest.hardware.set_calendar(moment.seconds_since_1980(), cx.guest.cpu.cycles());
    Ok(0)
}

fn gettim2(cx: &mut Context) -> u32 {
    let now = now(cx);
    u32::from_be_bytes([0, now.hour(), now.minute(), now.second()])
}

fn settim2(cx: &mut Context, time: u32) -> Outcome<i32> {
    let [_, time @ ..] = time.to_be_bytes();
    set(cx, Some(now(cx)), time)
}

fn getdate(cx: &mut Context) -> u32 {
    let now = now(cx);
    u32::from(now.weekday()) << 16 | u32::from(now.timestamp().date())
}

fn setdate(cx: &mut Context, date: u16) -> Outcome<i32> {
    let now = now(cx);
    set(cx, Timestamp::new(date, 0).date_time(), [now.hour(), now.minute(), now.second()])
}

fn gettime(cx: &mut Context) -> u32 {
    now(cx).timestamp().time().into()
}

fn settime(cx: &mut Context, time: u16) -> Outcome<i32> {
    let moment = Timestamp::new(now(cx).timestamp().date(), time).date_time();
    let moment = moment.ok_or(DosError::BadMoment)?;
    set(cx, Some(moment), [moment.hour(), moment.minute(), moment.second()])
}
