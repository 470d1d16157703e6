//! The machine before any firmware has started on it.

use std::collections::BTreeMap;

use x68kit_formats::Digest;
use x68kit_formats::saves::MediumId;
use x68kit_hardware::{Hardware, IPL_BYTES, ROM_START};
use x68kit_human68k::Guest;
use x68kit_human68k::drives::Drives;
use x68kit_iocs::{BootOptions, Iocs};
use x68kit_m68k::{Address, Cpu, Ram};

use super::media::Media;
use super::{BootError, Booted, Setup};
use crate::config::spelling::{check_clock, check_memory};
use crate::config::{Model, Timing};
use crate::{BufferedHost, Config, FirmwareState, Machine, Origin, ProgramId};

pub(super) struct Board {
    cpu: Cpu,
    ram: Ram,
    pub(super) hardware: Hardware,
    /// See [`Origin::images`].
    pub(super) images: BTreeMap<String, Digest>,
}

impl Board {
    pub(super) fn new(config: &Config, media: &mut Media) -> Result<Self, BootError> {
        let chips = hardware_config(config).map_err(BootError::Setting)?;
        let (mut hardware, mut images) = (Hardware::new(chips), BTreeMap::new());
        config.attached.iter().for_each(|&peripheral| hardware.attach(peripheral));
        hardware.plug_pads(config.pads.map(Option::unwrap_or_default));
        media.load(MediumId::Sram)?.apply_to_sram(hardware.sram_mut());
        if let Some(path) = &config.rom {
            let unfit =
                |why| BootError::Setting(format!("{} is no IPL ROM: {why}", path.display()));
            let bytes = Setup::read_rom(path)?;
            hardware.install_ipl_rom(check_rom(&bytes).map_err(unfit)?);
            images.insert("rom".into(), Digest::of(&bytes));
        }
        Ok(Self { cpu: Cpu::new(), ram: Ram::new(chips.ram_size), hardware, images })
    }

    pub(super) fn guest(&mut self) -> Guest<'_> {
        Guest { cpu: &mut self.cpu, ram: &mut self.ram, hardware: &mut self.hardware }
    }

    /// Starts our IPL, and gives the IOCS; or else resets the machine into the user's ROM.
    pub(super) fn boot_disk(&mut self, options: BootOptions) -> Option<Iocs> {
        if self.images.contains_key("rom") {
            self.hardware.reset_machine(&mut self.cpu, &mut self.ram);
            return None;
        }
        let mut host: &mut dyn crate::Host = &mut BufferedHost::new(Drives::new());
        let mut iocs = Iocs::boot(self.guest(), &mut host);
        iocs.boot_disk(self.guest(), &mut host, options);
        Some(iocs)
    }

    /// `command` is the program and its arguments.
    pub(super) fn finish(
        self,
        setup: &Setup,
        config: Config,
        media: Media,
        firmware: FirmwareState,
        command: (ProgramId, Vec<Vec<u8>>),
    ) -> Booted {
        let origin = Origin {
            program: command.0,
            arguments: command.1,
            config: config.without_paths(),
            requested: setup.config.clone().without_paths(),
            images: self.images,
        };
        let machine = Machine::new(self.cpu, self.ram, self.hardware, firmware, origin);
        let Media { drives, loaded: saves, warnings, .. } = media;
        Booted { machine, drives, program: None, saves, warnings }
    }
}

fn check_rom(bytes: &[u8]) -> Result<&[u8; IPL_BYTES], String> {
    /// Where the reset vector is in an IPL ROM.
    const ENTRY: usize = 0x1_0004;
    let size = || format!("it has {} bytes, and one has {IPL_BYTES}", bytes.len());
    let rom: &[u8; IPL_BYTES] = bytes.try_into().map_err(|_| size())?;
    let entry = Address(u32::from_be_bytes(std::array::from_fn(|index| rom[ENTRY + index])));
    if entry.is_odd() || entry.masked() < ROM_START {
        return Err(format!("its reset vector, {entry}, does not lead into it"));
    }
    Ok(rom)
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
