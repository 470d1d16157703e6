//! LLVM's intrinsics on floats.

use super::Lowering;
use super::expression::{Expr, width_of};
use super::float::{kind_of, mode};
use super::intrinsic::unknown;
use crate::error::Translated;
use crate::ir::{FloatKind, Predicate, Type};

/// Those that have the name of a function in C's maths library.
const MATHS: [&str; 25] = [
    "acos",
    "asin",
    "atan",
    "atan2",
    "ceil",
    "cos",
    "cosh",
    "exp",
    "exp2",
    "floor",
    "fma",
    "ldexp",
    "log",
    "log10",
    "log2",
    "pow",
    "rint",
    "round",
    "roundeven",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "trunc",
];

impl Lowering<'_> {
    pub(super) fn float_intrinsic(
        &mut self,
        name: &str,
        arguments: &[Expr],
        result: &Type,
    ) -> Translated<Expr> {
        let function = match (name, arguments) {
            ("fabs", [value]) => return Ok(value.magnitude()),
            ("copysign", [value, sign]) => {
                return Ok(value.magnitude().or(&sign.and(&Expr::sign_bit(sign.width()))));
            }
            ("canonicalize", [value]) => return Ok(value.clone()),
            ("is.fpclass", [value, classes]) => {
                return Ok(is_in_classes(
                    value,
                    kind_of(&value.ty)?,
                    classes.small_constant().unwrap_or(0),
                ));
            }
            ("fptosi.sat", [value]) => return self.float_to_int(value, true, width_of(result)),
            ("fptoui.sat", [value]) => return self.float_to_int(value, false, width_of(result)),
            ("powi", [_, _]) => {
                let name = |ty: &Type| Ok(format!("__powi{}2", mode(ty)?));
                return self.call_float(name, arguments, result);
            }
            ("fmuladd", _) => "fma",
            ("nearbyint", _) => "rint",
            ("minnum" | "minimumnum", _) => "fmin",
            ("maxnum" | "maximumnum", _) => "fmax",
            ("minimum", _) => "fminimum",
            ("maximum", _) => "fmaximum",
            _ if MATHS.contains(&name) => name,
            _ => return Err(unknown(name)),
        };
        self.call_maths(function, arguments, result)
    }
}

/// `classes` has a bit for each of: signalling NaN, quiet NaN, then from negative infinity through
/// normal, subnormal and zero, and back up to positive infinity.
fn is_in_classes(value: &Expr, kind: FloatKind, classes: u32) -> Expr {
    let magnitude = value.magnitude();
    let constant = |bits: u128| Expr::number(bits, kind.bits());
    let (infinity, smallest_normal) = (Expr::infinity(kind), 1 << kind.fraction_bits());
    let wanted = |class: u32| Expr::number(classes >> class & 1, 1);
    let by_sign =
        |negative: u32| value.is_negative().select(&wanted(negative), &wanted(11 - negative));
    let is_below = |limit: &Expr| magnitude.compare(Predicate::Below, limit);

    let nan =
        magnitude.and(&constant(smallest_normal >> 1)).is_zero().select(&wanted(0), &wanted(1));
    let tiny = magnitude.is_zero().select(&by_sign(5), &by_sign(4));
    let finite = is_below(&constant(smallest_normal)).select(&tiny, &by_sign(3));
    is_below(&infinity).select(&finite, &value.is_nan(kind).select(&nan, &by_sign(2)))
}
