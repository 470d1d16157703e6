//! One of the SCC's two channels: its baud rate generator, its receiver and its transmitter.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use crate::clock::Clock;

/// Both PCLK and the channels' own clock pins.
const CLOCK_HZ: u64 = 5_000_000;
const FIFO_DEPTH: usize = 3;

// Commands, in bits 5-3 of WR0.
const ENABLE_INT_ON_NEXT_RX_CHARACTER: u8 = 4;
const RESET_TX_INT_PENDING: u8 = 5;
const ERROR_RESET: u8 = 6;

// Write registers, each with the bits that matter here.
const WR1: usize = 1;
const TX_INT_ENABLE: u8 = 0x02;
const RX_INT_MODE: u8 = 0x18;
const ON_FIRST_CHARACTER: u8 = 0x08;
const ON_ALL_CHARACTERS: u8 = 0x10;
const WR3: usize = 3;
const RX_ENABLE: u8 = 0x01;
const AUTO_ENABLES: u8 = 0x20;
const WR4: usize = 4;
const WR5: usize = 5;
const RTS: u8 = 0x02;
const TX_ENABLE: u8 = 0x08;
const WR11: usize = 11;
const TX_CLOCK_SOURCE: u8 = 0x18;
const FROM_BRG: u8 = 0x10;
/// The time constant's low byte. Its high byte is next.
const WR12: usize = 12;
const WR14: usize = 14;
const BRG_ENABLE: u8 = 0x01;
const LOCAL_LOOPBACK: u8 = 0x10;
const WR15: usize = 15;

// RR0.
const RX_CHARACTER_AVAILABLE: u8 = 0x01;
const TX_BUFFER_EMPTY: u8 = 0x04;
const TX_UNDERRUN: u8 = 0x40;
// RR1.
const ALL_SENT: u8 = 0x01;
const RESIDUE_CODE: u8 = 0x06;
const RX_OVERRUN_ERROR: u8 = 0x20;

// The causes of an interrupt, as its vector has them.
const TX_EMPTY: u8 = 0;
pub(super) const RX_AVAILABLE: u8 = 2;
const SPECIAL_RECEIVE_CONDITION: u8 = 3;

/// How characters travel on a serial line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineFormat {
    /// Bits a second, as the chip makes them: 9,765 for a nominal 9,600.
    pub baud: u32,
    /// From 5 to 8.
    pub data_bits: u8,
    /// Absent if there is no parity bit.
    pub parity: Option<Parity>,
    /// 2, 3 or 4, for 1, 1.5 or 2 stop bits.
    pub stop_half_bits: u8,
}

/// What a parity bit makes of the number of ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Parity {
    Odd,
    Even,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Channel {
    /// The register that the next access to the command port reaches.
    pub(super) pointer: u8,
    pub(super) registers: [u8; 16],
    /// What the far end has yet to send.
    pub(super) incoming: VecDeque<u8>,
    /// When the first of that has arrived.
    arrives_at: Cycles,
    received: VecDeque<u8>,
    is_overrun: bool,
    /// For the mode that interrupts on the first character only.
    awaits_first: bool,
    transmit_buffer: Option<u8>,
    /// When the character in the shift register has gone.
    sent_at: Cycles,
    is_tx_pending: bool,
}

/// From the two bits of WR3 or WR5.
fn data_bits(field: u8) -> u8 {
    [5, 7, 6, 8][usize::from(field & 3)]
}

fn flag(is_set: bool, bit: u8) -> u8 {
    if is_set { bit } else { 0 }
}

impl Channel {
    pub(super) fn new(registers: [u8; 16]) -> Self {
        Self {
            pointer: 0,
            registers,
            incoming: VecDeque::new(),
            arrives_at: Cycles::NEVER,
            received: VecDeque::new(),
            is_overrun: false,
            awaits_first: false,
            transmit_buffer: None,
            sent_at: Cycles::NEVER,
            is_tx_pending: false,
        }
    }

