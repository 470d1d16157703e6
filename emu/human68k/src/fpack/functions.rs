//! Roots, powers, logarithms and trigonometry.

use std::f64::consts::PI;

use super::answer::{Answer, Flags};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// The sine of x radians.
    0x36 SIN => sin::<f64>(x: D0), 6_000;
    /// The cosine.
    0x37 COS => cos::<f64>(x: D0), 5_400;
    /// The tangent.
    0x38 TAN => tan::<f64>(x: D0), 11_000;
    /// The arc tangent.
    0x39 ATAN => atan::<f64>(x: D0), 8_500;
    /// The natural logarithm.
    0x3A LOG => log::<f64>(x: D0), 4_800;
    /// e to the x.
    0x3B EXP => exp::<f64>(x: D0), 5_500;
    /// The square root.
    0x3C SQR => sqrt::<f64>(x: D0), 3_600;
    /// π.
    0x3D PI => pi::<f64>(), 260;
    /// x × π.
    0x3E NPI => times_pi::<f64>(x: D0), 1_700;
    /// x to the y.
    0x3F POWER => power::<f64>(x: D0, y: D2), 13_000;
    /// The hyperbolic sine.
    0x41 SINH => sinh::<f64>(x: D0), 8_600;
    /// The hyperbolic cosine.
    0x42 COSH => cosh::<f64>(x: D0), 8_600;
    /// The hyperbolic tangent.
    0x43 TANH => tanh::<f64>(x: D0), 19_000;
    /// The inverse hyperbolic tangent.
    0x44 ATANH => atanh::<f64>(x: D0), 13_000;
    /// The arc sine.
    0x45 ASIN => asin::<f64>(x: D0), 14_000;
    /// The arc cosine.
    0x46 ACOS => acos::<f64>(x: D0), 15_000;
    /// The logarithm to base 10.
    0x47 LOG10 => log10::<f64>(x: D0), 6_500;
    /// The logarithm to base 2.
    0x48 LOG2 => log2::<f64>(x: D0), 6_500;
    /// SIN for singles.
    0x66 FSIN => sin::<f32>(x: D0), 6_500;
    /// COS for singles.
    0x67 FCOS => cos::<f32>(x: D0), 5_800;
    /// TAN for singles.
    0x68 FTAN => tan::<f32>(x: D0), 12_000;
    /// ATAN for singles.
    0x69 FATAN => atan::<f32>(x: D0), 9_000;
    /// LOG for singles.
    0x6A FLOG => log::<f32>(x: D0), 5_200;
    /// EXP for singles.
    0x6B FEXP => exp::<f32>(x: D0), 6_000;
    /// SQR for singles.
    0x6C FSQR => sqrt::<f32>(x: D0), 4_000;
    /// PI for singles.
    0x6D FPI => pi::<f32>(), 250;
    /// NPI for singles.
    0x6E FNPI => times_pi::<f32>(x: D0), 1_100;
    /// POWER for singles.
    0x6F FPOWER => power::<f32>(x: D0, y: D1), 13_000;
    /// SINH for singles.
    0x71 FSINH => sinh::<f32>(x: D0), 9_100;
    /// COSH for singles.
    0x72 FCOSH => cosh::<f32>(x: D0), 9_100;
    /// TANH for singles.
    0x73 FTANH => tanh::<f32>(x: D0), 20_000;
    /// ATANH for singles.
    0x74 FATANH => atanh::<f32>(x: D0), 14_000;
    /// ASIN for singles.
    0x75 FASIN => asin::<f32>(x: D0), 14_000;
    /// ACOS for singles.
    0x76 FACOS => acos::<f32>(x: D0), 15_000;
    /// LOG10 for singles.
    0x77 FLOG10 => log10::<f32>(x: D0), 6_900;
    /// LOG2 for singles.
    0x78 FLOG2 => log2::<f32>(x: D0), 6_900;
];

/// The answer for `result`, which is NaN if the numbers `operands` lie outside the domain.
fn checked<F: Float>(result: f64, operands: &[f64]) -> Answer<F> {
    if result.is_nan() && !operands.iter().any(|operand| operand.is_nan()) {
        return Answer::new(F::NAN, Flags::ERROR);
    }
    F::bounded(result, operands)
}

/// Declares calls that are nothing but `libm`'s function of the same name.
macro_rules! functions {
    ($check:ident: $($name:ident),*) => {$(
        fn $name<F: Float>(_: &mut Context, x: F) -> Answer<F> {
            $check(libm::$name(x.into()), &[x.into()])
        }
    )*};
}

functions!(checked: sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, sqrt);
functions!(checked_with_pole: log, log2, log10, atanh);

/// As [`checked`], for a function whose domain ends where it becomes infinite.
fn checked_with_pole<F: Float>(result: f64, operands: &[f64]) -> Answer<F> {
    let answer = checked::<F>(result, operands);
    Answer::new(answer.value, Flags::ERROR.when(answer.flags != Flags::OK))
}

fn pi<F: Float>(_: &mut Context) -> Answer<F> {
    F::exact(PI)
}

fn times_pi<F: Float>(_: &mut Context, x: F) -> Answer<F> {
    F::bounded(x.into() * PI, &[x.into()])
}

fn power<F: Float>(_: &mut Context, x: F, y: F) -> Answer<F> {
    let (x, y) = (x.into(), y.into());
    checked(libm::pow(x, y), &[x, y])
}
