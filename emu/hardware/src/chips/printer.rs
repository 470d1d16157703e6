//! The printer port: eight data lines and a strobe. Its ready line goes to the I/O controller.
//!
//! References: XEiJ's `PrinterPort.java` and `IOInterrupt.java`.

use serde::{Deserialize, Serialize};

use crate::Peripheral;
use crate::device::prelude::*;

const DATA: usize = 0;
/// What both registers read, since they are write-only.
const UNREADABLE: u16 = 0xFF;
/// How long the printer takes over a byte. Unverified: it is that of a fast one with a buffer.
const BUSY_MICROSECONDS: u64 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Printer {
    pub(crate) is_connected: bool,
    data: u8,
    is_strobing: bool,
    /// When the printer has taken the last byte, if it is busy with one.
    ready_at: Cycles,
}

impl Printer {
    pub(crate) fn is_ready(&self) -> bool {
        self.is_connected && self.ready_at == Cycles::NEVER
    }
}

impl Device for Printer {
    /// The byte that the printer takes, if any. Its ready line may have changed.
    type Output = Option<u8>;

    fn new(_: Config) -> Self {
        Self { is_connected: false, data: 0, is_strobing: false, ready_at: Cycles::NEVER }
    }

    fn peek(&self, _: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(UNREADABLE)
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        if request.register() == DATA {
            self.data = lanes.low_byte();
            return Ok(None);
        }
        let was_strobing = std::mem::replace(&mut self.is_strobing, lanes.low_byte() & 1 == 0);
        Ok((self.is_strobing && !was_strobing && self.is_ready()).then(|| {
            self.ready_at = request.clock.after(request.now, BUSY_MICROSECONDS);
            Some(self.data)
        }))
    }

    fn next_event(&self) -> Cycles {
        self.ready_at
    }

    fn run_event(&mut self, _: Cycles, _: Clock) -> Option<Option<u8>> {
        self.ready_at = Cycles::NEVER;
        Some(None)
    }

    fn drive(byte: Option<u8>, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        if let Some(byte) = byte {
            board.send(Peripheral::Printer, byte, now);
        }
        board.chips.update_printer();
    }
}
