//! The intermediate form: a two-address machine whose registers are the context's slots.
//!
//! An op on a byte or a word leaves the rest of its slot as it was. The host's own flags are seen
//! only by the [`Test`] that follows the op which set them, with none between but those that
//! [keep them](Op::keeps_host_flags).

use std::ops::Range;

use x68kit_m68k::Address;
use x68kit_m68k::decode::{BinaryOperation, Condition, Direction, ShiftKind, Size};

use crate::clock::Ticks;
use crate::context::Code;
use crate::lazy_flags::{Flag, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(pub(super) u32);

/// A condition on the host's flags, as the 68000 would have set them.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) condition: Condition,
    /// Whether an addition set them. Some hosts invert the carry after anything else, and cannot
    /// tell "higher" after an addition.
    pub(super) follows_sum: bool,
}

impl Test {
    pub(super) fn of(condition: Condition) -> Self {
        Self { condition, follows_sum: false }
    }

    pub(super) fn opposite(self) -> Self {
        Self { condition: self.condition.opposite(), ..self }
    }
}

/// Guest memory at the sum of its parts, taken in 64 bits. Its slots are held in host registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    pub(super) base: Option<u8>,
    /// Only with a base.
    pub(super) index: Option<u8>,
    pub(super) displacement: i32,
}

impl Memory {
    pub(super) fn at(base: u8, displacement: i32) -> Self {
        Self { base: Some(base), index: None, displacement }
    }

    pub(super) fn after(self, bytes: u32) -> Self {
        Self { displacement: self.displacement + bytes as i32, ..self }
    }
}

/// The check that keeps host code inside the main memory that the CPU may use. One serves all
/// accesses near the same register, so it grows as they are found.
#[derive(Clone)]
pub(super) struct Guard {
    pub(super) base: u8,
    pub(super) index: Option<u8>,
    /// The bytes that it vouches for, counted from the sum of the two.
    pub(super) span: Range<i32>,
    /// An offset, likewise, at which the address is even.
    pub(super) even_at: Option<i32>,
    pub(super) otherwise: Label,
}

impl Guard {
    /// A guard passes if its slots plus the first number are, without sign, at most the second.
    /// If it checks for an even address, the sum is first rotated right, which makes an odd one huge.
    pub(super) fn bounds(&self, window: &Range<u32>) -> (i32, u32) {
        let start = self.span.start - self.even_at.map_or(0, |at| (at ^ self.span.start) & 1);
        let last = window.len() - (start..self.span.end).len();
        (start - window.start as i32, last as u32 >> u32::from(self.even_at.is_some()))
    }
}

#[derive(Clone)]
pub(super) enum Op {
    Label(Label),
    Jump(Label),
    JumpIf(Test, Label),

    Move {
        size: Size,
        to: u8,
        from: Value,
    },
    /// Makes a long of a byte or a word.
    Extend {
        signed: bool,
        size: Size,
        to: u8,
        from: u8,
    },
    /// Adds longs.
    Offset {
        to: u8,
        base: u8,
        index: Option<u8>,
        displacement: u32,
    },
    /// Only an addition, a subtraction or a comparison can set the host's flags.
    Binary {
        operation: BinaryOperation,
        size: Size,
        to: u8,
        from: Value,
        sets_flags: bool,
    },
    /// `addx.l` or `subx.l`, but Z is the result's own.
    Carrying {
        subtracts: bool,
        to: u8,
        from: u8,
    },
    /// By at least 1 and less than the size; a count in a slot is in `VALUE`. Not through X.
    Shift {
        kind: ShiftKind,
        direction: Direction,
        size: Size,
        to: u8,
        count: Value,
        carry: Option<Flag>,
    },
    Multiply {
        to: u8,
        from: Value,
    },
    CountOnes(u8),

    /// Sets the host's flags as `tst` does.
    Test(Size, u8),
    /// Sets the host's Z if a long has no bit of the mask.
    TestBits(u8, Value),
    /// Sets the host's Z if the flag is clear.
    TestFlag(Flag),
    /// Gives a long of 0 or 1.
    Set(Test, u8),
    SetFlag(Test, Flag),
    /// Makes a long of the flags that this size covers.
    LoadFlags {
        size: Size,
        to: u8,
        first: Flag,
    },
    StoreFlags {
        size: Size,
        first: Flag,
        from: Value,
    },

    Guard(Guard),
    /// Checks that translated code depends on none of 1, 2, 4 or 8 bytes.
    Watch {
        memory: Memory,
        bytes: u32,
        otherwise: Label,
    },
    /// The slots of these two are held in host registers. Loading into a temporary may change all of it.
    Load {
        size: Size,
        to: u8,
        memory: Memory,
    },
    Store {
        size: Size,
        memory: Memory,
        from: Value,
    },

    Charge {
        ticks: Ticks,
        otherwise: Label,
    },
    Refund(Ticks),
    /// Spends two cycles for each that a slot counts.
    Spend(u8),
    /// Notes an edge in the ring, with `VALUE` as its target if that is computed.
    Record {
        edge: u32,
        is_computed: bool,
    },
    /// Checks that the jump cache has the address in `VALUE`.
    Find {
        otherwise: Label,
    },
    /// Goes to the block that was found.
    JumpComputed,
    /// Goes to the block at `target`, while there is one.
    Link {
        target: Address,
        otherwise: Label,
    },
    Stop(u32),
    /// Runs a threaded op, which may stop. The temporaries do not survive it.
    CallOut(Code),
}

impl Op {
    pub(super) fn written_slot(&self) -> Option<u8> {
        match *self {
            Self::Binary { operation: BinaryOperation::Compare, .. } => None,
            Self::Move { to, .. }
            | Self::Extend { to, .. }
            | Self::Offset { to, .. }
            | Self::Binary { to, .. }
            | Self::Carrying { to, .. }
            | Self::Shift { to, .. }
            | Self::Multiply { to, .. }
            | Self::CountOnes(to)
            | Self::Set(_, to)
            | Self::LoadFlags { to, .. }
            | Self::Load { to, .. } => Some(to),
            _ => None,
        }
    }

    pub(super) fn keeps_host_flags(&self) -> bool {
        matches!(
            self,
            Self::Label(_)
                | Self::JumpIf(..)
                | Self::Move { .. }
                | Self::Extend { .. }
                | Self::Offset { .. }
                | Self::Set(..)
                | Self::SetFlag(..)
                | Self::LoadFlags { .. }
                | Self::StoreFlags { .. }
        )
    }
}
