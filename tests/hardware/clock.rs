//! The calendar clock.

use crate::guest::reports;

/// Sets the digits of `YYMMDDwhhmmss`, with the years since 1980 and the weekday in the middle;
/// lets 60 frames pass in the given mode; and reads them back.
fn a_second_after(digits: &str, mode: u8) -> String {
    let set: Vec<_> = digits.chars().rev().map(String::from).collect();
    let read = reports(&format!(
        "   .equ RTC, 0xe8a000
            words RTC+26, 0; words RTC, {}, {mode}; moveq #59,d6
         1: await_blanking; dbra d6,1b
            lea RTC+27,a2; moveq #12,d6
         2: subq.l #2,a2; report_at b, (a2); dbra d6,2b",
        set.join(",")
    ));
    read.iter().map(u32::to_string).collect()
}

const RUNNING: u8 = 8;

#[test]
fn the_clock_carries_through_days_months_leap_days_and_years() {
    assert_eq!(a_second_after("1304051123456", RUNNING), "1304051123457");
    assert_eq!(a_second_after("0702286235959", RUNNING), "0703010000000");
    assert_eq!(a_second_after("0802280235959", RUNNING), "0802291000000");
    assert_eq!(a_second_after("1912315235959", RUNNING), "2001016000000");
}

#[test]
fn a_stopped_clock_stays() {
    assert_eq!(a_second_after("1304051123456", 0), "1304051123456");
}

#[test]
fn the_12_hour_clock_has_a_bit_for_the_afternoon_and_adjust_rounds_to_the_minute() {
    // From 11:59:45, and from 11:59:15.
    for (tens_of_seconds, expected) in [(4, [2, 0, 0, 0, 0, 0]), (1, [1, 1, 5, 9, 0, 0])] {
        let source = format!(
            "words 0xe8a01a, 1; words 0xe8a014, 0; words 0xe8a01a, 0
             words 0xe8a000, 5,{tens_of_seconds},9,5,1,1
             words 0xe8a01a, 1; words 0xe8a002, 1; words 0xe8a01a, 0
             .irp digit,5,4,3,2,1,0; report_at b, 0xe8a001+2*\\digit; .endr"
        );
        let digits = crate::guest::reports(&source).into_iter().map(|digit| digit & 15);
        assert_eq!(digits.collect::<Vec<_>>(), expected);
    }
}
