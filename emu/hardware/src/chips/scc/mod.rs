//! The Z8530 serial controller. Channel A is the RS-232C port, and channel B has the mouse.
//!
//! Only the asynchronous modes exist. The modem's lines never change, so neither channel has an
//! external/status interrupt.
//!
//! References: XEiJ's `Z8530.java`, and the IPL's settings. Registers and commands have the names
//! of Zilog's manual.

mod channel;

use serde::{Deserialize, Serialize};

use self::channel::Channel;
pub use self::channel::{LineFormat, Parity};
use crate::Peripheral;
use crate::device::prelude::*;

const A: usize = 1;
const B: usize = 0;

// Commands, in bits 5-3 of WR0. The channel obeys the others.
const POINT_HIGH: u8 = 1;
const RESET_HIGHEST_IUS: u8 = 7;
/// The interrupt vector. Like WR9, it is shared by both channels, and kept with B.
const WR2: usize = 2;
const WR9: usize = 9;
/// Vector includes status.
const VIS: u8 = 0x01;
/// Master interrupt enable.
const MIE: u8 = 0x08;
const STATUS_HIGH: u8 = 0x10;
const RESET_CHANNEL_B: u8 = 0x40;
const RESET_CHANNEL_A: u8 = 0x80;

/// The register that is the data port, for reads and writes.
const DATA: usize = 8;
/// In RR0: data carrier detect and clear to send.
const DCD_AND_CTS: u8 = 0x28;
/// The status in a vector when nothing is pending.
const NO_INTERRUPT: u8 = 3;

/// What the IPL writes, from WR0 up: 4800 baud with 2 stop bits for B, and 9600 with 1 for A.
const IPL_REGISTERS: [[u8; 16]; 2] = [
    [0, 0x10, 0x50, 0xC1, 0x4C, 0xE8, 0, 0, 0, MIE | VIS, 0, 0x56, 31, 0, 0x03, 0],
    [0, 0x10, 0, 0xC1, 0x44, 0xEA, 0, 0, 0, 0, 0, 0x56, 14, 0, 0x03, 0],
];

/// Ports 0 and 1 are channel B's command and data, 2 and 3 channel A's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scc {
    channels: [Channel; 2],
    /// The interrupts under service, at their bits in RR3. A higher one holds back those below.
    in_service: u8,
    /// Whether the RS-232C port has anything at its other end.
    pub(crate) has_cable: bool,
}

#[derive(Default)]
pub(crate) struct SccOutput {
    /// Channel A has begun to send this.
    sent: Option<u8>,
    /// Channel B's RTS has risen, which asks the mouse for a packet.
    polls_mouse: bool,
}

/// The channel of a port, and whether it is the data port.
fn port(request: Request) -> (usize, bool) {
    (request.register() / 2, request.register() % 2 == 1)
}

impl Scc {
    fn master_control(&self) -> u8 {
        self.channels[B].registers[WR9]
    }

    /// RR3.
    fn pending(&self) -> u8 {
        self.channels[A].pending() << 3 | self.channels[B].pending()
    }

    /// WR2, with the cause of the highest pending interrupt in three of its bits.
    fn vector_with_status(&self) -> u8 {
        let cause = |number: usize| Some((number as u8) << 2 | self.channels[number].cause()?);
        let status = cause(A).or(cause(B)).unwrap_or(NO_INTERRUPT);
        let vector = self.channels[B].registers[WR2];
        if self.master_control() & STATUS_HIGH == 0 {
            vector & !0x0E | status << 1
        } else {
            vector & !0x70 | status.reverse_bits() >> 1
        }
    }

    fn read_register(&self, number: usize, register: usize) -> u8 {
        let channel = &self.channels[number];
        // Registers that do not exist show others.
        match register {
            0 | 4 if number == A && self.has_cable => channel.rr0() | DCD_AND_CTS,
            0 | 4 => channel.rr0(),
            1 | 5 => channel.rr1(),
            2 | 6 if number == A => self.channels[B].registers[WR2],
            2 | 6 => self.vector_with_status(),
            3 | 7 if number == A => self.pending(),
            DATA => channel.peek_data(),
            12 => channel.registers[12],
            9 | 13 => channel.registers[13],
            11 | 15 => channel.registers[15] & 0xFA,
            _ => 0,
        }
    }

    fn write_register(&mut self, number: usize, register: usize, value: u8) {
        let channel = &mut self.channels[number];
        match (register, value >> 3 & 7) {
            (0, command) => {
                channel.pointer = value & 7 | u8::from(command == POINT_HIGH) << 3;
                channel.command(command);
                if command == RESET_HIGHEST_IUS {
                    self.in_service ^= highest(self.in_service);
                }
            }
            (WR2, _) => self.channels[B].registers[WR2] = value,
            (WR9, _) => {
                self.channels[B].registers[WR9] = value & 0x3F;
                for (number, bit) in [(A, RESET_CHANNEL_A), (B, RESET_CHANNEL_B)] {
                    if value & bit != 0 {
                        self.channels[number].reset();
                        self.in_service &= !(7 << (3 * number));
                    }
                }
            }
            (DATA, _) => channel.write_data(value),
            _ => channel.write(register, value),
        }
    }

