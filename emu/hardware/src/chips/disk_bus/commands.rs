//! What a hard disk does with a command.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use x68kit_formats::{Disk, DiskKind};

use super::{DiskBus, Phase};

const TEST_UNIT_READY: u8 = 0x00;
const REZERO_UNIT: u8 = 0x01;
const REQUEST_SENSE: u8 = 0x03;
const FORMAT_UNIT: u8 = 0x04;
const FORMAT_TRACK: u8 = 0x06;
/// To a SASI disk, Format Bad Track.
const REASSIGN_BLOCKS: u8 = 0x07;
const READ_6: u8 = 0x08;
const WRITE_6: u8 = 0x0A;
const SEEK_6: u8 = 0x0B;
const ASSIGN_ALTERNATE_TRACK: u8 = 0x0E;
const INQUIRY: u8 = 0x12;
const MODE_SELECT: u8 = 0x15;
const MODE_SENSE: u8 = 0x1A;
const START_STOP_UNIT: u8 = 0x1B;
const PREVENT_ALLOW_REMOVAL: u8 = 0x1E;
const READ_CAPACITY: u8 = 0x25;
const READ_10: u8 = 0x28;
const WRITE_10: u8 = 0x2A;
const SEEK_10: u8 = 0x2B;
const WRITE_AND_VERIFY: u8 = 0x2E;
const VERIFY: u8 = 0x2F;
const ASSIGN_DRIVE: u8 = 0xC2;

/// In Verify: compare with data that follows.
const BYTE_CHECK: u8 = 0x02;
const SASI_BLOCK: usize = 256;

/// Why a command has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Sense {
    NoUnit,
    InvalidCommand,
    InvalidAddress,
    WriteProtected,
    Miscompare,
}

impl Sense {
    /// The sense key and the additional sense code, which is all that a SASI disk gives.
    fn codes(self) -> [u8; 2] {
        match self {
            Self::NoUnit => [2, 0x04],
            Self::InvalidCommand => [5, 0x20],
            Self::InvalidAddress => [5, 0x21],
            Self::WriteProtected => [7, 0x27],
            Self::Miscompare => [14, 0x1D],
        }
    }
}

/// The data phase of a command.
enum Data {
    In(Vec<u8>),
    Out(usize),
}

const NO_DATA: Data = Data::Out(0);

/// A SCSI disk that has been formatted notes it in its header.
fn block_size(disk: &Disk) -> usize {
    match (disk.kind(), &disk.read(0..10)[..]) {
        (DiskKind::Sasi, _) => SASI_BLOCK,
        (_, [b'X', b'6', b'8', .., size @ (1 | 2 | 4 | 8), 0]) => usize::from(*size) << 8,
        _ => 512,
    }
}

/// The bytes of `disk` that a command which reads or writes is about.
fn extent(command: &[u8], disk: &Disk) -> Result<Range<usize>, Sense> {
    let (first, count) = match *command {
        [_, a, b, c, count, _] => {
            (u32::from_be_bytes([0, a & 0x1F, b, c]), u16::from(count.wrapping_sub(1)) + 1)
        }
        [_, _, a, b, c, d, _, high, low, _] => {
            (u32::from_be_bytes([a, b, c, d]), u16::from_be_bytes([high, low]))
        }
        _ => return Err(Sense::InvalidCommand),
    };
    let [start, end] = [first.into(), u64::from(first) + u64::from(count)]
        .map(|block: u64| block * block_size(disk) as u64);
    (end <= disk.size() as u64).then_some(start as usize..end as usize).ok_or(Sense::InvalidAddress)
}

impl DiskBus {
    fn addressed_disk(&self) -> Option<usize> {
        self.disk_number(self.command.get(1)? >> 5)
    }

