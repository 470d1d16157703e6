//! The Z8530 serial controller. Channel B has the mouse; channel A, RS-232C, has no cable.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::mouse::{Mouse, Reader};

// Write registers, each with the bits that matter here.
const INTERRUPT_MODE: usize = 1;
const RECEIVE_INTERRUPTS: u8 = 0x18;
const VECTOR: usize = 2;
const RECEIVE_CONTROL: usize = 3;
const RECEIVER_ON: u8 = 0x01;
const TRANSMIT_CONTROL: usize = 5;
const REQUEST_TO_SEND: u8 = 0x02;
const MASTER_CONTROL: usize = 9;
const VECTOR_HAS_STATUS: u8 = 0x01;
const INTERRUPTS_ON: u8 = 0x08;

// Commands, in bits 5-3 of write register 0.
const POINT_HIGH: u8 = 1;
const END_OF_INTERRUPT: u8 = 7;

// Read registers.
const STATUS: u8 = 0;
const BYTE_WAITING: u8 = 0x01;
const TRANSMITTER_EMPTY: u8 = 0x04;
const ERRORS: u8 = 1;
const ALL_SENT: u8 = 0x01;

const MOUSE: usize = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    /// The register that the next access to the command port reaches.
    pointer: u8,
    registers: [u8; 16],
    received: VecDeque<u8>,
}

/// Ports 0 and 1 are channel B's command and data, 2 and 3 channel A's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scc {
    channels: [Channel; 2],
    in_service: bool,
}

impl Scc {
    pub(crate) fn new() -> Self {
        let mut mouse = Channel::default();
        mouse.registers[INTERRUPT_MODE] = 0x10;
        mouse.registers[VECTOR] = 0x50;
        mouse.registers[RECEIVE_CONTROL] = 0xC0 | RECEIVER_ON;
        mouse.registers[MASTER_CONTROL] = INTERRUPTS_ON | VECTOR_HAS_STATUS;
        Self { channels: [mouse, Channel::default()], in_service: false }
    }

    pub(crate) fn peek(&self, port: usize) -> u8 {
        let channel = &self.channels[port / 2];
        match (port % 2, channel.pointer) {
            (1, _) => channel.received.front().copied().unwrap_or(0),
            (_, STATUS) if channel.received.is_empty() => TRANSMITTER_EMPTY,
            (_, STATUS) => TRANSMITTER_EMPTY | BYTE_WAITING,
            (_, ERRORS) => ALL_SENT,
            (_, pointer) if usize::from(pointer) == VECTOR => self.vector(),
            _ => 0,
        }
    }

    pub(crate) fn after_read(&mut self, port: usize) {
        let channel = &mut self.channels[port / 2];
        if port % 2 == 1 {
            channel.received.pop_front();
        } else {
            channel.pointer = 0;
        }
    }

    pub(crate) fn write(&mut self, port: usize, value: u8, mouse: &mut Mouse) {
        if port % 2 == 1 {
            return;
        }
        let channel = &mut self.channels[port / 2];
        match usize::from(std::mem::take(&mut channel.pointer) & 0x0F) {
            0 => {
                let command = value >> 3 & 7;
                channel.pointer = value & 7 | u8::from(command == POINT_HIGH) << 3;
                self.in_service &= command != END_OF_INTERRUPT;
            }
            shared @ (VECTOR | MASTER_CONTROL) => self.channels[MOUSE].registers[shared] = value,
            register => {
                let raised = value & !std::mem::replace(&mut channel.registers[register], value);
                let polled = register == TRANSMIT_CONTROL && raised & REQUEST_TO_SEND != 0;
                let listening = channel.registers[RECEIVE_CONTROL] & RECEIVER_ON != 0;
                if port / 2 == MOUSE && polled && listening && channel.received.is_empty() {
                    channel.received.extend(mouse.poll(Reader::Scc).packet());
                }
            }
        }
    }

    pub(crate) fn is_interrupting(&self) -> bool {
        let Channel { registers, received, .. } = &self.channels[MOUSE];
        !received.is_empty()
            && !self.in_service
            && registers[INTERRUPT_MODE] & RECEIVE_INTERRUPTS != 0
            && registers[MASTER_CONTROL] & INTERRUPTS_ON != 0
    }

    pub(crate) fn acknowledge(&mut self) -> u8 {
        self.in_service = true;
        self.vector()
    }

    /// Bits 3-1 can name the cause, which is always a byte on channel B.
    fn vector(&self) -> u8 {
        let registers = &self.channels[MOUSE].registers;
        if registers[MASTER_CONTROL] & VECTOR_HAS_STATUS == 0 {
            registers[VECTOR]
        } else {
            registers[VECTOR] & !0x0E | 0x04
        }
    }
}
