//! The host's standard streams, as the firmware sees them.

use serde::{Deserialize, Serialize};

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

/// What the IOCS needs from whoever runs it. All that passes is plain data, so that a run can be
/// recorded and replayed.
pub trait Console {
    /// Takes guest output: Shift-JIS with the X68000's escape codes, split at any byte.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError>;

    /// Whether a person watches `stream`. The answer must not change during a run.
    fn is_terminal(&self, stream: Stream) -> bool;

    /// Where standard input comes from. The answer must not change during a run.
    fn input_source(&self) -> InputSource;

    /// Reads what stdin has, waiting for at least one byte if `wait` is set.
    fn read_stdin(&mut self, wait: bool) -> StdinRead;

    /// Shows a message of the emulator's own, apart from the guest's output.
    fn notice(&mut self, text: &str);
}

impl<T: Console + ?Sized> Console for &mut T {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        T::write(self, stream, bytes)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        T::is_terminal(self, stream)
    }

    fn input_source(&self) -> InputSource {
        T::input_source(self)
    }

    fn read_stdin(&mut self, wait: bool) -> StdinRead {
        T::read_stdin(self, wait)
    }

    fn notice(&mut self, text: &str) {
        T::notice(self, text);
    }
}
