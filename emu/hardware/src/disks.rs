//! What the host, and firmware that runs on it, may do with disks and their drives.

use x68kit_formats::{Disk, DiskKind};
use x68kit_m68k::Cycles;

use crate::chips::fdc::Fdc;
use crate::disk_set::DiskSet;
use crate::{DiskBus, Hardware};

/// How many floppy drives a machine can have. It has the first two in any case.
pub const FLOPPY_DRIVES: u8 = 4;

/// Where SRAM says how many SASI disks there are. The ROM and Human68k look for no more.
const SRAM_SASI_COUNT: usize = 0x5A;

impl Hardware {
    /// Connects a hard disk as the next unit of its kind, or puts a floppy within reach. Gives its
    /// number among those, by which [`Event::Floppy`](crate::Event::Floppy) knows a floppy.
    pub fn add_disk(&mut self, disk: Disk) -> usize {
        match disk.kind() {
            DiskKind::Sasi => {
                let number = self.chips.sasi.bus.disks.add(disk);
                self.sram_mut()[SRAM_SASI_COUNT] = self.chips.sasi.bus.disks.all().len() as u8;
                number
            }
            DiskKind::Scsi => self.chips.scsi.disks.add(disk),
            _ => self.chips.fdc.drives.disks.add(disk),
        }
    }

    /// Every disk, as it is now.
    pub fn disks(&self) -> impl Iterator<Item = &Disk> {
        self.disk_sets().into_iter().flat_map(DiskSet::all)
    }

    /// The floppies, by number.
    pub fn floppies(&self) -> &[Disk] {
        self.chips.fdc.drives.disks.all()
    }

    /// The number of the floppy that is in `drive`, or is on its way there.
    pub fn floppy_in(&self, drive: u8) -> Option<usize> {
        self.chips.fdc.drives.disk_for(drive)
    }

    /// Puts a floppy in a drive of a machine that has yet to start, and fits that drive.
    pub fn start_with_floppy(&mut self, drive: u8, number: usize) {
        self.chips.fdc.drives.start_with(drive, number);
    }

    /// Keeps the floppies in their drives whatever the guest does, for a run that nobody attends.
    pub fn lock_floppies(&mut self) {
        self.chips.fdc.drives.is_locked = true;
    }

    /// A disk that the guest has written since it was last given here. The answer is not saved.
    #[inline]
    pub fn take_written_disk(&mut self) -> Option<&Disk> {
        let chips = &mut self.chips;
        (chips.fdc.drives.disks.take_written())
            .or_else(|| chips.sasi.bus.disks.take_written())
            .or_else(|| chips.scsi.disks.take_written())
    }

    /// Gives hardware that has been deserialised what is never stored, from the hardware whose
    /// place it takes: the images of the disks, and the user's ROM.
    pub fn take_images_of(&mut self, other: &Self) {
        let chips = &mut self.chips;
        let own = [&mut chips.fdc.drives.disks, &mut chips.sasi.bus.disks, &mut chips.scsi.disks];
        own.into_iter().zip(other.disk_sets()).for_each(|(own, other)| own.take_images_of(other));
        chips.rom.take_ipl_of(&other.chips.rom);
    }

    fn disk_sets(&self) -> [&DiskSet; 3] {
        [&self.chips.fdc.drives.disks, &self.chips.sasi.bus.disks, &self.chips.scsi.disks]
    }

    /// Has the floppy controller carry out a whole command in no time and with no interrupt, and
    /// with `data` in place of DMA. Gives the result, and how much of `data` has been moved. The
    /// result of a seek is that of the Sense Interrupt Status after it.
    pub fn run_floppy_command(
        &mut self,
        command: &[u8],
        data: &mut [u8],
        now: Cycles,
    ) -> (Vec<u8>, usize) {
        self.chips.fdc.drives.is_forced_ready = self.chips.sound.forces_floppy_ready();
        let outcome = self.chips.fdc.run_at_once(command, data, now, self.clock);
        Fdc::update_interrupts(self);
        self.reschedule();
        outcome
    }

    /// The bus of the SASI disks.
    pub fn sasi_bus(&mut self) -> &mut DiskBus {
        &mut self.chips.sasi.bus
    }

    /// The bus of the SCSI disks. It has no controller chip, so only firmware can reach it.
    pub fn scsi_bus(&mut self) -> &mut DiskBus {
        &mut self.chips.scsi
    }
}
