//! The MC68901 multi-function peripheral: sixteen interrupt channels, eight inputs that show the
//! state of the CRTC and others, four timers, and the keyboard's serial port.
//!
//! Reference: XEiJ's `MC68901.java`. Registers have the names of Motorola's data sheet.

mod timer;

use serde::{Deserialize, Serialize};

use self::timer::Timer;
use crate::device::prelude::*;

const CLOCK_HZ: u64 = 4_000_000;

const GPIP: usize = 0;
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
const UDR: usize = 23;

/// In VR: a handler must clear its bit in ISRA or ISRB before its channel, or a lower, is heard.
const SOFTWARE_END_OF_INTERRUPT: u8 = 0x08;
/// In RSR, a byte is waiting. In TSR, another can be sent.
const BUFFER_READY: u8 = 0x80;
const RECEIVER_ON: u8 = 0x01;
/// Timer B clocks the USART. With a period of this many ticks, that is within 4% of the keyboard's
/// 2400 baud.
const KEYBOARD_CLOCK_PERIODS: std::ops::RangeInclusive<u64> = 50..=54;

/// The bits of GPIP.
pub(crate) mod gpip {
    /// Low while the YM2151 asks for an interrupt.
    pub(crate) const FM_IRQ: u8 = 0x08;
    /// High during vertical display. Timer A counts its edges.
    pub(crate) const V_DISP: u8 = 0x10;
    /// Low on the raster that the CRTC's R09 names.
    pub(crate) const CRTC_IRQ: u8 = 0x40;
    /// High during horizontal sync.
    pub(crate) const H_SYNC: u8 = 0x80;
    /// The rest: no alarm, no external power, the power switch on, and an unused input.
    pub(super) const STEADY: u8 = 0x23;
}

/// Interrupt channels, by number. A higher one wins.
const INPUT_CHANNELS: [u8; 8] = [0, 1, 2, 3, 6, 7, 14, 15];
const TIMER_CHANNELS: [u8; 4] = [13, 8, 5, 4];
const TRANSMIT_BUFFER_EMPTY: u8 = 10;
const RECEIVE_BUFFER_FULL: u8 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mfp {
    clock: Clock,
    /// The inputs as last sampled. Only those that are [enabled](Self::is_input_enabled) are fresh.
    gpip: u8,
    /// Active edge: a set bit chooses the rising one.
    aer: u8,
    /// Data direction.
    ddr: u8,
    // Interrupt enable, pending, in service and mask, with the A register in the high byte.
    ier: u16,
    ipr: u16,
    isr: u16,
    imr: u16,
    /// Vector.
    vr: u8,
    timers: [Timer; 4],
    /// When a timer that can interrupt next runs out.
    timeout_at: Cycles,
    // The USART: synchronous character, control, receiver status, transmitter status and data.
    scr: u8,
    ucr: u8,
    rsr: u8,
    tsr: u8,
    udr: u8,
}

pub(crate) enum MfpOutput {
    /// Other inputs may be enabled now, or the receiver, and a byte may have gone to the keyboard.
    Written {
        transmitted: Option<u8>,
    },
    ReceiverEmptied,
}

impl Device for Mfp {
    type Output = MfpOutput;

    /// The keyboard and timer C, the 100 Hz tick, can interrupt.
    fn new(config: Config) -> Self {
        let mut mfp = Self {
            clock: config.clock(),
            gpip: gpip::STEADY | gpip::FM_IRQ | gpip::CRTC_IRQ,
            aer: 0x06,
            ddr: 0,
            ier: 0x1826,
            ipr: 0,
            isr: 0,
            imr: 0xFFFF,
            vr: 0x40,
            timers: [Timer::new(8, 1), Timer::new(1, 13), Timer::new(7, 200), Timer::new(7, 20)],
            timeout_at: Cycles::NEVER,
            scr: 0,
            ucr: 0x88,
            rsr: RECEIVER_ON,
            tsr: 0x01,
            udr: 0,
        };
        mfp.schedule_timeout();
        mfp
    }

    /// Clears all but the timers' data, UDR and TSR.
    fn reset(&mut self, now: Cycles, _: Clock) -> Option<MfpOutput> {
        for register in (AER..=TCDCR).chain(SCR..=RSR) {
            self.write_register(register, 0, now);
        }
        self.rsr = 0;
        self.schedule_timeout();
        Some(MfpOutput::Written { transmitted: None })
    }

