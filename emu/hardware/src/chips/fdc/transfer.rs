//! The execution phase of the commands that work on sectors.

use serde::{Deserialize, Serialize};
use x68kit_formats::{Flaw, Sector, SectorId};
use x68kit_m68k::Cycles;

use super::command::{MF, MT, Operation, SK};
use super::drives::Drives;
use super::status::{st0, st1, st2};
use crate::clock::Clock;

/// In the second byte of a command, beside the unit.
const HEAD: u8 = 0x04;
/// What follows a sector's data, for a read that goes beyond that.
const GAP_BYTE: u8 = 0x4E;
/// In MFM, at high density.
const BYTE_MICROSECONDS: u64 = 16;
/// How many bytes pass between the start of an ID field and its end.
const ID_BYTES: u64 = 22;
const CRC_BYTES: u64 = 2;
/// What one turn holds, in MFM at high density.
const TRACK_BYTES: usize = 10_416;

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Search,
    /// A byte of the sector at this place in the track comes by, or its end does.
    Data(usize),
    End,
}

/// The fields have the names of the data sheet's parameters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Transfer {
    pub(super) operation: Operation,
    /// MT, MF and SK.
    flags: u8,
    /// HD, US1 and US0.
    unit: u8,
    id: SectorId,
    /// The last sector's number; SC, the count, for a format.
    eot: u8,
    /// The length where N is 0; STP, the step, for a scan; D, the filler, for a format.
    dtl: u8,
    st: [u8; 3],
    stage: Stage,
    /// When the next stage is due.
    pub(super) due: Cycles,
    /// A sector's data on its way, or the IDs of a format.
    #[serde(with = "serde_bytes")]
    buffer: Vec<u8>,
    position: usize,
    sectors_done: u8,
    /// The data register waits to be read or written.
    pub(super) wants_byte: bool,
    /// The terminal count has come.
    pub(super) is_last: bool,
}

impl Transfer {
    pub(super) fn new(operation: Operation, command: &[u8], now: Cycles) -> Self {
        let (id, eot, dtl) = match *command {
            [_, _, c, h, r, n, eot, _gap, dtl] => ([c, h, r, n], eot, dtl),
            [_, _, n, count, _gap, filler] => ([0, 0, 0, n], count, filler),
            _ => Default::default(),
        };
        Self {
            operation,
            flags: command[0] & (MT | MF | SK),
            unit: command[1] & 7,
            id: id.into(),
            eot,
            dtl,
            st: [0; 3],
            stage: Stage::Search,
            due: now + Cycles(1),
            buffer: Vec::new(),
            position: 0,
            sectors_done: 0,
            wants_byte: false,
            is_last: false,
        }
    }

    /// The data register, for a read.
    pub(super) fn byte(&self) -> u8 {
        self.buffer.get(self.position).copied().unwrap_or(GAP_BYTE)
    }

    /// The data register has been read, or written with this byte.
    pub(super) fn serve(&mut self, written: Option<u8>) {
        if self.wants_byte && written.is_none() == self.operation.is_read() {
            if let Some((place, byte)) = self.buffer.get_mut(self.position).zip(written) {
                *place = byte;
            }
            (self.position, self.wants_byte) = (self.position.saturating_add(1), false);
        }
    }

    /// Does what is due. At the end of the command, gives its result.
    pub(super) fn advance(&mut self, drives: &mut Drives, clock: Clock) -> Option<Vec<u8>> {
        let byte_time = self.byte_time(drives, clock);
        let mut delay = Cycles(1);
        match self.stage {
            Stage::End => {
                let [st0, st1, st2] = self.st;
                return Some(
                    [&[st0 | self.unit, st1, st2][..], &<[u8; 4]>::from(self.id)].concat(),
                );
            }
            Stage::Data(_) if self.wants_byte => self.fail(st1::OR, 0),
            Stage::Data(_) if self.position < self.buffer.len() && !self.is_last => {
                self.wants_byte = true;
                delay = byte_time;
            }
            _ if !drives.is_ready() => {
                self.st[0] |= st0::NR;
                self.fail(0, 0);
            }
            Stage::Data(slot) => {
                self.end_sector(slot, drives);
                let rest = self.buffer.len().saturating_sub(self.position) as u64;
                delay = Cycles(byte_time.0 * (rest + CRC_BYTES));
            }
            Stage::Search if self.operation.is_write() && drives.is_protected() => {
                self.fail(st1::NW, 0);
            }
            Stage::Search => delay = self.search(drives, clock) + Cycles(byte_time.0 * ID_BYTES),
        }
        self.due += delay;
        None
    }

