//! The MC68901 multi-function peripheral: sixteen interrupt channels, eight inputs that show the
//! state of the CRTC and others, four timers, and the keyboard's serial port.

mod timer;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use self::timer::Timer;
use crate::clock::Clock;

const CLOCK_HZ: u64 = 4_000_000;

pub(crate) const GPIP: usize = 0;
const AER: usize = 1;
const DDR: usize = 2;
const IERA: usize = 3;
const IERB: usize = 4;
const IPRA: usize = 5;
const IPRB: usize = 6;
const ISRA: usize = 7;
const ISRB: usize = 8;
const IMRA: usize = 9;
const IMRB: usize = 10;
const VR: usize = 11;
const TACR: usize = 12;
const TBCR: usize = 13;
const TCDCR: usize = 14;
const TADR: usize = 15;
const TDDR: usize = 18;
const SCR: usize = 19;
const UCR: usize = 20;
const RSR: usize = 21;
const TSR: usize = 22;
pub(crate) const UDR: usize = 23;

/// In VR: a handler must clear its bit in ISRA or ISRB before its channel, or a lower, is heard.
const SOFTWARE_END_OF_INTERRUPT: u8 = 0x08;
/// In RSR, a byte is waiting. In TSR, another can be sent.
const BUFFER_READY: u8 = 0x80;
const RECEIVER_ON: u8 = 0x01;

/// The bits of GPIP.
pub(crate) mod input {
    /// Low while the YM2151 asks for an interrupt.
    pub(crate) const OPM: u8 = 0x08;
    /// High during vertical display. Timer A counts its edges.
    pub(crate) const DISPLAY: u8 = 0x10;
    /// Low on the raster that the CRTC's R09 names.
    pub(crate) const RASTER: u8 = 0x40;
    /// High during horizontal sync.
    pub(crate) const SYNC: u8 = 0x80;
    /// The rest: no alarm, no external power, the power switch on, and an unused input.
    pub(super) const STEADY: u8 = 0x23;
}

/// Interrupt channels, by number. A higher one wins.
const INPUT_CHANNELS: [u8; 8] = [0, 1, 2, 3, 6, 7, 14, 15];
const TIMER_CHANNELS: [u8; 4] = [13, 8, 5, 4];
const SENT_CHANNEL: u8 = 10;
const RECEIVED_CHANNEL: u8 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mfp {
    clock: Clock,
    /// The inputs as last reported. Only those that are [listened to](Self::listens_to) are fresh.
    inputs: u8,
    rising_edges: u8,
    direction: u8,
    // A bit for each channel: the A register is the high byte.
    enabled: u16,
    pending: u16,
    in_service: u16,
    unmasked: u16,
    vector: u8,
    timers: [Timer; 4],
    sync_character: u8,
    serial_format: u8,
    receiver: u8,
    transmitter: u8,
    received: u8,
}

impl Mfp {
    /// As the IPL leaves it: the keyboard and timer C, the 100 Hz tick, can interrupt.
    pub(crate) fn new(clock: Clock) -> Self {
        Self {
            clock,
            inputs: input::STEADY | input::OPM | input::RASTER,
            rising_edges: 0x06,
            direction: 0,
            enabled: 0x1826,
            pending: 0,
            in_service: 0,
            unmasked: 0xFFFF,
            vector: 0x40,
            timers: [Timer::new(8, 1), Timer::new(1, 13), Timer::new(7, 200), Timer::new(7, 20)],
            sync_character: 0,
            serial_format: 0x88,
            receiver: RECEIVER_ON,
            transmitter: 0x01,
            received: 0,
        }
    }

    pub(crate) fn is_plausible(&self, clock: Clock, now: Cycles) -> bool {
        let ticks = clock.ticks(now, CLOCK_HZ);
        self.clock == clock && self.timers.iter().all(|timer| timer.is_plausible(ticks))
    }

    /// What GPIP reads, given the levels of the inputs that change.
    pub(crate) fn gpip(levels: u8) -> u8 {
        levels | input::STEADY
    }

    pub(crate) fn peek(&self, register: usize, now: Cycles) -> u8 {
        let half = |channels: u16| channels.to_be_bytes()[1 - register % 2];
        match register {
            GPIP => self.inputs,
            AER => self.rising_edges,
            DDR => self.direction,
            IERA | IERB => half(self.enabled),
            IPRA | IPRB => half(self.pending),
            ISRA | ISRB => half(self.in_service),
            IMRA | IMRB => half(self.unmasked),
            VR => self.vector,
            TACR | TBCR => self.timers[register - TACR].control(),
            TCDCR => self.timers[2].control() << 4 | self.timers[3].control(),
            TADR..=TDDR => self.timers[register - TADR].count(self.clock.ticks(now, CLOCK_HZ)),
            SCR => self.sync_character,
            UCR => self.serial_format,
            RSR => self.receiver,
            TSR => self.transmitter | BUFFER_READY,
            UDR => self.received,
            _ => 0xFF,
        }
    }

