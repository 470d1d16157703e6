//! From a program's name and its surroundings to a machine that is about to run it.

mod archive;
mod board;
mod boot;
mod boot_disk;
mod disk_list;
mod disks;
mod error;
mod files;
#[cfg(feature = "host")]
mod host;
#[cfg(feature = "host")]
mod host_disks;
mod identity;
mod locate;
mod media;
#[cfg(not(feature = "host"))]
mod no_host;
mod system;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use x68kit_formats::DateTime;
use x68kit_formats::saves::Saves;
use x68kit_human68k::drives::{Drives, FileDates};

use crate::config::Firmware;
use crate::{Config, Machine};
pub use error::BootError;
#[cfg(feature = "host")]
pub use host::Sharing;
use media::SaveSource;

/// What to run, and on what machine.
///
/// By default that has 12 MB, runs at 10 MHz, starts at the beginning of 1980 and sees no folder
/// but the program's own, which it may only read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    program: Program,
    /// The path of the program within files or an archive that are in memory, if it is given.
    member: String,
    /// Whether a program in an archive gets an empty A: of its own, where nothing else is A:.
    has_private_drive: bool,
    arguments: Vec<OsString>,
    config: Config,
    defaults: Config,
    /// The letter, name and contents of each drive that is given as bytes.
    volumes: Vec<(char, String, Vec<u8>)>,
    saves: SaveSource,
    file_dates: Option<FileDates>,
    #[cfg(feature = "host")]
    host: host::HostSetup,
}

#[derive(Clone, Debug)]
enum Program {
    BuiltIn { name: String, bytes: &'static [u8] },
    Bytes { name: String, bytes: Vec<u8> },
    Files(files::Files),
    Path(PathBuf),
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
    /// The saved data that its drives and SRAM start with.
    pub saves: Saves,
    /// What the user should know, such as members of an archive that are left out.
    pub warnings: Vec<String>,
}

impl Setup {
    /// Runs `program`, which is the first of these that fits: a built-in's name; a disk image that
    /// boots, or an archive or `.m3u` list of such; an archive or disk image that holds one program
    /// or a `START.BAT`; a path through one, as in `TOOLS.LZH/wc.x`; a
    /// host file; a name on the guest's drives, with or without its extension.
    ///
    /// Without the feature `host`, only the first and the last are left.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let program = program.into();
        let built_in = program.to_str().and_then(|name| {
            Some(Program::BuiltIn { name: name.into(), bytes: x68kit_roms::guest(name)? })
        });
        Self::of(built_in.unwrap_or(Program::Path(program)))
    }

    /// Runs a program, an archive or a disk image that is in memory. The extension of `name` gives
    /// its format.
    pub fn from_bytes(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self::of(Program::Bytes { name: name.into(), bytes: contents.into() })
    }

    fn of(program: Program) -> Self {
        Self {
            program,
            member: String::new(),
            has_private_drive: false,
            arguments: Vec::new(),
            config: Config::default(),
            defaults: Config::default(),
            volumes: Vec::new(),
            saves: SaveSource::Given(Saves::default()),
            file_dates: None,
            #[cfg(feature = "host")]
            host: host::HostSetup::default(),
        }
    }

    /// Adds arguments, which the guest gets in Shift-JIS.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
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

    /// Mounts an archive or a disk image that is in memory, where the guest's changes stay.
    pub fn drive_from_bytes(
        mut self,
        letter: char,
        name: &str,
        contents: impl Into<Vec<u8>>,
    ) -> Self {
        self.volumes.push((letter, name.into(), contents.into()));
        self
    }

    /// Starts SRAM, and each archive and disk image, with what `saves` has for it.
    pub fn saves(self, saves: Saves) -> Self {
        Self { saves: SaveSource::Given(saves), ..self }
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
    pub fn file_dates(mut self, file_dates: FileDates) -> Self {
        self.file_dates = Some(file_dates);
        self
    }

    /// Sets the size of main memory, from 1 to 12.
    pub fn memory_megabytes(mut self, megabytes: u32) -> Self {
        self.config.memory_megabytes = Some(megabytes);
        self
    }

    /// Chooses the system software.
    pub fn firmware(mut self, firmware: Firmware) -> Self {
        self.config.firmware = Some(firmware);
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
        matches!(self.program, Program::BuiltIn { .. })
    }
}

impl Program {
    /// As the user gave it.
    fn name(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } | Self::Bytes { name, .. } => name.clone(),
            Self::Files(files) => files.name.clone(),
            Self::Path(path) => path.display().to_string(),
        }
    }
}
