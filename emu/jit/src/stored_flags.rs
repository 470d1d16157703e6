//! The condition codes, as compiled code leaves them in memory.

use x68kit_m68k::decode::Size;
use x68kit_m68k::status;

/// How N, Z, V and C follow from two stored values.
#[derive(Clone, Copy)]
pub(crate) enum Formula {
    /// N and Z from the left value; V and C clear.
    Test,
    /// As for `left - right`.
    Subtract,
    /// As for `left + right`.
    Add,
    /// N and Z from the left value; V and C as bits of the right one.
    Explicit,
}

impl Formula {
    const ALL: [Self; 4] = [Self::Test, Self::Subtract, Self::Add, Self::Explicit];

    /// The formula in the low two bits, over the number of bits that the values lack.
    pub(crate) const fn recipe(self, bits: u32) -> u8 {
        self as u8 | (32 - bits) as u8
    }
}

/// The condition codes, as the operands of the last instruction that set them. Nearly all are
/// overwritten unread, so they are worked out only on demand.
#[repr(C)]
pub(crate) struct StoredFlags {
    pub(crate) recipe: u8,
    /// With [`ZERO_IS_GIVEN`], the low bit is Z whatever the recipe says. It follows the recipe, so
    /// that one store sets that and clears this.
    pub(crate) zero: u8,
    pub(crate) extend: u8,
    pub(crate) left: u32,
    pub(crate) right: u32,
}

pub(crate) const ZERO_IS_GIVEN: u8 = 2;

impl StoredFlags {
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Self {
        Self {
            recipe: Formula::Explicit.recipe(Size::Long.bits()),
            zero: ZERO_IS_GIVEN | u8::from(bits & status::ZERO != 0),
            extend: u8::from(bits & status::EXTEND != 0),
            left: u32::from(bits & status::NEGATIVE != 0) << 31,
            right: u32::from(bits & (status::OVERFLOW | status::CARRY)),
        }
    }

    #[inline]
    pub(crate) fn bits(&self) -> u16 {
        let shift = self.recipe & !3;
        let (left, right) = ((self.left << shift) as i32, (self.right << shift) as i32);
        let ((result, overflow), carry) = match Formula::ALL[usize::from(self.recipe & 3)] {
            Formula::Test => ((left, false), false),
            Formula::Subtract => (left.overflowing_sub(right), (left as u32) < right as u32),
            Formula::Add => (left.overflowing_add(right), left as u32 > !right as u32),
            Formula::Explicit => {
                let given = self.right as u16;
                ((left, given & status::OVERFLOW != 0), given & status::CARRY != 0)
            }
        };
        let zero = if self.zero & ZERO_IS_GIVEN == 0 { result == 0 } else { self.zero & 1 != 0 };
        (u16::from(carry) * status::CARRY)
            | (u16::from(overflow) * status::OVERFLOW)
            | (u16::from(zero) * status::ZERO)
            | (u16::from(result < 0) * status::NEGATIVE)
            | (u16::from(self.extend) * status::EXTEND)
    }
}
