//! The host's three streams, as DOS and the IOCS share them.

use serde::{Deserialize, Serialize};

use super::{
    Console, Context, Failure, InputSource, Layer, Outcome, OutputError, Served, StdinRead, Stream,
};

/// Ends a text file.
pub const END_OF_TEXT: u8 = 0x1A;

/// How much of stdin is kept, so that a program can seek in it as in the file that it looks like.
const SEEKABLE_BYTES: usize = 16 << 20;

/// What has been read from the host's stdin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stdin {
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
    /// What has come, and has not been taken.
    pub fn unread(&self) -> &[u8] {
        self.bytes.get(self.taken..).unwrap_or_default()
    }

    /// Takes up to `length` of the unread bytes.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        let bytes = self.unread()[..length.min(self.unread().len())].to_vec();
        self.taken += bytes.len();
        bytes
    }

    /// How many bytes have been taken.
    pub fn position(&self) -> u64 {
        self.dropped + self.taken as u64
    }

    /// The length of what has come so far.
    pub fn known_length(&self) -> u64 {
        self.dropped + self.bytes.len() as u64
    }

    /// Whether the host has said that nothing more will come.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// At the end of a text, gives once the `$1A` that filters which read keys look out for.
    pub fn take_end_mark(&mut self) -> Option<u8> {
        let is_due = self.known_length() > 0 && !std::mem::replace(&mut self.is_end_marked, true);
        is_due.then_some(END_OF_TEXT)
    }

    /// Whether an LF without a CR is next, which to a program that reads keys is not Return.
    pub fn lacks_return(&self) -> bool {
        let previous = self.taken.checked_sub(1).and_then(|index| self.bytes.get(index));
        self.unread().starts_with(b"\n")
            && previous != Some(&b'\r')
            && self.return_given_at != Some(self.position())
    }

    /// Notes that the guest has had the CR of which [`lacks_return`](Self::lacks_return) speaks.
    pub fn give_return(&mut self) {
        self.return_given_at = Some(self.position());
    }

    /// Moves to `position`, if that is within what is kept.
    pub fn seek(&mut self, position: u64) -> bool {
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

    /// Lines a redirected stdin up with this state, which takes the place of `replaced`: what it
    /// has read already is passed over, as an unbroken run would not read it twice.
    pub fn resume(&mut self, replaced: &Self, host: &mut dyn Console) {
        let mut behind = self.known_length().saturating_sub(replaced.known_length());
        while behind > 0 && host.input_source() == InputSource::Redirected {
            match host.read_stdin(true) {
                StdinRead::Bytes(bytes) => {
                    let (seen, new) = bytes.split_at(behind.min(bytes.len() as u64) as usize);
                    behind -= seen.len() as u64;
                    self.append(new);
                }
                StdinRead::NotYet => {}
                StdinRead::Ended => return,
            }
        }
    }
}

impl<S: Layer, H: Console + ?Sized> Context<'_, S, H> {
    /// Writes to the host, and not to the emulated screen.
    pub fn write_host(&mut self, stream: Stream, bytes: &[u8]) -> Outcome<(), S::Error> {
        self.host.write(stream, bytes).map_err(|error| match error {
            OutputError::Closed => Failure::Stop(Served::OutputClosed),
            OutputError::Failed => Failure::Error(error.into()),
        })
    }

    /// Asks the host for more of stdin, and tells whether any came.
    fn fill_stdin(&mut self, wait: bool) -> bool {
        if self.common.stdin.ended || self.host.input_source() == InputSource::Keyboard {
            return false;
        }
        match self.host.read_stdin(wait) {
            StdinRead::Bytes(bytes) => {
                self.common.stdin.append(&bytes);
                return !bytes.is_empty();
            }
            StdinRead::NotYet => {}
            StdinRead::Ended => self.common.stdin.ended = true,
        }
        false
    }

    /// The next byte of stdin, if it has come. It stays there.
    pub fn peek_stdin(&mut self) -> Option<u8> {
        if self.common.stdin.unread().is_empty() {
            self.fill_stdin(false);
        }
        self.common.stdin.unread().first().copied()
    }

    /// Waits until `length` bytes of stdin are unread, or as many as are kept, or it has ended.
    pub fn await_stdin(&mut self, length: usize) -> Outcome<(), S::Error> {
        while self.common.stdin.unread().len() < length.min(SEEKABLE_BYTES) {
            if !self.fill_stdin(true) {
                return if self.common.stdin.ended { Ok(()) } else { Err(Failure::Blocked) };
            }
        }
        Ok(())
    }
}
