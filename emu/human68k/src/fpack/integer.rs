//! Multiplication and division of longs, which the 68000 lacks.

use super::answer::{Answer, Flags, Value};
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// x × y, signed.
    0x00 LMUL => multiply::<i32>(x: D0, y: D1), 460;
    /// x / y, signed, toward zero.
    0x01 LDIV => divide::<i32>(x: D0, y: D1), 620;
    /// The remainder of x / y, with the sign of x.
    0x02 LMOD => remainder::<i32>(x: D0, y: D1), 2_000;
    /// x × y, unsigned.
    0x04 UMUL => multiply::<u32>(x: D0, y: D1), 380;
    /// x / y, unsigned.
    0x05 UDIV => divide::<u32>(x: D0, y: D1), 550;
    /// The remainder of x / y, unsigned.
    0x06 UMOD => remainder::<u32>(x: D0, y: D1), 1_900;
    /// x × y, unsigned, with all 64 bits in d0 and d1.
    0x08 IMUL => wide_multiply(x: D0, y: D1), 640;
    /// x / y, unsigned, with the remainder in d1.
    0x09 IDIV => divide_with_remainder(x: D0, y: D1), 1_900;
    /// LMUL on the stack.
    0xE0 CLMUL => multiply::<i32>(x, y).on_stack(), 610;
    /// LDIV on the stack.
    0xE1 CLDIV => divide::<i32>(x, y).on_stack(), 770;
    /// LMOD on the stack.
    0xE2 CLMOD => remainder::<i32>(x, y).on_stack(), 2_100;
    /// UMUL on the stack.
    0xE3 CUMUL => multiply::<u32>(x, y).on_stack(), 540;
    /// UDIV on the stack.
    0xE4 CUDIV => divide::<u32>(x, y).on_stack(), 720;
    /// UMOD on the stack.
    0xE5 CUMOD => remainder::<u32>(x, y).on_stack(), 2_100;
];

/// A signed or unsigned long.
trait Long: Value + Into<i128> + TryFrom<i128> {
    const IS_SIGNED: bool;
}

impl Long for i32 {
    const IS_SIGNED: bool = true;
}

impl Long for u32 {
    const IS_SIGNED: bool = false;
}

/// On overflow FLOAT2.X leaves the high long of the product's magnitude, or its low long if that is all.
fn multiply<L: Long>(_: &mut Context, x: L, y: L) -> Answer<i32> {
    let product = x.into() * y.into();
    match (L::try_from(product), product.abs() >> 32) {
        (Ok(_), _) => Answer::ok(product as i32),
        (Err(_), 0) => Answer::new(product.abs() as i32, Flags::OVERFLOW),
        (Err(_), high) => Answer::new(high as i32, Flags::OVERFLOW),
    }
}

fn divide<L: Long>(_: &mut Context, x: L, y: L) -> Answer<i32> {
    match x.into().checked_div(y.into()) {
        Some(quotient) if L::try_from(quotient).is_ok() => Answer::ok(quotient as i32),
        Some(_) => Answer::new(i32::MAX, Flags::OVERFLOW),
        None => by_zero(x),
    }
}

fn remainder<L: Long>(_: &mut Context, x: L, y: L) -> Answer<i32> {
    match x.into().checked_rem(y.into()) {
        Some(remainder) => Answer::ok(remainder as i32),
        None if L::IS_SIGNED => by_zero(x),
        None => Answer::new(0, by_zero(x).flags),
    }
}

/// FLOAT2.X leaves the magnitude of x, and takes 0 / 0 for 0.
fn by_zero<L: Long>(x: L) -> Answer<i32> {
    Answer::new(x.into().abs() as i32, Flags::BY_ZERO.when(x.into() != 0))
}

fn wide_multiply(_: &mut Context, x: u32, y: u32) -> Answer<u64> {
    Answer::ok(u64::from(x) * u64::from(y))
}

fn divide_with_remainder(_: &mut Context, x: u32, y: u32) -> Answer<(u32, u32)> {
    match x.checked_div(y) {
        Some(quotient) => Answer::ok((quotient, x % y)),
        None => Answer::new((x, y), Flags::BY_ZERO),
    }
}
