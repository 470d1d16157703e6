//! From a program's name and its surroundings to a machine that is about to run it.

mod archive;
mod error;
mod identity;
mod locate;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use x68kit_formats::{DateTime, sjis};
use x68kit_hardware::Hardware;
use x68kit_human68k::drives::{Drive, Drives, FileDates, FileSystem, GuestPath, Protection};
use x68kit_human68k::{BootConfig, Guest, Os};
use x68kit_m68k::{Cpu, Ram};

use crate::config::DriveConfig;
use crate::config::spelling::{check_clock, check_memory};
use crate::{BufferedHost, Config, Machine, Origin, ProgramId};
pub use error::BootError;
use locate::Locator;

/// What to run, and on what machine.
///
/// By default that has 12 MB, runs at 10 MHz, starts at the beginning of 1980 and sees no folder
/// but the program's own, which it may only read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    program: PathBuf,
    contents: Option<Vec<u8>>,
    arguments: Vec<OsString>,
    config: Config,
    defaults: Config,
    current_folder: Option<PathBuf>,
    file_dates: Option<FileDates>,
}

/// A machine whose next instruction is its program's first.
#[non_exhaustive]
pub struct Booted {
    /// The machine.
    pub machine: Machine,
    /// Its drives, for the [`Host`](crate::Host) to serve.
    pub drives: Drives,
    /// The program's file, if the host has one.
    pub program: Option<PathBuf>,
    /// What the user should know, such as members of an archive that are left out.
    pub warnings: Vec<String>,
}