    /// When a register other than GPIP next changes with no event to announce it.
    pub(crate) fn next_change(&self, register: usize, now: Cycles) -> Option<Cycles> {
        match register {
            TADR..=TDDR => self.timers[register - TADR]
                .next_count(self.clock.ticks(now, CLOCK_HZ))
                .map(|tick| self.clock.time_of(tick, CLOCK_HZ)),
            UDR => Some(now),
            _ => None,
        }
    }

    pub(crate) fn write(&mut self, register: usize, value: u8, now: Cycles) {
        self.run_timers(now);
        let tick = self.clock.ticks(now, CLOCK_HZ);
        let with_half = |channels: u16| {
            let mut bytes = channels.to_be_bytes();
            bytes[1 - register % 2] = value;
            u16::from_be_bytes(bytes)
        };
        match register {
            AER => self.rising_edges = value,
            DDR => self.direction = value,
            IERA | IERB => {
                self.enabled = with_half(self.enabled);
                self.pending &= self.enabled;
            }
            IPRA | IPRB => self.pending &= with_half(!0),
            ISRA | ISRB => self.in_service &= with_half(!0),
            IMRA | IMRB => self.unmasked = with_half(self.unmasked),
            VR => {
                self.vector = value & 0xF8;
                if value & SOFTWARE_END_OF_INTERRUPT == 0 {
                    self.in_service = 0;
                }
            }
            TACR | TBCR => self.timers[register - TACR].set_control(value & 0x0F, tick),
            TCDCR => {
                self.timers[2].set_control(value >> 4 & 7, tick);
                self.timers[3].set_control(value & 7, tick);
            }
            TADR..=TDDR => self.timers[register - TADR].set_data(value),
            SCR => self.sync_character = value,
            UCR => self.serial_format = value,
            RSR => self.receiver = self.receiver & BUFFER_READY | value & 0x03,
            TSR => self.transmitter = value & 0x2F,
            UDR => self.raise(SENT_CHANNEL),
            _ => {}
        }
    }

    fn is_enabled(&self, channel: u8) -> bool {
        self.enabled & 1 << channel != 0
    }

    fn raise(&mut self, channel: u8) {
        self.pending |= self.enabled & 1 << channel;
    }

    /// Whether an edge on `input`, one bit of GPIP, would make an interrupt pending.
    pub(crate) fn listens_to(&self, input: u8) -> bool {
        self.is_enabled(INPUT_CHANNELS[input.trailing_zeros() as usize])
    }

    /// Takes the levels of the inputs that change, and acts on their edges.
    pub(crate) fn set_inputs(&mut self, levels: u8) {
        let inputs = Self::gpip(levels);
        let edges = (inputs ^ self.inputs) & !(inputs ^ self.rising_edges);
        self.inputs = inputs;
        for (bit, channel) in INPUT_CHANNELS.into_iter().enumerate() {
            if edges & 1 << bit != 0 {
                self.raise(channel);
            }
        }
        if edges & input::DISPLAY != 0 && self.timers[0].count_event() {
            self.raise(TIMER_CHANNELS[0]);
        }
    }

    pub(crate) fn run_timers(&mut self, now: Cycles) {
        let tick = self.clock.ticks(now, CLOCK_HZ);
        for (timer, channel) in TIMER_CHANNELS.into_iter().enumerate() {
            if self.timers[timer].settle(tick) {
                self.raise(channel);
            }
        }
    }

    /// When a timer that can interrupt next runs out.
    pub(crate) fn next_timeout(&self) -> Option<Cycles> {
        let timers = self.timers.iter().zip(TIMER_CHANNELS);
        let enabled = timers.filter(|&(_, channel)| self.is_enabled(channel));
        let tick = enabled.filter_map(|(timer, _)| timer.timeout()).min()?;
        Some(self.clock.time_of(tick, CLOCK_HZ))
    }

    pub(crate) fn can_receive(&self) -> bool {
        self.receiver & (BUFFER_READY | RECEIVER_ON) == RECEIVER_ON
    }

    pub(crate) fn receive(&mut self, byte: u8) {
        self.received = byte;
        self.receiver |= BUFFER_READY;
        self.raise(RECEIVED_CHANNEL);
    }

    /// The CPU has read UDR.
    pub(crate) fn empty_receiver(&mut self) {
        self.receiver &= !BUFFER_READY;
    }

    /// The channel that asks for an interrupt, if any.
    pub(crate) fn request(&self) -> Option<u8> {
        let channel = (self.pending & self.unmasked).checked_ilog2()?;
        (self.in_service >> channel == 0).then_some(channel as u8)
    }

    /// Takes the request, and gives its vector.
    pub(crate) fn acknowledge(&mut self) -> Option<u8> {
        let channel = self.request()?;
        self.pending &= !(1 << channel);
        if self.vector & SOFTWARE_END_OF_INTERRUPT != 0 {
            self.in_service |= 1 << channel;
        }
        Some(self.vector & 0xF0 | channel)
    }
}
