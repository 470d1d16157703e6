//! The memory that compiled code shares with its caller.

use std::mem::offset_of;

use x68kit_m68k::{Address, Cpu, JUMP_HISTORY_LEN, Ram, Retired, Subcycles};

use crate::clock::PackedClock;
use crate::jump_record::JumpRecord;
use crate::stored_flags::StoredFlags;

/// Indexed by the clock's low byte.
const RING_SIZE: usize = 256;
/// One for each value of [`EntryPoint::index`].
pub(crate) const ENTRIES: usize = 1 << 24;

/// Set in [`Context::resume`] if the code there could be compiled, and only has not been.
pub(crate) const UNLINKED: u32 = 1;

/// Where a region starts. Code is compiled for one CPU state, as that decides what it may access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EntryPoint {
    /// Even, and of 24 bits.
    pub(crate) pc: Address,
    pub(crate) supervisor: bool,
}

impl EntryPoint {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.pc.masked().0 as usize | usize::from(self.supervisor)
    }
}

#[repr(C)]
pub(crate) struct Context {
    flags: StoredFlags,
    registers: [u32; 16],
    /// The upper byte of the status register, in place. Compiled code only reads it.
    system_bits: u32,
    /// The address at which compiled code stopped.
    resume: u32,
    /// The latest jumps.
    ring: [JumpRecord; RING_SIZE],
    /// The host address of each region, or zero. The host backs only the pages that hold one.
    pub(crate) entries: [usize; ENTRIES],
}

/// Where compiled code finds each field.
pub(crate) mod offset {
    use super::{Context, offset_of};

    pub(crate) const RECIPE: i32 = offset_of!(Context, flags.recipe) as i32;
    pub(crate) const ZERO: i32 = offset_of!(Context, flags.zero) as i32;
    pub(crate) const EXTEND: i32 = offset_of!(Context, flags.extend) as i32;
    pub(crate) const LEFT: i32 = offset_of!(Context, flags.left) as i32;
    pub(crate) const RIGHT: i32 = offset_of!(Context, flags.right) as i32;
    pub(crate) const SYSTEM_BITS: i32 = offset_of!(Context, system_bits) as i32;
    pub(crate) const RESUME: i32 = offset_of!(Context, resume) as i32;
    pub(crate) const RING: i32 = offset_of!(Context, ring) as i32;
    pub(crate) const ENTRIES: i32 = offset_of!(Context, entries) as i32;

    pub(crate) const fn register(number: u8) -> i32 {
        offset_of!(Context, registers) as i32 + 4 * number as i32
    }
}

impl Context {
    #[expect(unsafe_code, reason = "a value this large cannot pass through the stack")]
    pub(crate) fn new() -> Box<Self> {
        // SAFETY: every field is an integer or an array of them, so zero is valid.
        unsafe { Box::new_zeroed().assume_init() }
    }

    #[inline]
    pub(crate) fn load(&mut self, cpu: &Cpu) {
        self.registers = *cpu.registers();
        self.flags = StoredFlags::from_bits(cpu.sr());
        self.system_bits = u32::from(cpu.sr() & 0xFF00);
    }

    /// Gives the CPU the results of a run that took `time` and ended with this clock.
    #[inline]
    pub(crate) fn write_back(&self, cpu: &mut Cpu, ram: &Ram, time: Subcycles, clock: PackedClock) {
        *cpu.registers_mut() = self.registers;
        cpu.set_sr(self.system_bits as u16 | self.flags.bits());
        let pc = Address(self.resume & !UNLINKED);
        let counts = clock.jumps().saturating_sub(JUMP_HISTORY_LEN)..clock.jumps();
        let jumps = counts.map(|count| self.ring[count % RING_SIZE].jump());
        cpu.retire(ram, Retired { pc, time, instructions: clock.instructions() }, jumps);
    }

    /// Whether the last run stopped only because the code that follows is not compiled.
    pub(crate) fn stopped_unlinked(&self) -> bool {
        self.resume & UNLINKED != 0
    }
}

/// Called by compiled code that needs flags which it did not set itself.
pub(crate) extern "C" fn condition_codes(context: &Context) -> u32 {
    context.flags.bits().into()
}
