//! The uPD72065 floppy disk controller, with its [drives].
//!
//! Sectors come by at the times that a floppy turning at 360 rpm gives them, and each byte must be
//! taken in time. A change of a drive's readiness causes no interrupt of the controller's.
//!
//! Reference: XEiJ's `FDC.java`. Names are those of NEC's data sheet.

mod command;
mod drives;
mod status;
mod transfer;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Address;

use self::command::Command;
use self::drives::Drives;
use self::status::{main, st0, st3};
use self::transfer::Transfer;
use super::dmac;
use super::io_controller::Source;
use crate::device::prelude::*;
use crate::scheduler::MAX_DELAY_SECONDS;

const STATUS: usize = 0;
const DATA: usize = 1;
const DRIVE_CONTROL: usize = 2;

/// Written to the status port.
const SOFTWARE_RESET: u8 = 0x36;
const DMA_CHANNEL: usize = 0;
/// The most steps that a recalibration takes.
const RECALIBRATE_STEPS: i16 = 255;

/// What the controller knows of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Unit {
    /// The present cylinder number.
    pcn: u8,
    /// ST0 of a seek that has not been sensed, and when the seek ends.
    seek: Option<(u8, Cycles)>,
    has_arrived: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fdc {
    pub(crate) drives: Drives,
    /// The bytes of the command so far.
    command: Vec<u8>,
    transfer: Option<Transfer>,
    result: VecDeque<u8>,
    /// A transfer has ended, and its result has not been touched.
    has_ended: bool,
    units: [Unit; 4],
    /// A step takes 16 ms, less this many.
    srt: u8,
    uses_dma: bool,
    event_at: Cycles,
}

/// Whether the controller asks the DMAC for a transfer. Its interrupt lines may have changed.
pub(crate) struct DataRequest(bool);

impl Device for Fdc {
    type Output = DataRequest;

    fn new(_: Config) -> Self {
        Self {
            drives: Drives::new(),
            command: Vec::new(),
            transfer: None,
            result: VecDeque::new(),
            has_ended: false,
            units: Default::default(),
            srt: 13,
            uses_dma: true,
            event_at: Cycles::NEVER,
        }
    }

    fn reset(&mut self, _: Cycles, _: Clock) -> Option<DataRequest> {
        self.abort();
        self.units = Default::default();
        self.drives.reset();
        Some(self.settle())
    }

    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match request.register() {
            STATUS => self.status(),
            DATA => self.data(),
            DRIVE_CONTROL => self.drives.status(),
            _ => 0xFF,
        }))
    }

    fn after_read(&mut self, request: Request) -> Option<DataRequest> {
        match request.register() {
            DATA => self.take_data(),
            DRIVE_CONTROL => self.drives.has_changed = false,
            _ => return None,
        }
        Some(DataRequest(false))
    }

    fn stable_until(&self, request: Request, _: u16, _: &Hardware) -> Cycles {
        match request.register() {
            DATA => request.now,
            DRIVE_CONTROL if self.drives.has_changed => request.now,
            _ => self.event_at,
        }
    }

    fn sample_inputs(board: &mut Hardware, _: Cycles) {
        board.chips.fdc.drives.is_forced_ready = board.chips.sound.forces_floppy_ready();
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let value = lanes.low_byte();
        match request.register() {
            STATUS if value == SOFTWARE_RESET => {
                self.abort();
                self.units = Default::default();
            }
            STATUS => request.log_ignored(lanes),
            DATA => self.put_data(value, request.now, request.clock),
            DRIVE_CONTROL => self.drives.write_control(value),
            _ => self.drives.select = value,
        }
        Ok(Some(self.settle()))
    }

    fn next_event(&self) -> Cycles {
        self.event_at
    }

    fn run_event(&mut self, now: Cycles, clock: Clock) -> Option<DataRequest> {
        self.drives.insert_due(now);
        for unit in &mut self.units {
            unit.has_arrived = unit.seek.is_some_and(|(_, end)| end <= now);
        }
        let is_due = self.transfer.as_ref().is_some_and(|transfer| transfer.due <= now);
        if is_due {
            self.advance_transfer(clock);
        }
        self.settle();
        Some(DataRequest(is_due && self.uses_dma && self.wants_byte()))
    }

    fn drive(DataRequest(is_made): DataRequest, board: &mut Hardware, ram: &mut Ram, now: Cycles) {
        if is_made && is_dma_active(board, now) {
            dmac::request(DMA_CHANNEL, board, ram, now);
            // The DMAC's DONE line is the terminal count.
            let is_done = !is_dma_active(board, now);
            board.chips.fdc.transfer.iter_mut().for_each(|transfer| transfer.is_last = is_done);
        }
        Self::update_interrupts(board);
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        let is_near = |due: Cycles| due.0.abs_diff(now.0) < MAX_DELAY_SECONDS * clock.hz();
        self.event_at == self.first_event()
            && self.transfer.as_ref().is_none_or(|transfer| is_near(transfer.due))
            && self
                .command
                .first()
                .is_none_or(|&it| self.command.len() < Command::decode(it).length())
    }
}

