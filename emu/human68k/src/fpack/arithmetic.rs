//! The four operations, signs and comparisons.

use std::cmp::Ordering;

use x68kit_m68k::status::{CARRY, NEGATIVE, ZERO};

use super::answer::{Answer, Flags};
use super::float::Float;
use crate::call::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Compares with 0: Z if zero, N if negative.
    0x28 DTST => test::<f64>(x: D0), 80;
    /// Compares: N and C if x is less, Z if equal.
    0x29 DCMP => compare::<f64>(x: D0, y: D2), 150;
    /// -x.
    0x2A DNEG => negate::<f64>(x: D0), 60;
    /// x + y.
    0x2B DADD => add::<f64>(x: D0, y: D2), 600;
    /// x - y.
    0x2C DSUB => subtract::<f64>(x: D0, y: D2), 620;
    /// x × y.
    0x2D DMUL => multiply::<f64>(x: D0, y: D2), 1_900;
    /// x / y.
    0x2E DDIV => divide::<f64>(x: D0, y: D2), 4_500;
    /// The remainder of x / y, with the sign of x.
    0x2F DMOD => remainder::<f64>(x: D0, y: D2), 1_500;
    /// The magnitude.
    0x30 DABS => magnitude::<f64>(x: D0), 40;
    /// -1, 0 or 1.
    0x35 DSGN => sign::<f64>(x: D0), 80;
    /// x + 1.
    0x4B DADDONE => increment::<f64>(x: D0), 600;
    /// x - 1.
    0x4C DSUBONE => decrement::<f64>(x: D0), 620;
    /// x / 2.
    0x4D DDIVTWO => halve::<f64>(x: D0), 100;
    /// DTST for singles.
    0x58 FTST => test::<f32>(x: D0), 60;
    /// DCMP for singles.
    0x59 FCMP => compare::<f32>(x: D0, y: D1), 120;
    /// DNEG for singles.
    0x5A FNEG => negate::<f32>(x: D0), 50;
    /// DADD for singles.
    0x5B FADD => add::<f32>(x: D0, y: D1), 350;
    /// DSUB for singles.
    0x5C FSUB => subtract::<f32>(x: D0, y: D1), 370;
    /// DMUL for singles.
    0x5D FMUL => multiply::<f32>(x: D0, y: D1), 700;
    /// DDIV for singles.
    0x5E FDIV => divide::<f32>(x: D0, y: D1), 1_300;
    /// DMOD for singles.
    0x5F FMOD => remainder::<f32>(x: D0, y: D1), 700;
    /// DABS for singles.
    0x60 FABS => magnitude::<f32>(x: D0), 40;
    /// DSGN for singles.
    0x65 FSGN => sign::<f32>(x: D0), 60;
    /// DADDONE for singles.
    0x7B FADDONE => increment::<f32>(x: D0), 350;
    /// DSUBONE for singles.
    0x7C FSUBONE => decrement::<f32>(x: D0), 370;
    /// DDIVTWO for singles.
    0x7D FDIVTWO => halve::<f32>(x: D0), 80;
    /// DCMP on the stack.
    0xEC CDCMP => compare::<f64>(x, y).on_stack(), 250;
    /// DADD on the stack.
    0xED CDADD => add::<f64>(x, y).on_stack(), 700;
    /// DSUB on the stack.
    0xEE CDSUB => subtract::<f64>(x, y).on_stack(), 720;
    /// DMUL on the stack.
    0xEF CDMUL => multiply::<f64>(x, y).on_stack(), 2_000;
    /// DDIV on the stack.
    0xF0 CDDIV => divide::<f64>(x, y).on_stack(), 4_600;
    /// DMOD on the stack.
    0xF1 CDMOD => remainder::<f64>(x, y).on_stack(), 1_600;
    /// FCMP on the stack.
    0xF2 CFCMP => compare::<f32>(x, y).on_stack(), 180;
    /// FADD on the stack.
    0xF3 CFADD => add::<f32>(x, y).on_stack(), 410;
    /// FSUB on the stack.
    0xF4 CFSUB => subtract::<f32>(x, y).on_stack(), 430;
    /// FMUL on the stack.
    0xF5 CFMUL => multiply::<f32>(x, y).on_stack(), 760;
    /// FDIV on the stack.
    0xF6 CFDIV => divide::<f32>(x, y).on_stack(), 1_360;
    /// FMOD on the stack.
    0xF7 CFMOD => remainder::<f32>(x, y).on_stack(), 760;
    /// DTST on the stack.
    0xF8 CDTST => test::<f64>(x).on_stack(), 130;
    /// FTST on the stack.
    0xF9 CFTST => test::<f32>(x).on_stack(), 90;
    /// DADDONE on the stack.
    0xFA CDINC => increment::<f64>(x).on_stack(), 680;
    /// FADDONE on the stack.
    0xFB CFINC => increment::<f32>(x).on_stack(), 400;
    /// DSUBONE on the stack.
    0xFC CDDEC => decrement::<f64>(x).on_stack(), 700;
    /// FSUBONE on the stack.
    0xFD CFDEC => decrement::<f32>(x).on_stack(), 420;
];

fn test<F: Float>(_: &mut Context, x: F) -> Answer<()> {
    let flags = match x.into() {
        0.0 => ZERO,
        x if x.is_sign_negative() => NEGATIVE,
        _ => 0,
    };
    Answer::new((), Flags(flags))
}

/// NaN equals itself and exceeds every number, as it does for FLOAT2.X.
fn compare<F: Float>(_: &mut Context, x: F, y: F) -> Answer<()> {
    let (x, y): (f64, f64) = (x.into(), y.into());
    let flags = match x.partial_cmp(&y).unwrap_or_else(|| x.is_nan().cmp(&y.is_nan())) {
        Ordering::Less => NEGATIVE | CARRY,
        Ordering::Equal => ZERO,
        Ordering::Greater => 0,
    };
    Answer::new((), Flags(flags))
}

/// Zero stays positive.
fn negate<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(0.0 - x.into())
}

fn add<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    F::bounded(x + y, &[x, y])
}

fn subtract<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    F::bounded(x - y, &[x, y])
}

fn multiply<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    F::scaled(x * y, &[x, y])
}

fn divide<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    if y == 0.0 { Answer::new(F::narrow(x / y), Flags::BY_ZERO) } else { F::scaled(x / y, &[x, y]) }
}

fn remainder<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    Answer::new(F::narrow(libm::fmod(x, y)), Flags::BY_ZERO.when(y == 0.0))
}

fn magnitude<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into().abs())
}

fn sign<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    let x = x.into();
    F::exact(if x == 0.0 { x } else { x.signum() })
}

fn increment<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into() + 1.0)
}

fn decrement<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(x.into() - 1.0)
}

fn halve<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::scaled(x.into() / 2.0, &[x.into()])
}