    /// Switches everything off, and keeps the format.
    pub(super) fn reset(&mut self) {
        let incoming = std::mem::take(&mut self.incoming);
        *self = Self { incoming, ..Self::new(self.registers) };
        for (register, kept) in [(WR1, 0x24), (WR3, !RX_ENABLE), (WR5, 0x61), (WR14, 0xC3)] {
            self.registers[register] &= kept;
        }
        self.registers[WR15] = 0xF8;
    }

    fn has(&self, register: usize, bit: u8) -> bool {
        self.registers[register] & bit != 0
    }

    pub(super) fn selected(&self) -> usize {
        usize::from(self.pointer & 0x0F)
    }

    /// After each access the pointer goes back to register 0.
    pub(super) fn take_selected(&mut self) -> usize {
        let register = self.selected();
        self.pointer = 0;
        register
    }

    pub(super) fn rts(&self) -> bool {
        self.has(WR5, RTS)
    }

    pub(super) fn rr0(&self) -> u8 {
        flag(!self.received.is_empty(), RX_CHARACTER_AVAILABLE)
            | flag(self.transmit_buffer.is_none(), TX_BUFFER_EMPTY)
            | TX_UNDERRUN
    }

    pub(super) fn rr1(&self) -> u8 {
        flag(self.transmit_buffer.is_none() && self.sent_at == Cycles::NEVER, ALL_SENT)
            | RESIDUE_CODE
            | flag(self.is_overrun, RX_OVERRUN_ERROR)
    }

    pub(super) fn write(&mut self, register: usize, value: u8) {
        self.registers[register] = value;
        self.awaits_first |= register == WR1 && value & RX_INT_MODE == ON_FIRST_CHARACTER;
    }

    pub(super) fn command(&mut self, command: u8) {
        match command {
            ENABLE_INT_ON_NEXT_RX_CHARACTER => self.awaits_first = true,
            RESET_TX_INT_PENDING => self.is_tx_pending = false,
            ERROR_RESET => self.is_overrun = false,
            _ => {}
        }
    }

    pub(super) fn peek_data(&self) -> u8 {
        self.received.front().copied().unwrap_or(0)
    }

    pub(super) fn take_data(&mut self) {
        self.awaits_first &= self.received.pop_front().is_none();
    }

    pub(super) fn write_data(&mut self, byte: u8) {
        if self.transmit_buffer.replace(byte).is_some() {
            log::debug!("the SCC is written while its transmit buffer is full, and loses a byte");
        }
        self.is_tx_pending = false;
    }
}

/// Interrupts.
impl Channel {
    pub(super) fn interrupts_on_each_byte(&self) -> bool {
        self.is_receiving() && self.registers[WR1] & RX_INT_MODE == ON_ALL_CHARACTERS
    }

    fn receiver_cause(&self) -> Option<u8> {
        match self.registers[WR1] & RX_INT_MODE {
            0 => None,
            _ if self.is_overrun => Some(SPECIAL_RECEIVE_CONDITION),
            _ if self.received.is_empty() => None,
            ON_FIRST_CHARACTER if self.awaits_first => Some(RX_AVAILABLE),
            ON_ALL_CHARACTERS => Some(RX_AVAILABLE),
            _ => None,
        }
    }

    fn transmitter_cause(&self) -> Option<u8> {
        (self.is_tx_pending && self.has(WR1, TX_INT_ENABLE)).then_some(TX_EMPTY)
    }

    /// The cause of its highest pending interrupt.
    pub(super) fn cause(&self) -> Option<u8> {
        self.receiver_cause().or(self.transmitter_cause())
    }

    /// Its three bits of RR3.
    pub(super) fn pending(&self) -> u8 {
        flag(self.receiver_cause().is_some(), 4) | flag(self.transmitter_cause().is_some(), 2)
    }
}

