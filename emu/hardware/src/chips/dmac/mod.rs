//! The HD63450 DMA controller: four channels that copy between any two places in the map.
//!
//! Reference: XEiJ's `HD63450.java`. Registers have the names of Hitachi's data sheet.

mod arbiter;
mod channel;
mod transfer;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Subcycles;

use self::arbiter::BusMaster;
use self::channel::{DmaChannel, PCS, PCT, RequestMode};
use crate::device::prelude::*;

/// The channel whose request line the ADPCM chip drives.
pub(crate) const ADPCM_CHANNEL: usize = 3;

const CHANNEL_BYTES: usize = 0x40;
/// The general control register, which has the limited rate's burst time and bandwidth ratio.
const GCR: usize = 0xFF;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dmac {
    channels: [DmaChannel; 4],
    gcr: u8,
    burst_at: Cycles,
    /// The DMAC cannot begin a transfer before then.
    selected_until: Subcycles,
    /// How long the CPU has been without the bus.
    operands_in_a_row: u32,
}

/// What the DMAC has to act on.
pub(crate) enum BusRequest {
    /// The CPU is in its registers, and may have started this channel.
    Selected(Option<usize>),
    Burst,
}

impl Dmac {
    /// The channel of the highest priority among those that make their own requests.
    fn auto_requesting(&self) -> Option<(usize, RequestMode)> {
        let modes = self.channels.iter().map(DmaChannel::request_mode).enumerate();
        modes
            .filter_map(|(number, mode)| Some((number, mode?)))
            .filter(|&(_, mode)| mode != RequestMode::External)
            .min_by_key(|&(number, mode)| {
                (mode == RequestMode::LimitedRate, self.channels[number].cpr)
            })
    }

    fn peek_byte(&self, offset: usize) -> u8 {
        if offset == GCR {
            return self.gcr;
        }
        self.channels[offset / CHANNEL_BYTES].peek(offset % CHANNEL_BYTES)
    }
}

impl Device for Dmac {
    type Output = BusRequest;

    /// The vectors are from $64 up. Of the control lines, only the expansion slot's is high.
    fn new(_: Config) -> Self {
        let mut channels = [0x64, 0x66, 0x68, 0x6A].map(DmaChannel::new);
        channels[2].csr = PCS;
        let (burst_at, selected_until) = (Cycles::NEVER, Subcycles::ZERO);
        Self { channels, gcr: 0, burst_at, selected_until, operands_in_a_row: 0 }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<BusRequest> {
        self.channels.iter_mut().for_each(DmaChannel::reset);
        (self.gcr, self.burst_at) = (0, Cycles::NEVER);
        None
    }

    fn peek(&self, Request { offset, .. }: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from_be_bytes([self.peek_byte(offset), self.peek_byte(offset + 1)]))
    }

    fn after_read(&mut self, _: Request) -> Option<BusRequest> {
        (self.burst_at != Cycles::NEVER).then_some(BusRequest::Selected(None))
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        if self.burst_at == Cycles::NEVER { Cycles::NEVER } else { request.now }
    }

    fn write(&mut self, Request { offset, .. }: Request, lanes: Lanes) -> Written<Self> {
        let (number, mut starts) = (offset / CHANNEL_BYTES, false);
        for (offset, byte) in [(offset, lanes.high()), (offset + 1, lanes.low())] {
            match byte {
                Some(byte) if offset == GCR => self.gcr = byte & 0x0F,
                Some(byte) => starts |= self.channels[number].write(offset % CHANNEL_BYTES, byte),
                None => {}
            }
        }
        Ok(Some(BusRequest::Selected(starts.then_some(number))))
    }

    fn next_event(&self) -> Cycles {
        self.burst_at
    }

    fn run_event(&mut self, _: Cycles, _: Clock) -> Option<BusRequest> {
        self.burst_at = Cycles::NEVER;
        Some(BusRequest::Burst)
    }

    fn drive(request: BusRequest, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
        match request {
            BusRequest::Selected(started) => {
                board.select_dmac(now);
                if let Some(number) = started {
                    BusMaster::new(board, ram, now).steal(number, DmaChannel::start);
                }
            }
            BusRequest::Burst => BusMaster::new(board, ram, now).burst(),
        }
        board.schedule_dma(now);
    }

    /// The request stands until the channel's status is cleared.
    fn interrupt_vector(&self) -> Option<u8> {
        let requests = self.channels.iter().filter(|channel| channel.interrupt_vector().is_some());
        requests.min_by_key(|channel| channel.cpr)?.interrupt_vector()
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        self.selected_until.floor() <= now + Cycles(clock.hz()) && self.operands_in_a_row < 1 << 31
    }
}

/// A device pulls a channel's request line, for one operand.
pub(crate) fn request(number: usize, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
    let channel = &mut board.chips.dmac.channels[number];
    let is_served = channel.request_mode() == Some(RequestMode::External);
    // That channel's control line is wired to its request line, which stays low until it is served.
    if number == ADPCM_CHANNEL {
        channel.csr = channel.csr & !(PCT | PCS) | if is_served { PCS } else { PCT };
    }
    if is_served {
        BusMaster::new(board, ram, now).steal(number, DmaChannel::transfer);
    }
}