    /// Starts whatever can now be sent or received, and gives what goes down the cable.
    fn start(&mut self, now: Cycles, clock: Clock) -> Option<u8> {
        self.channels[B].start_sending(false, now, clock);
        let sent = self.channels[A].start_sending(self.has_cable, now, clock);
        self.start_receiving(now, clock);
        sent
    }

    /// The far end of the cable waits for RTS. The mouse, once asked, does not.
    fn start_receiving(&mut self, now: Cycles, clock: Clock) {
        self.channels[B].start_receiving(now, clock);
        if self.channels[A].rts() {
            self.channels[A].start_receiving(now, clock);
        }
    }

    /// Queues a byte at the far end of the cable.
    pub(crate) fn send_to_port(&mut self, byte: u8, now: Cycles, clock: Clock) {
        if self.has_cable {
            self.channels[A].incoming.push_back(byte);
            self.start_receiving(now, clock);
        }
    }

    /// How many bytes wait there.
    pub(crate) fn port_backlog(&self) -> usize {
        self.channels[A].incoming.len()
    }

    pub(crate) fn port_format(&self) -> Option<LineFormat> {
        self.channels[A].format()
    }

    /// Takes the byte that waits for the port's transmitter.
    pub(crate) fn take_unsent(&mut self) -> Option<u8> {
        self.channels[A].take_unsent(self.has_cable)
    }

    /// Whether each byte from the mouse would interrupt with `vector`.
    pub(crate) fn mouse_interrupts_with(&self, vector: u8) -> bool {
        let Channel { registers, .. } = &self.channels[B];
        self.channels[B].interrupts_on_each_byte()
            && registers[WR9] & (MIE | VIS | STATUS_HIGH) == MIE | VIS
            && registers[WR2] & !0x0E | channel::RX_AVAILABLE << 1 == vector
    }

    /// Whether a packet from the mouse would be received, and none is on its way.
    pub(crate) fn can_hear_mouse(&self) -> bool {
        self.channels[B].is_receiving() && self.channels[B].incoming.is_empty()
    }

    pub(crate) fn send_from_mouse(&mut self, packet: [u8; 3], now: Cycles, clock: Clock) {
        self.channels[B].incoming.extend(packet);
        self.start_receiving(now, clock);
    }
}

fn highest(bits: u8) -> u8 {
    bits.checked_ilog2().map_or(0, |bit| 1 << bit)
}

impl Device for Scc {
    type Output = SccOutput;

    fn new(_: Config) -> Self {
        Self { channels: IPL_REGISTERS.map(Channel::new), in_service: 0, has_cable: false }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<SccOutput> {
        self.write_register(B, WR9, RESET_CHANNEL_A | RESET_CHANNEL_B);
        None
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let (number, is_data) = port(request);
        let register = if is_data { DATA } else { self.channels[number].selected() };
        Ok(self.read_register(number, register).into())
    }

    fn after_read(&mut self, request: Request) -> Option<SccOutput> {
        let (number, is_data) = port(request);
        let channel = &mut self.channels[number];
        (is_data || channel.take_selected() == DATA).then(|| {
            channel.take_data();
            SccOutput::default()
        })
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        let (number, is_data) = port(request);
        if is_data || self.channels[number].pointer != 0 { request.now } else { Cycles::NEVER }
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let ((number, is_data), had_rts) = (port(request), self.channels[B].rts());
        let register = if is_data { DATA } else { self.channels[number].take_selected() };
        self.write_register(number, register, lanes.low_byte());
        let polls_mouse = !had_rts && self.channels[B].rts();
        Ok(Some(SccOutput { sent: self.start(request.now, request.clock), polls_mouse }))
    }

    fn next_event(&self) -> Cycles {
        self.channels[A].next_event().min(self.channels[B].next_event())
    }

    fn run_event(&mut self, now: Cycles, clock: Clock) -> Option<SccOutput> {
        for channel in &mut self.channels {
            channel.finish_characters(now);
        }
        Some(SccOutput { sent: self.start(now, clock), polls_mouse: false })
    }

    fn drive(output: SccOutput, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        if let Some(byte) = output.sent {
            board.send(Peripheral::Serial, byte, now);
        }
        if output.polls_mouse {
            board.chips.poll_mouse(now, board.clock);
        }
    }

    fn interrupt_vector(&self) -> Option<u8> {
        let control = self.master_control();
        (control & MIE != 0 && highest(self.pending()) > self.in_service).then(|| {
            if control & VIS == 0 {
                self.channels[B].registers[WR2]
            } else {
                self.vector_with_status()
            }
        })
    }

    fn acknowledge(&mut self) {
        self.in_service |= highest(self.pending());
    }
}
