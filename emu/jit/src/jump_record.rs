//! A jump, as compiled code notes it for the CPU's history.

use std::mem::offset_of;

use x68kit_m68k::{Address, Jump};

/// Marks an origin whose top byte is the distance to the target, in words.
const IS_SHORT: u32 = 1;

/// Most jumps are short, and take one store of a constant.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct JumpRecord {
    origin: u32,
    target: u32,
}

impl JumpRecord {
    pub(crate) const ORIGIN: i32 = offset_of!(Self, origin) as i32;
    pub(crate) const TARGET: i32 = offset_of!(Self, target) as i32;

    /// The origin that says all about a jump between two even 24-bit addresses, if there is one.
    pub(crate) fn short(Jump { from, to }: Jump) -> Option<u32> {
        let words = i8::try_from((to - from) as i32 / 2).ok()?;
        Some((words as u32) << 24 | from.0 | IS_SHORT)
    }

    #[inline]
    pub(crate) fn jump(self) -> Jump {
        let from = Address(self.origin & !IS_SHORT).masked();
        let nearby = from + 2_u32.wrapping_mul((self.origin as i32 >> 24) as u32);
        Jump { from, to: if self.origin & IS_SHORT == 0 { Address(self.target) } else { nearby } }
    }
}
