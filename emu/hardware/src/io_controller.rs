//! The I/O controller, and behind it the disk and printer interfaces with nothing plugged in.
//!
//! Files reach the guest through Human68k, so no drive is ever ready and none of these interrupts.

use serde::{Deserialize, Serialize};

/// The floppy controller's registers: ready for a command, and no disk in any drive.
pub(crate) const IDLE_FLOPPY: [u8; 4] = [0x80, 0x00, 0x00, 0xFF];
/// The hard disk interface's registers: the bus is free.
pub(crate) const IDLE_HARD_DISK: [u8; 4] = [0xFF, 0x00, 0xFF, 0xFF];

const ENABLES: usize = 0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IoController {
    /// From bit 3 down: hard disk, floppy controller, floppy drive, printer.
    enabled: u8,
}

impl IoController {
    pub(crate) fn new() -> Self {
        Self { enabled: 0x0E }
    }

    pub(crate) fn peek(&self, register: usize) -> u8 {
        if register == ENABLES { self.enabled } else { 0xFF }
    }

    pub(crate) fn write(&mut self, register: usize, value: u8) {
        if register == ENABLES {
            self.enabled = value & 0x0F;
        }
    }
}
