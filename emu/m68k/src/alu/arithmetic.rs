//! Results and condition codes of arithmetic and logic. Bits above the size are ignored on the way
//! in and undefined on the way out.

use super::{Byte, Width};
use crate::Flags;

impl Flags {
    /// N and Z from the value.
    #[inline(always)]
    pub fn set_sign_and_zero<W: Width>(&mut self, value: u32) {
        self.negative = (W::raise(value) as i32) < 0;
        self.zero = W::raise(value) == 0;
    }

    /// N and Z from the value; V and C clear.
    #[inline(always)]
    pub fn test<W: Width>(&mut self, value: u32) -> u32 {
        self.set_sign_and_zero::<W>(value);
        (self.overflow, self.carry) = (false, false);
        value
    }

    /// Z survives only if the result is zero, so that it speaks of a whole multi-word number.
    #[inline(always)]
    fn finish_extended<W: Width>(&mut self, result: u32, carry: bool, signs: u32) -> u32 {
        self.negative = (W::raise(result) as i32) < 0;
        self.zero &= W::raise(result) == 0;
        self.overflow = (W::raise(signs) as i32) < 0;
        (self.carry, self.extend) = (carry, carry);
        result
    }
}

/// An operation on a destination and a source.
pub trait Binary {
    /// Whether the result replaces the destination.
    const WRITES: bool = true;

    /// Gives the result, and sets the flags.
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32;
}

/// An operation on a destination alone.
pub trait Unary {
    /// Gives the result, and sets the flags.
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32;
}

/// `add`
pub struct Add;
/// `sub`
pub struct Subtract;
/// `cmp`
pub struct Compare;
/// `and`
pub struct And;
/// `or`
pub struct Or;
/// `eor`
pub struct ExclusiveOr;
/// `addx`
pub struct AddExtended;
/// `subx`
pub struct SubtractExtended;
/// `abcd`
pub struct AddDecimal;
/// `sbcd`
pub struct SubtractDecimal;
/// `clr`
pub struct Clear;
/// `not`
pub struct Not;
/// Subtraction from zero.
pub struct Negate<Subtraction>(Subtraction);

impl Binary for Add {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let (left, right) = (W::raise(destination), W::raise(source));
        let (sum, carry) = left.overflowing_add(right);
        flags.overflow = (left as i32).overflowing_add(right as i32).1;
        (flags.carry, flags.extend) = (carry, carry);
        flags.set_sign_and_zero::<W>(W::lower(sum));
        W::lower(sum)
    }
}

impl Binary for Compare {
    const WRITES: bool = false;

    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let (left, right) = (W::raise(destination), W::raise(source));
        let (difference, borrow) = left.overflowing_sub(right);
        flags.overflow = (left as i32).overflowing_sub(right as i32).1;
        flags.carry = borrow;
        flags.set_sign_and_zero::<W>(W::lower(difference));
        W::lower(difference)
    }
}

impl Binary for Subtract {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let difference = Compare::apply::<W>(flags, destination, source);
        flags.extend = flags.carry;
        difference
    }
}

impl Binary for And {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<W>(destination & source)
    }
}

impl Binary for Or {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<W>(destination | source)
    }
}

impl Binary for ExclusiveOr {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<W>(destination ^ source)
    }
}

impl Binary for AddExtended {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let wide = u64::from(destination & W::MASK)
            + u64::from(source & W::MASK)
            + u64::from(flags.extend);
        let sum = wide as u32;
        flags.finish_extended::<W>(sum, wide >> W::BITS != 0, (sum ^ destination) & (sum ^ source))
    }
}

impl Binary for SubtractExtended {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let wide = i64::from(destination & W::MASK)
            - i64::from(source & W::MASK)
            - i64::from(flags.extend);
        let difference = wide as u32;
        let signs = (destination ^ source) & (destination ^ difference);
        flags.finish_extended::<W>(difference, wide < 0, signs)
    }
}

// The decimal operations correct a binary result by 6 in each digit. The manual leaves N and V
// undefined: N is the top bit, and V tells whether the correction flipped it.

impl Binary for AddDecimal {
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let extend = u32::from(flags.extend);
        let binary = (destination & 0xFF) + (source & 0xFF) + extend;
        let low_digit_carries = (destination & 0xF) + (source & 0xF) + extend > 9;
        let carry = binary > 0x99;
        let sum = binary + 0x06 * u32::from(low_digit_carries) + 0x60 * u32::from(carry);
        flags.finish_extended::<Byte>(sum, carry, !binary & sum)
    }
}

impl Binary for SubtractDecimal {
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let extend = u32::from(flags.extend);
        let binary = (destination & 0xFF) as i32 - ((source & 0xFF) + extend) as i32;
        let low_digit_borrows = destination & 0xF < (source & 0xF) + extend;
        let difference =
            binary - 0x06 * i32::from(low_digit_borrows) - 0x60 * i32::from(binary < 0);
        flags.finish_extended::<Byte>(
            difference as u32,
            difference < 0,
            (binary & !difference) as u32,
        )
    }
}

impl Unary for Clear {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, _: u32) -> u32 {
        flags.test::<W>(0)
    }
}

impl Unary for Not {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32 {
        flags.test::<W>(!value)
    }
}

impl<Subtraction: Binary> Unary for Negate<Subtraction> {
    #[inline(always)]
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32 {
        Subtraction::apply::<W>(flags, 0, value)
    }
}
