//! Conversions between longs, singles and doubles.

use super::answer::{Answer, Flags};
use super::float::Float;
use crate::call::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Long to double.
    0x1A LTOD => to_float::<i32, f64>(x: D0), 300;
    /// Double to long, toward zero.
    0x1B DTOL => to_long::<f64>(x: D0), 250;
    /// Long to single.
    0x1C LTOF => to_float::<i32, f32>(x: D0), 280;
    /// Single to long, toward zero.
    0x1D FTOL => to_long::<f32>(x: D0), 200;
    /// Single to double.
    0x1E FTOD => to_float::<f32, f64>(x: D0), 150;
    /// Double to single.
    0x1F DTOF => to_float::<f64, f32>(x: D0), 220;
    /// To IEEE 754, which doubles already are.
    0x4E DIEECNV => unchanged(), 20;
    /// From IEEE 754, which doubles already are.
    0x4F IEEDCNV => unchanged(), 20;
    /// DIEECNV for singles.
    0x7E FIEECNV => unchanged(), 20;
    /// IEEDCNV for singles.
    0x7F IEEFCNV => unchanged(), 20;
    /// LTOD on the stack.
    0xE6 CLTOD => to_float::<i32, f64>(x).on_stack(), 370;
    /// DTOL on the stack.
    0xE7 CDTOL => to_long::<f64>(x).on_stack(), 320;
    /// LTOF on the stack.
    0xE8 CLTOF => to_float::<i32, f32>(x).on_stack(), 330;
    /// FTOL on the stack.
    0xE9 CFTOL => to_long::<f32>(x).on_stack(), 250;
    /// FTOD on the stack.
    0xEA CFTOD => to_float::<f32, f64>(x).on_stack(), 220;
    /// DTOF on the stack.
    0xEB CDTOF => to_float::<f64, f32>(x).on_stack(), 290;
];

fn to_float<T: Into<f64>, F: Float>(_: &mut Context, x: T) -> Answer<F> {
    let x = x.into();
    F::bounded(x, &[x])
}

fn to_long<F: Float>(_: &mut Context, x: F) -> Answer<i32> {
    let whole = x.into().trunc();
    Answer::new(whole as i32, Flags::ERROR.when(as_long(whole).is_none()))
}

/// The long that equals `x`, if there is one.
pub(super) fn as_long(x: f64) -> Option<i32> {
    (f64::from(x as i32) - x == 0.0).then_some(x as i32)
}

fn unchanged(_: &mut Context) -> Answer<()> {
    Answer::ok(())
}
