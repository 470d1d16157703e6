//! The registers of one DMA channel.

use serde::{Deserialize, Serialize};

const CSR: usize = 0x00;
const CER: usize = 0x01;
const DCR: usize = 0x04;
const OCR: usize = 0x05;
const SCR: usize = 0x06;
const CCR: usize = 0x07;
const NIV: usize = 0x25;
const EIV: usize = 0x27;

// CSR.
pub(super) const COMPLETE: u8 = 0x80;
pub(super) const BLOCK_DONE: u8 = 0x40;
const FAILED: u8 = 0x10;
pub(super) const ACTIVE: u8 = 0x08;
/// The bits that tell how an operation went. The CPU clears them by writing ones.
pub(super) const RESULTS: u8 = 0xF0;

// CCR.
const START: u8 = 0x80;
pub(super) const CONTINUE: u8 = 0x40;
const HALT: u8 = 0x20;
const ABORT: u8 = 0x10;
const INTERRUPT: u8 = 0x08;

/// Why a channel stopped, as CER gives it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    Configuration,
    Timing,
    Address(Register),
    Bus(Register),
    Count(Register),
    Aborted,
}

/// Which of the three address or count registers a fault concerns.
#[derive(Clone, Copy, Debug)]
pub(super) enum Register {
    Memory = 1,
    Device = 2,
    Base = 3,
}

/// What makes an active channel transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Itself, sharing the bus with the CPU.
    Limited,
    /// Itself, keeping the bus.
    Maximum,
    /// The device's request line.
    External,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Channel {
    pub(super) status: u8,
    error: u8,
    pub(super) device_control: u8,
    pub(super) operation: u8,
    pub(super) sequence: u8,
    pub(super) control: u8,
    /// MTC, in operands.
    pub(super) count: u16,
    pub(super) memory_address: u32,
    pub(super) device_address: u32,
    /// BTC and BAR: the chain, or in continue mode the next block.
    pub(super) base_count: u16,
    pub(super) base_address: u32,
    normal_vector: u8,
    error_vector: u8,
    /// The function codes and the priority, which read back but change nothing here.
    attributes: [u8; 6],
}

/// Byte `offset` of the register file, which lies in a big-endian register ending at `last`.
fn byte_of(register: impl Into<u32>, offset: usize, last: usize) -> u8 {
    (register.into() >> ((last - offset) * 8)) as u8
}

fn with_byte(register: impl Into<u32>, offset: usize, last: usize, value: u8) -> u32 {
    let shift = (last - offset) * 8;
    register.into() & !(0xFF << shift) | u32::from(value) << shift
}

impl Channel {
    pub(super) fn new(vector: u8) -> Self {
        Self { normal_vector: vector, error_vector: vector + 1, ..Self::default() }
    }

    pub(super) fn peek(&self, offset: usize) -> u8 {
        match offset {
            CSR => self.status,
            CER => self.error,
            DCR => self.device_control,
            OCR => self.operation,
            SCR => self.sequence,
            CCR => self.control,
            0x0A..=0x0B => byte_of(self.count, offset, 0x0B),
            0x0C..=0x0F => byte_of(self.memory_address, offset, 0x0F),
            0x14..=0x17 => byte_of(self.device_address, offset, 0x17),
            0x1A..=0x1B => byte_of(self.base_count, offset, 0x1B),
            0x1C..=0x1F => byte_of(self.base_address, offset, 0x1F),
            NIV => self.normal_vector,
            EIV => self.error_vector,
            0x29 | 0x2D | 0x31 | 0x39 | 0x3F => self.attributes[(offset - 0x29) / 4],
            _ => 0,
        }
    }

    /// Says whether the write asks the channel to start.
    pub(super) fn write(&mut self, offset: usize, value: u8) -> bool {
        match offset {
            CSR => {
                self.status &= !(value & RESULTS);
                if self.status & FAILED == 0 {
                    self.error = 0;
                }
            }
            DCR => self.device_control = value,
            OCR => self.operation = value,
            SCR => self.sequence = value & 0x0F,
            CCR => return self.command(value),
            0x0A..=0x0B => self.count = with_byte(self.count, offset, 0x0B, value) as u16,
            0x0C..=0x0F => {
                self.memory_address = with_byte(self.memory_address, offset, 0x0F, value);
            }
            0x14..=0x17 => {
                self.device_address = with_byte(self.device_address, offset, 0x17, value);
            }
            0x1A..=0x1B => self.base_count = with_byte(self.base_count, offset, 0x1B, value) as u16,
            0x1C..=0x1F => self.base_address = with_byte(self.base_address, offset, 0x1F, value),
            NIV => self.normal_vector = value,
            EIV => self.error_vector = value,
            0x29 | 0x2D | 0x31 | 0x39 | 0x3F => self.attributes[(offset - 0x29) / 4] = value,
            _ => {}
        }
        false
    }

    /// A write to CCR. Only the channel itself can clear the continue bit.
    fn command(&mut self, value: u8) -> bool {
        self.control = self.control & CONTINUE | value & (CONTINUE | HALT | INTERRUPT);
        let active = self.status & ACTIVE != 0;
        if value & ABORT != 0 {
            if active {
                self.fail(Fault::Aborted);
            }
            return false;
        }
        if value & (START | CONTINUE) == CONTINUE && !active {
            self.fail(Fault::Timing);
        }
        value & START != 0
    }

    pub(super) fn finish(&mut self) {
        self.status = self.status & !ACTIVE | COMPLETE;
        self.control &= !CONTINUE;
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.finish();
        self.status |= FAILED;
        self.error = match fault {
            Fault::Configuration => 0x01,
            Fault::Timing => 0x02,
            Fault::Address(register) => 0x04 | register as u8,
            Fault::Bus(register) => 0x08 | register as u8,
            Fault::Count(register) => 0x0C | register as u8,
            Fault::Aborted => 0x11,
        };
    }

    /// What the channel waits for, unless it is idle or halted.
    pub(crate) fn pace(&self) -> Option<Pace> {
        (self.status & ACTIVE != 0 && self.control & HALT == 0).then_some(
            match self.operation & 3 {
                0 => Pace::Limited,
                1 => Pace::Maximum,
                _ => Pace::External,
            },
        )
    }

    pub(crate) fn paces_itself(&self) -> bool {
        matches!(self.pace(), Some(Pace::Limited | Pace::Maximum))
    }

    pub(super) fn request(&self) -> Option<u8> {
        let vector = if self.status & FAILED == 0 { self.normal_vector } else { self.error_vector };
        (self.control & INTERRUPT != 0 && self.status & RESULTS != 0).then_some(vector)
    }
}
