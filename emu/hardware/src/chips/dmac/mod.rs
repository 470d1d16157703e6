//! The HD63450 DMA controller: four channels that copy between any two places in the map.
//!
//! A transfer at the maximum rate is done at once, and one at a limited rate in bursts. The CPU then
//! waits for as long as [`Timing`](crate::Timing) says that their bus cycles took.
//!
//! Reference: XEiJ's `HD63450.java`. Registers have the names of Hitachi's data sheet.

mod channel;
mod transfer;

use serde::{Deserialize, Serialize};
use x68kit_m68k::{Access, AccessSize, Address, Response};

use self::channel::{DmaChannel, RequestMode};
use self::transfer::DmaBus;
use crate::device::prelude::*;

/// The channel whose request line the ADPCM chip drives.
pub(crate) const ADPCM_CHANNEL: usize = 3;

const CHANNEL_BYTES: usize = 0x40;
/// A channel at a limited rate moves this many operands at a time, with this long between.
const BURST_OPERANDS: u32 = 16;
const BURST_GAP_MICROSECONDS: u64 = 32;
/// At the maximum rate, a longer transfer goes on in bursts. A chain can be endless.
const MAX_OPERANDS_AT_ONCE: u32 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dmac {
    channels: [DmaChannel; 4],
    burst_at: Cycles,
}

/// What the DMAC wants the bus for.
pub(crate) enum BusRequest {
    /// Nothing yet, but a channel may have been released from its halt.
    Later,
    Start(usize),
    Burst,
}

impl Device for Dmac {
    type Output = BusRequest;

    /// The vectors are from $64 up.
    fn new(_: Config) -> Self {
        Self { channels: [0x64, 0x66, 0x68, 0x6A].map(DmaChannel::new), burst_at: Cycles::NEVER }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<BusRequest> {
        self.channels.iter_mut().for_each(DmaChannel::reset);
        self.burst_at = Cycles::NEVER;
        None
    }

    fn peek(&self, Request { offset, .. }: Request, _: &Hardware) -> Result<u16, BusError> {
        let (channel, offset) = (&self.channels[offset / CHANNEL_BYTES], offset % CHANNEL_BYTES);
        Ok(u16::from_be_bytes([channel.peek(offset), channel.peek(offset + 1)]))
    }

    fn write(&mut self, Request { offset, .. }: Request, lanes: Lanes) -> Written<Self> {
        let (number, offset) = (offset / CHANNEL_BYTES, offset % CHANNEL_BYTES);
        let mut starts = false;
        for (offset, byte) in [(offset, lanes.high()), (offset + 1, lanes.low())] {
            starts |= byte.is_some_and(|byte| self.channels[number].write(offset, byte));
        }
        Ok(Some(if starts { BusRequest::Start(number) } else { BusRequest::Later }))
    }

    fn next_event(&self) -> Cycles {
        self.burst_at
    }

    fn run_event(&mut self, _: Cycles, _: Clock) -> Option<BusRequest> {
        self.burst_at = Cycles::NEVER;
        Some(BusRequest::Burst)
    }

    fn drive(request: BusRequest, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
        let mut bus = BusMaster { board, ram, now };
        match request {
            BusRequest::Later => {}
            BusRequest::Start(number) => bus.grant(number, |channel, bus| {
                channel.start(bus);
                if channel.request_mode() == Some(RequestMode::MaximumRate) {
                    channel.transfer(bus, MAX_OPERANDS_AT_ONCE);
                }
            }),
            BusRequest::Burst => {
                for number in 0..bus.board.chips.dmac.channels.len() {
                    if bus.board.chips.dmac.channels[number].is_auto_requesting() {
                        bus.grant(number, |channel, bus| channel.transfer(bus, BURST_OPERANDS));
                    }
                }
            }
        }
        let dmac = &mut board.chips.dmac;
        if dmac.burst_at == Cycles::NEVER
            && dmac.channels.iter().any(DmaChannel::is_auto_requesting)
        {
            dmac.burst_at = board.clock.after(now + board.hold, BURST_GAP_MICROSECONDS);
        }
    }

    /// The request stands until the channel's status is cleared.
    fn interrupt_vector(&self) -> Option<u8> {
        self.channels.iter().find_map(DmaChannel::interrupt_vector)
    }
}

/// A device pulls a channel's request line, for one operand.
pub(crate) fn request(number: usize, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
    if board.chips.dmac.channels[number].request_mode() == Some(RequestMode::External) {
        BusMaster { board, ram, now }.grant(number, |channel, bus| channel.transfer(bus, 1));
    }
}

/// The bus while the DMAC has it: the whole map but the DMAC itself, in supervisor state.
struct BusMaster<'a> {
    board: &'a mut Hardware,
    ram: &'a mut Ram,
    now: Cycles,
}

impl BusMaster<'_> {
    fn grant(&mut self, number: usize, work: impl FnOnce(&mut DmaChannel, &mut Self)) {
        let mut channel = self.board.chips.dmac.channels[number];
        work(&mut channel, self);
        self.board.chips.dmac.channels[number] = channel;
    }

    fn access(&self, address: u32, size: AccessSize) -> Result<Access, BusError> {
        let access = Access::supervisor(Address(address), size, self.now);
        if Region::at(access.address) == Some(Region::Dmac) { Err(BusError) } else { Ok(access) }
    }

    fn hold<T>(&mut self, Response { result, wait }: Response<T>) -> Result<T, BusError> {
        self.board.hold += self.board.timing.dma_cycle() + wait;
        result
    }
}

impl DmaBus for BusMaster<'_> {
    fn read(&mut self, address: u32, size: AccessSize) -> Result<u16, BusError> {
        self.board.note_read(Address(address), size.bytes());
        let response = self.board.read_cycle(self.ram, self.access(address, size)?);
        self.hold(response)
    }

    fn write(&mut self, address: u32, size: AccessSize, value: u16) -> Result<(), BusError> {
        let response = self.board.write_cycle(self.ram, self.access(address, size)?, value);
        self.hold(response)
    }
}
