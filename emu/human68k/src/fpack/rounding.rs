//! Taking numbers apart: whole part and fraction, mantissa and exponent.

use super::answer::{Answer, Flags};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Rounds up.
    0x31 DCEIL => ceiling::<f64>(x: D0), 990;
    /// Rounds toward zero.
    0x32 DFIX => truncate::<f64>(x: D0), 420;
    /// Rounds down.
    0x33 DFLOOR => floor::<f64>(x: D0), 430;
    /// What follows the point, with the sign of x.
    0x34 DFRAC => fraction::<f64>(x: D0), 490;
    /// The mantissa, from 1 to 2, and in the next register the exponent.
    0x49 DFREXP => split::<f64>(x: D0), 360;
    /// Adds to the exponent; out of range, sets C and keeps x.
    0x4A DLDEXP => scale::<f64>(x: D0, exponent: D2), 510;
    /// DCEIL for singles.
    0x61 FCEIL => ceiling::<f32>(x: D0), 1_400;
    /// DFIX for singles.
    0x62 FFIX => truncate::<f32>(x: D0), 780;
    /// DFLOOR for singles.
    0x63 FFLOOR => floor::<f32>(x: D0), 780;
    /// DFRAC for singles.
    0x64 FFRAC => fraction::<f32>(x: D0), 460;
    /// DFREXP for singles.
    0x79 FFREXP => split::<f32>(x: D0), 360;
    /// DLDEXP for singles.
    0x7A FLDEXP => scale::<f32>(x: D0, exponent: D1), 480;
];

fn ceiling<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into().ceil())
}

fn truncate<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into().trunc())
}

fn floor<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into().floor())
}

fn fraction<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into().fract())
}

fn split<F: Float>(_: &mut Context, x: F) -> Answer<(F, i32)> {
    let x = x.into();
    if x == 0.0 || !x.is_finite() {
        return Answer::ok((F::narrow(x), 0));
    }
    // C's mantissa runs from 1/2 to 1.
    let (mantissa, exponent) = libm::frexp(x);
    Answer::ok((F::narrow(2.0 * mantissa), exponent - 1))
}

fn scale<F: Float>(_: &mut Context, x: F, exponent: i32) -> Answer<F> {
    let answer = F::scaled(libm::ldexp(x.into(), exponent), &[x.into()]);
    if answer.flags == Flags::OK { answer } else { Answer::new(x, Flags::ERROR) }
}