    /// Acts on a whole command.
    pub(super) fn begin(&mut self) {
        let previous = self.sense.take();
        let data = match self.addressed_disk() {
            _ if self.command[0] == REQUEST_SENSE => Ok(self.report(previous)),
            Some(number) => self.prepare(&self.disks.all()[number]),
            None => Err(Sense::NoUnit),
        };
        self.sense = data.as_ref().err().copied();
        (self.phase, self.data) = match data.unwrap_or(NO_DATA) {
            Data::In(bytes) if !bytes.is_empty() => (Phase::DataIn, bytes),
            Data::Out(length @ 1..) => (Phase::DataOut, vec![0; length]),
            _ => (Phase::Status, Vec::new()),
        };
    }

    /// The first bytes of an answer, as many as the command has room for.
    fn answer(&self, parts: &[&[u8]]) -> Data {
        Data::In(parts.concat().into_iter().take(self.command[4].into()).collect())
    }

    fn report(&self, sense: Option<Sense>) -> Data {
        let [key, code] = sense.map_or([0, 0], Sense::codes);
        if self.is_sasi() || self.command[4] == 0 {
            return Data::In(vec![code, 0, 0, 0]);
        }
        self.answer(&[&[0x70, 0, key, 0, 0, 0, 0, 10], &[0, 0, 0, 0, code], &[0; 5]])
    }

    fn prepare(&self, disk: &Disk) -> Result<Data, Sense> {
        let (command, size) = (&self.command[..], block_size(disk) as u32);
        let blocks = disk.size() as u32 / size;
        Ok(match command[0] {
            FORMAT_UNIT | FORMAT_TRACK | WRITE_6 | WRITE_10 | WRITE_AND_VERIFY
                if disk.is_protected =>
            {
                return Err(Sense::WriteProtected);
            }
            READ_6 | READ_10 => Data::In(disk.read(extent(command, disk)?)),
            WRITE_6 | WRITE_10 | WRITE_AND_VERIFY => Data::Out(extent(command, disk)?.len()),
            VERIFY if command[1] & BYTE_CHECK != 0 => Data::Out(extent(command, disk)?.len()),
            VERIFY => extent(command, disk).map(|_| NO_DATA)?,
            // An image has no defects, and a format leaves its blocks as they are.
            TEST_UNIT_READY
            | REZERO_UNIT
            | SEEK_6
            | SEEK_10
            | FORMAT_UNIT
            | FORMAT_TRACK
            | START_STOP_UNIT
            | PREVENT_ALLOW_REMOVAL => NO_DATA,
            REASSIGN_BLOCKS if self.is_sasi() => NO_DATA,
            ASSIGN_ALTERNATE_TRACK if self.is_sasi() => Data::Out(4),
            ASSIGN_DRIVE if self.is_sasi() => Data::Out(10),
            _ if self.is_sasi() => return Err(Sense::InvalidCommand),
            MODE_SELECT => Data::Out(command[4].into()),
            INQUIRY => self.answer(&[
                &[0, 0, 1, 1, 31, 0, 0, 0],
                b"X68KIT  ",
                b"HARD DISK IMAGE ",
                b"1.0 ",
            ]),
            MODE_SENSE => {
                let header = [11, 0, u8::from(disk.is_protected) << 7, 8];
                self.answer(&[&header, &blocks.min(0xFF_FFFF).to_be_bytes(), &size.to_be_bytes()])
            }
            READ_CAPACITY => {
                Data::In([blocks.saturating_sub(1), size].map(u32::to_be_bytes).concat())
            }
            other => {
                log::debug!("a hard disk lacks the command ${other:02X}");
                return Err(Sense::InvalidCommand);
            }
        })
    }

    /// Acts on the data that a command has sent.
    pub(super) fn complete(&mut self) {
        let Some(number) = self.addressed_disk() else { return };
        let disk = &self.disks.all()[number];
        match (self.command[0], extent(&self.command, disk)) {
            (VERIFY, Ok(range)) if disk.read(range.clone()) != self.data => {
                self.sense = Some(Sense::Miscompare);
            }
            (WRITE_6 | WRITE_10 | WRITE_AND_VERIFY, Ok(range)) => {
                if let Some(disk) = self.disks.get_mut(number) {
                    disk.write(range.start, &self.data);
                }
            }
            _ => {}
        }
    }
}
