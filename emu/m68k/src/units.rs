//! Emulated time and guest addresses, as types of their own.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// A moment or a duration, in CPU clock cycles. Arithmetic saturates.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cycles(pub u64);

impl Cycles {
    /// The moment of power-on.
    pub const ZERO: Self = Self(0);
    /// A moment that never comes.
    pub const NEVER: Self = Self(u64::MAX);
}

impl Add for Cycles {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cycles {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Cycles {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A moment or a duration in 64ths of a cycle, for waits that are averages: DRAM refresh delays one
/// access in thirty or so, and is charged to all of them alike. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Subcycles(pub u64);

impl Subcycles {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// How many make a cycle. It is a power of two.
    pub const PER_CYCLE: u64 = 64;

    /// The cycles that have ended.
    #[inline]
    pub const fn floor(self) -> Cycles {
        Cycles(self.0 / Self::PER_CYCLE)
    }

    /// The cycles that have begun.
    #[inline]
    pub const fn ceil(self) -> Cycles {
        Cycles(self.0.div_ceil(Self::PER_CYCLE))
    }
}

impl From<Cycles> for Subcycles {
    #[inline]
    fn from(cycles: Cycles) -> Self {
        Self(cycles.0.saturating_mul(Self::PER_CYCLE))
    }
}

impl Add for Subcycles {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Subcycles {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Subcycles {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A guest address. Registers hold 32 bits, of which the bus sees 24. Arithmetic wraps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address(pub u32);

impl Address {
    /// The bits that reach the bus.
    pub const MASK: u32 = 0x00FF_FFFF;

    /// The address as the bus sees it.
    #[inline]
    #[must_use]
    pub const fn masked(self) -> Self {
        Self(self.0 & Self::MASK)
    }

    /// Whether a word access here is an address error.
    #[inline]
    pub const fn is_odd(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Add<u32> for Address {
    type Output = Self;

    #[inline]
    fn add(self, bytes: u32) -> Self {
        Self(self.0.wrapping_add(bytes))
    }
}

impl AddAssign<u32> for Address {
    #[inline]
    fn add_assign(&mut self, bytes: u32) {
        *self = *self + bytes;
    }
}

impl Sub<u32> for Address {
    type Output = Self;

    #[inline]
    fn sub(self, bytes: u32) -> Self {
        Self(self.0.wrapping_sub(bytes))
    }
}

impl Sub for Address {
    type Output = u32;

    #[inline]
    fn sub(self, other: Self) -> u32 {
        self.0.wrapping_sub(other.0)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "${:06x}", self.0)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
