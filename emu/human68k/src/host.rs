//! The one way from a guest to the world outside.
//!
//! Everything that crosses this boundary is plain data, so a run can be recorded and replayed.

use serde::{Deserialize, Serialize};

use crate::drives::FileSystem;

/// One of the host's two output streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    /// Where the console and handle 1 write.
    Stdout,
    /// Where handle 2 writes.
    Stderr,
}

/// Where the guest's standard input comes from. The emulated keyboard works in all three cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputSource {
    /// The emulated keyboard alone, as in a window. The host's stdin is never read.
    Keyboard,
    /// A person at a terminal. The host passes each key as it is typed, in Shift-JIS, unechoed,
    /// with Return as CR; Human68k edits and echoes.
    Terminal,
    /// A file or a pipe. The bytes pass unchanged, and handle 0 looks like a file.
    Redirected,
}

/// What a read of the host's stdin gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StdinRead {
    /// At least one byte.
    Bytes(Vec<u8>),
    /// Nothing so far. A read that waits may answer this too, and is then asked again later.
    NotYet,
    /// Nothing more will come.
    Ended,
}

/// Why the host could not take the guest's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum OutputError {
    /// Nobody reads the stream any more, which ends the run.
    #[error("the reader has closed the stream")]
    Closed,
    /// The write failed. The guest sees a full disk.
    #[error("the stream cannot be written")]
    Failed,
}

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
}
