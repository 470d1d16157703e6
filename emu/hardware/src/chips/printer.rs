//! The printer port, with no printer on it.
//!
//! Reference: XEiJ's `PrinterPort.java`.

use crate::device::prelude::*;

/// Data and strobe, which are write-only.
const IDLE: [u8; 2] = [0xFF, 0xFF];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Printer;

impl Device for Printer {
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
