//! The I/O controller, which gathers the interrupts of the disks and the printer. None of those is
//! fitted with a drive or a device, so it never interrupts.
//!
//! Reference: XEiJ's `IOInterrupt.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;

const INTERRUPT_ENABLE: usize = 0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IoController {
    /// From bit 3 down: hard disk, floppy controller, floppy drive, printer.
    enabled: u8,
}

impl Device for IoController {
    type Output = ();

    fn new(_: Config) -> Self {
        Self { enabled: 0x0E }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<()> {
        self.enabled = 0;
        None
    }

    fn peek(&self, request: Request, board: &Hardware) -> Result<u16, BusError> {
        let status = self.enabled | u8::from(board.chips.printer.is_ready()) << 5;
        Ok(if request.register() == INTERRUPT_ENABLE { status.into() } else { 0xFF })
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        match request.register() {
            INTERRUPT_ENABLE => self.enabled = lanes.low_byte() & 0x0F,
            _ => request.log_ignored(lanes),
        }
        Ok(None)
    }
}
