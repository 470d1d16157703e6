//! The registers of one DMA channel.

use serde::{Deserialize, Serialize};

const CSR: usize = 0x00;
const CER: usize = 0x01;
const DCR: usize = 0x04;
const OCR: usize = 0x05;
const SCR: usize = 0x06;
const CCR: usize = 0x07;
const MTC: usize = 0x0A;
const MAR: usize = 0x0C;
const DAR: usize = 0x14;
const BTC: usize = 0x1A;
const BAR: usize = 0x1C;
const NIV: usize = 0x25;
const EIV: usize = 0x27;
const MFC: usize = 0x29;
const CPR: usize = 0x2D;
const DFC: usize = 0x31;
const BFC: usize = 0x39;

// CSR: channel operation complete, block transfer complete, error, and active.
pub(super) const COC: u8 = 0x80;
pub(super) const BLC: u8 = 0x40;
const ERR: u8 = 0x10;
pub(super) const ACT: u8 = 0x08;
/// The peripheral control line has fallen, and its level.
pub(super) const PCT: u8 = 0x02;
pub(super) const PCS: u8 = 0x01;
/// The bits that tell how an operation went. The CPU clears them by writing ones.
pub(super) const RESULTS: u8 = 0xF0;

// CCR: start, continue, halt, software abort, and interrupt enable.
const STR: u8 = 0x80;
pub(super) const CNT: u8 = 0x40;
const HLT: u8 = 0x20;
const SAB: u8 = 0x10;
const INT: u8 = 0x08;

const UNINITIALISED_VECTOR: u8 = 0x0F;
/// The function code of supervisor data, and the one bit of it that the board decodes.
const SUPERVISOR_DATA: u8 = 5;
const FC2: u8 = 4;

/// Why a channel stopped, as CER gives it.
#[derive(Clone, Copy, Debug)]
pub(super) enum ChannelError {
    Configuration,
    Timing,
    Address(RegisterSet),
    Bus(RegisterSet),
    Count(RegisterSet),
    Aborted,
}

/// Which of the three address or count registers an error concerns.
#[derive(Clone, Copy, Debug)]
pub(super) enum RegisterSet {
    Memory = 1,
    Device = 2,
    Base = 3,
}

/// What makes an active channel transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RequestMode {
    /// Itself, sharing the bus with the CPU.
    LimitedRate,
    /// Itself, keeping the bus.
    MaximumRate,
    /// The device's request line.
    External,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DmaChannel {
    /// Channel status and channel error.
    pub(super) csr: u8,
    cer: u8,
    /// Device, operation, sequence and channel control.
    pub(super) dcr: u8,
    pub(super) ocr: u8,
    pub(super) scr: u8,
    pub(super) ccr: u8,
    /// Memory transfer count, in operands.
    pub(super) mtc: u16,
    /// Memory and device address.
    pub(super) mar: u32,
    pub(super) dar: u32,
    /// Base transfer count and base address: the chain, or in continue mode the next block.
    pub(super) btc: u16,
    pub(super) bar: u32,
    /// Normal and error interrupt vector.
    niv: u8,
    eiv: u8,
    /// The function codes of the memory's, the device's and the base's bus cycles.
    mfc: u8,
    dfc: u8,
    bfc: u8,
    /// Channel priority, of which 0 is the highest.
    pub(super) cpr: u8,
}

/// Byte `offset` of the register file, which lies in a big-endian register ending at `last`.
fn byte_of(register: impl Into<u32>, offset: usize, last: usize) -> u8 {
    (register.into() >> ((last - offset) * 8)) as u8
}

fn with_byte(register: impl Into<u32>, offset: usize, last: usize, value: u8) -> u32 {
    let shift = (last - offset) * 8;
    register.into() & !(0xFF << shift) | u32::from(value) << shift
}

impl DmaChannel {
    pub(super) fn new(vector: u8) -> Self {
        let [mfc, dfc, bfc] = [SUPERVISOR_DATA; 3];
        Self { niv: vector, eiv: vector + 1, mfc, dfc, bfc, ..Self::default() }
    }

    /// The addresses, counts and function codes keep their values.
    pub(super) fn reset(&mut self) {
        let Self { mtc, mar, dar, btc, bar, mfc, dfc, bfc, .. } = *self;
        let (niv, eiv) = (UNINITIALISED_VECTOR, UNINITIALISED_VECTOR);
        let csr = self.csr & PCS;
        *self = Self { csr, mtc, mar, dar, btc, bar, niv, eiv, mfc, dfc, bfc, ..Self::default() };
    }