    fn byte_time(&self, drives: &Drives, clock: Clock) -> Cycles {
        let halvings = u32::from(self.is_fm()) + u32::from(drives.is_double_density());
        clock.after(Cycles::ZERO, BYTE_MICROSECONDS << halvings)
    }

    fn is_fm(&self) -> bool {
        self.flags & MF == 0
    }

    fn head(&self) -> u8 {
        (self.unit & HEAD != 0).into()
    }

    /// Ends the command abnormally.
    fn fail(&mut self, st1: u8, st2: u8) {
        self.st = [self.st[0] | st0::AT, self.st[1] | st1, self.st[2] | st2];
        (self.stage, self.wants_byte) = (Stage::End, false);
    }

    /// Looks for the next sector, and gives the time until it comes or the controller gives up.
    fn search(&mut self, drives: &Drives, clock: Clock) -> Cycles {
        let (track, now) = (drives.read_track(self.head()), self.due);
        let time_until = |slot| drives.time_until(slot, track.len(), now, clock);
        if self.operation == Operation::WriteId {
            self.begin(0, vec![0; 4 * usize::from(self.eot)]);
            return time_until(0);
        }
        let is_legible = |it: &Sector| it.is_fm == self.is_fm() && it.flaw != Some(Flaw::NoId);
        let legible: Vec<_> = track.iter().enumerate().filter(|(_, it)| is_legible(it)).collect();
        let next = |is_wanted: &dyn Fn(&Sector) -> bool| {
            legible.iter().filter(|(_, it)| is_wanted(it)).min_by_key(|(slot, _)| time_until(*slot))
        };
        let found = match self.operation {
            Operation::ReadId => next(&|it| it.flaw != Some(Flaw::IdCrc)),
            Operation::ReadDiagnostic => legible.iter().cycle().nth(self.sectors_done.into()),
            _ => next(&|it| it.id == self.id),
        };
        if let Some(&(slot, sector)) = found {
            self.open(slot, sector);
            return time_until(slot);
        }
        match legible.iter().map(|(_, it)| it.id.cylinder).find(|&it| it != self.id.cylinder) {
            _ if legible.is_empty() => self.fail(st1::MA, 0),
            None => self.fail(st1::ND, 0),
            Some(0xFF) => self.fail(st1::ND, st2::BC),
            Some(_) => self.fail(st1::ND, st2::NC),
        }
        // It waits for the index hole to pass twice.
        time_until(0) + Drives::turn(clock)
    }

    fn begin(&mut self, slot: usize, buffer: Vec<u8>) {
        (self.stage, self.buffer, self.position) = (Stage::Data(slot), buffer, 0);
    }

    /// Acts on the ID field of the sector that was looked for.
    fn open(&mut self, slot: usize, sector: &Sector) {
        let (reads, is_diagnostic) =
            (!self.operation.is_write(), self.operation == Operation::ReadDiagnostic);
        match sector.flaw {
            _ if self.operation == Operation::ReadId => {
                (self.id, self.stage) = (sector.id, Stage::End);
            }
            Some(Flaw::IdCrc) if !is_diagnostic => self.fail(st1::DE, 0),
            Some(Flaw::NoData) if reads => self.fail(st1::MA, st2::MD),
            _ if self.has_other_mark(sector) && self.flags & SK != 0 => {
                self.begin(slot, Vec::new());
            }
            _ => {
                let mut data = if self.operation.is_read() { sector.data.clone() } else { vec![] };
                let is_short = self.id.size_code == 0 && !self.operation.is_scan();
                let size = if is_short { self.dtl.min(128).into() } else { self.id.data_size() };
                data.resize(size, if self.operation.is_read() { GAP_BYTE } else { 0 });
                self.begin(slot, data);
            }
        }
    }

    fn has_other_mark(&self, sector: &Sector) -> bool {
        match self.operation {
            Operation::ReadDeletedData => !sector.is_deleted,
            Operation::ReadDiagnostic => false,
            operation => sector.is_deleted && !operation.is_write(),
        }
    }

