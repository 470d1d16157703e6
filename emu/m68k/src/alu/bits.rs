//! Changes to a single bit.

/// What an instruction does to the bit that it has tested.
pub trait BitChange {
    /// The idle cycles for a bit in a register's low word; the high word takes two more.
    const IDLE: u32 = 2;

    /// Changes the one bit of `value` that is set in `bit`.
    fn apply(value: u32, bit: u32) -> u32;
}

/// `bchg`
pub struct FlipBit;
/// `bclr`
pub struct ClearBit;
/// `bset`
pub struct SetBit;

impl BitChange for FlipBit {
    #[inline]
    fn apply(value: u32, bit: u32) -> u32 {
        value ^ bit
    }
}

impl BitChange for ClearBit {
    const IDLE: u32 = 4;

    #[inline]
    fn apply(value: u32, bit: u32) -> u32 {
        value & !bit
    }
}

impl BitChange for SetBit {
    #[inline]
    fn apply(value: u32, bit: u32) -> u32 {
        value | bit
    }
}