impl Setup {
    /// Runs `program`, which is the first of these that fits: a built-in's name; an archive or disk
    /// image that holds one program or a `START.BAT`; a path through one, as in `TOOLS.LZH/wc.x`; a
    /// host file; a name on the guest's drives, with or without its extension.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            contents: None,
            arguments: Vec::new(),
            config: Config::default(),
            defaults: Config::default(),
            current_folder: None,
            file_dates: None,
        }
    }

    /// Runs a program that is in memory. The extension of `name` gives its format.
    pub fn from_bytes(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self { contents: Some(contents.into()), ..Self::new(name) }
    }

    /// Adds arguments, which the guest gets in Shift-JIS.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|a| a.as_ref().to_owned()));
        self
    }

    /// Applies every setting that `config` gives.
    pub fn config(self, config: Config) -> Self {
        Self { config: config.or(self.config), ..self }
    }

    /// Gives values for the settings that nothing else gives, such as those that a script records.
    pub fn defaults(self, defaults: Config) -> Self {
        Self { defaults: defaults.or(self.defaults), ..self }
    }

    /// Sets a variable of the guest's environment.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.config.set_variable(name, value);
        self
    }

    /// Mounts a folder, an archive or a disk image. Changes to the last two stay in memory.
    pub fn drive(mut self, letter: char, path: impl Into<PathBuf>) -> Self {
        self.config.add_drive(letter, path.into(), Protection::Writable);
        self
    }

    /// Mounts a drive that the guest cannot change.
    pub fn read_only_drive(mut self, letter: char, path: impl Into<PathBuf>) -> Self {
        self.config.add_drive(letter, path.into(), Protection::ReadOnly);
        self
    }

    /// Starts the guest in this host folder, if that lies inside A:.
    pub fn current_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { current_folder: Some(folder.into()), ..self }
    }

    /// Starts the guest in one of its own directories, such as `B:\GAME`.
    pub fn start_in(mut self, directory: impl Into<String>) -> Self {
        self.config.start_in = Some(directory.into());
        self
    }

    /// Sets the guest's date and time at the start. What the guest writes then carries its time.
    pub fn date(mut self, date: DateTime) -> Self {
        self.config.date = Some(date);
        self
    }

    /// Chooses which clock dates the files in host folders. By default it is the guest's if a
    /// [`date`](Self::date) is set, and otherwise the host's.
    pub fn file_dates(self, file_dates: FileDates) -> Self {
        Self { file_dates: Some(file_dates), ..self }
    }

    /// Sets the size of main memory, from 1 to 12.
    pub fn memory_megabytes(mut self, megabytes: u32) -> Self {
        self.config.memory_megabytes = Some(megabytes);
        self
    }

    /// Sets the CPU's clock, from 1 to 1,000 MHz.
    pub fn clock_hz(mut self, hertz: u32) -> Self {
        self.config.clock_hz = Some(hertz);
        self
    }

    /// The configuration that [`boot`](Self::boot) will use, with every setting filled in.
    pub fn completed_config(&self) -> Config {
        self.config.clone().or(self.defaults.clone()).completed()
    }

    /// Whether the program is one of the built-ins.
    pub fn is_built_in(&self) -> bool {
        self.contents.is_none() && self.program.to_str().and_then(x68kit_roms::guest).is_some()
    }

    /// Mounts the drives, and loads the program.
    pub fn boot(&self) -> Result<Booted, BootError> {
        let config = self.completed_config();
        let board = hardware_config(&config).map_err(BootError::Setting)?;
        let mut warnings = Vec::new();
        let mut drives = self.mount_drives(&config, &mut warnings)?;
        let current = self.current_directory(&config, &mut drives)?;
        let search_path = config.environment.iter().find(|it| it.0 == "path").map(|it| &it.1[..]);
        let mut locator = Locator {
            drives: &mut drives,
            current: current.as_ref(),
            search_path,
            warnings: &mut warnings,
        };
        let mut program = match &self.contents {
            Some(contents) => locator.in_memory(&self.program.to_string_lossy(), contents.clone()),
            None => locator.locate(&self.program)?,
        };
        let beside_program = program.packaged && config.start_in.is_none();
        if beside_program && archive::is_boot_script(&program.path) {
            drives.swap(std::mem::replace(&mut program.path.drive, Drive::A), Drive::A);
        }
        let variable = |(name, value): &(String, String)| {
            Ok((encode(name.as_ref())?, encode(value.as_ref())?))
        };
        let id = if self.is_built_in() {
            ProgramId::BuiltIn(self.program.to_string_lossy().into())
        } else {
            identity::identify(&program, self.current_folder.as_deref())
        };
        let boot = BootConfig {
            directory: if beside_program { program.path.parent() } else { current }
                .unwrap_or_default(),
            program: program.path,
            contents: program.bytes,
            arguments: self.arguments.iter().map(|text| encode(text)).collect::<Result<_, _>>()?,
            environment: config.environment.iter().map(variable).collect::<Result<_, _>>()?,
        };

        let (mut cpu, mut ram, mut hardware) =
            (Cpu::new(), Ram::new(board.ram_size), Hardware::new(board));
        let mut host = BufferedHost::new(drives);
        let os = Os::boot(
            Guest { cpu: &mut cpu, ram: &mut ram, hardware: &mut hardware },
            &mut host,
            &boot,
        )
        .map_err(|cause| BootError::unloadable(self.program.display(), cause))?;
        warnings.extend_from_slice(host.notices());
        let origin = Origin {
            program: id,
            arguments: boot.arguments,
            config: config.without_drives(),
            requested: self.config.clone().without_drives(),
        };
        let machine = Machine::new(cpu, ram, hardware, os, origin);
        Ok(Booted { machine, drives: host.into_drives(), program: program.host_path, warnings })
    }

    fn mount_drives(
        &self,
        config: &Config,
        warnings: &mut Vec<String>,
    ) -> Result<Drives, BootError> {
        let by_date = if self.config.date.is_some() { FileDates::Guest } else { FileDates::Host };
        let mut drives = Drives::with_dates(self.file_dates.unwrap_or(by_date));
        for DriveConfig { letter, path, protection } in &config.drives {
            let drive = u8::try_from(*letter).ok().and_then(Drive::from_letter);
            let drive = drive
                .ok_or_else(|| BootError::Setting(format!("'{letter}' is no drive letter")))?;
            let skipped = drives.mount(drive, path, *protection);
            let skipped = skipped.map_err(|error| BootError::Setting(error.to_string()))?;
            warnings.extend(skipped.iter().map(ToString::to_string));
        }
        Ok(drives)
    }

    /// Where the user has asked the guest to start, if anywhere that it can.
    fn current_directory(
        &self,
        config: &Config,
        drives: &mut Drives,
    ) -> Result<Option<GuestPath>, BootError> {
        let following = self.current_folder.as_ref().and_then(|folder| drives.guest_path(folder));
        let following = following.filter(|directory| directory.drive == Drive::A);
        let Some(name) = &config.start_in else { return Ok(following) };
        let is_directory = |path: &GuestPath| {
            drives.entry(path).is_ok_and(|e| e.metadata.attributes.is_directory())
        };
        let directory = locate::resolve(&following.unwrap_or_default(), name).filter(is_directory);
        directory
            .map(Some)
            .ok_or_else(|| BootError::Setting(format!("the guest has no directory {name}")))
    }
}

/// What the chips need of a completed configuration.
fn hardware_config(config: &Config) -> Result<x68kit_hardware::Config, String> {
    Ok(x68kit_hardware::Config {
        ram_size: check_memory(config.memory_megabytes.unwrap_or_default())? << 20,
        clock_hz: check_clock(config.clock_hz.unwrap_or_default())?,
        start_seconds_since_1980: config.date.unwrap_or_default().seconds_since_1980(),
        timing: match config.timing {
            None | Some(crate::config::Timing::NoWait) => x68kit_hardware::Timing::NO_WAITS,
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
