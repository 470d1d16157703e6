//! Floating-point instructions, which become calls to the soft float of `compiler_builtins`.

use super::expression::Expr;
use super::{Lowering, malformed};
use crate::error::{Problem, Translated};
use crate::ir::{FloatKind, FloatOp, FloatPredicate, Operand, Predicate, Type};

const HALF: Type = Type::Float(FloatKind::Half);
const DOUBLE: Type = Type::Float(FloatKind::Double);

pub(super) fn kind_of(ty: &Type) -> Translated<FloatKind> {
    match ty {
        Type::Float(kind) => Ok(*kind),
        _ => malformed(format!("{ty:?} where a float belongs")),
    }
}

/// The letters for a float type in names such as `__adddf3`.
pub(super) fn mode(ty: &Type) -> Translated<&'static str> {
    Ok(match kind_of(ty)? {
        FloatKind::Half => "hf",
        FloatKind::Single => "sf",
        FloatKind::Double => "df",
        FloatKind::Quad => "tf",
    })
}

/// The smallest integer that the conversion routines take which holds `bits`, and its letters.
fn integer_mode(bits: u32) -> Translated<(u32, &'static str)> {
    match bits {
        ..=32 => Ok((32, "si")),
        33..=64 => Ok((64, "di")),
        65..=128 => Ok((128, "ti")),
        _ => {
            Err(Problem::Unsupported(format!("conversion between floats and {bits}-bit integers")))
        }
    }
}

