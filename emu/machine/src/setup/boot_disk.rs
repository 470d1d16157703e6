//! Starts a machine from a disk, through our IPL or a ROM of the user's.

use x68kit_formats::{Digest, Disk};
use x68kit_hardware::{FLOPPY_DRIVES, Hardware};
use x68kit_human68k::drives::{Drive, Protection};
use x68kit_iocs::BootOptions;

use super::board::Board;
use super::disks::DriveDisks;
use super::media::Media;
use super::{BootError, Booted, Setup};
use crate::config::Firmware;
use crate::{Config, FirmwareState, ProgramId};

/// How many floppies of a set are in drives at the start.
const FILLED_DRIVES: u8 = 2;

impl Setup {
    /// The disks to boot, unless the program is something else, or is to run on our DOS.
    pub(super) fn boot_disks(&self, config: &Config) -> Result<Option<Vec<Disk>>, BootError> {
        let asked = self.config.firmware.or(self.defaults.firmware);
        let is_for_dos = asked == Some(Firmware::Dos) || !self.arguments.is_empty();
        if config.system.is_some() || is_for_dos && config.rom.is_none() {
            return Ok(None);
        }
        let mut media = Media::new(&self.saves);
        let disks = self.program_disks()?.into_iter().map(|disk| media.with_saved_sectors(disk));
        let disks = disks.collect::<Result<Vec<_>, _>>()?;
        let name = self.program.name();
        match disks.iter().take(FILLED_DRIVES.into()).map(Disk::check_bootable).reduce(Result::or) {
            None if config.rom.is_some() => Err(BootError::Setting(format!(
                "a ROM can only boot a disk, which {name} is not; add a system disk to run a program"
            ))),
            _ if config.rom.is_some() && !self.arguments.is_empty() => {
                Err(BootError::Setting("a disk that boots takes no arguments".into()))
            }
            _ if config.rom.is_some() => Ok(Some(disks)),
            Some(Ok(())) => Ok(Some(disks)),
            Some(Err(why)) if asked.is_some() => Err(BootError::unloadable(name, why)),
            _ => Ok(None),
        }
    }

    pub(super) fn boot_from(
        &self,
        mut config: Config,
        disks: Vec<Disk>,
    ) -> Result<Booted, BootError> {
        let mut media = Media::new(&self.saves);
        let mut board = Board::new(&config, &mut media)?;
        let program = identify(&disks[0]);
        let prefers_hard_disk = !disks[0].kind().is_floppy();
        if config.start_in.is_some() || !config.environment.is_empty() {
            media.warnings.push("a disk that boots sets its own directory and environment".into());
        }

        let mut floppies = Vec::new();
        for disk in disks {
            let is_floppy = disk.kind().is_floppy();
            let number = board.hardware.add_disk(media.with_saves(disk)?);
            floppies.extend(Some(number).filter(|number| is_floppy && !floppies.contains(number)));
        }
        self.insert_drives(&config, &mut media, &mut board.hardware)?;
        let hardware = &mut board.hardware;
        floppies
            .retain(|&it| (0..FLOPPY_DRIVES).all(|drive| hardware.floppy_in(drive) != Some(it)));
        let free: Vec<_> =
            (0..FILLED_DRIVES).filter(|&it| hardware.floppy_in(it).is_none()).collect();
        free.into_iter()
            .zip(floppies)
            .for_each(|(drive, it)| hardware.start_with_floppy(drive, it));

        let iocs = board.boot_disk(BootOptions { prefers_hard_disk, is_unsupervised: true });
        config.firmware = Some(Firmware::Iocs);
        let firmware = iocs.map_or(FirmwareState::None, |iocs| FirmwareState::Iocs(iocs.into()));
        Ok(board.finish(self, config, media, firmware, (program, Vec::new())))
    }

    /// Puts the floppies that are given as A: to D: in the drives 0 to 3, and connects hard disks.
    fn insert_drives(
        &self,
        config: &Config,
        media: &mut Media,
        hardware: &mut Hardware,
    ) -> Result<(), BootError> {
        for DriveDisks { letter, protection, disks } in self.drive_disks(config, media)? {
            for (index, mut disk) in disks.into_iter().enumerate() {
                disk.is_protected |= protection == Protection::ReadOnly;
                let (is_floppy, name) = (disk.kind().is_floppy(), disk.id.name.clone());
                let number = hardware.add_disk(media.with_saves(disk)?);
                let drive =
                    u8::try_from(letter).ok().and_then(Drive::from_letter).map(Drive::index);
                match drive.filter(|&it| it < FLOPPY_DRIVES && hardware.floppy_in(it).is_none()) {
                    _ if !is_floppy || index > 0 => {}
                    Some(drive) => hardware.start_with_floppy(drive, number),
                    None => {
                        return Err(BootError::Setting(format!(
                            "{name} needs a floppy drive of its own; those of a disk that boots are A to D"
                        )));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Lets the IOCS read the floppies whose files our DOS serves. They are protected there, since the
/// two cannot both write to one disk.
pub(super) fn show_floppies(media: &Media, hardware: &mut Hardware) {
    hardware.lock_floppies();
    for drive in Drive::all() {
        let disk =
            media.drives.disk(drive).map(|it| it.disk.clone()).filter(|it| it.kind().is_floppy());
        let preferred = [drive.index()].into_iter().chain(0..FILLED_DRIVES);
        let mut free =
            preferred.filter(|&it| it < FILLED_DRIVES && hardware.floppy_in(it).is_none());
        if let Some((mut disk, unit)) = disk.zip(free.next()) {
            disk.is_protected = true;
            let number = hardware.add_disk(disk);
            hardware.start_with_floppy(unit, number);
        }
    }
}

fn identify(disk: &Disk) -> ProgramId {
    let name = disk.id.name.rsplit('/').next().unwrap_or_default().into();
    let digest: Digest = disk.id.digest.join(b"booted");
    ProgramId::File { name, code: digest, title: digest }
}
