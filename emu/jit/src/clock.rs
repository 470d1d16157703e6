//! The three counts that compiled code keeps, packed into one host register.
//!
//! | Bits | Count |
//! |---|---|
//! | 63-40 | subcycles left |
//! | 39-20 | instructions run |
//! | 19-0 | jumps taken |
//!
//! One addition accounts for a whole stretch of code, and one comparison tells whether there is
//! time for the next. No field overflows, because an instruction takes at least four cycles.

use x68kit_m68k::Subcycles;

const TIME_SHIFT: u32 = 40;
pub(crate) const CYCLES_SHIFT: u32 = TIME_SHIFT + Subcycles::PER_CYCLE.ilog2();
const INSTRUCTIONS_SHIFT: u32 = 20;
const COUNT_MASK: u64 = (1 << INSTRUCTIONS_SHIFT) - 1;

/// The most time that one run of compiled code may be given.
pub(crate) const MAX_RUN: Subcycles = Subcycles(u64::MAX >> TIME_SHIFT);

/// What to add for one instruction, apart from its cycles.
pub(crate) const INSTRUCTION: i64 = 1 << INSTRUCTIONS_SHIFT;
/// What to add for one jump.
pub(crate) const JUMP: i64 = 1;

/// What to subtract for this much time. A clock that has it left is at least this.
pub(crate) const fn time(time: Subcycles) -> i64 {
    (time.0 as i64) << TIME_SHIFT
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct PackedClock(u64);

impl PackedClock {
    pub(crate) fn with_time_left(time: Subcycles) -> Self {
        Self(time.0 << TIME_SHIFT)
    }

    pub(crate) fn time_left(self) -> Subcycles {
        Subcycles(self.0 >> TIME_SHIFT)
    }

    pub(crate) fn instructions(self) -> u64 {
        self.0 >> INSTRUCTIONS_SHIFT & COUNT_MASK
    }

    pub(crate) fn jumps(self) -> usize {
        (self.0 & COUNT_MASK) as usize
    }
}
