//! Mounts the drives, finds the program, and has the system load it.

use std::ffi::OsStr;

use x68kit_formats::sjis;
use x68kit_human68k::BootConfig;
use x68kit_human68k::drives::{Drive, Drives, FileSystem, GuestPath};

use super::board::Board;
use super::locate::{self, Located, Locator};
use super::media::{self, Media};
use super::{BootError, Booted, Setup, archive, boot_disk, system};
use crate::config::Firmware;
use crate::{BufferedHost, Config, FirmwareState};

impl Setup {
    /// Mounts the drives, and loads the program.
    pub fn boot(&self) -> Result<Booted, BootError> {
        let config = self.completed_config();
        if let Some(disks) = self.boot_disks(&config)? {
            return self.boot_from(config, disks);
        }
        let mut media = Media::new(&self.saves);
        let mut board = Board::new(&config, &mut media)?;
        self.mount_host_drives(&config, &mut media)?;
        for (letter, name, bytes) in &self.volumes {
            media.mount_as(*letter, media::bytes(name, bytes))?;
        }
        if config.system.is_none() {
            media.check_file_systems()?;
        }
        let mut program = self.locate(&config, &mut media)?;
        let directory = self.place(&config, &mut media, &mut program)?;
        let id = self.identify(&media.drives, &program);
        let variable = |(name, value): &(String, String)| {
            Ok((encode(name.as_ref())?, encode(value.as_ref())?))
        };
        let boot = BootConfig {
            directory,
            program: program.path,
            contents: program.bytes,
            arguments: self.arguments.iter().map(|text| encode(text)).collect::<Result<_, _>>()?,
            environment: config.environment.iter().map(variable).collect::<Result<_, _>>()?,
        };

        let command = (id, boot.arguments.clone());
        let firmware = match (&config.system, config.firmware.unwrap_or(Firmware::Dos)) {
            (Some(path), Firmware::Dos) => {
                let disk = Self::read_system_disk(path)?;
                board.images.insert("system".into(), disk.id.digest);
                system::boot(&mut board, &mut media, disk, boot)?
            }
            (Some(_), _) => {
                return Err(BootError::Setting("a system disk needs the firmware `dos`".into()));
            }
            (None, firmware) => {
                boot_disk::show_floppies(&media, &mut board.hardware);
                let mut host = BufferedHost::new(std::mem::take(&mut media.drives));
                let firmware = FirmwareState::boot(firmware, board.guest(), &mut host, &boot);
                media.warnings.extend_from_slice(host.notices());
                media.drives = host.into_drives();
                firmware.map_err(|cause| BootError::unloadable(self.program.name(), cause))?
            }
        };
        let booted = board.finish(self, config, media, firmware, command);
        Ok(Booted { program: program.host_path, ..booted })
    }

    fn locate(&self, config: &Config, media: &mut Media) -> Result<Located, BootError> {
        // The directory to start in may be on a drive that the program has yet to bring.
        let current = self.first_directory(config, &mut media.drives).unwrap_or_default();
        let search_path = config.environment.iter().find(|it| it.0 == "path").map(|it| &it.1[..]);
        let mut locator = Locator { media, current, search_path };
        let located = self.locate_on_host(&mut locator).transpose();
        match located.unwrap_or_else(|| locator.locate(&self.program, &self.member)) {
            Err(BootError::NotFound(message)) if media.has_removals() => {
                Err(BootError::NotFound(format!(
                    "{message}\nAn earlier run has removed files there; `x68kit saves reset` brings them back."
                )))
            }
            located => located,
        }
    }

    /// Gives the drives their final letters, and returns the guest's first directory.
    fn place(
        &self,
        config: &Config,
        media: &mut Media,
        program: &mut Located,
    ) -> Result<GuestPath, BootError> {
        let is_confined = self.has_private_drive && media.is_free(Drive::A)
            || self.withholds_folder(config, &media.drives, program);
        let beside_program = (program.packaged || is_confined) && config.start_in.is_none();
        if is_confined {
            media.drives.unmount(Drive::A);
        }
        if beside_program && program.packaged && archive::is_boot_script(&program.path) {
            media.drives.swap(std::mem::replace(&mut program.path.drive, Drive::A), Drive::A);
        } else if is_confined && let Some(owner) = media.drives.volume(program.path.drive).cloned()
        {
            media.mount_as('A', |drives, drive| {
                drives.mount_blank(drive, &owner).map(|()| Vec::new())
            })?;
        }
        let directory = if beside_program {
            program.path.parent()
        } else {
            self.first_directory(config, &mut media.drives)?
        };
        Ok(directory.unwrap_or_default())
    }

    /// Where the user has asked the guest to start, if anywhere that it can.
    fn first_directory(
        &self,
        config: &Config,
        drives: &mut Drives,
    ) -> Result<Option<GuestPath>, BootError> {
        let followed = self.followed_folder(drives);
        let Some(name) = &config.start_in else { return followed };
        let is_directory = |path: &GuestPath| {
            drives.entry(path).is_ok_and(|e| e.metadata.attributes.is_directory())
        };
        let directory = locate::resolve(&followed.ok().flatten().unwrap_or_default(), name)
            .filter(is_directory);
        directory
            .map(Some)
            .ok_or_else(|| BootError::Setting(format!("the guest has no directory {name}")))
    }
}

fn encode(text: &OsStr) -> Result<Vec<u8>, BootError> {
    sjis::from_os_str(text).map_err(|lacking| {
        BootError::Setting(format!(
            "cannot pass '{}': Shift-JIS has no {lacking:?}",
            text.display()
        ))
    })
}
