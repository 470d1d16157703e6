//! Products and quotients.

use super::{Long, Width, Word};
use crate::Flags;

/// `muls` or `mulu`, of the low words.
#[inline(always)]
pub fn multiply<const SIGNED: bool>(flags: &mut Flags, multiplicand: u32, multiplier: u32) -> u32 {
    let widen = |value| if SIGNED { Word::sign_extend(value) } else { value & Word::MASK };
    flags.test::<Long>(widen(multiplicand).wrapping_mul(widen(multiplier)))
}

/// `divs` or `divu` by anything but zero: the remainder over the quotient. A quotient too wide for
/// a word gives the dividend back.
#[inline(always)]
pub fn divide<const SIGNED: bool>(flags: &mut Flags, dividend: u32, divisor: u16) -> u32 {
    let result = if SIGNED {
        let (dividend, divisor) = (i64::from(dividend as i32), i64::from(divisor as i16));
        let quotient = i16::try_from(dividend / divisor).ok();
        quotient.map(|quotient| ((dividend % divisor) as u32) << 16 | u32::from(quotient as u16))
    } else {
        let divisor = u32::from(divisor);
        let quotient = u16::try_from(dividend / divisor).ok();
        quotient.map(|quotient| (dividend % divisor) << 16 | u32::from(quotient))
    };
    let Some(result) = result else {
        (flags.negative, flags.zero, flags.overflow, flags.carry) = (true, false, true, false);
        return dividend;
    };
    flags.test::<Word>(result)
}