    #[inline]
    fn peek(&self, request: Request, board: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match request.register() {
            GPIP => board.chips.gpip_levels(request.now) | gpip::STEADY,
            register => self.peek_register(register, request.now),
        }))
    }

    fn after_read(&mut self, request: Request) -> Option<MfpOutput> {
        (request.register() == UDR).then(|| {
            self.rsr &= !BUFFER_READY;
            MfpOutput::ReceiverEmptied
        })
    }

    fn stable_until(&self, request: Request, bits: u16, board: &Hardware) -> Cycles {
        let Request { now, clock, .. } = request;
        match request.register() {
            GPIP => board.chips.video.beam_at(now).next_edge(bits as u8),
            register @ TADR..=TDDR => self.timers[register - TADR]
                .next_count(clock.ticks(now, CLOCK_HZ))
                .map_or(Cycles::NEVER, |tick| clock.time_of(tick, CLOCK_HZ)),
            UDR => now,
            _ => Cycles::NEVER,
        }
    }

    /// Edges from before a write must not count as coming after it.
    fn sample_inputs(board: &mut Hardware, now: Cycles) {
        board.chips.update_gpip(now);
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        self.write_register(request.register(), lanes.low_byte(), request.now);
        self.schedule_timeout();
        let transmitted = lanes.low().filter(|_| request.register() == UDR && self.is_in_step());
        Ok(Some(MfpOutput::Written { transmitted }))
    }

    fn next_event(&self) -> Cycles {
        self.timeout_at
    }

    fn run_event(&mut self, now: Cycles, _: Clock) -> Option<MfpOutput> {
        self.run_timers(now);
        self.schedule_timeout();
        None
    }

    fn drive(output: MfpOutput, board: &mut Hardware, _: &mut Ram, now: Cycles) {
        if let MfpOutput::Written { transmitted } = output {
            if transmitted.is_some_and(|byte| board.chips.keyboard.command(byte)) {
                board.chips.poll_mouse(now, board.clock);
            }
            board.chips.update_beam(now);
        }
        board.chips.update_keyboard(now);
    }

    fn interrupt_vector(&self) -> Option<u8> {
        self.requesting_channel().map(|channel| self.vr & 0xF0 | channel)
    }

    fn acknowledge(&mut self) {
        let channel = self.requesting_channel().map_or(0, |channel| 1 << channel);
        self.ipr &= !channel;
        if self.vr & SOFTWARE_END_OF_INTERRUPT != 0 {
            self.isr |= channel;
        }
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        let ticks = clock.ticks(now, CLOCK_HZ);
        self.clock == clock && self.timers.iter().all(|timer| timer.is_plausible(ticks))
    }
}

impl Mfp {
    fn peek_register(&self, register: usize, now: Cycles) -> u8 {
        let half = |channels: u16| channels.to_be_bytes()[1 - register % 2];
        match register {
            AER => self.aer,
            DDR => self.ddr,
            IERA | IERB => half(self.ier),
            IPRA | IPRB => half(self.ipr),
            ISRA | ISRB => half(self.isr),
            IMRA | IMRB => half(self.imr),
            VR => self.vr,
            TACR | TBCR => self.timers[register - TACR].control(),
            TCDCR => self.timers[2].control() << 4 | self.timers[3].control(),
            TADR..=TDDR => self.timers[register - TADR].count(self.clock.ticks(now, CLOCK_HZ)),
            SCR => self.scr,
            UCR => self.ucr,
            RSR => self.rsr,
            TSR => self.tsr | BUFFER_READY,
            UDR => self.udr,
            _ => 0xFF,
        }
    }

