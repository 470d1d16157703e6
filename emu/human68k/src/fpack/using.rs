//! The formats of BASIC's `print using`.

use super::answer::Answer;
use super::decimal::{self, Decimal};
use super::float::Float;
use super::prelude::*;
use super::print::store;

pub(super) const CALLS: &[Call] = calls![
    /// Prints a double in columns before and places after the point. a0 does not move.
    0x21 USING => using::<f64>(x: D0, columns: D2, places: D3, style: D4, buffer: A0), 11_000;
    /// USING for singles.
    0x51 FUSING => using::<f32>(x: D0, columns: D2, places: D3, style: D4, buffer: A0), 11_000;
];

const STARS: u8 = 1 << 0;
const YEN: u8 = 1 << 1;
const COMMAS: u8 = 1 << 2;
const EXPONENT: u8 = 1 << 3;
const PLUS_BEFORE: u8 = 1 << 4;
const PLUS_AFTER: u8 = 1 << 5;
const MINUS_AFTER: u8 = 1 << 6;

struct Format {
    columns: i32,
    places: i32,
    style: u8,
}

fn using<F: Float>(
    cx: &mut Context,
    x: F,
    columns: u8,
    places: u8,
    style: u8,
    buffer: Address,
) -> Outcome<Answer<()>> {
    let format = Format { columns: columns.into(), places: places.into(), style };
    store(cx, buffer, &format.apply(x.into()))?;
    Ok(Answer::ok(()))
}

impl Format {
    fn has(&self, bits: u8) -> bool {
        self.style & bits != 0
    }

    fn apply(&self, x: f64) -> String {
        let (before, after) = self.signs(x.is_sign_negative());
        // A sign that is always there has a column of its own.
        let columns = self.columns as usize + usize::from(self.has(PLUS_BEFORE));
        let (mut whole, rest) = match Decimal::new(x) {
            Ok(number) if self.has(EXPONENT) => self.scientific(number),
            Ok(number) => self.fixed(number),
            Err(name) => (name.to_owned(), String::new()),
        };
        if whole.is_empty() && columns > before.len() {
            whole.push('0');
        }
        // The X68000 draws a backslash as a yen sign.
        let yen = if self.has(YEN) && !self.has(EXPONENT) { "\\" } else { "" };
        let has_stars = self.has(STARS) && (!self.has(EXPONENT) || x == 0.0);
        let padding = columns.saturating_sub(before.len() + yen.len() + whole.len());
        let padding = if has_stars { "*" } else { " " }.repeat(padding);
        format!("{padding}{before}{yen}{whole}{rest}{after}")
    }

    /// What stands before and after the number.
    fn signs(&self, is_negative: bool) -> (&'static str, &'static str) {
        let sign = |positive| if is_negative { "-" } else { positive };
        if self.has(PLUS_BEFORE) {
            (sign("+"), "")
        } else if self.has(PLUS_AFTER) {
            ("", sign("+"))
        } else if self.has(MINUS_AFTER) {
            ("", sign(" "))
        } else {
            (sign(""), "")
        }
    }

    /// The text up to the point, and from it on.
    fn fixed(&self, number: Decimal) -> (String, String) {
        let number = number.rounded_to_places(self.places);
        let mut whole = number.digits(0..number.point);
        if self.has(COMMAS) {
            for position in (1..whole.len()).rev().skip(2).step_by(3) {
                whole.insert(position, ',');
            }
        }
        (whole, format!(".{}", number.digits(number.point..number.point + self.places)))
    }

    /// As [`Format::fixed`]. Digits fill every column but one kept for a minus.
    fn scientific(&self, number: Decimal) -> (String, String) {
        let keeps_column = !self.has(PLUS_BEFORE | PLUS_AFTER | MINUS_AFTER);
        let whole = match (self.columns, self.places) {
            _ if number.is_zero() => 0,
            (1, 0) => 1,
            (columns, _) => (columns - i32::from(keeps_column)).max(0),
        };
        let number = number.rounded(whole + self.places);
        let exponent = decimal::exponent(number.point - whole);
        let fraction = number.digits(whole..whole + self.places);
        (number.digits(0..whole), format!(".{fraction}{exponent}"))
    }
}