fn is_dma_active(board: &Hardware, now: Cycles) -> bool {
    const CSR: Address = Address(Region::Dmac.row().addresses.start);
    const ACT: u8 = 0x08;
    board.peek(CSR, now).is_some_and(|csr| csr & ACT != 0)
}

impl Fdc {
    pub(crate) fn update_interrupts(board: &mut Hardware) {
        let fdc = &board.chips.fdc;
        let is_interrupting = fdc.has_ended
            || fdc.units.iter().any(|unit| unit.has_arrived)
            || !fdc.uses_dma && fdc.wants_byte();
        let has_changed = fdc.drives.has_changed;
        board.chips.io_controller.set_line(Source::FloppyController, is_interrupting);
        board.chips.io_controller.set_line(Source::FloppyDrive, has_changed);
    }

    pub(crate) fn change_disk(
        &mut self,
        drive: u8,
        disk: Option<usize>,
        now: Cycles,
        clock: Clock,
    ) {
        self.drives.change(drive, disk, now, clock);
        self.settle();
    }

    /// See [`Hardware::run_floppy_command`].
    pub(crate) fn run_at_once(
        &mut self,
        command: &[u8],
        data: &mut [u8],
        now: Cycles,
        clock: Clock,
    ) -> (Vec<u8>, usize) {
        self.abort();
        for &byte in command {
            self.put_data(byte, now, clock);
        }
        let (mut moved, mut end) = (0, now);
        while let Some(transfer) = &mut self.transfer {
            if let Some(byte) = data.get_mut(moved).filter(|_| transfer.wants_byte) {
                let written = (!transfer.operation.is_read()).then_some(*byte);
                *byte = written.unwrap_or(transfer.byte());
                transfer.serve(written);
                moved += 1;
                transfer.is_last = moved == data.len();
            }
            end = transfer.due;
            self.advance_transfer(clock);
        }
        if let [first, unit, ..] = *command
            && matches!(Command::decode(first), Command::Seek | Command::Recalibrate)
        {
            self.sense_seek(usize::from(unit & 3));
        }
        let turn = Drives::turn(clock).0;
        self.drives.skipped = Cycles((self.drives.skipped.0 % turn + (end - now).0) % turn);
        let result = std::mem::take(&mut self.result).into();
        self.abort();
        self.settle();
        (result, moved)
    }

    fn abort(&mut self) {
        (self.command, self.transfer, self.result, self.has_ended) = Default::default();
    }

    fn first_event(&self) -> Cycles {
        let seeks =
            self.units.iter().filter(|it| !it.has_arrived).filter_map(|it| Some(it.seek?.1));
        let transfer = self.transfer.iter().map(|transfer| transfer.due);
        seeks.chain(transfer).fold(self.drives.next_insertion(), Cycles::min)
    }

    /// Ends a change of state.
    fn settle(&mut self) -> DataRequest {
        self.event_at = self.first_event();
        DataRequest(false)
    }

    fn advance_transfer(&mut self, clock: Clock) {
        if let Some(result) =
            self.transfer.as_mut().and_then(|it| it.advance(&mut self.drives, clock))
        {
            (self.transfer, self.result, self.has_ended) = (None, result.into(), true);
        }
    }

