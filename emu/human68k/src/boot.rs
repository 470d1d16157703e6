//! Brings the system up and starts the first program.

use x68kit_formats::ExecutableError;

use crate::call::{Context, Failure};
use crate::drives::GuestPath;
use crate::guest::{Fault, Guest};
use crate::host::Host;
use crate::os::Os;
use crate::{dos, iocs, rom};

/// What to run, and in what surroundings. All text is Shift-JIS.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BootConfig {
    /// Where the guest is told that the program is. The extension gives its format, and `.bat`
    /// makes it a batch file.
    pub program: GuestPath,
    /// The program's file, which need not be on any drive.
    pub contents: Vec<u8>,
    /// Its arguments, unquoted.
    pub arguments: Vec<Vec<u8>>,
    /// Names and values. Unless `path` is among them, it is the program's directory.
    pub environment: Vec<(Vec<u8>, Vec<u8>)>,
    /// The current drive, and its current directory.
    pub directory: GuestPath,
}

/// Why the first program cannot be started. The messages read well after its name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum LoadError {
    #[error(transparent)]
    Executable(#[from] ExecutableError),
    #[error("it needs {needed} bytes of memory, and {free} are free")]
    Memory { needed: u32, free: u32 },
    #[error(
        "it only runs at ${start:X} to ${end:X}, and memory is free from ${free_start:X} to ${free_end:X}"
    )]
    Address { start: u32, end: u32, free_start: u32, free_end: u32 },
    #[error(
        "its arguments take {0} bytes, and a program without the HUPAIR mark takes at most 255"
    )]
    CommandLine(usize),
    #[error("too many programs run inside each other")]
    TooDeep,
    #[error("it is named as a batch file, but is not text")]
    NotText,
    #[error("the system, its arguments and its environment do not fit in the machine's memory")]
    System,
}

impl From<Failure> for LoadError {
    fn from(_: Failure) -> Self {
        Self::System
    }
}

impl From<Fault> for LoadError {
    fn from(_: Fault) -> Self {
        Self::System
    }
}

impl Os {
    /// Sets up a machine that has just been switched on, so that its next instruction is the
    /// program's first.
    pub fn boot(guest: Guest, host: &mut dyn Host, config: &BootConfig) -> Result<Self, LoadError> {
        let Guest { cpu, ram, hardware } = guest;
        let mut os = Self::default();
        let cx = &mut Context::new(Guest { cpu, ram, hardware }, host, &mut os);
        rom::install(&mut cx.guest)?;
        iocs::boot(cx)?;
        dos::boot(cx, config)?;
        Ok(os)
    }
}