/// The line. Both directions run from the transmitter's clock.
impl Channel {
    /// Ticks of the clock for each bit, unless the baud rate generator is stopped.
    fn bit_ticks(&self) -> Option<u64> {
        let constant = u16::from_le_bytes([self.registers[WR12], self.registers[WR12 + 1]]);
        let divisor = match self.registers[WR11] & TX_CLOCK_SOURCE {
            FROM_BRG if self.has(WR14, BRG_ENABLE) => 2 * (u64::from(constant) + 2),
            FROM_BRG => return None,
            _ => 1,
        };
        Some(divisor * [1, 16, 32, 64][usize::from(self.registers[WR4] >> 6)])
    }

    pub(super) fn format(&self) -> Option<LineFormat> {
        let mode = self.registers[WR4];
        Some(LineFormat {
            baud: (CLOCK_HZ / self.bit_ticks()?) as u32,
            data_bits: data_bits(self.registers[WR5] >> 5),
            parity: [None, Some(Parity::Odd), None, Some(Parity::Even)][usize::from(mode & 3)],
            stop_half_bits: (mode >> 2 & 3).max(1) + 1,
        })
    }

    /// When a character that starts at `now` ends.
    fn character_end(&self, now: Cycles, clock: Clock) -> Option<Cycles> {
        let LineFormat { data_bits, parity, stop_half_bits, .. } = self.format()?;
        let half_bits = 2 * (1 + data_bits + u8::from(parity.is_some())) + stop_half_bits;
        Some(now + clock.time_of(u64::from(half_bits) * self.bit_ticks()?, 2 * CLOCK_HZ))
    }

    pub(super) fn is_receiving(&self) -> bool {
        self.has(WR3, RX_ENABLE) && self.bit_ticks().is_some()
    }

    pub(super) fn start_receiving(&mut self, now: Cycles, clock: Clock) {
        if self.arrives_at == Cycles::NEVER && !self.incoming.is_empty() && self.is_receiving() {
            self.arrives_at = self.character_end(now, clock).unwrap_or(Cycles::NEVER);
        }
    }

    /// Empties the transmit buffer, if the transmitter is on and `cts` does not hold it.
    pub(super) fn take_unsent(&mut self, cts: bool) -> Option<u8> {
        let is_on = self.has(WR5, TX_ENABLE) && (cts || !self.has(WR3, AUTO_ENABLES));
        let byte = self.transmit_buffer.take_if(|_| is_on)?;
        Some(byte & u8::MAX >> (8 - data_bits(self.registers[WR5] >> 5)))
    }

    /// Moves a waiting byte into the shift register, if that is free, and gives it.
    pub(super) fn start_sending(&mut self, cts: bool, now: Cycles, clock: Clock) -> Option<u8> {
        let end = self.character_end(now, clock).filter(|_| self.sent_at == Cycles::NEVER)?;
        let byte = self.take_unsent(cts)?;
        (self.sent_at, self.is_tx_pending) = (end, self.has(WR1, TX_INT_ENABLE));
        if self.has(WR14, LOCAL_LOOPBACK) && self.is_receiving() {
            self.incoming.push_front(byte);
            self.arrives_at = end;
        }
        Some(byte)
    }

    pub(super) fn next_event(&self) -> Cycles {
        self.arrives_at.min(self.sent_at)
    }

    /// Ends the characters that are due by `now`.
    pub(super) fn finish_characters(&mut self, now: Cycles) {
        if self.sent_at <= now {
            self.sent_at = Cycles::NEVER;
        }
        if self.arrives_at <= now {
            self.arrives_at = Cycles::NEVER;
            if let Some(byte) = self.incoming.pop_front().filter(|_| self.is_receiving()) {
                self.is_overrun |= self.received.len() >= FIFO_DEPTH;
                self.received.truncate(FIFO_DEPTH - 1);
                // The bits that a short character lacks read as ones.
                let lacking = 0xFF_u16 << data_bits(self.registers[WR3] >> 6);
                self.received.push_back(byte | lacking as u8);
            }
        }
    }
}
