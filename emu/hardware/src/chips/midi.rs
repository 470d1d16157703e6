//! The MIDI board CZ-6BM1, whose chip is a YM3802: its transmitter, its timers and its interrupts.
//!
//! Nothing is connected to its input. The tape synchroniser, the playback and recording counters and
//! the real-time messages that the chip can make by itself are not emulated.
//!
//! References: MAME's `ym3802.cpp`, the MiSTer core's `em3802.vhd`, and px68k's `midi.c` for the
//! timers' unit. Registers have Yamaha's numbers: the group, and then the port.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Peripheral;
use crate::device::prelude::*;

/// Where its eight ports are in the region. A second board would follow them.
const PORTS: std::ops::Range<usize> = 0x1A00..0x1A10;

// Ports 0 to 3 are the same in every group.
const IVR: u8 = 0x00;
const RGR: u8 = 0x01;
const INITIAL_CLEAR: u8 = 0x80;
const ISR: u8 = 0x02;
const ICR: u8 = 0x03;
const IOR: u8 = 0x04;
const IMR: u8 = 0x05;
/// IRQ-1 comes with each MIDI clock, not with each click.
const CT: u8 = 0x08;
const IER: u8 = 0x06;
const TRR: u8 = 0x44;
const TSR: u8 = 0x54;
const TX_EMPTY: u8 = 0x80;
const TX_READY: u8 = 0x40;
const TX_BUSY: u8 = 0x01;
const TCR: u8 = 0x55;
const TX_CLEAR: u8 = 0x80;
const TX_ENABLE: u8 = 0x01;
const TDR: u8 = 0x56;
/// The click counter.
const CDR: u8 = 0x67;
/// The low byte of the general timer's period. The high one follows, and then the MIDI-clock timer's.
const GTR: u8 = 0x84;
const MTR_HIGH: u8 = 0x87;
/// In CDR and in a timer's high byte: the count starts over.
const LOAD: u8 = 0x80;

// In ISR, ICR and IER. The lowest wins.
const IRQ_CLOCK: u8 = 0x02;
const IRQ_TX_EMPTY: u8 = 0x40;
const IRQ_GENERAL_TIMER: u8 = 0x80;

const FIFO_DEPTH: usize = 16;
const BITS_A_BYTE: u64 = 10;
const CLKM_HZ: u64 = 1_000_000;
const CLKF_HZ: u64 = 614_400;
/// The timers count every 8 microseconds.
const TIMER_HZ: u64 = 125_000;

/// Times are ticks of [`TIMER_HZ`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Timer {
    period: u16,
    /// When it next runs out, unless it is stopped.
    due: Option<u64>,
}

impl Timer {
    fn write(&mut self, is_high: bool, value: u8, tick: u64) {
        let [high, low] = self.period.to_be_bytes();
        self.period = u16::from_be_bytes(if is_high { [value & 0x3F, low] } else { [high, value] });
        if is_high && value & LOAD != 0 || self.due.is_none() {
            self.reload(tick);
        }
    }

    /// A period of 0 or 1 does not work.
    fn reload(&mut self, tick: u64) {
        self.due = (self.period > 1).then(|| tick + u64::from(self.period));
    }

