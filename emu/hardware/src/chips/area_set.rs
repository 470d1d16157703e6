//! The area set register, which keeps the bottom of main memory for the supervisor. It is
//! write-only, and [`Ram`] holds its value.
//!
//! Reference: XEiJ's `MemoryMappedDevice.java`.

use x68kit_m68k::Address;

use crate::device::prelude::*;

/// The supervisor area grows in steps of this size, and has at least one.
pub(crate) const STEP: u32 = 0x2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AreaSet;

impl Device for AreaSet {
    /// The end of the supervisor area.
    type Output = Address;

    fn new(_: Config) -> Self {
        Self
    }

    /// IPL ROM 1.3 was made for a 68030, and clears the register with a `clr`, which on a 68000
    /// reads it first. So under a ROM of the user's a read is answered.
    fn peek(&self, _: Request, board: &Hardware) -> Result<u16, BusError> {
        board.chips.rom.has_ipl().then_some(0xFF).ok_or(BusError)
    }

    fn write(&mut self, _: Request, lanes: Lanes) -> Written<Self> {
        Ok(Some(Address((u32::from(lanes.low_byte()) + 1) * STEP)))
    }

    fn drive(limit: Address, _: &mut Hardware, ram: &mut Ram, _: Cycles) {
        ram.set_supervisor_limit(limit);
    }
}
