//! A thread's record in the work area. Libraries edit these, so nothing is kept anywhere else.

use x68kit_iocs::call::{Fault, Guest};
use x68kit_m68k::Address;

use crate::kernel::chain::Heap;
use crate::kernel::entry::Return;
use crate::kernel::work;

/// How many threads there can be, the main one included.
pub(super) const THREAD_LIMIT: u16 = 32;
const RECORD_SIZE: u32 = 124;
/// The part of a record that `_GET_PR` copies.
pub(super) const PUBLIC_SIZE: u32 = 116;

pub(super) const NEXT: u32 = 0;
/// A byte: [`RUNNING`], [`SUSPENDED`] or [`ASLEEP`].
pub(super) const STATE: u32 = 4;
/// A byte that counts down the turns to be missed, and one that it starts from.
pub(super) const COUNTER: u32 = 5;
pub(super) const LEVEL: u32 = 6;
/// The thread's current process, or 0 if the record is free.
pub(super) const PROCESS: u32 = 8;
pub(super) const USP: u32 = 12;
/// d0-d7 and a0-a6.
pub(super) const REGISTERS: u32 = 16;
pub(super) const SR: u32 = 76;
pub(super) const PC: u32 = 78;
pub(super) const SSP: u32 = 82;
const NESTING: u32 = 86;
const CALLER_FRAME: u32 = 88;
pub(super) const MAILBOX: u32 = 92;
pub(super) const NAME: u32 = 96;
pub(super) const NAME_SIZE: usize = 16;
/// The milliseconds left to sleep; 0 is for ever.
pub(super) const SLEEP_TIME: u32 = 112;
const HEAP_FIRST: u32 = 116;
const HEAP_END: u32 = 120;

pub(super) const RUNNING: u8 = 0;
pub(super) const SUSPENDED: u8 = 0xFE;
pub(super) const ASLEEP: u8 = 0xFF;

/// The longs of the work area that each thread has its own value of.
const SWITCHED: [(Address, u32); 4] = [
    (work::CURRENT_PROCESS, PROCESS),
    (work::CALLER_FRAME, CALLER_FRAME),
    (work::FIRST_BLOCK, HEAP_FIRST),
    (work::MEMORY_END, HEAP_END),
];

/// A thread, by its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Thread(pub u16);

impl Thread {
    pub(super) const MAIN: Self = Self(0);

    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..THREAD_LIMIT).map(Self)
    }

    pub(super) fn current(guest: &mut Guest) -> Result<Self, Fault> {
        let offset = guest.read_address(work::CURRENT_THREAD)? - work::THREADS;
        Ok(Self((offset / RECORD_SIZE) as u16 % THREAD_LIMIT))
    }

    pub(super) fn next(self) -> Self {
        Self((self.0 + 1) % THREAD_LIMIT)
    }

    /// The address of a field.
    pub(super) fn at(self, field: u32) -> Address {
        work::THREADS + u32::from(self.0) * RECORD_SIZE + field
    }

    pub(super) fn exists(self, guest: &mut Guest) -> Result<bool, Fault> {
        Ok(self.0 < THREAD_LIMIT && guest.read_u32(self.at(PROCESS))? != 0)
    }

    /// Makes the record a free one.
    pub(super) fn clear(self, guest: &mut Guest) -> Result<(), Fault> {
        guest.write_bytes(self.at(0), &[0; RECORD_SIZE as usize])?;
        guest.write_u32(self.at(NEXT), self.next().at(0).0)?;
        guest.write_u8(self.at(STATE), ASLEEP)
    }

    pub(super) fn heap(self, guest: &mut Guest) -> Result<Heap, Fault> {
        if self == Self::current(guest)? {
            return Heap::current(guest);
        }
        let first = guest.read_address(self.at(HEAP_FIRST))?;
        Ok(Heap { first, end: guest.read_address(self.at(HEAP_END))? })
    }

    pub(super) fn set_heap(self, guest: &mut Guest, heap: Heap) -> Result<(), Fault> {
        guest.write_u32(self.at(HEAP_FIRST), heap.first.0)?;
        guest.write_u32(self.at(HEAP_END), heap.end.0)?;
        if self == Self::current(guest)? { heap.make_current(guest) } else { Ok(()) }
    }

    /// Copies in what the work area says of the running thread.
    pub(super) fn save_work(self, guest: &mut Guest) -> Result<(), Fault> {
        for (variable, field) in SWITCHED {
            let value = guest.read_u32(variable)?;
            guest.write_u32(self.at(field), value)?;
        }
        let nesting = guest.read_u16(work::NESTING)?;
        guest.write_u16(self.at(NESTING), nesting)
    }

    /// Records the CPU's state, as that of a thread that is to continue at `back`.
    pub(super) fn save(self, guest: &mut Guest, back: Return) -> Result<(), Fault> {
        let registers = guest.cpu.registers().map(u32::to_be_bytes);
        guest.write_bytes(self.at(REGISTERS), registers[..15].as_flattened())?;
        guest.write_u32(self.at(USP), guest.cpu.usp())?;
        guest.write_u16(self.at(SR), back.sr)?;
        guest.write_u32(self.at(PC), back.pc.0)?;
        guest.write_u32(self.at(SSP), back.ssp)?;
        self.save_work(guest)
    }

    /// Makes this the running thread in the work area.
    pub(super) fn make_current(self, guest: &mut Guest) -> Result<(), Fault> {
        for (variable, field) in SWITCHED {
            let value = guest.read_u32(self.at(field))?;
            guest.write_u32(variable, value)?;
        }
        let nesting = guest.read_u16(self.at(NESTING))?;
        guest.write_u16(work::NESTING, nesting)?;
        guest.write_u32(work::CURRENT_THREAD, self.at(0).0)
    }

    /// Puts the thread's registers into the CPU, and tells where it continues.
    pub(super) fn load(self, guest: &mut Guest) -> Result<Return, Fault> {
        for register in 0..15 {
            guest.cpu.registers_mut()[register] =
                guest.read_u32(self.at(REGISTERS + 4 * register as u32))?;
        }
        let usp = guest.read_u32(self.at(USP))?;
        guest.cpu.set_usp(usp);
        let (sr, pc) = (guest.read_u16(self.at(SR))?, guest.read_address(self.at(PC))?);
        Ok(Return { sr, pc, ssp: guest.read_u32(self.at(SSP))? })
    }
}
