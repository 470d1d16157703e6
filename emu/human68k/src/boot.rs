//! Brings the system up and starts the first program.

use x68kit_formats::ExecutableError;

use crate::call::Context;
use crate::drives::GuestPath;
use crate::guest::Guest;
use crate::host::Host;
use crate::os::Os;
use crate::{iocs, rom};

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
    #[error("the system does not fit in the machine's memory")]
    System,
}

impl Os {
    /// Sets up a machine that has just been switched on, so that its next instruction is the
    /// program's first.
    pub fn boot(guest: Guest, host: &mut dyn Host, _: &BootConfig) -> Result<Self, LoadError> {
        let Guest { cpu, ram, hardware } = guest;
        let mut os = Self::default();
        let cx = &mut Context::new(Guest { cpu, ram, hardware }, host, &mut os);
        rom::install(&mut cx.guest).map_err(|_| LoadError::System)?;
        iocs::boot(cx).map_err(|_| LoadError::System)?;
        Ok(os)
    }
}
