//! The bits of the status register.

/// Carry.
pub const CARRY: u16 = 1 << 0;
/// Overflow.
pub const OVERFLOW: u16 = 1 << 1;
/// Zero.
pub const ZERO: u16 = 1 << 2;
/// Negative.
pub const NEGATIVE: u16 = 1 << 3;
/// Extend: the carry of multi-precision arithmetic.
pub const EXTEND: u16 = 1 << 4;
/// Interrupts up to this level wait.
pub const INTERRUPT_MASK: u16 = 7 << 8;
/// Supervisor state.
pub const SUPERVISOR: u16 = 1 << 13;
/// Take the trace exception after each instruction.
pub const TRACE: u16 = 1 << 15;
