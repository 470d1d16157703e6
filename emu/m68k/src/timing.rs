//! Execution times that depend on the operands' values, in cycles spent off the bus.
//!
//! The division times follow the steps of the microcode's restoring division, as Jorge Cwik
//! analysed them.

/// The length of a bus cycle.
pub const BUS_CYCLE: u32 = 4;

/// What every multiplication takes; each step that adds or subtracts takes two more.
pub const MULTIPLY: u32 = 34;

/// No division takes longer.
pub const MAX_DIVISION: u32 = 154;

/// `mulu` adds for each set bit. `muls` adds or subtracts wherever a bit differs from the one below.
#[inline]
pub fn multiply(signed: bool, multiplier: u16) -> u32 {
    MULTIPLY + 2 * (if signed { multiplier ^ multiplier << 1 } else { multiplier }).count_ones()
}

/// `divs` or `divu`, by anything but zero.
#[inline]
pub fn divide(signed: bool, dividend: u32, divisor: u16) -> u32 {
    if signed {
        divide_signed(dividend as i32, divisor as i16)
    } else {
        divide_unsigned(dividend, divisor)
    }
}

fn divide_unsigned(dividend: u32, divisor: u16) -> u32 {
    let divisor = u32::from(divisor) << 16;
    if dividend >= divisor {
        return 6;
    }
    let mut cycles = 72;
    let mut remainder = dividend;
    for _ in 0..15 {
        let carried = remainder >> 31 != 0;
        remainder <<= 1;
        let fits = remainder >= divisor;
        cycles += u32::from(!carried) * (4 - 2 * u32::from(fits));
        remainder = remainder.wrapping_sub(if carried | fits { divisor } else { 0 });
    }
    cycles
}

fn divide_signed(dividend: i32, divisor: i16) -> u32 {
    let (magnitude, divisor_magnitude) = (dividend.unsigned_abs(), divisor.unsigned_abs().into());
    if magnitude >> 16 >= divisor_magnitude {
        return if dividend < 0 { 14 } else { 12 };
    }
    let signs = match (dividend < 0, divisor < 0) {
        (false, false) => 116,
        (false, true) => 118,
        (true, true) => 120,
        (true, false) => 122,
    };
    let upper_quotient_bits = (magnitude / divisor_magnitude) >> 1;
    signs + 2 * (15 - upper_quotient_bits.count_ones())
}
