//! What singles and doubles have in common.
//!
//! Everything is computed as a double. For the four operations and the square root, rounding that
//! to a single gives the same bits as computing in singles would.

use super::answer::{Answer, Flags, Value};

pub(super) trait Float: Value + Into<f64> {
    /// The one NaN that calls return. Hosts differ in the NaNs that their arithmetic makes.
    const NAN: Self;
    /// The smallest magnitude that is not denormal.
    const SMALLEST: f64;

    fn nearest(value: f64) -> Self;

    /// A result of zero is positive, as nearly all of FLOAT2.X's are.
    fn narrow(value: f64) -> Self {
        if value.is_nan() { Self::NAN } else { Self::nearest(value + 0.0) }
    }

    /// A result that cannot be out of range.
    fn exact(value: f64) -> Answer<Self> {
        Answer::ok(Self::narrow(value))
    }

    /// A result that has overflowed if it is infinite although `operands` are not.
    fn bounded(value: f64, operands: &[f64]) -> Answer<Self> {
        let value = Self::narrow(value);
        let overflowed = value.into().is_infinite() && operands.iter().all(|it| it.is_finite());
        Answer::new(value, Flags::OVERFLOW.when(overflowed))
    }

    /// As [`Float::bounded`], for a result that only a zero or infinite operand makes zero.
    /// Otherwise one that is too small for a normal number has underflowed.
    fn scaled(value: f64, operands: &[f64]) -> Answer<Self> {
        let answer = Self::bounded(value, operands);
        let is_ordinary = |operand: &f64| operand.is_finite() && *operand != 0.0;
        if answer.value.into().abs() < Self::SMALLEST && operands.iter().all(is_ordinary) {
            return Answer::new(Self::narrow(0.0), Flags::ERROR);
        }
        answer
    }
}

impl Float for f64 {
    const NAN: Self = Self::from_bits(u64::MAX >> 1);
    const SMALLEST: f64 = Self::MIN_POSITIVE;

    fn nearest(value: f64) -> Self {
        value
    }
}

impl Float for f32 {
    const NAN: Self = Self::from_bits(u32::MAX >> 1);
    const SMALLEST: f64 = Self::MIN_POSITIVE as f64;

    fn nearest(value: f64) -> Self {
        value as Self
    }
}