    fn write_register(&mut self, register: usize, value: u8, now: Cycles) {
        self.run_timers(now);
        let tick = self.clock.ticks(now, CLOCK_HZ);
        let with_half = |channels: u16| {
            let mut bytes = channels.to_be_bytes();
            bytes[1 - register % 2] = value;
            u16::from_be_bytes(bytes)
        };
        match register {
            AER => self.aer = value,
            DDR => self.ddr = value,
            IERA | IERB => {
                self.ier = with_half(self.ier);
                self.ipr &= self.ier;
            }
            IPRA | IPRB => self.ipr &= with_half(!0),
            ISRA | ISRB => self.isr &= with_half(!0),
            IMRA | IMRB => self.imr = with_half(self.imr),
            VR => {
                self.vr = value & 0xF8;
                if value & SOFTWARE_END_OF_INTERRUPT == 0 {
                    self.isr = 0;
                }
            }
            TACR | TBCR => self.timers[register - TACR].set_control(value & 0x0F, tick),
            TCDCR => {
                self.timers[2].set_control(value >> 4 & 7, tick);
                self.timers[3].set_control(value & 7, tick);
            }
            TADR..=TDDR => self.timers[register - TADR].set_data(value),
            SCR => self.scr = value,
            UCR => self.ucr = value,
            RSR => self.rsr = self.rsr & BUFFER_READY | value & 0x03,
            TSR => self.tsr = value & 0x2F,
            UDR => self.raise(TRANSMIT_BUFFER_EMPTY),
            _ => log::debug!("the MFP ignores the write of ${value:02X} to register {register}"),
        }
    }

    fn is_enabled(&self, channel: u8) -> bool {
        self.ier & 1 << channel != 0
    }

    fn raise(&mut self, channel: u8) {
        self.ipr |= self.ier & 1 << channel;
    }

    /// Whether an edge on `input`, one bit of GPIP, would make an interrupt pending.
    pub(crate) fn is_input_enabled(&self, input: u8) -> bool {
        self.is_enabled(INPUT_CHANNELS[input.trailing_zeros() as usize])
    }

    /// Whether an edge of one of the CRTC's signals can lead to an interrupt.
    #[inline]
    pub(crate) fn can_interrupt_on_beam(&self) -> bool {
        let inputs = [gpip::V_DISP, gpip::CRTC_IRQ, gpip::H_SYNC];
        self.is_enabled(TIMER_CHANNELS[0]) || inputs.into_iter().any(|it| self.is_input_enabled(it))
    }

    /// Takes the levels of the inputs that change, and acts on their edges.
    pub(crate) fn set_inputs(&mut self, levels: u8) {
        let inputs = levels | gpip::STEADY;
        let edges = (inputs ^ self.gpip) & !(inputs ^ self.aer);
        self.gpip = inputs;
        if edges == 0 {
            return;
        }
        for (bit, channel) in INPUT_CHANNELS.into_iter().enumerate() {
            if edges & 1 << bit != 0 {
                self.raise(channel);
            }
        }
        if edges & gpip::V_DISP != 0 && self.timers[0].count_event() {
            self.raise(TIMER_CHANNELS[0]);
        }
    }

    fn run_timers(&mut self, now: Cycles) {
        let tick = self.clock.ticks(now, CLOCK_HZ);
        for (timer, channel) in TIMER_CHANNELS.into_iter().enumerate() {
            if self.timers[timer].catch_up(tick) {
                self.raise(channel);
            }
        }
    }

    fn schedule_timeout(&mut self) {
        let timers = self.timers.iter().zip(TIMER_CHANNELS);
        let enabled = timers.filter(|&(_, channel)| self.is_enabled(channel));
        let tick = enabled.filter_map(|(timer, _)| timer.timeout()).min();
        self.timeout_at = tick.map_or(Cycles::NEVER, |tick| self.clock.time_of(tick, CLOCK_HZ));
    }

    pub(crate) fn can_receive(&self) -> bool {
        self.rsr & (BUFFER_READY | RECEIVER_ON) == RECEIVER_ON
    }

    /// Whether the USART runs at the keyboard's speed.
    fn is_in_step(&self) -> bool {
        self.timers[1].period().is_some_and(|ticks| KEYBOARD_CLOCK_PERIODS.contains(&ticks))
    }

    pub(crate) fn receive(&mut self, byte: u8) {
        if !self.is_in_step() {
            return log::debug!("a key is lost, since timer B does not give the MFP 2400 baud");
        }
        self.udr = byte;
        self.rsr |= BUFFER_READY;
        self.raise(RECEIVE_BUFFER_FULL);
    }

    fn requesting_channel(&self) -> Option<u8> {
        let channel = (self.ipr & self.imr).checked_ilog2()?;
        (self.isr >> channel == 0).then_some(channel as u8)
    }
}
