//! Mounts the drives, finds the program, and has the system load it.

use std::ffi::OsStr;

use x68kit_formats::saves::MediumId;
use x68kit_formats::sjis;
use x68kit_hardware::Hardware;
use x68kit_human68k::drives::{Drive, Drives, FileSystem, GuestPath};
use x68kit_human68k::{BootConfig, Guest};
use x68kit_m68k::{Cpu, Ram};

use super::locate::{self, Located, Locator};
use super::media::{self, Media};
use super::{BootError, Booted, Setup, archive};
use crate::config::spelling::{check_clock, check_memory};
use crate::config::{Firmware, Model, Timing};
use crate::{BufferedHost, Config, FirmwareState, Machine, Origin};

impl Setup {
    /// Mounts the drives, and loads the program.
    pub fn boot(&self) -> Result<Booted, BootError> {
        let config = self.completed_config();
        let board = hardware_config(&config).map_err(BootError::Setting)?;
        let mut media = Media::new(&self.saves);
        self.mount_host_drives(&config, &mut media)?;
        for (letter, name, bytes) in &self.volumes {
            media.mount_as(*letter, media::bytes(name, bytes))?;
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

        let (mut cpu, mut ram, mut hardware) =
            (Cpu::new(), Ram::new(board.ram_size), Hardware::new(board));
        config.attached.iter().for_each(|&peripheral| hardware.attach(peripheral));
        hardware.plug_pads(config.pads.map(Option::unwrap_or_default));
        media.load(MediumId::Sram)?.apply_to_sram(hardware.sram_mut());
        let Media { drives, loaded: saves, mut warnings, .. } = media;
        let mut host = BufferedHost::new(drives);
        let guest = Guest { cpu: &mut cpu, ram: &mut ram, hardware: &mut hardware };
        let firmware = config.firmware.unwrap_or(Firmware::Dos);
        let firmware = FirmwareState::boot(firmware, guest, &mut host, &boot)
            .map_err(|cause| BootError::unloadable(self.program.name(), cause))?;
        warnings.extend_from_slice(host.notices());
        let origin = Origin {
            program: id,
            arguments: boot.arguments,
            config: config.without_drives(),
            requested: self.config.clone().without_drives(),
        };
        let machine = Machine::new(cpu, ram, hardware, firmware, origin);
        Ok(Booted {
            machine,
            drives: host.into_drives(),
            program: program.host_path,
            saves,
            warnings,
        })
    }

    fn locate(&self, config: &Config, media: &mut Media) -> Result<Located, BootError> {
        // The directory to start in may be on a drive that the program has yet to bring.
        let current = self.first_directory(config, &mut media.drives).unwrap_or_default();
        let search_path = config.environment.iter().find(|it| it.0 == "path").map(|it| &it.1[..]);
        let mut locator = Locator { media, current, search_path };
        let located = self.locate_on_host(&mut locator).transpose();
        match located.unwrap_or_else(|| locator.locate(&self.program)) {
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
        let is_confined = self.withholds_folder(config, &media.drives, program);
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

/// What [`host`](super::host) does, where there is no host.
#[cfg(not(feature = "host"))]
#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signatures are the host's")]
impl Setup {
    fn mount_host_drives(&self, config: &Config, _: &mut Media) -> Result<(), BootError> {
        let refusal = || BootError::Setting("only the feature `host` can mount a path".into());
        config.drives.is_empty().then_some(()).ok_or_else(refusal)
    }

    fn withholds_folder(&self, _: &Config, _: &Drives, _: &Located) -> bool {
        false
    }

    fn followed_folder(&self, _: &mut Drives) -> Result<Option<GuestPath>, BootError> {
        Ok(None)
    }

    fn locate_on_host(&self, _: &mut Locator) -> Result<Option<Located>, BootError> {
        Ok(None)
    }
}

/// What the chips need of a completed configuration.
fn hardware_config(config: &Config) -> Result<x68kit_hardware::Config, String> {
    let clock_hz = check_clock(config.clock_hz.unwrap_or_default())?;
    Ok(x68kit_hardware::Config {
        ram_size: check_memory(config.memory_megabytes.unwrap_or_default())? << 20,
        clock_hz,
        start_seconds_since_1980: config.date.unwrap_or_default().seconds_since_1980(),
        timing: match (config.timing, config.model) {
            (Some(Timing::NoWait), _) => x68kit_hardware::Timing::NO_WAITS,
            (_, Some(Model::Xvi)) => x68kit_hardware::Timing::xvi(clock_hz),
            _ => x68kit_hardware::Timing::pro(clock_hz),
        },
    })
}

fn encode(text: &OsStr) -> Result<Vec<u8>, BootError> {
    sjis::from_os_str(text).map_err(|lacking| {
        BootError::Setting(format!(
            "cannot pass '{}': Shift-JIS has no {lacking:?}",
            text.display()
        ))
    })
}
