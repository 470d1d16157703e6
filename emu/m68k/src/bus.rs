//! The bus interface: devices, their events and their interrupts.

use crate::{Address, Cycles, Ram, Subcycles};

/// Nothing answers at an address, or the access is not allowed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bus error")]
pub struct BusError;

/// The width of a bus cycle. A long takes two word cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessSize {
    /// Eight bits, carried in the low half of the value whatever the address.
    Byte,
    /// Sixteen bits, at an even address.
    Word,
}

impl AccessSize {
    /// The width in bytes.
    #[inline]
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
        }
    }
}

/// One bus cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The address, already cut to 24 bits.
    pub address: Address,
    /// The width.
    pub size: AccessSize,
    /// Whether the CPU is in supervisor state.
    pub supervisor: bool,
    /// Whether the cycle reads the operand of a `tst`. No chip can tell, but a front end can then
    /// tell a dummy read from one whose value is used.
    pub is_tst: bool,
    /// When the cycle starts. In the middle of an instruction this may be past
    /// [`Bus::next_event`].
    pub now: Cycles,
}

impl Access {
    /// A cycle in supervisor state, such as those of bus masters other than the CPU.
    #[inline]
    pub fn supervisor(address: Address, size: AccessSize, now: Cycles) -> Self {
        Self { address: address.masked(), size, supervisor: true, is_tst: false, now }
    }
}

/// How a bus cycle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Response<T> {
    /// The value that was read, or a bus error.
    pub result: Result<T, BusError>,
    /// How much longer than four cycles it took: wait states, and time for which another master
    /// held the bus.
    pub wait: Subcycles,
}

/// A response with no wait.
impl<T> From<Result<T, BusError>> for Response<T> {
    #[inline]
    fn from(result: Result<T, BusError>) -> Self {
        Self { result, wait: Subcycles::ZERO }
    }
}

/// What a bus cycle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Filling the prefetch queue.
    Fetch,
    /// Reading an operand, a vector or the stack.
    Read,
    /// Writing an operand or the stack.
    Write,
}

/// A completed bus cycle, as [`Cpu::step_logged`](crate::Cpu::step_logged) reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoggedAccess {
    /// Where, how wide and when.
    pub access: Access,
    /// What for.
    pub kind: AccessKind,
    /// The value read or written.
    pub value: u16,
}

/// Devices, their timed events and their interrupts.
///
/// The CPU serves addresses inside [`Ram`] itself. Only addresses past its end come here.
///
/// [`next_event`](Self::next_event) and [`interrupt_level`](Self::interrupt_level) are asked when a
/// run starts and after each call that takes `&mut self`, so they should be cheap.
pub trait Bus {
    /// Reads a byte or a word.
    fn read(&mut self, ram: &mut Ram, access: Access) -> Response<u16>;

    /// Writes a byte or a word.
    fn write(&mut self, ram: &mut Ram, access: Access, value: u16) -> Response<()>;

    /// Runs every event that is due by `now`, if there is any. Gives the time for
    /// which other masters have held the bus, during which the CPU does nothing.
    #[must_use]
    fn advance(&mut self, ram: &mut Ram, now: Cycles) -> Cycles;

    /// When [`advance`](Self::advance) next has work to do, or [`Cycles::NEVER`].
    fn next_event(&self) -> Cycles;

    /// The first event that may interrupt, hold the bus or change [`Ram`]. A faster tier runs on
    /// past any before it, which [`read`](Self::read) and [`write`](Self::write) then catch up with.
    fn next_disturbance(&self) -> Cycles {
        self.next_event()
    }

    /// The highest interrupt level requested, or 0.
    fn interrupt_level(&self) -> u8;

    /// Acknowledges an interrupt and gives its vector number; the autovector is `24 + level`.
    fn acknowledge(&mut self, level: u8) -> u8;

    /// The wait of each bus cycle in [`Ram`]. It is asked when a run starts.
    fn ram_wait(&self) -> Subcycles {
        Subcycles::ZERO
    }

    /// A promise that lets a faster tier reach memories other than [`Ram`]: until the next
    /// disturbance or I/O access, cycles of this `kind` on these `bytes` succeed in supervisor state, change no
    /// event or interrupt, and each wait no longer than the returned time.
    fn memory_wait(&self, _start: Address, _bytes: u32, _kind: AccessKind) -> Option<Subcycles> {
        None
    }

    /// A promise that lets the CPU skip polling loops: a byte or word read of `address` that starts
    /// before the returned moment has no side effect, and has the same `bits` and the same wait as
    /// a read at `now`, unless a write or an event comes between.
    fn stable_until(&self, _address: Address, _bits: u16, now: Cycles) -> Cycles {
        now
    }

    /// Whether the illegal `opcode` at this 24-bit address ends the run with
    /// [`Exit::HostCall`](crate::Exit::HostCall) instead of taking its exception.
    fn is_host_call(&self, _opcode: u16, _address: Address) -> bool {
        false
    }

    /// The `reset` instruction pulses the reset line. No event is due.
    fn reset(&mut self, _ram: &mut Ram, _now: Cycles) {}
}

/// A bus with no device on it: whatever is not RAM is a bus error.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyBus;

impl Bus for EmptyBus {
    fn read(&mut self, _: &mut Ram, _: Access) -> Response<u16> {
        Err(BusError).into()
    }

    fn write(&mut self, _: &mut Ram, _: Access, _: u16) -> Response<()> {
        Err(BusError).into()
    }

    fn advance(&mut self, _: &mut Ram, _: Cycles) -> Cycles {
        Cycles::ZERO
    }

    fn next_event(&self) -> Cycles {
        Cycles::NEVER
    }

    fn interrupt_level(&self) -> u8 {
        0
    }

    fn acknowledge(&mut self, level: u8) -> u8 {
        crate::vector::SPURIOUS_INTERRUPT + level
    }
}
