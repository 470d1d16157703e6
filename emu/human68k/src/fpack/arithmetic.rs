//! The four operations, signs and comparisons.

use std::cmp::Ordering;

use x68kit_m68k::status::{CARRY, NEGATIVE, ZERO};

use super::answer::{Answer, Flags};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Compares with 0: Z if zero, N if negative.
    0x28 DTST => test::<f64>(x: D0), 290;
    /// Compares: N and C if x is less, Z if equal.
    0x29 DCMP => compare::<f64>(x: D0, y: D2), 300;
    /// -x.
    0x2A DNEG => negate::<f64>(x: D0), 260;
    /// x + y.
    0x2B DADD => add::<f64>(x: D0, y: D2), 700;
    /// x - y.
    0x2C DSUB => subtract::<f64>(x: D0, y: D2), 730;
    /// x × y.
    0x2D DMUL => multiply::<f64>(x: D0, y: D2), 1_600;
    /// x / y.
    0x2E DDIV => divide::<f64>(x: D0, y: D2), 2_400;
    /// The remainder of x / y, with the sign of x.
    0x2F DMOD => remainder::<f64>(x: D0, y: D2), 780;
    /// The magnitude.
    0x30 DABS => magnitude::<f64>(x: D0), 250;
    /// -1, 0 or 1.
    0x35 DSGN => sign::<f64>(x: D0), 280;
    /// x + 1.
    0x4B DADDONE => increment::<f64>(x: D0), 810;
    /// x - 1.
    0x4C DSUBONE => decrement::<f64>(x: D0), 880;
    /// x / 2.
    0x4D DDIVTWO => halve::<f64>(x: D0), 330;
    /// DTST for singles.
    0x58 FTST => test::<f32>(x: D0), 260;
    /// DCMP for singles.
    0x59 FCMP => compare::<f32>(x: D0, y: D1), 300;
    /// DNEG for singles.
    0x5A FNEG => negate::<f32>(x: D0), 260;
    /// DADD for singles.
    0x5B FADD => add::<f32>(x: D0, y: D1), 770;
    /// DSUB for singles.
    0x5C FSUB => subtract::<f32>(x: D0, y: D1), 850;
    /// DMUL for singles.
    0x5D FMUL => multiply::<f32>(x: D0, y: D1), 970;
    /// DDIV for singles.
    0x5E FDIV => divide::<f32>(x: D0, y: D1), 1_200;
    /// DMOD for singles.
    0x5F FMOD => remainder::<f32>(x: D0, y: D1), 1_400;
    /// DABS for singles.
    0x60 FABS => magnitude::<f32>(x: D0), 250;
    /// DSGN for singles.
    0x65 FSGN => sign::<f32>(x: D0), 270;
    /// DADDONE for singles.
    0x7B FADDONE => increment::<f32>(x: D0), 870;
    /// DSUBONE for singles.
    0x7C FSUBONE => decrement::<f32>(x: D0), 1_000;
    /// DDIVTWO for singles.
    0x7D FDIVTWO => halve::<f32>(x: D0), 330;
    /// DCMP on the stack.
    0xEC CDCMP => compare::<f64>(x, y).on_stack(), 490;
    /// DADD on the stack.
    0xED CDADD => add::<f64>(x, y).on_stack(), 860;
    /// DSUB on the stack.
    0xEE CDSUB => subtract::<f64>(x, y).on_stack(), 890;
    /// DMUL on the stack.
    0xEF CDMUL => multiply::<f64>(x, y).on_stack(), 1_700;
    /// DDIV on the stack.
    0xF0 CDDIV => divide::<f64>(x, y).on_stack(), 2_600;
    /// DMOD on the stack.
    0xF1 CDMOD => remainder::<f64>(x, y).on_stack(), 990;
    /// FCMP on the stack.
    0xF2 CFCMP => compare::<f32>(x, y).on_stack(), 440;
    /// FADD on the stack.
    0xF3 CFADD => add::<f32>(x, y).on_stack(), 930;
    /// FSUB on the stack.
    0xF4 CFSUB => subtract::<f32>(x, y).on_stack(), 1_000;
    /// FMUL on the stack.
    0xF5 CFMUL => multiply::<f32>(x, y).on_stack(), 1_100;
    /// FDIV on the stack.
    0xF6 CFDIV => divide::<f32>(x, y).on_stack(), 1_400;
    /// FMOD on the stack.
    0xF7 CFMOD => remainder::<f32>(x, y).on_stack(), 1_400;
    /// DTST on the stack.
    0xF8 CDTST => test::<f64>(x).on_stack(), 430;
    /// FTST on the stack.
    0xF9 CFTST => test::<f32>(x).on_stack(), 360;
    /// DADDONE on the stack.
    0xFA CDINC => increment::<f64>(x).on_stack(), 900;
    /// FADDONE on the stack.
    0xFB CFINC => increment::<f32>(x).on_stack(), 930;
    /// DSUBONE on the stack.
    0xFC CDDEC => decrement::<f64>(x).on_stack(), 980;
    /// FSUBONE on the stack.
    0xFD CFDEC => decrement::<f32>(x).on_stack(), 1_100;
];

fn test<F: Float>(cx: &mut Context, x: F) -> Answer<()> {
    Answer::new((), Flags(compare(cx, x, F::narrow(0.0)).flags.0 & !CARRY))
}

/// -0 is less than 0, and NaN equals itself and exceeds every number.
fn compare<F: Float>(_: &mut Context, x: F, y: F) -> Answer<()> {
    let flags = match x.into().total_cmp(&y.into()) {
        Ordering::Less => NEGATIVE | CARRY,
        Ordering::Equal => ZERO,
        Ordering::Greater => 0,
    };
    Answer::new((), Flags(flags))
}

fn negate<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::exact(-x.into())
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
    match (x, y) {
        (0.0, 0.0) => Answer::new(F::NAN, Flags::ERROR),
        (_, 0.0) => Answer::new(F::narrow(x / y), Flags::BY_ZERO),
        _ => F::scaled(x / y, &[x, y]),
    }
}

fn remainder<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    match (x.into(), y.into()) {
        (0.0, _) => F::exact(0.0),
        (x, y) => Answer::new(F::narrow(libm::fmod(x, y)), Flags::BY_ZERO.when(y == 0.0)),
    }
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
