//! The calendar clock, its BCD, binary and text forms, and the time since start.

use std::ops::RangeInclusive;

use x68kit_formats::{DateTime, sjis};

use crate::prelude::*;
use crate::registers::pair;
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// Turns a binary date into BCD.
    0x50 DATEBCD => datebcd(date: D1), 900;
    /// Sets the date from BCD.
    0x51 DATESET => dateset(date: D1), 600;
    /// Turns a binary time into BCD.
    0x52 TIMEBCD => timebcd(time: D1), 600;
    /// Sets the time from BCD.
    0x53 TIMESET => timeset(time: D1), 600;
    /// The date in BCD.
    0x54 DATEGET => dateget(), 600;
    /// Turns a BCD date into binary.
    0x55 DATEBIN => datebin(date: D1), 400;
    /// The time in BCD.
    0x56 TIMEGET => timeget(), 600;
    /// Turns a BCD time into binary.
    0x57 TIMEBIN => timebin(time: D1), 400;
    /// Reads a date from text.
    0x58 DATECNV => datecnv(text: A1), 1_000;
    /// Reads a time from text.
    0x59 TIMECNV => timecnv(text: A1), 1_000;
    /// Writes a binary date as text.
    0x5A DATEASC => dateasc(date: D1, buffer: A1), 1_200;
    /// Writes a binary time as text.
    0x5B TIMEASC => timeasc(time: D1, buffer: A1), 1_000;
    /// Writes a weekday's kanji.
    0x5C DAYASC => dayasc(weekday: D1, buffer: A1), 100;
    /// Hundredths of a second since start, with the days in d1.
    0x7F ONTIME => ontime(), 300;
];

const FIRST_YEAR: u16 = 1980;
const YEARS: std::ops::Range<u16> = FIRST_YEAR..FIRST_YEAR + 100;
const MONTHS: RangeInclusive<u16> = 1..=12;
/// The calls for text allow these in every month.
const DAYS: RangeInclusive<u16> = 1..=31;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;
const MINUTES_A_DAY: u32 = 24 * 60;
pub(crate) const TICKS_A_MINUTE: u16 = 6_000;
/// The top byte of a BCD time.
const HOURS_24: u8 = 1;
const INVALID: u32 = u32::MAX;

fn ontime(cx: &mut Context) -> u32 {
    let minutes = cx.get(work::MINUTES);
    cx.guest.cpu.set_d(1, minutes / MINUTES_A_DAY);
    let ticks = TICKS_A_MINUTE.saturating_sub(cx.get(work::MINUTE_TIMER.countdown));
    minutes % MINUTES_A_DAY * u32::from(TICKS_A_MINUTE) + u32::from(ticks)
}

fn to_bcd(top: u8, fields: [u8; 3]) -> u32 {
    let [first, second, third] = fields.map(|field| ((field / 10) << 4) | (field % 10));
    u32::from_be_bytes([top, first, second, third])
}

fn from_bcd(bcd: u32) -> [u8; 3] {
    let [_, fields @ ..] = bcd.to_be_bytes();
    fields.map(|field| (field >> 4) * 10 + (field & 0x0F))
}

/// The start of the day that a binary date names, if the clock can show it.
fn valid_date(date: u32) -> Option<DateTime> {
    let ([.., month, day], year) = (date.to_be_bytes(), (date >> 16) as u16 & 0x0FFF);
    DateTime::new(year, month, day, 0, 0, 0).filter(|_| YEARS.contains(&year))
}

/// A binary time, on the first day of 1980.
fn valid_time(time: u32) -> Option<DateTime> {
    let [_, hour, minute, second] = time.to_be_bytes();
    DateTime::new(FIRST_YEAR, 1, 1, hour, minute, second)
}

fn bcd_date(date: DateTime) -> u32 {
    to_bcd(date.weekday(), [((date.year() - FIRST_YEAR) % 100) as u8, date.month(), date.day()])
}

fn bcd_time(time: DateTime) -> u32 {
    to_bcd(HOURS_24, [time.hour(), time.minute(), time.second()])
}

fn clock(cx: &Context) -> u64 {
    cx.guest.hardware.calendar(cx.guest.cpu.cycles())
}

/// Sets the clock to `moment` and `rest` seconds.
fn set_clock(cx: &mut Context, moment: Option<DateTime>, rest: u64) -> i32 {
    let Some(moment) = moment else { return -1 };
    cx.guest.hardware.set_calendar(moment.seconds_since_1980() + rest, cx.guest.cpu.cycles());
    0
}

fn datebcd(_: &mut Context, date: u32) -> u32 {
    valid_date(date).map_or(INVALID, |date| u32::from(date.year() % 4) << 28 | bcd_date(date))
}

