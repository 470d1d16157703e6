//! The SASI interface: a port on the [bus](super::disk_bus) of the hard disks.
//!
//! Reference: XEiJ's `HDC.java`.

use serde::{Deserialize, Serialize};

use super::disk_bus::{DiskBus, Phase};
use super::dmac;
use super::io_controller::Source;
use crate::device::prelude::*;

const DATA: usize = 0;
/// Written, ends a selection.
const STATUS: usize = 1;
const RESET: usize = 2;

const BSY: u8 = 0x02;
const REQ: u8 = 0x01;

const DMA_CHANNEL: usize = 1;
/// Data is offered to the DMAC in bursts, at about 640 KB a second.
const BURST_BYTES: usize = 32;
const BURST_MICROSECONDS: u64 = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sasi {
    pub(crate) bus: DiskBus,
    /// The target waits with its first request until the selection has ended.
    is_selecting: bool,
    burst_at: Cycles,
}

/// Whether the interface asks the DMAC for transfers. Its interrupt line may have changed.
pub(crate) struct DataRequest(bool);

impl Sasi {
    fn is_moving_data(&self) -> bool {
        matches!(self.bus.phase(), Phase::DataIn | Phase::DataOut)
    }
}

impl Device for Sasi {
    type Output = DataRequest;

    fn new(_: Config) -> Self {
        Self { bus: DiskBus::default(), is_selecting: false, burst_at: Cycles::NEVER }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<DataRequest> {
        self.bus.release();
        Some(DataRequest(false))
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match (request.register(), self.bus.phase()) {
            (DATA, _) => self.bus.peek(),
            (STATUS, Phase::BusFree) => 0,
            (STATUS, _) if self.is_selecting => BSY,
            (STATUS, phase) => {
                let [message, command, input] = phase.signals().map(u8::from);
                message << 4 | command << 3 | input << 2 | BSY | REQ
            }
            _ => 0xFF,
        }))
    }

    fn after_read(&mut self, request: Request) -> Option<DataRequest> {
        (request.register() == DATA).then(|| {
            self.bus.receive();
            DataRequest(false)
        })
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        if request.register() == DATA { request.now } else { self.burst_at }
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        match request.register() {
            DATA => self.bus.send(lanes.low_byte()),
            STATUS => self.is_selecting = false,
            RESET => self.bus.release(),
            _ => self.is_selecting = self.bus.select(lanes.low_byte().trailing_zeros() as u8),
        }
        Ok(Some(DataRequest(false)))
    }

    fn next_event(&self) -> Cycles {
        self.burst_at
    }

    fn run_event(&mut self, _: Cycles, _: Clock) -> Option<DataRequest> {
        self.burst_at = Cycles::NEVER;
        Some(DataRequest(true))
    }

    fn drive(DataRequest(is_made): DataRequest, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
        for _ in 0..BURST_BYTES {
            if is_made && board.chips.sasi.is_moving_data() {
                dmac::request(DMA_CHANNEL, board, ram, now);
            }
        }
        let sasi = &mut board.chips.sasi;
        if sasi.is_moving_data() {
            sasi.burst_at = sasi.burst_at.min(board.clock.after(now, BURST_MICROSECONDS));
        }
        let has_ended = sasi.bus.phase() == Phase::Status;
        board.chips.io_controller.set_line(Source::HardDisk, has_ended);
    }
}
