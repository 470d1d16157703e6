//! The Z8530 serial controller. Channel B has the mouse; channel A, RS-232C, has no cable.
//!
//! Reference: XEiJ's `Z8530.java`. Registers and commands have the names of Zilog's manual.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::mouse::MouseReader;
use crate::device::prelude::*;

// Write registers, each with the bits that matter here.
const WR0: usize = 0;
const POINT_HIGH: u8 = 1;
const RESET_HIGHEST_IUS: u8 = 7;
const WR1: usize = 1;
const RX_INTERRUPT_MODE: u8 = 0x18;
/// The interrupt vector. Like WR9, it is shared by both channels.
const WR2: usize = 2;
const WR3: usize = 3;
const RX_ENABLE: u8 = 0x01;
const WR5: usize = 5;
const RTS: u8 = 0x02;
const WR9: usize = 9;
/// Vector includes status.
const VIS: u8 = 0x01;
/// Master interrupt enable.
const MIE: u8 = 0x08;

// Read registers.
const RR0: u8 = 0;
const RX_CHARACTER_AVAILABLE: u8 = 0x01;
const TX_BUFFER_EMPTY: u8 = 0x04;
const RR1: u8 = 1;
const ALL_SENT: u8 = 0x01;
const RR2: u8 = 2;

const CHANNEL_B: usize = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SccChannel {
    /// The register that the next access to the command port reaches.
    pointer: u8,
    registers: [u8; 16],
    received: VecDeque<u8>,
}

/// Ports 0 and 1 are channel B's command and data, 2 and 3 channel A's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scc {
    channels: [SccChannel; 2],
    in_service: bool,
}

pub(crate) enum SccOutput {
    /// The interrupt line may have been released.
    Interrupt,
    /// Channel B's RTS has risen, which asks the mouse for a packet.
    PollMouse,
}

impl Scc {
    /// Bits 3-1 can name the cause, which is always a byte on channel B.
    fn vector(&self) -> u8 {
        let registers = &self.channels[CHANNEL_B].registers;
        if registers[WR9] & VIS == 0 { registers[WR2] } else { registers[WR2] & !0x0E | 0x04 }
    }
}

/// The channel of a port, and whether it is the data port.
fn port(request: Request) -> (usize, bool) {
    (request.register() / 2, request.register() % 2 == 1)
}

impl Device for Scc {
    type Output = SccOutput;

    fn new(_: Config) -> Self {
        let mut scc = Self::default();
        let mouse = &mut scc.channels[CHANNEL_B].registers;
        (mouse[WR1], mouse[WR2], mouse[WR3], mouse[WR9]) =
            (0x10, 0x50, 0xC0 | RX_ENABLE, MIE | VIS);
        scc
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<SccOutput> {
        *self = Self::default();
        None
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let (number, is_data) = port(request);
        let channel = &self.channels[number];
        Ok(u16::from(match channel.pointer {
            _ if is_data => channel.received.front().copied().unwrap_or(0),
            RR0 if channel.received.is_empty() => TX_BUFFER_EMPTY,
            RR0 => TX_BUFFER_EMPTY | RX_CHARACTER_AVAILABLE,
            RR1 => ALL_SENT,
            RR2 => self.vector(),
            _ => 0,
        }))
    }

    fn after_read(&mut self, request: Request) -> Option<SccOutput> {
        let (number, is_data) = port(request);
        let channel = &mut self.channels[number];
        if is_data {
            channel.received.pop_front().map(|_| SccOutput::Interrupt)
        } else {
            channel.pointer = 0;
            None
        }
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        request.now
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let ((number, is_data), value) = (port(request), lanes.low_byte());
        if is_data {
            request.log_ignored(lanes);
            return Ok(None);
        }
        let channel = &mut self.channels[number];
        match usize::from(std::mem::take(&mut channel.pointer) & 0x0F) {
            WR0 => {
                let command = value >> 3 & 7;
                channel.pointer = value & 7 | u8::from(command == POINT_HIGH) << 3;
                self.in_service &= command != RESET_HIGHEST_IUS;
            }
            shared @ (WR2 | WR9) => self.channels[CHANNEL_B].registers[shared] = value,
            register => {
                let raised = value & !std::mem::replace(&mut channel.registers[register], value);
                let polls = number == CHANNEL_B && register == WR5 && raised & RTS != 0;
                if polls && channel.registers[WR3] & RX_ENABLE != 0 && channel.received.is_empty() {
                    return Ok(Some(SccOutput::PollMouse));
                }
            }
        }
        Ok(None)
    }

    fn drive(output: SccOutput, board: &mut Hardware, _: &mut Ram, _: Cycles) {
        if let SccOutput::PollMouse = output {
            let packet = board.chips.mouse.poll(MouseReader::Scc).packet();
            board.chips.scc.channels[CHANNEL_B].received.extend(packet);
        }
    }

    fn interrupt_vector(&self) -> Option<u8> {
        let SccChannel { registers, received, .. } = &self.channels[CHANNEL_B];
        let is_requesting = !received.is_empty()
            && !self.in_service
            && registers[WR1] & RX_INTERRUPT_MODE != 0
            && registers[WR9] & MIE != 0;
        is_requesting.then(|| self.vector())
    }

    fn acknowledge(&mut self) {
        self.in_service = true;
    }
}
