//! Numbers to text.

use x68kit_iocs::call::describe_bytes;

use super::answer::Answer;
use super::decimal::{Decimal, SIGNIFICANT};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Prints a long in decimal. a0 ends on the NUL, as it does for all but ECVT and FCVT.
    0x11 LTOS => decimal(x: D0, buffer: A0), 2_000;
    /// Prints a long in hexadecimal.
    0x13 HTOS => hexadecimal(x: D0, buffer: A0), 1_800;
    /// Prints a long in octal.
    0x15 OTOS => octal(x: D0, buffer: A0), 1_900;
    /// Prints a long in binary.
    0x17 BTOS => binary(x: D0, buffer: A0), 3_300;
    /// Prints a long in decimal, right-aligned.
    0x18 IUSING => aligned(x: D0, columns: D1, buffer: A0), 3_000;
    /// Prints a double with up to 14 digits.
    0x23 DTOS => plain::<f64>(x: D0, buffer: A0), 11_000;
    /// Stores so many significant digits. Gives the point's position, and in d1 the sign.
    0x24 ECVT => significant::<f64>(x: D0, count: D2, buffer: A0), 8_100;
    /// As ECVT, up to so many digits after the point.
    0x25 FCVT => places::<f64>(x: D0, count: D2, buffer: A0), 8_200;
    /// Prints a double with up to so many digits, with an exponent if it needs more.
    0x26 GCVT => general::<f64>(x: D0, count: D2, buffer: A0), 9_100;
    /// DTOS for singles.
    0x53 FTOS => plain::<f32>(x: D0, buffer: A0), 11_000;
    /// ECVT for singles.
    0x54 FECVT => significant::<f32>(x: D0, count: D2, buffer: A0), 8_000;
    /// FCVT for singles.
    0x55 FFCVT => places::<f32>(x: D0, count: D2, buffer: A0), 8_000;
    /// GCVT for singles.
    0x56 FGCVT => general::<f32>(x: D0, count: D2, buffer: A0), 9_000;
];

/// Stores `text`, and gives the address of its NUL.
pub(super) fn store(cx: &mut Context, buffer: Address, text: &str) -> Outcome<Address> {
    cx.note("text", || describe_bytes(text.as_bytes()));
    Ok(cx.guest.write_string(buffer, text.as_bytes())?)
}

/// Stores `text`, and leaves a0 on its NUL.
fn append(cx: &mut Context, buffer: Address, text: &str) -> Outcome<Answer<()>> {
    let end = store(cx, buffer, text)?;
    cx.guest.cpu.set_a(0, end.0);
    Ok(Answer::ok(()))
}

fn decimal(cx: &mut Context, x: i32, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &x.to_string())
}

fn hexadecimal(cx: &mut Context, x: u32, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &format!("{x:X}"))
}

fn octal(cx: &mut Context, x: u32, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &format!("{x:o}"))
}

fn binary(cx: &mut Context, x: u32, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &format!("{x:b}"))
}

fn aligned(cx: &mut Context, x: i32, columns: u8, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &format!("{x:>0$}", columns.into()))
}

fn general_text(x: f64, count: i32) -> String {
    let sign = if x.is_sign_negative() { "-" } else { "" };
    sign.to_owned() + &Decimal::new(x).map_or_else(str::to_owned, |number| number.general(count))
}

fn plain<F: Float>(cx: &mut Context, x: F, buffer: Address) -> Outcome<Answer<()>> {
    let text = general_text(x.into(), SIGNIFICANT).replace(".E", "E");
    append(cx, buffer, text.trim_end_matches('.'))
}

fn general<F: Float>(cx: &mut Context, x: F, count: u8, buffer: Address) -> Outcome<Answer<()>> {
    append(cx, buffer, &general_text(x.into(), count.into()))
}

/// The position of the point, and 1 for a negative number.
type Layout = Answer<(i32, u32)>;

fn significant<F: Float>(cx: &mut Context, x: F, count: u8, buffer: Address) -> Outcome<Layout> {
    let (digits, point) = match Decimal::new(x.into()) {
        Ok(number) => {
            let number = number.rounded(count.into());
            (number.digits(0..count.into()), number.point)
        }
        Err(name) => (name.chars().take(count.into()).collect(), name.len() as i32),
    };
    store(cx, buffer, &digits)?;
    Ok(Answer::ok((point, x.into().is_sign_negative().into())))
}

fn places<F: Float>(cx: &mut Context, x: F, count: u8, buffer: Address) -> Outcome<Layout> {
    let (digits, point) = match Decimal::new(x.into()) {
        Ok(number) => {
            let number = number.rounded_to_places(count.into());
            (number.digits(0..number.point + i32::from(count)), number.point)
        }
        Err(name) => (name.to_owned(), name.len() as i32),
    };
    store(cx, buffer, &digits)?;
    Ok(Answer::ok((point, x.into().is_sign_negative().into())))
}
