//! The three counts that compiled code keeps, packed into one host register.
//!
//! | Bits | Count |
//! |---|---|
//! | 63-40 | cycles left |
//! | 39-20 | instructions run |
//! | 19-0 | jumps taken |
//!
//! One addition accounts for a whole stretch of code, and one comparison tells whether there is
//! time for the next. No field overflows, because an instruction takes at least four cycles.

pub(crate) const CYCLES_SHIFT: u32 = 40;
const INSTRUCTIONS_SHIFT: u32 = 20;
const COUNT_MASK: u64 = (1 << INSTRUCTIONS_SHIFT) - 1;

/// The most cycles that one run of compiled code may be given.
pub(crate) const MAX_RUN_CYCLES: u64 = 4 * COUNT_MASK;

/// What to add for one instruction, apart from its cycles.
pub(crate) const INSTRUCTION: i64 = 1 << INSTRUCTIONS_SHIFT;
/// What to add for one jump.
pub(crate) const JUMP: i64 = 1;

/// What to subtract for `count` cycles. A clock that has them left is at least this.
pub(crate) const fn cycles(count: u32) -> i64 {
    (count as i64) << CYCLES_SHIFT
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct PackedClock(u64);

impl PackedClock {
    pub(crate) fn with_cycles_left(cycles: u64) -> Self {
        Self(cycles << CYCLES_SHIFT)
    }

    pub(crate) fn cycles_left(self) -> u64 {
        self.0 >> CYCLES_SHIFT
    }

    pub(crate) fn instructions(self) -> u64 {
        self.0 >> INSTRUCTIONS_SHIFT & COUNT_MASK
    }

    pub(crate) fn jumps(self) -> usize {
        (self.0 & COUNT_MASK) as usize
    }
}
