//! The SASI hard disk interface, with no drive on it.
//!
//! Reference: XEiJ's `HDC.java`.

use crate::device::prelude::*;

/// Data, status, reset and select: the SASI bus is free.
const IDLE: [u8; 4] = [0xFF, 0x00, 0xFF, 0xFF];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sasi;

impl Device for Sasi {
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