    /// Says whether it runs out at `tick`.
    fn run(&mut self, tick: u64) -> bool {
        let is_due = self.due.is_some_and(|due| due <= tick);
        if is_due {
            self.reload(tick);
        }
        is_due
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Ym3802 {
    rgr: u8,
    isr: u8,
    ior: u8,
    imr: u8,
    ier: u8,
    trr: u8,
    tcr: u8,
    cdr: u8,
    /// MIDI clocks until the next click.
    clicks_left: u8,
    /// The general timer and the MIDI-clock timer.
    timers: [Timer; 2],
    fifo: VecDeque<u8>,
    /// When the byte that is being sent has gone.
    sent_at: Cycles,
    event_at: Cycles,
}

impl Ym3802 {
    const CLEARED: Self = Self {
        rgr: 0,
        isr: 0,
        ior: 0,
        imr: 0,
        ier: 0,
        trr: 0,
        tcr: 0,
        cdr: 0,
        clicks_left: 0,
        timers: [Timer { period: 0, due: None }; 2],
        fifo: VecDeque::new(),
        sent_at: Cycles::NEVER,
        event_at: Cycles::NEVER,
    };

    fn vector(&self) -> u8 {
        self.ior & 0xE0 | ((self.isr & self.ier).trailing_zeros() as u8) << 1
    }

    fn read(&self, register: u8) -> u8 {
        let flag = |is_set, bit| if is_set { bit } else { 0 };
        match register {
            IVR => self.vector(),
            ISR => self.isr,
            TSR => {
                flag(self.fifo.is_empty(), TX_EMPTY)
                    | flag(self.fifo.len() < FIFO_DEPTH, TX_READY)
                    | flag(self.sent_at != Cycles::NEVER, TX_BUSY)
            }
            _ => 0,
        }
    }

    fn write(&mut self, register: u8, value: u8, tick: u64) {
        match register {
            RGR if value & INITIAL_CLEAR != 0 => *self = Self::CLEARED,
            RGR => self.rgr = value,
            ICR => self.isr &= !value,
            IOR => self.ior = value,
            IMR => self.imr = value,
            IER => self.ier = value,
            TRR => self.trr = value,
            TCR => {
                self.tcr = value;
                if value & TX_CLEAR != 0 {
                    self.fifo.clear();
                }
            }
            TDR if self.fifo.len() < FIFO_DEPTH => {
                self.fifo.push_back(value);
                self.isr &= !IRQ_TX_EMPTY;
            }
            CDR => {
                self.cdr = value & !LOAD;
                if value & LOAD != 0 {
                    self.clicks_left = self.cdr;
                }
            }
            GTR..=MTR_HIGH => {
                self.timers[usize::from(register - GTR) / 2].write(register % 2 == 1, value, tick);
            }
            _ => log::debug!("the YM3802 ignores the write of ${value:02X} to R{register:02X}"),
        }
    }

    fn run_timers(&mut self, tick: u64) {
        let [general, midi_clock] = self.timers.each_mut().map(|timer| timer.run(tick));
        let mut clicks = false;
        if midi_clock && self.cdr != 0 {
            clicks = self.clicks_left <= 1;
            self.clicks_left = if clicks { self.cdr } else { self.clicks_left - 1 };
        }
        if general {
            self.isr |= IRQ_GENERAL_TIMER;
        }
        if if self.imr & CT == 0 { clicks } else { midi_clock } {
            self.isr |= IRQ_CLOCK;
        }
    }

    fn byte_time(&self, clock: Clock) -> Cycles {
        let (divisor, hz) = match self.trr & 0x1F {
            0x00..0x08 => (16, CLKM_HZ),
            0x08..0x10 => (32, CLKM_HZ),
            0x10..0x18 => (32, CLKF_HZ),
            rate => (64 << (rate & 7), CLKF_HZ),
        };
        clock.time_of(BITS_A_BYTE * divisor, hz)
    }

    /// Starts to send a byte if one can go, gives it, and schedules the next event.
    fn start(&mut self, now: Cycles, clock: Clock) -> Option<u8> {
        let can_send = self.sent_at == Cycles::NEVER && self.tcr & TX_ENABLE != 0;
        let byte = self.fifo.pop_front_if(|_| can_send);
        if byte.is_some() {
            self.sent_at = now + self.byte_time(clock);
            if self.fifo.is_empty() {
                self.isr |= IRQ_TX_EMPTY;
            }
        }
        let timeouts = self.timers.iter().filter_map(|timer| timer.due);
        self.event_at =
            timeouts.map(|tick| clock.time_of(tick, TIMER_HZ)).fold(self.sent_at, Cycles::min);
        byte
    }
}

/// The slot, which is empty unless the user asks for the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MidiBoard(Option<Ym3802>);

impl MidiBoard {
    pub(crate) fn fit(&mut self) {
        self.0.get_or_insert(Ym3802::CLEARED);
    }

    pub(crate) fn is_fitted(&self) -> bool {
        self.0.is_some()
    }

    /// Takes a byte that waits for the transmitter.
    pub(crate) fn take_unsent(&mut self) -> Option<u8> {
        self.0.as_mut().filter(|chip| chip.tcr & TX_ENABLE != 0)?.fifo.pop_front()
    }
}

fn register(chip: &Ym3802, request: Request) -> Result<u8, BusError> {
    match (request.register() % 8) as u8 {
        _ if !PORTS.contains(&request.offset) => Err(BusError),
        port @ ..=ICR => Ok(port),
        port => Ok(chip.rgr << 4 | port),
    }
}

impl Device for MidiBoard {
    /// The byte that starts on its way to MIDI OUT.
    type Output = u8;

    fn new(_: Config) -> Self {
        Self(None)
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<u8> {
        *self.0.as_mut()? = Ym3802::CLEARED;
        None
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        let chip = self.0.as_ref().ok_or(BusError)?;
        Ok(chip.read(register(chip, request)?).into())
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let (chip, Request { now, clock, .. }) = (self.0.as_mut().ok_or(BusError)?, request);
        chip.write(register(chip, request)?, lanes.low_byte(), clock.ticks(now, TIMER_HZ));
        Ok(chip.start(now, clock))
    }

    fn next_event(&self) -> Cycles {
        self.0.as_ref().map_or(Cycles::NEVER, |chip| chip.event_at)
    }

    fn run_event(&mut self, now: Cycles, clock: Clock) -> Option<u8> {
        let chip = self.0.as_mut()?;
        if chip.sent_at <= now {
            chip.sent_at = Cycles::NEVER;
        }
        chip.run_timers(clock.ticks(now, TIMER_HZ));
        chip.start(now, clock)
    }

    fn drive(byte: u8, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        board.send(Peripheral::Midi, byte, now);
    }

    fn interrupt_vector(&self) -> Option<u8> {
        self.0.as_ref().filter(|chip| chip.isr & chip.ier != 0).map(Ym3802::vector)
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        let latest = clock.ticks(now, TIMER_HZ) + u64::from(u16::MAX);
        self.0.iter().flat_map(|chip| chip.timers).all(|timer| timer.due <= Some(latest))
    }
}
