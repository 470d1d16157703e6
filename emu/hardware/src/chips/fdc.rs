//! The uPD72065 floppy disk controller. Only its idle state is emulated: it takes no command.
//!
//! Reference: XEiJ's `FDC.java`.

use crate::device::prelude::*;

/// Status, data, drive status and drive select: ready for a command, and no disk in any drive.
const IDLE: [u8; 4] = [0x80, 0x00, 0x00, 0xFF];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fdc;

impl Device for Fdc {
    type Output = ();

    fn new(_: Config) -> Self {
        Self
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(IDLE[request.register()].into())
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        request.log_ignored(lanes);
        Ok(None)
    }
}
