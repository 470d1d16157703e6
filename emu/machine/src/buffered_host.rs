//! A host whose streams are in memory.

use x68kit_human68k::drives::{Drives, FileSystem};
use x68kit_human68k::{Host, InputSource, OutputError, StdinRead, Stream};

/// Gives the guest prepared input, and collects its output.
///
/// Without [`with_stdin`](Self::with_stdin), the guest reads from the emulated keyboard.
pub struct BufferedHost {
    drives: Drives,
    stdin: Option<Vec<u8>>,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    notices: Vec<String>,
}

impl BufferedHost {
    /// A guest that writes more than this to a stream finds it closed.
    pub const MAX_OUTPUT: usize = 64 << 20;
    /// Only the first so many [notices](Self::notices) are kept.
    pub const MAX_NOTICES: usize = 100;

    /// A host that serves `drives`.
    pub fn new(drives: Drives) -> Self {
        Self { drives, stdin: None, stdout: Vec::new(), stderr: Vec::new(), notices: Vec::new() }
    }

    /// Makes `bytes` the guest's standard input.
    #[must_use]
    pub fn with_stdin(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { stdin: Some(bytes.into()), ..self }
    }

    /// What the guest has written to the console and to handle 1, in Shift-JIS.
    pub fn stdout(&self) -> &[u8] {
        &self.stdout
    }

    /// What the guest has written to handle 2.
    pub fn stderr(&self) -> &[u8] {
        &self.stderr
    }

    /// The emulator's own messages, such as the names of calls that it lacks.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The drives that it serves.
    pub fn drives(&mut self) -> &mut Drives {
        &mut self.drives
    }

    pub(crate) fn into_drives(self) -> Drives {
        self.drives
    }
}

impl Host for BufferedHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        let buffer = if stream == Stream::Stdout { &mut self.stdout } else { &mut self.stderr };
        if buffer.len() + bytes.len() > Self::MAX_OUTPUT {
            return Err(OutputError::Closed);
        }
        buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }

    fn input_source(&self) -> InputSource {
        if self.stdin.is_some() { InputSource::Redirected } else { InputSource::Keyboard }
    }

    fn read_stdin(&mut self, _wait: bool) -> StdinRead {
        let unread = self.stdin.as_mut().filter(|bytes| !bytes.is_empty());
        unread.map_or(StdinRead::Ended, |bytes| StdinRead::Bytes(std::mem::take(bytes)))
    }

    fn notice(&mut self, text: &str) {
        if self.notices.len() < Self::MAX_NOTICES {
            self.notices.push(text.to_owned());
        }
    }

    fn files(&mut self) -> &mut dyn FileSystem {
        &mut self.drives
    }
}
