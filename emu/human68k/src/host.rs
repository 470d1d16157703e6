//! The interface to the host: its streams and the guest's drives.
//!
//! Everything that crosses this boundary is plain data, so a run can be recorded and replayed.

use x68kit_formats::Disk;
use x68kit_iocs::call::{Console, InputSource, OutputError, StdinRead, Stream};

use crate::drives::FileSystem;

/// What the operating system needs from whoever runs it.
pub trait Host {
    /// Takes guest output: Shift-JIS with Human68k's escape codes, split at any byte.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError>;

    /// Whether a person watches `stream`. The answer must not change during a run.
    fn is_terminal(&self, stream: Stream) -> bool;

    /// Where standard input comes from. The answer must not change during a run.
    fn input_source(&self) -> InputSource;

    /// Reads what stdin has, waiting for at least one byte if `wait` is set.
    fn read_stdin(&mut self, wait: bool) -> StdinRead;

    /// Shows a message of the emulator's own, apart from the guest's output.
    fn notice(&mut self, text: &str);

    /// The guest's drives.
    fn files(&mut self) -> &mut dyn FileSystem;

    /// Takes all of SRAM soon after the guest has changed it, for a host that keeps it.
    fn save_sram(&mut self, _sram: &[u8]) {}

    /// Takes a disk soon after the guest has written to it, for a host that keeps its changes.
    fn save_disk(&mut self, _disk: &Disk) {}
}

impl Console for dyn Host + '_ {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        Host::write(self, stream, bytes)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        Host::is_terminal(self, stream)
    }

    fn input_source(&self) -> InputSource {
        Host::input_source(self)
    }

    fn read_stdin(&mut self, wait: bool) -> StdinRead {
        Host::read_stdin(self, wait)
    }

    fn notice(&mut self, text: &str) {
        Host::notice(self, text);
    }
}