    pub(super) fn peek(&self, offset: usize) -> u8 {
        match offset {
            CSR => self.csr,
            CER => self.cer,
            DCR => self.dcr,
            OCR => self.ocr,
            SCR => self.scr,
            CCR => self.ccr,
            MTC..=0x0B => byte_of(self.mtc, offset, 0x0B),
            MAR..=0x0F => byte_of(self.mar, offset, 0x0F),
            DAR..=0x17 => byte_of(self.dar, offset, 0x17),
            BTC..=0x1B => byte_of(self.btc, offset, 0x1B),
            BAR..=0x1F => byte_of(self.bar, offset, 0x1F),
            NIV => self.niv,
            EIV => self.eiv,
            MFC => self.mfc,
            CPR => self.cpr,
            DFC => self.dfc,
            BFC => self.bfc,
            _ => 0,
        }
    }

    /// Says whether the write asks the channel to start.
    pub(super) fn write(&mut self, offset: usize, value: u8) -> bool {
        match offset {
            CSR => {
                self.csr &= !(value & (RESULTS | PCT));
                if self.csr & ERR == 0 {
                    self.cer = 0;
                }
            }
            DCR => self.dcr = value,
            OCR => self.ocr = value,
            SCR => self.scr = value & 0x0F,
            CCR => return self.command(value),
            MTC..=0x0B => self.mtc = with_byte(self.mtc, offset, 0x0B, value) as u16,
            MAR..=0x0F => {
                self.mar = with_byte(self.mar, offset, 0x0F, value);
            }
            DAR..=0x17 => {
                self.dar = with_byte(self.dar, offset, 0x17, value);
            }
            BTC..=0x1B => self.btc = with_byte(self.btc, offset, 0x1B, value) as u16,
            BAR..=0x1F => self.bar = with_byte(self.bar, offset, 0x1F, value),
            NIV => self.niv = value,
            EIV => self.eiv = value,
            MFC => self.mfc = value & 7,
            CPR => self.cpr = value & 3,
            DFC => self.dfc = value & 7,
            BFC => self.bfc = value & 7,
            _ => log::debug!("a DMA channel has no register at offset ${offset:X}"),
        }
        false
    }

    /// A write to CCR. Only the channel itself can clear the continue bit.
    fn command(&mut self, value: u8) -> bool {
        self.ccr = self.ccr & CNT | value & (CNT | HLT | INT);
        let active = self.csr & ACT != 0;
        if value & SAB != 0 {
            if active {
                self.fail(ChannelError::Aborted);
            }
            return false;
        }
        if value & (STR | CNT) == CNT && !active {
            self.fail(ChannelError::Timing);
        }
        value & STR != 0
    }

    pub(super) fn finish(&mut self) {
        self.csr = self.csr & !ACT | COC;
        self.ccr &= !CNT;
    }

    pub(super) fn fail(&mut self, error: ChannelError) {
        log::debug!(
            "a DMA channel stops with {error:?}, at MAR ${:X} and DAR ${:X}",
            self.mar,
            self.dar
        );
        self.finish();
        self.csr |= ERR;
        self.cer = match error {
            ChannelError::Configuration => 0x01,
            ChannelError::Timing => 0x02,
            ChannelError::Address(register) => 0x04 | register as u8,
            ChannelError::Bus(register) => 0x08 | register as u8,
            ChannelError::Count(register) => 0x0C | register as u8,
            ChannelError::Aborted => 0x11,
        };
    }

    /// What the channel waits for, unless it is idle or halted.
    pub(super) fn request_mode(&self) -> Option<RequestMode> {
        (self.csr & ACT != 0 && self.ccr & HLT == 0).then_some(match self.ocr & 3 {
            0 => RequestMode::LimitedRate,
            1 => RequestMode::MaximumRate,
            _ => RequestMode::External,
        })
    }

    pub(super) fn is_supervisor(&self, register: RegisterSet) -> bool {
        let code = match register {
            RegisterSet::Memory => self.mfc,
            RegisterSet::Device => self.dfc,
            RegisterSet::Base => self.bfc,
        };
        code & FC2 != 0
    }

    pub(super) fn interrupt_vector(&self) -> Option<u8> {
        let vector = if self.csr & ERR == 0 { self.niv } else { self.eiv };
        (self.ccr & INT != 0 && self.csr & RESULTS != 0).then_some(vector)
    }
}
