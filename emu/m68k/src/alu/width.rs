//! Operand sizes as types, so that each handler is compiled for its size.

use crate::decode::Size;

/// An operand size.
pub trait Width {
    /// The size, as a value.
    const SIZE: Size;
    /// 8, 16 or 32.
    const BITS: u32 = Self::SIZE.bits();
    /// The bits of a register that it covers.
    const MASK: u32 = Self::SIZE.mask();
    /// Whether it is [`Byte`].
    const IS_BYTE: bool = Self::BITS == 8;
    /// Whether it is [`Long`].
    const IS_LONG: bool = Self::BITS == 32;

    /// Moves a value to the top of 32 bits, where the host's own carry and sign are the 68000's.
    #[inline(always)]
    fn raise(value: u32) -> u32 {
        value << (32 - Self::BITS)
    }

    /// Undoes [`raise`](Self::raise).
    #[inline(always)]
    fn lower(value: u32) -> u32 {
        value >> (32 - Self::BITS)
    }

    /// Widens a value to a long.
    #[inline(always)]
    fn sign_extend(value: u32) -> u32 {
        (Self::raise(value) as i32 >> (32 - Self::BITS)) as u32
    }

    /// Replaces the low part of a register.
    #[inline(always)]
    fn merge(register: &mut u32, value: u32) {
        *register = *register & !Self::MASK | value & Self::MASK;
    }
}

/// `.b`
pub struct Byte;
/// `.w`
pub struct Word;
/// `.l`
pub struct Long;

impl Width for Byte {
    const SIZE: Size = Size::Byte;
}

impl Width for Word {
    const SIZE: Size = Size::Word;
}

impl Width for Long {
    const SIZE: Size = Size::Long;
}
