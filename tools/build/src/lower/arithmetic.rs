//! Multiplication and division.
//!
//! The 68000 multiplies 16 bits by 16 and divides 32 by 16. Anything larger is a routine, so each
//! operation takes the cheapest form that its operands' known ranges allow.

use super::Lowering;
use super::expression::{Expr, container};
use crate::error::{Problem, Translated};
use crate::ir::{BinaryOp, Type};

/// Up to so many changes between runs of ones and zeros in a constant, shifts and adds beat one
/// `MULU`, and two.
const EDGES_BEATING_ONE: u32 = 4;
const EDGES_BEATING_TWO: u32 = 8;

fn edges(factor: &Expr) -> u32 {
    factor.small_constant().map_or(u32::MAX, |n| (n ^ n << 1).count_ones())
}

impl Expr {
    pub(super) fn multiply(&self, other: &Self) -> Self {
        let width = self.width();
        let unsigned_bits = self.unsigned_bits.max(other.unsigned_bits);
        let signed_bits = self.signed_bits.max(other.signed_bits);
        let unsigned = |bits| (self.resize(bits), other.resize(bits));
        let signed = |bits| (self.sign_extend(bits).signed(), other.sign_extend(bits).signed());
        let edges = edges(self).min(edges(other));
        let product = match container(width) {
            ..=16 => format!("(u32){self} * {other}"),
            32 if edges <= EDGES_BEATING_ONE => format!("{self} * {other}"),
            32 if unsigned_bits <= 16 => format!("MULTIPLY16(mulu, {self}, {other})"),
            32 if signed_bits <= 16 => format!("MULTIPLY16(muls, {self}, {other})"),
            32 if edges <= EDGES_BEATING_TWO => format!("{self} * {other}"),
            32 if other.unsigned_bits <= 16 => format!("multiply32x16({self}, {other})"),
            32 if self.unsigned_bits <= 16 => format!("multiply32x16({other}, {self})"),
            32 => format!("multiply32({self}, {other})"),
            bits if self.unsigned_bits + other.unsigned_bits <= 32 => {
                let (left, right) = unsigned(32);
                left.multiply(&right).resize(bits).to_string()
            }
            64 if unsigned_bits <= 32 => format!("multiply32x32({self}, {other})"),
            64 if signed_bits <= 32 => {
                let (left, right) = signed(32);
                format!("multiply32x32_signed({left}, {right})")
            }
            64 => format!("multiply64({self}, {other})"),
            _ => self.operator("*", "multiply", other),
        };
        Self::wrapped(width, product)
            .within_unsigned(self.unsigned_bits + other.unsigned_bits)
            .within_signed(self.signed_bits + other.signed_bits)
    }
}

#[derive(Clone, Copy)]
struct Division {
    is_signed: bool,
    wants_remainder: bool,
}

impl Lowering<'_> {
    pub(super) fn divide(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Translated<Expr> {
        let width = left.width();
        let may_be_negative = left.unsigned_bits.max(right.unsigned_bits) == width;
        let is_signed =
            may_be_negative && matches!(op, BinaryOp::SignedDivide | BinaryOp::SignedRemainder);
        let wants_remainder = matches!(op, BinaryOp::UnsignedRemainder | BinaryOp::SignedRemainder);
        // One more bit leaves room for the most negative dividend over -1, unless that overflows
        // the operation's own width, which the IR forbids.
        let bits = if is_signed {
            (left.signed_bits + 1).min(width).max(right.signed_bits)
        } else {
            left.unsigned_bits.max(right.unsigned_bits)
        };
        let bits = bits.next_power_of_two().max(16);
        let convert =
            |value: &Expr| if is_signed { value.sign_extend(bits) } else { value.resize(bits) };
        let division = Division { is_signed, wants_remainder };
        let result = match bits {
            ..=64 => division.narrow(&convert(left), &convert(right)),
            128 => {
                let name = if wants_remainder { "modti3" } else { "divti3" };
                let name = format!("__{}{name}", if is_signed { "" } else { "u" });
                self.call_builtin(&name, &[convert(left), convert(right)], &Type::Int(bits))?
            }
            _ => return Err(Problem::Unsupported(format!("division of {width}-bit integers"))),
        };
        Ok(match (is_signed, wants_remainder) {
            (true, false) => result.sign_extend(width).within_signed(left.signed_bits + 1),
            (true, true) => result.sign_extend(width).within_signed(right.signed_bits),
            (false, true) => result.resize(width).within_unsigned(right.unsigned_bits),
            (false, false) => {
                let lost =
                    right.constant.as_ref().map_or(0, |bits| bits.length().saturating_sub(1));
                result.resize(width).within_unsigned(left.unsigned_bits.saturating_sub(lost))
            }
        })
    }
}

impl Division {
    /// For operands of 16, 32 or 64 bits.
    fn narrow(self, left: &Expr, right: &Expr) -> Expr {
        let bits = left.width();
        let divisor = right.small_constant();
        let symbol = if self.wants_remainder { '%' } else { '/' };
        let name = if self.wants_remainder { "remainder" } else { "quotient" };
        // GCC turns these into shifts, and 16-bit division by a constant into a multiplication.
        let suits_gcc = divisor.is_some_and(|n| n.is_power_of_two() || (bits == 16 && n < 0x8000));
        let code = match (self.is_signed, suits_gcc) {
            (false, true) => format!("(u{bits}){left} {symbol} (u{bits}){right}"),
            (true, true) => format!("{} {symbol} {}", left.signed(), right.signed()),
            (false, false) => format!("unsigned_{name}{bits}({left}, {right})"),
            (true, false) => format!("signed_{name}{bits}({left}, {right})"),
        };
        Expr::wrapped(bits, code)
    }
}