    fn wants_byte(&self) -> bool {
        self.transfer.as_ref().is_some_and(|transfer| transfer.wants_byte)
    }

    fn status(&self) -> u8 {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let seeking =
            (0..).zip(&self.units).map(|(number, unit)| bit(unit.seek.is_some(), 1 << number));
        seeking.sum::<u8>()
            | match &self.transfer {
                Some(_) if self.uses_dma => main::CB,
                Some(transfer) => {
                    let direction = bit(transfer.operation.is_read(), main::DIO);
                    main::CB | main::NDM | direction | bit(transfer.wants_byte, main::RQM)
                }
                None if !self.result.is_empty() => main::RQM | main::DIO | main::CB,
                None => main::RQM | bit(!self.command.is_empty(), main::CB),
            }
    }

    fn data(&self) -> u8 {
        self.transfer.as_ref().map(Transfer::byte).or(self.result.front().copied()).unwrap_or(0)
    }

    fn take_data(&mut self) {
        if let Some(transfer) = &mut self.transfer {
            transfer.serve(None);
        }
        self.result.pop_front();
        self.has_ended = false;
    }

    fn put_data(&mut self, byte: u8, now: Cycles, clock: Clock) {
        if let Some(transfer) = &mut self.transfer {
            transfer.serve(Some(byte));
        } else if self.result.is_empty() {
            self.command.push(byte);
            let command = Command::decode(self.command[0]);
            if self.command.len() == command.length() {
                let bytes = std::mem::take(&mut self.command);
                self.execute(command, &bytes, now, clock);
            }
        }
    }

    fn execute(&mut self, command: Command, bytes: &[u8], now: Cycles, clock: Clock) {
        match command {
            Command::Transfer(operation) => {
                self.transfer = Some(Transfer::new(operation, bytes, now));
            }
            Command::Specify => (self.srt, self.uses_dma) = (bytes[1] >> 4, bytes[2] & 1 == 0),
            Command::SenseDeviceStatus => {
                let signals = [
                    (self.drives.is_protected(), st3::WP),
                    (self.drives.is_ready(), st3::RY | st3::TS),
                    (self.drives.is_at_track_0(), st3::T0),
                ];
                let set = signals.into_iter().filter(|&(is_set, _)| is_set).map(|(_, bit)| bit);
                self.result.push_back(set.sum::<u8>() | bytes[1] & 7);
            }
            Command::Recalibrate => self.seek(bytes[1] & 3, None, now, clock),
            Command::Seek => self.seek(bytes[1] & 3, Some(bytes[2]), now, clock),
            Command::SenseInterruptStatus
                if let Some(number) = self.units.iter().position(|unit| unit.has_arrived) =>
            {
                self.sense_seek(number);
            }
            Command::SenseInterruptStatus | Command::Invalid => self.result.push_back(st0::IC),
        }
    }

    /// With no `cylinder`, goes out until the drive signals track 0. The head moves at once, and
    /// the interrupt comes when it would have arrived.
    fn seek(&mut self, number: u8, cylinder: Option<u8>, now: Cycles, clock: Clock) {
        let unit = &mut self.units[usize::from(number)];
        let (mut st0, mut steps) = (st0::SE | number, 0);
        if self.drives.is_ready() {
            steps = i16::from(cylinder.unwrap_or(0)) - i16::from(unit.pcn);
            self.drives.step(if cylinder.is_some() { steps } else { -RECALIBRATE_STEPS });
            unit.pcn = cylinder.unwrap_or(0);
            if cylinder.is_none() && !self.drives.is_at_track_0() {
                st0 |= st0::AT | st0::EC;
            }
        } else {
            st0 |= st0::AT | st0::NR;
        }
        let step_microseconds = 1000 * u64::from(16 - (self.srt & 0x0F));
        let end = clock.after(now, 100 + u64::from(steps.unsigned_abs()) * step_microseconds);
        (unit.seek, unit.has_arrived) = (Some((st0, end)), false);
    }

    fn sense_seek(&mut self, number: usize) {
        let unit = &mut self.units[number];
        unit.has_arrived = false;
        self.result = [unit.seek.take().map_or(st0::IC, |(st0, _)| st0), unit.pcn].into();
    }
}
