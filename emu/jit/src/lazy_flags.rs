//! Condition codes that host code has not worked out, as the operands that they follow from.
//!
//! Nearly all flags are overwritten unread, but every stop must know them. So each stop has a
//! recipe, which is followed here, and the code that goes on does nothing.

use std::mem::offset_of;

use x68kit_m68k::Flags;
use x68kit_m68k::alu::{Add, Binary, Compare, Long};
use x68kit_m68k::decode::Size;

use crate::context::Context;

/// A field of the context's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    /// As a word this also covers V, and as a long Z and N too.
    Carry = offset_of!(Flags, carry) as isize,
    Overflow = offset_of!(Flags, overflow) as isize,
    Zero = offset_of!(Flags, zero) as isize,
    Negative = offset_of!(Flags, negative) as isize,
    Extend = offset_of!(Flags, extend) as isize,
}

impl Flag {
    /// In the order of the status register's bits, which is also that of the fields.
    pub(crate) const ALL: [Self; 5] =
        [Self::Carry, Self::Overflow, Self::Zero, Self::Negative, Self::Extend];
}

const _: () = assert!(offset_of!(Context, flags) == 0 && Flag::Extend as usize == 4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Slot(u8),
    Constant(u32),
}

/// How N, Z, V and C follow from two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    /// N and Z from the left; V and C clear.
    Test,
    /// As for `left - right`.
    Compare,
    /// The left is what came of adding the right to something.
    Sum,
    /// The left is what came of subtracting the right from something.
    Difference,
    /// N and Z from the left, and C from this flag. V is clear, unless it is in the context.
    Shifted { carry: Flag, has_overflow: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) formula: Formula,
    pub(crate) size: Size,
    pub(crate) left: Value,
    pub(crate) right: Value,
    /// Whether a later instruction has put Z in the context, as `btst` does.
    pub(crate) has_zero: bool,
}

impl Recipe {
    #[inline]
    pub(crate) fn follow(self, context: &Context) -> Flags {
        let [left, right] = [self.left, self.right].map(|value| match value {
            Value::Slot(number) => context.slots[usize::from(number)],
            Value::Constant(value) => value,
        } << (32 - self.size.bits()));
        let (saved, mut flags) = (context.flags, context.flags);
        match self.formula {
            Formula::Test | Formula::Shifted { .. } => flags.test::<Long>(left),
            Formula::Compare => Compare::apply::<Long>(&mut flags, left, right),
            Formula::Sum => Add::apply::<Long>(&mut flags, left.wrapping_sub(right), right),
            Formula::Difference => {
                Compare::apply::<Long>(&mut flags, left.wrapping_add(right), right)
            }
        };
        if let Formula::Shifted { carry, has_overflow } = self.formula {
            flags.carry = if carry == Flag::Extend { saved.extend } else { saved.carry };
            flags.overflow = has_overflow && saved.overflow;
        }
        Flags {
            zero: if self.has_zero { saved.zero } else { flags.zero },
            extend: saved.extend,
            ..flags
        }
    }
}