fn timebcd(_: &mut Context, time: u32) -> u32 {
    valid_time(time).map_or(INVALID, bcd_time)
}

fn dateset(cx: &mut Context, date: u32) -> i32 {
    let date = valid_date(datebin(cx, date));
    set_clock(cx, date, clock(cx) % SECONDS_A_DAY)
}

fn timeset(cx: &mut Context, time: u32) -> i32 {
    let time = valid_time(timebin(cx, time));
    set_clock(cx, time, clock(cx) / SECONDS_A_DAY * SECONDS_A_DAY)
}

fn dateget(cx: &mut Context) -> u32 {
    bcd_date(DateTime::from_seconds_since_1980(clock(cx)))
}

fn timeget(cx: &mut Context) -> u32 {
    bcd_time(DateTime::from_seconds_since_1980(clock(cx)))
}

fn binary(first: u16, second: u8, third: u8) -> u32 {
    pair(first, u16::from_be_bytes([second, third]))
}

fn datebin(_: &mut Context, date: u32) -> u32 {
    let [year, month, day] = from_bcd(date);
    (date >> 24 & 7) << 28 | binary(FIRST_YEAR + u16::from(year), month, day)
}

fn timebin(_: &mut Context, time: u32) -> u32 {
    let [hour, minute, second] = from_bcd(time);
    binary(hour.into(), minute, second)
}

/// Reads spaces, digits and one more byte at a1, even if that is the NUL. No digits are 0.
fn read_number(cx: &mut Context) -> Outcome<u16> {
    let mut number = None;
    loop {
        let place = Address(cx.guest.cpu.a(1));
        cx.guest.cpu.set_a(1, (place + 1).0);
        match (cx.guest.read_u8(place)?, number.unwrap_or(0_u16)) {
            (b' ', _) if number.is_none() => {}
            (digit @ b'0'..=b'9', sum) => {
                number = Some(sum.saturating_mul(10).saturating_add((digit - b'0').into()));
            }
            (_, sum) => return Ok(sum),
        }
    }
}

/// Reads the two numbers after `first`, and stops at one that is not in its range.
fn read_rest(cx: &mut Context, first: u16, ranges: [RangeInclusive<u16>; 2]) -> Outcome<u32> {
    let mut packed = u32::from(first);
    for range in ranges {
        let number = read_number(cx)?;
        if !range.contains(&number) {
            return Ok(INVALID);
        }
        packed = packed << 8 | u32::from(number);
    }
    Ok(packed)
}

fn datecnv(cx: &mut Context, _text: Text) -> Outcome<u32> {
    let year = match read_number(cx)? {
        year @ 0..80 => year + 2000,
        year @ 80..100 => year + 1900,
        year => year,
    };
    if YEARS.contains(&year) { read_rest(cx, year, [MONTHS, DAYS]) } else { Ok(INVALID) }
}

fn timecnv(cx: &mut Context, _text: Text) -> Outcome<u32> {
    match read_number(cx)? {
        hour @ 0..24 => read_rest(cx, hour, [0..=59, 0..=59]),
        _ => Ok(INVALID),
    }
}

/// Stores the text, if there is one, and leaves a1 on its NUL.
fn store(cx: &mut Context, buffer: Address, text: Option<String>) -> Outcome<i32> {
    let Some(text) = text else { return Ok(-1) };
    let end = cx.guest.write_string(buffer, &sjis::encode_lossy(&text))?;
    cx.guest.cpu.set_a(1, end.0);
    Ok(0)
}

fn dateasc(cx: &mut Context, date: u32, buffer: Address) -> Outcome<i32> {
    let separator = if date >> 28 & 1 == 0 { '/' } else { '-' };
    let skipped_digits = if date >> 29 & 1 == 0 { 0 } else { 2 };
    let ([.., month, day], year) = (date.to_be_bytes(), (date >> 16) as u16 & 0x0FFF);
    let is_valid =
        YEARS.contains(&year) && MONTHS.contains(&month.into()) && DAYS.contains(&day.into());
    let text = is_valid.then(|| {
        format!("{year}{separator}{month:02}{separator}{day:02}").split_off(skipped_digits)
    });
    store(cx, buffer, text)
}

fn timeasc(cx: &mut Context, time: u32, buffer: Address) -> Outcome<i32> {
    let text =
        |time: DateTime| format!("{:2}:{:02}:{:02}", time.hour(), time.minute(), time.second());
    store(cx, buffer, valid_time(time).map(text))
}

fn dayasc(cx: &mut Context, weekday: u8, buffer: Address) -> Outcome<i32> {
    store(cx, buffer, "日月火水木金土？".chars().nth((weekday % 8).into()).map(String::from))
}
