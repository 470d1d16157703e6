//! The ways in which a run ends.

use serde::{Deserialize, Serialize};
use x68kit_human68k::Crash;

/// Why a machine will run no further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// The program, or the batch file, returned this code. Switching the power off counts as 0.
    Exited(u16),
    /// An exception reached the system's default handler, or a double fault halted the CPU.
    Crashed(Box<Crash>),
    /// The program waits for a key, but its input has ended and nobody is at the keyboard.
    #[doc(alias = "EndOfInput")]
    Starved,
    /// Nobody reads the program's output any more.
    OutputClosed,
}

impl Ending {
    /// The exit status of a run that was given up.
    pub const LIMIT_STATUS: u8 = 124;
    /// The exit status of a run that crashed.
    pub const CRASH_STATUS: u8 = 125;

    /// The exit status for a host process. A code that is not 0 never becomes 0.
    pub fn status(&self) -> u8 {
        /// What a shell reports for a process that `SIGPIPE` ended.
        const BROKEN_PIPE: u8 = 141;
        match *self {
            Self::Exited(code) if code != 0 && code as u8 == 0 => u8::MAX,
            Self::Exited(code) => code as u8,
            Self::Crashed(_) => Self::CRASH_STATUS,
            Self::Starved => Self::LIMIT_STATUS,
            Self::OutputClosed => BROKEN_PIPE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_never_becomes_success() {
        let statuses = [0, 1, 0x100, 0x101, 0xFFFF].map(|code| Ending::Exited(code).status());
        assert_eq!(statuses, [0, 1, 255, 1, 255]);
    }
}
