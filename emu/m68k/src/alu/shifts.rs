//! Shifts and rotations. They are worked in 64 bits, where any count up to 63 is an ordinary one.

use super::Width;
use crate::Flags;

/// A kind of shift or rotation.
pub trait Shift {
    /// Shifts a value with no bits above its size, and sets C, X and, where it applies, V.
    fn apply<const LEFT: bool, W: Width>(flags: &mut Flags, value: u32, count: u32) -> u32;
}

/// `asl`, `asr`
pub struct Arithmetic;
/// `lsl`, `lsr`
pub struct Logical;
/// `rol`, `ror`
pub struct Rotate;
/// `roxl`, `roxr`
pub struct RotateExtended;

/// The last bit out goes to C and X. With no bit out, C is clear and X stays.
#[inline(always)]
fn shifted_out(flags: &mut Flags, bits: u64, count: u32) {
    flags.carry = bits & 1 != 0;
    if count != 0 {
        flags.extend = flags.carry;
    }
}

impl Shift for Logical {
    #[inline(always)]
    fn apply<const LEFT: bool, W: Width>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let value = u64::from(value);
        if LEFT {
            shifted_out(flags, value << count >> W::BITS, count);
            (value << count) as u32
        } else {
            shifted_out(flags, value << 1 >> count, count);
            (value >> count) as u32
        }
    }
}

impl Shift for Arithmetic {
    #[inline(always)]
    fn apply<const LEFT: bool, W: Width>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let signed = i64::from(W::sign_extend(value) as i32);
        if LEFT {
            let result = Logical::apply::<true, W>(flags, value, count);
            flags.overflow = i64::from(W::sign_extend(result) as i32) >> count != signed;
            result
        } else {
            shifted_out(flags, (signed << 1 >> count) as u64, count);
            (signed >> count) as u32
        }
    }
}

/// Rotates the low `width` bits. Bits above them come out undefined.
#[inline(always)]
fn rotate<const LEFT: bool>(value: u64, width: u32, count: u32) -> u64 {
    let left = if LEFT { count % width } else { width - count % width };
    value << left | value >> (width - left)
}

impl Shift for Rotate {
    #[inline(always)]
    fn apply<const LEFT: bool, W: Width>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let result = rotate::<LEFT>(value.into(), W::BITS, count) as u32;
        let last_out = if LEFT { result } else { result >> (W::BITS - 1) };
        flags.carry = count != 0 && last_out & 1 != 0;
        result
    }
}

impl Shift for RotateExtended {
    #[inline(always)]
    fn apply<const LEFT: bool, W: Width>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let with_extend = u64::from(flags.extend) << W::BITS | u64::from(value);
        let result = rotate::<LEFT>(with_extend, W::BITS + 1, count);
        flags.extend = result >> W::BITS & 1 != 0;
        flags.carry = flags.extend;
        result as u32
    }
}

/// Shifts by a count below 64, and sets the flags.
#[inline(always)]
pub fn shift<Op: Shift, const LEFT: bool, W: Width>(
    flags: &mut Flags,
    value: u32,
    count: u32,
) -> u32 {
    flags.overflow = false;
    let result = Op::apply::<LEFT, W>(flags, value & W::MASK, count);
    flags.set_sign_and_zero::<W>(result);
    result
}
