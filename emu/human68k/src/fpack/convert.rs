//! Conversions between longs, singles and doubles.

use super::answer::{Answer, Flags};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Long to double.
    0x1A LTOD => to_float::<i32, f64>(x: D0), 430;
    /// Double to long, toward zero.
    0x1B DTOL => to_long::<f64>(x: D0), 510;
    /// Long to single.
    0x1C LTOF => to_float::<i32, f32>(x: D0), 450;
    /// Single to long, toward zero.
    0x1D FTOL => to_long::<f32>(x: D0), 510;
    /// Single to double.
    0x1E FTOD => to_float::<f32, f64>(x: D0), 340;
    /// Double to single.
    0x1F DTOF => to_float::<f64, f32>(x: D0), 420;
    /// To IEEE 754, which doubles already are.
    0x4E DIEECNV => unchanged(), 240;
    /// From IEEE 754, which doubles already are.
    0x4F IEEDCNV => unchanged(), 240;
    /// DIEECNV for singles.
    0x7E FIEECNV => unchanged(), 240;
    /// IEEDCNV for singles.
    0x7F IEEFCNV => unchanged(), 240;
    /// LTOD on the stack.
    0xE6 CLTOD => to_float::<i32, f64>(x).on_stack(), 580;
    /// DTOL on the stack.
    0xE7 CDTOL => to_long::<f64>(x).on_stack(), 670;
    /// LTOF on the stack.
    0xE8 CLTOF => to_float::<i32, f32>(x).on_stack(), 570;
    /// FTOL on the stack.
    0xE9 CFTOL => to_long::<f32>(x).on_stack(), 640;
    /// FTOD on the stack.
    0xEA CFTOD => to_float::<f32, f64>(x).on_stack(), 490;
    /// DTOF on the stack.
    0xEB CDTOF => to_float::<f64, f32>(x).on_stack(), 580;
];

fn to_float<T: Into<f64>, F: Float>(_: &mut Context, x: T) -> Answer<F> {
    let x = x.into();
    F::bounded(x, &[x])
}

fn to_long<F: Float>(_: &mut Context, x: F) -> Answer<i32> {
    let whole = x.into().trunc();
    let fits = (i32::MIN.into()..=i32::MAX.into()).contains(&whole);
    Answer::new(whole as i32, Flags::ERROR.when(!fits))
}

fn unchanged(_: &mut Context) -> Answer<()> {
    Answer::ok(())
}
