//! Values as people write them, in flags and in files. Each error says what was expected.

use std::ops::RangeInclusive;
use std::str::FromStr;

use x68kit_hardware::CLOCK_HZ;

const MEMORY_MEGABYTES: RangeInclusive<u32> = 1..=12;

/// A whole number, which may be written as `50_000_000` or `5e7`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let digits = text.replace('_', "");
    let scientific =
        || digits.parse::<f64>().ok().filter(|n| (0.0..1e19).contains(n) && n.fract() == 0.0);
    digits.parse().ok().or_else(|| scientific().map(|n| n as u64)).ok_or("expected a whole number")
}

/// A size such as `2`, `2M` or `2 MB`.
pub fn megabytes(text: &str) -> Result<u32, String> {
    in_unit(text, "mb").ok_or_else(|| "expected a whole number of megabytes, such as 2".into())
}

/// A frequency such as `16.67` or `10MHz`.
pub(super) fn hertz(text: &str) -> Result<u32, String> {
    let megahertz: f64 = in_unit(text, "mhz").ok_or("expected megahertz, such as 10 or 16.67")?;
    Ok((megahertz * 1e6).round() as u32)
}

/// A number that may be followed by any start of `unit`, in any case.
fn in_unit<T: FromStr>(text: &str, unit: &str) -> Option<T> {
    let number = text.trim_end_matches(char::is_alphabetic);
    unit.starts_with(&text[number.len()..].to_ascii_lowercase())
        .then(|| number.trim().parse().ok())?
}

/// The value that one of these words stands for, in any case.
pub fn choice<T: Copy>(choices: &[(&str, T)], text: &str) -> Result<T, String> {
    let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        format!("expected {}", words.join(" or "))
    })
}

pub(super) fn drive(text: &str) -> Result<(char, &str), &'static str> {
    let (letter, path) = text.split_once('=').unwrap_or_default();
    let letter = letter.trim_end_matches(':').parse().ok().filter(char::is_ascii_alphabetic);
    let letter = letter
        .filter(|_| !path.is_empty())
        .ok_or("expected a letter and a path, as in B=disk.xdf")?;
    Ok((letter.to_ascii_uppercase(), path))
}

pub(super) fn variable(text: &str) -> Result<(&str, &str), &'static str> {
    text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")
}

pub(crate) fn check_memory(megabytes: u32) -> Result<u32, String> {
    let refusal = || format!("the memory is from 1 to 12 MB, not {megabytes}");
    MEMORY_MEGABYTES.contains(&megabytes).then_some(megabytes).ok_or_else(refusal)
}

pub(crate) fn check_clock(hertz: u32) -> Result<u32, String> {
    let refusal = || "the clock is from 1 to 1000 MHz".to_owned();
    CLOCK_HZ.contains(&hertz).then_some(hertz).ok_or_else(refusal)
}
