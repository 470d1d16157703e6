//! The floppy drives, and the two ports that work them past the controller.
//!
//! The controller's unit number reaches no drive: it is the select port that chooses one.

use serde::{Deserialize, Serialize};
use x68kit_formats::{Disk, DiskKind, Sector};
use x68kit_m68k::Cycles;

use crate::FLOPPY_DRIVES;
use crate::clock::Clock;
use crate::disk_set::DiskSet;

// The control port, written. Its low four bits address the drives.
const EJECT: u8 = 0x20;
// The same, read.
const INSERTED: u8 = 0x80;
// The select port. Its low two bits are the drive.
const MOTOR: u8 = 0x80;
const DOUBLE_DENSITY: u8 = 0x10;

const INTERNAL_DRIVES: u8 = 2;
const LAST_CYLINDER: u8 = (Disk::MAX_TRACKS / 2 - 1) as u8;
const TURNS_A_SECOND: u64 = 6;
/// How long a drive stays empty between two floppies, so that programs which poll it notice.
const CHANGE_MICROSECONDS: u64 = 500_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Drive {
    disk: Option<usize>,
    /// The floppy that is about to be inserted, and when.
    coming: Option<(usize, Cycles)>,
    /// Where the head is.
    cylinder: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Drives {
    pub(crate) disks: DiskSet,
    /// The YM2151's CT2 pin makes the controller take any drive for ready.
    pub(crate) is_forced_ready: bool,
    /// The guest cannot eject a floppy.
    pub(crate) is_locked: bool,
    /// A floppy has come or gone since a drive's status was last read.
    pub(super) has_changed: bool,
    /// How far the floppies have turned in commands that took no time.
    pub(super) skipped: Cycles,
    pub(super) select: u8,
    control: u8,
    units: [Drive; FLOPPY_DRIVES as usize],
    fitted: u8,
}

impl Drives {
    pub(super) fn new() -> Self {
        Self {
            disks: DiskSet::default(),
            is_forced_ready: false,
            is_locked: false,
            has_changed: false,
            skipped: Cycles::ZERO,
            select: 0,
            control: 0,
            units: Default::default(),
            fitted: INTERNAL_DRIVES,
        }
    }

    pub(super) fn reset(&mut self) {
        (self.select, self.control, self.has_changed) = (0, 0, false);
    }

    /// The control port, read: whether an addressed drive has a floppy.
    pub(super) fn status(&self) -> u8 {
        let mut addressed = (0..).zip(&self.units).filter(|(bit, _)| self.control >> bit & 1 != 0);
        if addressed.any(|(_, drive)| drive.disk.is_some()) { INSERTED } else { 0 }
    }

    /// A drive obeys as its address bit falls. The lamp and the lock of the button are not kept.
    pub(super) fn write_control(&mut self, value: u8) {
        let released = std::mem::replace(&mut self.control, value) & !value;
        for (bit, drive) in (0..).zip(&mut self.units) {
            if released >> bit & 1 != 0 && value & EJECT != 0 && !self.is_locked {
                self.has_changed |= drive.disk.take().is_some();
            }
        }
    }

    pub(crate) fn disk_for(&self, drive: u8) -> Option<usize> {
        let drive = self.units.get(usize::from(drive))?;
        drive.disk.or(drive.coming.map(|(number, _)| number))
    }

    pub(crate) fn start_with(&mut self, drive: u8, number: usize) {
        if let Some(unit) = self.units.get_mut(usize::from(drive)) {
            unit.disk = Some(number);
            self.fitted = self.fitted.max(drive + 1);
        }
    }

    pub(super) fn change(&mut self, drive: u8, number: Option<usize>, now: Cycles, clock: Clock) {
        if drive >= self.fitted || number.is_some_and(|it| it >= self.disks.all().len()) {
            log::warn!("the machine has no floppy drive {drive}, or lacks the floppy for it");
            return;
        }
        for index in 0..FLOPPY_DRIVES {
            if index == drive || number.is_some() && self.disk_for(index) == number {
                let unit = &mut self.units[usize::from(index)];
                self.has_changed |= unit.disk.take().is_some();
                let due = clock.after(now, CHANGE_MICROSECONDS);
                unit.coming = number.filter(|_| index == drive).map(|number| (number, due));
            }
        }
    }

    pub(super) fn next_insertion(&self) -> Cycles {
        let times = self.units.iter().filter_map(|drive| Some(drive.coming?.1));
        times.min().unwrap_or(Cycles::NEVER)
    }

    pub(super) fn insert_due(&mut self, now: Cycles) {
        for drive in &mut self.units {
            if let Some((number, _)) = drive.coming.take_if(|(_, due)| *due <= now) {
                (drive.disk, self.has_changed) = (Some(number), true);
            }
        }
    }
}

/// The selected drive, as the controller sees it.
impl Drives {
    fn selected(&self) -> Option<usize> {
        Some(self.select % FLOPPY_DRIVES).filter(|&drive| drive < self.fitted).map(usize::from)
    }

    fn disk(&self) -> Option<&Disk> {
        self.disks.all().get(self.units[self.selected()?].disk?)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_forced_ready || self.select & MOTOR != 0 && self.disk().is_some()
    }

    pub(super) fn is_protected(&self) -> bool {
        self.disk().is_some_and(|disk| disk.is_protected)
    }

    pub(super) fn is_at_track_0(&self) -> bool {
        self.selected().is_some_and(|drive| self.units[drive].cylinder == 0)
    }

    /// Moves the head inward by so many cylinders.
    pub(super) fn step(&mut self, steps: i16) {
        if let Some(drive) = self.selected() {
            let cylinder = &mut self.units[drive].cylinder;
            *cylinder = (i16::from(*cylinder) + steps).clamp(0, LAST_CYLINDER.into()) as u8;
        }
    }

    pub(super) fn is_double_density(&self) -> bool {
        self.select & DOUBLE_DENSITY != 0
    }

    /// The numbers of the floppy and of the track under `head`, if the density is the floppy's.
    fn place(&self, head: u8) -> Option<(usize, usize)> {
        let drive = self.units[self.selected()?];
        let is_double = self.disk()?.kind() == DiskKind::DoubleDensity;
        let track = 2 * usize::from(drive.cylinder) + usize::from(head);
        drive.disk.filter(|_| is_double == self.is_double_density()).map(|disk| (disk, track))
    }

    pub(super) fn read_track(&self, head: u8) -> Vec<Sector> {
        let track = self.place(head).map(|(disk, track)| self.disks.all()[disk].track(track));
        track.unwrap_or_default()
    }

    pub(super) fn write_track(&mut self, head: u8, sectors: &[Sector]) {
        if let Some((disk, track)) = self.place(head).filter(|_| !self.is_protected())
            && let Some(disk) = self.disks.get_mut(disk)
        {
            disk.set_track(track, sectors);
        }
    }

    /// The time that one turn takes.
    pub(super) fn turn(clock: Clock) -> Cycles {
        Cycles(clock.hz() / TURNS_A_SECOND)
    }

    /// How long it is until sector `slot` of `count`, evenly spread from the index hole, comes by.
    pub(super) fn time_until(
        &self,
        slot: usize,
        count: usize,
        now: Cycles,
        clock: Clock,
    ) -> Cycles {
        let turn = Self::turn(clock).0;
        let angle = (now.0 % turn + self.skipped.0 % turn) % turn;
        Cycles((turn * slot as u64 / count.max(1) as u64 + turn - angle) % turn)
    }
}
