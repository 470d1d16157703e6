//! The I/O controller, which gathers the interrupts of the disks and the printer.
//!
//! Reference: XEiJ's `IOInterrupt.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;

const STATUS: usize = 0;

/// A source of interrupts. They stand in the order of their vectors, and of their priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    FloppyController,
    FloppyDrive,
    HardDisk,
    Printer,
}

impl Source {
    const ALL: [Self; 4] =
        [Self::FloppyController, Self::FloppyDrive, Self::HardDisk, Self::Printer];

    /// Its bit among those that enable interrupts.
    fn enable_bit(self) -> u8 {
        [0x04, 0x02, 0x08, 0x01][self as usize]
    }

    /// The bit of the status that shows its line.
    fn line_bit(self) -> u8 {
        [0x80, 0x40, 0x10, 0x20][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IoController {
    enabled: u8,
    lines: u8,
    /// The lines whose rise the CPU has yet to acknowledge.
    requests: u8,
    /// That of the first source.
    vector: u8,
}

impl IoController {
    /// A line requests an interrupt as it rises, if that is enabled then.
    pub(crate) fn set_line(&mut self, source: Source, is_high: bool) {
        let bit = source.line_bit();
        if !is_high {
            self.lines &= !bit;
            self.requests &= !bit;
        } else if self.lines & bit == 0 {
            self.lines |= bit;
            self.requests |= if self.enabled & source.enable_bit() == 0 { 0 } else { bit };
        }
    }

    fn requester(&self) -> Option<Source> {
        let is_requesting =
            |it: &Source| self.requests & it.line_bit() != 0 && self.enabled & it.enable_bit() != 0;
        (self.requests != 0).then(|| Source::ALL.into_iter().find(is_requesting))?
    }
}

impl Device for IoController {
    type Output = ();

    fn new(_: Config) -> Self {
        Self { enabled: 0x0E, lines: 0, requests: 0, vector: 0x60 }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<()> {
        (self.enabled, self.requests, self.vector) = (0, 0, 0);
        None
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let status = self.lines | self.enabled;
        Ok(if request.register() == STATUS { status.into() } else { 0xFF })
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        match request.register() {
            STATUS => {
                let was_enabled = std::mem::replace(&mut self.enabled, lanes.low_byte() & 0x0F);
                // A spooler starts by enabling the interrupt of a printer that is ready already.
                if self.enabled & !was_enabled & Source::Printer.enable_bit() != 0 {
                    self.requests |= self.lines & Source::Printer.line_bit();
                }
            }
            _ => self.vector = lanes.low_byte() & !3,
        }
        Ok(None)
    }

    fn interrupt_vector(&self) -> Option<u8> {
        self.requester().map(|source| self.vector | source as u8)
    }

    fn acknowledge(&mut self) {
        self.requests &= !self.requester().map_or(0, Source::line_bit);
    }
}