impl Lowering<'_> {
    pub(super) fn float_arithmetic(
        &mut self,
        op: FloatOp,
        left: &Operand,
        right: &Operand,
    ) -> Translated<Expr> {
        let arguments = [self.scalar(left)?, self.scalar(right)?];
        let name = match op {
            FloatOp::Add => "add",
            FloatOp::Subtract => "sub",
            FloatOp::Multiply => "mul",
            FloatOp::Divide => "div",
            FloatOp::Remainder => return self.call_maths("fmod", &arguments, &left.ty),
        };
        self.call_float(|ty| Ok(format!("__{name}{}3", mode(ty)?)), &arguments, &left.ty)
    }

    /// Calls the routine that `name` gives for the result's type. `compiler_builtins` has few for
    /// `f16`, so those are done in `f64`, which is wide enough for the second rounding to be harmless.
    pub(super) fn call_float(
        &mut self,
        name: impl Fn(&Type) -> Translated<String>,
        arguments: &[Expr],
        ty: &Type,
    ) -> Translated<Expr> {
        if *ty != HALF {
            return self.call_builtin(&name(ty)?, arguments, ty);
        }
        let arguments: Vec<_> =
            arguments.iter().map(|it| self.widen_half(it)).collect::<Result<_, _>>()?;
        let result = self.call_builtin(&name(&DOUBLE)?, &arguments, &DOUBLE)?;
        self.convert_float(&result, ty)
    }

    fn widen_half(&mut self, value: &Expr) -> Translated<Expr> {
        if value.ty == HALF { self.convert_float(value, &DOUBLE) } else { Ok(value.clone()) }
    }

    /// Calls a function of C's maths library, by the name of its `double` version.
    pub(super) fn call_maths(
        &mut self,
        name: &str,
        arguments: &[Expr],
        ty: &Type,
    ) -> Translated<Expr> {
        let suffix = |ty: &Type| {
            kind_of(ty).map(|kind| match kind {
                FloatKind::Half => "f16",
                FloatKind::Single => "f",
                FloatKind::Double => "",
                FloatKind::Quad => "f128",
            })
        };
        self.call_float(|ty| Ok(format!("{name}{}", suffix(ty)?)), arguments, ty)
    }

    pub(super) fn float_compare(
        &mut self,
        predicate: FloatPredicate,
        left: &Operand,
        right: &Operand,
    ) -> Translated<Expr> {
        const EQUAL: u8 = FloatPredicate::EQUAL;
        const GREATER: u8 = FloatPredicate::GREATER;
        const LESS: u8 = FloatPredicate::LESS;

        let kind = kind_of(&left.ty)?;
        let (left, right) = (self.scalar(left)?, self.scalar(right)?);
        let unordered = left.is_nan(kind).or(&right.is_nan(kind));
        let outcomes = predicate.outcomes();
        let test = match (outcomes & LESS != 0, outcomes & EQUAL != 0, outcomes & GREATER != 0) {
            (false, false, false) => Err(false),
            (true, true, true) => Err(true),
            (true, false, false) => Ok(Predicate::Less),
            (true, true, false) => Ok(Predicate::LessOrEqual),
            (false, true, false) => Ok(Predicate::Equal),
            (true, false, true) => Ok(Predicate::NotEqual),
            (false, true, true) => Ok(Predicate::GreaterOrEqual),
            (false, false, true) => Ok(Predicate::Greater),
        };
        let ordered = match test {
            Ok(test) => self.bind(&left.rank()).compare(test, &self.bind(&right.rank())),
            Err(always) => Expr::number(always, 1),
        };
        Ok(unordered.select(&Expr::number(outcomes & FloatPredicate::UNORDERED != 0, 1), &ordered))
    }

    pub(super) fn convert_float(&mut self, value: &Expr, to: &Type) -> Translated<Expr> {
        let verb = if kind_of(to)?.bits() > value.width() { "extend" } else { "trunc" };
        let name = format!("__{verb}{}{}2", mode(&value.ty)?, mode(to)?);
        self.call_builtin(&name, std::slice::from_ref(value), to)
    }

    /// Saturates, and gives 0 for NaN, as Rust's `as` does. The routines do so at their own widths.
    pub(super) fn float_to_int(
        &mut self,
        value: &Expr,
        is_signed: bool,
        width: u32,
    ) -> Translated<Expr> {
        let ((bits, letters), value) = (integer_mode(width)?, self.widen_half(value)?);
        let name =
            format!("__fix{}{}{letters}", if is_signed { "" } else { "uns" }, mode(&value.ty)?);
        let whole = self.call_builtin(&name, &[value], &Type::Int(bits))?;
        if bits == width {
            return Ok(whole);
        }
        let most = Expr::low_ones(width - u32::from(is_signed), bits);
        let clamped = if is_signed {
            let capped = whole.compare(Predicate::Greater, &most).select(&most, &whole);
            whole.compare(Predicate::Less, &most.not()).select(&most.not(), &capped)
        } else {
            whole.compare(Predicate::Above, &most).select(&most, &whole)
        };
        Ok(self.bind(&clamped).resize(width))
    }

    pub(super) fn int_to_float(
        &mut self,
        value: &Expr,
        is_signed: bool,
        to: &Type,
    ) -> Translated<Expr> {
        let (bits, letters) =
            integer_mode(if is_signed { value.signed_bits } else { value.unsigned_bits })?;
        let argument = if is_signed { value.sign_extend(bits) } else { value.resize(bits) };
        let sign = if is_signed { "" } else { "un" };
        self.call_float(|ty| Ok(format!("__float{sign}{letters}{}", mode(ty)?)), &[argument], to)
    }
}

impl Expr {
    /// A float's bits without the sign.
    pub(super) fn magnitude(&self) -> Self {
        self.and(&Self::low_ones(self.width() - 1, self.width()))
    }

    pub(super) fn infinity(kind: FloatKind) -> Self {
        let exponent_bits = kind.bits() - 1 - kind.fraction_bits();
        Self::number(((1_u128 << exponent_bits) - 1) << kind.fraction_bits(), kind.bits())
    }

    pub(super) fn is_nan(&self, kind: FloatKind) -> Self {
        self.magnitude().compare(Predicate::Above, &Self::infinity(kind))
    }

    /// A signed integer that is ordered as the float is, with both zeros alike.
    fn rank(&self) -> Self {
        self.is_negative().select(&self.magnitude().negate(), &self.as_integer())
    }
}
