//! The time and the instructions that a run has left, packed into one host register.
//!
//! Translated code pays for a stretch of instructions before it runs them, with one subtraction
//! whose sign tells whether there was time. If it leaves early, it gets the rest back.

use std::ops::{Add, Neg, Sub};

use x68kit_m68k::Subcycles;

/// The instructions count down in the bits below this one.
const TIME_SHIFT: u32 = 16;
const INSTRUCTIONS: i64 = (1 << TIME_SHIFT) - 1;
/// Operands lengthen instructions in steps of two cycles. This turns steps into ticks.
pub(crate) const STEP_SHIFT: u32 = TIME_SHIFT + (2 * Subcycles::PER_CYCLE).ilog2();

/// The longest run. Its instructions can be counted, since each takes four cycles or more.
pub(crate) const MAX_RUN: Subcycles = Subcycles(250_000 * Subcycles::PER_CYCLE);
/// The most time that [`Ticks`] hold.
pub(crate) const MAX_CHARGE: Subcycles = Subcycles(400 * Subcycles::PER_CYCLE);

/// An amount of time and of instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ticks(pub(crate) i32);

impl Ticks {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const INSTRUCTION: Self = Self(1);

    pub(crate) fn of(time: Subcycles) -> Self {
        debug_assert!(time <= MAX_CHARGE);
        Self((time.0 as i32) << TIME_SHIFT)
    }

    /// The subcycles in an amount that is not negative.
    pub(crate) fn subcycles(self) -> u16 {
        (self.0 >> TIME_SHIFT) as u16
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Ticks {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Clock(i64);

impl Clock {
    pub(crate) fn with_time_left(time: Subcycles) -> Self {
        Self((time.0 as i64) << TIME_SHIFT | INSTRUCTIONS)
    }

    #[inline]
    pub(crate) fn refund(&mut self, ticks: Ticks) {
        self.0 += i64::from(ticks.0);
    }

    #[inline]
    pub(crate) fn spend_subcycles(&mut self, subcycles: i64) {
        self.0 -= subcycles << TIME_SHIFT;
    }

    #[inline]
    pub(crate) fn spend_cycles(&mut self, cycles: u32) {
        self.spend_subcycles(i64::from(cycles) * Subcycles::PER_CYCLE as i64);
    }

    #[inline]
    pub(crate) fn subcycles_left(self) -> i64 {
        self.0 >> TIME_SHIFT
    }

    pub(crate) fn instructions_run(self) -> u64 {
        (!self.0 & INSTRUCTIONS) as u64
    }
}
