//! The interface that every chip has to the board.

use x68kit_m68k::{AccessSize, BusError, Cycles, Ram};

use crate::clock::Clock;
use crate::map::Chips;
use crate::memory::Lanes;
use crate::{Config, Hardware, Region};

/// A bus cycle, as the chip that it selects sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    /// Which of the chip's regions is selected.
    pub(crate) region: Region,
    /// The even byte offset in the region, or in its mirror.
    pub(crate) offset: usize,
    pub(crate) size: AccessSize,
    /// See [`Access::is_tst`](x68kit_m68k::Access::is_tst).
    pub(crate) is_tst: bool,
    pub(crate) now: Cycles,
    pub(crate) clock: Clock,
}

impl Request {
    /// The number of the register, for a chip that has one in each word.
    pub(crate) fn register(self) -> usize {
        self.offset / 2
    }

    /// Logs a write that has no effect here, whether or not it has one on a real machine.
    #[cold]
    pub(crate) fn log_ignored(self, lanes: Lanes) {
        log::debug!("{:?} ignores the write of {lanes} at offset ${:X}", self.region, self.offset);
    }
}

/// A chip, with a row in the [memory map](crate::map). The defaults are those of a chip that does
/// nothing: it does not answer, has no events and never interrupts.
///
/// A chip changes only its own state. What it does to others it returns as its
/// [`Output`](Self::Output), which [`drive`](Self::drive) carries along the board's wires.
pub(crate) trait Device {
    /// What the chip's output pins have done.
    type Output;

    /// The chip at cycle 0, as the IPL leaves it.
    fn new(config: Config) -> Self;

    /// The reset line is pulsed.
    fn reset(&mut self, _now: Cycles, _clock: Clock) -> Option<Self::Output> {
        None
    }

    /// What a read gives, with no side effect. `board` is for the levels of the chip's input pins.
    /// An 8-bit chip answers in the low byte.
    fn peek(&self, _request: Request, _board: &Hardware) -> Result<u16, BusError> {
        Err(BusError)
    }

    /// The side effect of a read. There must be an output if an event or an interrupt may change.
    fn after_read(&mut self, _request: Request) -> Option<Self::Output> {
        None
    }

    /// Until when [`peek`](Self::peek) gives the same `bits` and a read has no side effect, unless a
    /// write or an event comes first. The CPU skips polling loops on this promise.
    fn stable_until(&self, _request: Request, _bits: u16, _board: &Hardware) -> Cycles {
        Cycles::NEVER
    }

    /// Brings input pins that are not followed edge by edge up to date, before a write.
    fn sample_inputs(_board: &mut Hardware, _now: Cycles) {}

    /// A write. An 8-bit chip gets only those that drive [its byte](Lanes::low_byte).
    fn write(&mut self, _request: Request, _lanes: Lanes) -> Written<Self> {
        Err(BusError)
    }

    /// When [`run_event`](Self::run_event) is due. It is asked often, so it should be a field.
    fn next_event(&self) -> Cycles {
        Cycles::NEVER
    }

    /// When its events may first interrupt the CPU, hold the bus or change main memory.
    #[inline]
    fn next_disturbance(&self, _chips: &Chips) -> Cycles {
        self.next_event()
    }

    /// Does what is due at `now`, and moves [`next_event`](Self::next_event) on.
    fn run_event(&mut self, _now: Cycles, _clock: Clock) -> Option<Self::Output> {
        None
    }

    /// Passes an output on to the chips that it is wired to.
    fn drive(_output: Self::Output, _board: &mut Hardware, _ram: &mut Ram, _now: Cycles) {}

    /// The vector of the interrupt that the chip requests. Its level is in the memory map.
    fn interrupt_vector(&self) -> Option<u8> {
        None
    }

    /// The CPU has taken that interrupt.
    fn acknowledge(&mut self) {}

    /// Whether state that was read from a file is safe to run from `now`. Most fields may hold
    /// anything, since the guest writes them; this checks those that could hang or panic the host.
    fn is_plausible(&self, _now: Cycles, _clock: Clock) -> bool {
        true
    }
}

/// The result of [`Device::write`].
pub(crate) type Written<D> = Result<Option<<D as Device>::Output>, BusError>;

/// What a chip's module needs to implement [`Device`].
pub(crate) mod prelude {
    pub(crate) use x68kit_m68k::{BusError, Cycles, Ram};

    pub(crate) use super::{Device, Request, Written};
    pub(crate) use crate::clock::Clock;
    pub(crate) use crate::memory::Lanes;
    pub(crate) use crate::{Config, Hardware, Region};
}
