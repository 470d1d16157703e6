//! The host's three streams, as DOS and the IOCS share them.

use serde::{Deserialize, Serialize};

use crate::call::{Context, Failure, Outcome};
use crate::drives::FileError;
use crate::host::{Host, InputSource, OutputError, StdinRead, Stream};
use crate::iocs;
use crate::os::{Os, Served};

/// Ends a text file.
pub(crate) const END_OF_TEXT: u8 = 0x1A;

/// How much of stdin is kept, so that a program can seek in it as in the file that it looks like.
const SEEKABLE_BYTES: usize = 16 << 20;

/// What has been read from the host's stdin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stdin {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// How many of `bytes` the guest has taken.
    taken: usize,
    /// How many came before `bytes`, and are gone.
    dropped: u64,
    ended: bool,
    /// Whether a call that reads keys has been told of the end.
    is_end_marked: bool,
    /// Where a bare LF is, of which a call that reads keys has had the CR that it lacks.
    #[serde(default)]
    return_given_at: Option<u64>,
}

impl Stdin {
    pub(crate) fn unread(&self) -> &[u8] {
        self.bytes.get(self.taken..).unwrap_or_default()
    }

    /// Takes up to `length` of the unread bytes.
    pub(crate) fn take(&mut self, length: usize) -> Vec<u8> {
        let bytes = self.unread()[..length.min(self.unread().len())].to_vec();
        self.taken += bytes.len();
        bytes
    }

    pub(crate) fn position(&self) -> u64 {
        self.dropped + self.taken as u64
    }

    /// The length of what has come so far.
    pub(crate) fn known_length(&self) -> u64 {
        self.dropped + self.bytes.len() as u64
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// At the end of a text, gives once the `$1A` that filters which read keys look out for.
    pub(crate) fn take_end_mark(&mut self) -> Option<u8> {
        let is_due = self.known_length() > 0 && !std::mem::replace(&mut self.is_end_marked, true);
        is_due.then_some(END_OF_TEXT)
    }

    /// Whether an LF without a CR is next, which to a program that reads keys is not Return.
    pub(crate) fn lacks_return(&self) -> bool {
        let previous = self.taken.checked_sub(1).and_then(|index| self.bytes.get(index));
        self.unread().starts_with(b"\n")
            && previous != Some(&b'\r')
            && self.return_given_at != Some(self.position())
    }

    /// Notes that the guest has had the CR of which [`lacks_return`](Self::lacks_return) speaks.
    pub(crate) fn give_return(&mut self) {
        self.return_given_at = Some(self.position());
    }

    /// Moves to `position`, if that is within what is kept.
    pub(crate) fn seek(&mut self, position: u64) -> bool {
        let kept = (self.dropped..=self.known_length()).contains(&position);
        if kept {
            self.taken = (position - self.dropped) as usize;
        }
        kept
    }

    fn append(&mut self, bytes: &[u8]) {
        if self.taken >= SEEKABLE_BYTES {
            // The last byte stays, as it may be the CR of a CR LF.
            self.dropped += self.bytes.drain(..self.taken - 1).len() as u64;
            self.taken = 1;
        }
        self.bytes.extend_from_slice(bytes);
    }
}

impl Os {
    /// Lines a redirected stdin up with this system, which takes the place of `replaced`: what it
    /// has read already is passed over, as an unbroken run would not read it twice.
    pub fn resume_stdin(&mut self, replaced: &Self, host: &mut dyn Host) {
        let mut behind = self.stdin.known_length().saturating_sub(replaced.stdin.known_length());
        while behind > 0 && host.input_source() == InputSource::Redirected {
            match host.read_stdin(true) {
                StdinRead::Bytes(bytes) => {
                    let (seen, new) = bytes.split_at(behind.min(bytes.len() as u64) as usize);
                    behind -= seen.len() as u64;
                    self.stdin.append(new);
                }
                StdinRead::NotYet => {}
                StdinRead::Ended => return,
            }
        }
    }
}

impl Context<'_> {
    /// Writes to the console: to the host and to the emulated screen.
    pub(crate) fn print(&mut self, stream: Stream, bytes: &[u8]) -> Outcome<()> {
        self.write_host(stream, bytes)?;
        iocs::draw_text(self, bytes);
        Ok(())
    }

    /// Writes to the host alone.
    pub(crate) fn write_host(&mut self, stream: Stream, bytes: &[u8]) -> Outcome<()> {
        self.host.write(stream, bytes).map_err(|error| match error {
            OutputError::Closed => Failure::Stop(Served::OutputClosed),
            OutputError::Failed => FileError::DiskFull.into(),
        })
    }

    /// Asks the host for more of stdin, and tells whether any came.
    fn fill_stdin(&mut self, wait: bool) -> bool {
        if self.os.stdin.ended || self.host.input_source() == InputSource::Keyboard {
            return false;
        }
        match self.host.read_stdin(wait) {
            StdinRead::Bytes(bytes) => {
                self.os.stdin.append(&bytes);
                return !bytes.is_empty();
            }
            StdinRead::NotYet => {}
            StdinRead::Ended => self.os.stdin.ended = true,
        }
        false
    }

    /// The next byte of stdin, if it has come. It stays there.
    pub(crate) fn peek_stdin(&mut self) -> Option<u8> {
        if self.os.stdin.unread().is_empty() {
            self.fill_stdin(false);
        }
        self.os.stdin.unread().first().copied()
    }

    /// Waits until `length` bytes of stdin are unread, or as many as are kept, or it has ended.
    pub(crate) fn await_stdin(&mut self, length: usize) -> Outcome<()> {
        while self.os.stdin.unread().len() < length.min(SEEKABLE_BYTES) {
            if !self.fill_stdin(true) {
                return if self.os.stdin.ended { Ok(()) } else { Err(Failure::Blocked) };
            }
        }
        Ok(())
    }
}