    fn end_sector(&mut self, slot: usize, drives: &mut Drives) {
        if self.operation == Operation::WriteId {
            return self.format(drives);
        }
        let mut track = drives.read_track(self.head());
        // The floppy has been changed, or another drive selected.
        let Some(sector) = track.get_mut(slot) else { return self.fail(st1::ND, 0) };
        let is_bad = sector.flaw.is_some() || sector.data.len() < self.id.data_size();
        match self.operation {
            Operation::WriteData | Operation::WriteDeletedData => {
                sector.data.clone_from(&self.buffer);
                sector.data.resize(self.id.data_size(), 0);
                sector.is_deleted = self.operation == Operation::WriteDeletedData;
                sector.flaw = None;
                drives.write_track(self.head(), &track);
            }
            Operation::ReadDiagnostic => {
                self.st[1] |= if sector.id == self.id { 0 } else { st1::ND };
                self.st[1] |= if is_bad { st1::DE } else { 0 };
                self.st[2] |= if is_bad { st2::DD } else { 0 };
            }
            _ if self.has_other_mark(sector) && self.flags & SK != 0 => self.st[2] |= st2::CM,
            _ if is_bad => return self.fail(st1::DE, st2::DD),
            _ if self.has_other_mark(sector) => {
                (self.st[2], self.stage) = (self.st[2] | st2::CM, Stage::End);
                return;
            }
            _ => {}
        }
        if self.operation.is_scan() && self.scan(&track[slot].data) {
            self.stage = Stage::End;
            return;
        }
        self.next_sector();
    }

    /// Whether the sector meets the condition. $FF on either side matches anything.
    fn scan(&mut self, data: &[u8]) -> bool {
        let given = self.buffer.iter().take(self.position);
        let mut pairs = data.iter().zip(given).filter(|&(&a, &b)| a != 0xFF && b != 0xFF);
        let difference = pairs.find(|(stored, given)| stored != given);
        let is_met = match (self.operation, difference) {
            (_, None) => true,
            (Operation::ScanLowOrEqual, Some((stored, given))) => stored < given,
            (Operation::ScanHighOrEqual, Some((stored, given))) => stored > given,
            _ => false,
        };
        self.st[2] &= !st2::SN;
        self.st[2] |= if difference.is_none() { st2::SH } else { 0 };
        self.st[2] |= if is_met { 0 } else { st2::SN };
        is_met
    }

    /// Moves the ID on, and ends the command if it has come to its end.
    fn next_sector(&mut self) {
        self.sectors_done = self.sectors_done.wrapping_add(1);
        let is_diagnostic = self.operation == Operation::ReadDiagnostic;
        let is_multi_track = self.flags & MT != 0 && !is_diagnostic;
        let ends_track = self.eot == if is_diagnostic { self.sectors_done } else { self.id.record };
        let ends_cylinder = ends_track && !(is_multi_track && self.head() == 0);
        let step = if self.operation.is_scan() { self.dtl.max(1) } else { 1 };
        self.id.record = if ends_track { 1 } else { self.id.record.wrapping_add(step) };
        self.id.head ^= u8::from(ends_track && is_multi_track);
        self.id.cylinder = self.id.cylinder.wrapping_add(ends_cylinder.into());
        if self.is_last || ends_cylinder && self.operation.is_scan() {
            self.stage = Stage::End;
        } else if ends_cylinder {
            self.fail(st1::EN, 0);
        } else {
            self.unit |= if ends_track { HEAD } else { 0 };
            self.stage = Stage::Search;
        }
    }

    /// What does not fit in one turn overwrites the first sectors.
    fn format(&mut self, drives: &mut Drives) {
        let (is_fm, data) = (self.is_fm(), vec![self.dtl; self.id.data_size()]);
        let ids = self.buffer[..self.position.min(self.buffer.len())].as_chunks().0;
        let ids = &ids[ids.len().saturating_sub((TRACK_BYTES / data.len()).max(1))..];
        let sector = |&id: &[u8; 4]| Sector {
            id: id.into(),
            is_fm,
            data: data.clone(),
            ..Sector::default()
        };
        drives.write_track(self.head(), &ids.iter().map(sector).collect::<Vec<_>>());
        self.id = ids.last().map_or(self.id, |&id| id.into());
        self.stage = Stage::End;
    }
}
