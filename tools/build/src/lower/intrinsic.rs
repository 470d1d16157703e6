//! LLVM's intrinsics, but for those on floats.

use super::expression::{Expr, width_of};
use super::memory::Place;
use super::{Lowering, Parts};
use crate::error::{Problem, Translated};
use crate::ir::{BinaryOp, Call, Predicate};

/// Hints to the optimiser, which has had its turn.
const HINTS: [&str; 9] = [
    "assume",
    "dbg.",
    "donothing",
    "experimental.noalias.scope.decl",
    "fake.use",
    "invariant.end",
    "lifetime.",
    "prefetch",
    "sideeffect",
];

/// The name without the types that it is overloaded on: `ctlz` for `ctlz.i32`.
fn base_name(mut name: &str) -> &str {
    while let Some((base, suffix)) = name.rsplit_once('.')
        && suffix.strip_prefix(['i', 'f', 'p']).is_some_and(|bits| bits.parse::<u32>().is_ok())
    {
        name = base;
    }
    name
}

pub(super) fn unknown(name: &str) -> Problem {
    Problem::Unsupported(format!("the intrinsic `llvm.{name}`"))
}

impl Lowering<'_> {
    pub(super) fn intrinsic(&mut self, name: &str, call: &Call) -> Translated<Parts> {
        if HINTS.iter().any(|hint| name.starts_with(hint)) {
            return Ok(Vec::new());
        }
        let name = base_name(name);
        let arguments = self.arguments(call)?;
        let place = |index: usize, is_volatile: &Expr| {
            let alignment = call.arguments.get(index).map_or(1, |found| found.alignment);
            let is_volatile = is_volatile.small_constant() != Some(0);
            Place { is_volatile, ..Place::plain(&arguments[index], alignment) }
        };
        match (name, arguments.as_slice()) {
            ("memcpy" | "memcpy.inline", [_, _, size, volatile]) => {
                self.copy_memory(&place(0, volatile), &place(1, volatile), size)?;
            }
            ("memmove", [_, _, size, volatile]) => {
                self.move_memory(&place(0, volatile), &place(1, volatile), size)?;
            }
            ("memset" | "memset.inline", [_, byte, size, volatile]) => {
                self.fill_memory(&place(0, volatile), byte, size)?;
            }
            ("trap" | "debugtrap" | "ubsantrap", _) => self.statement("TRAP();"),
            (_, [left, right]) if name.ends_with(".with.overflow") => {
                return self
                    .with_overflow(name, left, right)
                    .map(Vec::from)
                    .ok_or_else(|| unknown(name));
            }
            _ => {
                let value = match self.integer_intrinsic(name, &arguments, call)? {
                    Some(value) => value,
                    None => self.float_intrinsic(name, &arguments, &call.result)?,
                };
                return Ok(vec![value]);
            }
        }
        Ok(Vec::new())
    }

    fn integer_intrinsic(
        &mut self,
        name: &str,
        arguments: &[Expr],
        call: &Call,
    ) -> Translated<Option<Expr>> {
        let pick =
            |left: &Expr, predicate, right| left.compare(predicate, right).select(left, right);
        let order = |left: &Expr, below, right| {
            let width = width_of(&call.result);
            let above = left.compare(Predicate::NotEqual, right).resize(width);
            left.compare(below, right).select(&Expr::low_ones(width, width), &above)
        };
        Ok(Some(match (name, arguments) {
            ("expect" | "expect.with.probability" | "launder.invariant.group", [value, ..]) => {
                value.clone()
            }
            ("is.constant", _) => Expr::zero(1),
            ("ptrmask", [pointer, mask]) => {
                pointer.as_integer().and(&mask.resize(32)).reinterpret(&pointer.ty)
            }
            ("abs", [value, _]) => value.is_negative().select(&value.negate(), value),
            ("smax", [left, right]) => pick(left, Predicate::Greater, right),
            ("smin", [left, right]) => pick(left, Predicate::Less, right),
            ("umax", [left, right]) => pick(left, Predicate::Above, right),
            ("umin", [left, right]) => pick(left, Predicate::Below, right)
                .within_unsigned(left.unsigned_bits.min(right.unsigned_bits)),
            ("scmp", [left, right]) => order(left, Predicate::Less, right),
            ("ucmp", [left, right]) => order(left, Predicate::Below, right),
            ("ctpop", [value]) => value.count_ones(),
            ("ctlz", [value, _]) => value.leading_zeros(),
            ("cttz", [value, never_zero]) => {
                value.trailing_zeros(never_zero.small_constant() != Some(1))
            }
            ("bswap", [value]) => value.swap_bytes(),
            ("bitreverse", [value]) => value.reverse_bits(),
            ("clmul", [left, right]) => self.carryless_product(left, right),
            ("fshl", [high, low, count]) => self.funnel_shift(high, low, count, true)?,
            ("fshr", [high, low, count]) => self.funnel_shift(high, low, count, false)?,
            (_, [left, right]) if name.split('.').nth(1) == Some("sat") => {
                return Ok(self.saturating(name, left, right));
            }
            _ => return Ok(None),
        }))
    }

    fn carryless_product(&mut self, left: &Expr, right: &Expr) -> Expr {
        let [product, left, right] = [&Expr::zero(left.width()), left, right].map(|start| {
            let variable = self.temporary(&start.ty);
            self.statement(format_args!("{variable} = {start};"));
            variable
        });
        self.statement(format_args!(
            "while (!{}) {{ if ({}) {product} = {}; {left} = {}; {right} = {}; }}",
            right.is_zero(),
            right.resize(1),
            product.xor(&left),
            left.shift_left_by(1),
            right.shift_right_by(1),
        ));
        product
    }

    /// The wrapped result, and whether it differs from the true one.
    fn with_overflow(&mut self, name: &str, left: &Expr, right: &Expr) -> Option<[Expr; 2]> {
        let width = left.width();
        let operation = name.split('.').next()?;
        let result = match operation {
            "uadd" | "sadd" => left.add(right),
            "usub" | "ssub" => left.subtract(right),
            "umul" => left.resize(2 * width).multiply(&right.resize(2 * width)),
            "smul" => left.sign_extend(2 * width).multiply(&right.sign_extend(2 * width)),
            "ushl" | "sshl" => left.shift_left(right),
            _ => return None,
        };
        let result = self.bind(&result);
        let wrapped = result.resize(width);
        let overflowed = match operation {
            "uadd" => result.compare(Predicate::Below, left),
            "usub" => left.compare(Predicate::Below, right),
            "sadd" => result.xor(left).and(&result.xor(right)).is_negative(),
            "ssub" => result.xor(left).and(&left.xor(right)).is_negative(),
            "umul" => result.shift_right_by(width).is_zero().not(),
            "smul" => {
                self.bind(&wrapped).sign_extend(2 * width).compare(Predicate::NotEqual, &result)
            }
            "ushl" => result.shift_right(right).compare(Predicate::NotEqual, left),
            _ => result.shift_right_signed(right).compare(Predicate::NotEqual, left),
        };
        Some([wrapped, overflowed])
    }

    fn saturating(&mut self, name: &str, left: &Expr, right: &Expr) -> Option<Expr> {
        let width = left.width();
        let [wrapped, overflowed] = self.with_overflow(name, left, right)?;
        let limit = match name {
            "uadd.sat" | "ushl.sat" => Expr::low_ones(width, width),
            "usub.sat" => Expr::zero(width),
            _ => {
                left.is_negative().select(&Expr::sign_bit(width), &Expr::low_ones(width - 1, width))
            }
        };
        Some(overflowed.select(&limit, &wrapped))
    }

    /// Shifts `high` and `low` as one number, and gives the half that the shift moves bits into.
    fn funnel_shift(
        &mut self,
        high: &Expr,
        low: &Expr,
        count: &Expr,
        is_left: bool,
    ) -> Translated<Expr> {
        let width = high.width();
        let number = |value: u32| Expr::number(value, 32);
        if let Some(count) = count.small_constant().map(|count| count % width) {
            return Ok(match (count, is_left) {
                (0, true) => high.clone(),
                (0, false) => low.clone(),
                (_, true) => high.shift_left_by(count).or(&low.shift_right_by(width - count)),
                (_, false) => high.shift_left_by(width - count).or(&low.shift_right_by(count)),
            });
        }
        let count = if width.is_power_of_two() {
            count.resize(32).and(&number(width - 1))
        } else {
            self.binary(BinaryOp::UnsignedRemainder, count, &Expr::number(width, width))?.resize(32)
        };
        let count = self.bind(&count);
        // GCC knows a rotation in this form. Otherwise two steps avoid a shift by the full width.
        let is_rotation = width.is_power_of_two() && high.to_string() == low.to_string();
        let (step, rest) = if is_rotation {
            (0, count.negate().and(&number(width - 1)))
        } else {
            (1, number(width - 1).subtract(&count))
        };
        Ok(if is_left {
            high.shift_left(&count).or(&low.shift_right_by(step).shift_right(&rest))
        } else {
            high.shift_left_by(step).shift_left(&rest).or(&low.shift_right(&count))
        })
    }
}
