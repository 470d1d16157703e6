//! One of the host's output streams, buffered and translated.

use std::io::{self, Write};
use std::mem;

use x68kit_formats::sjis;

use super::escapes::Escapes;

/// Guests often print a byte at a time, and a system call for each would cost more than the guest.
const BUFFER: usize = 1 << 14;

/// What is done to the guest's bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Translation {
    None,
    /// Shift-JIS becomes UTF-8.
    Utf8,
    /// So it does here, and escape codes are translated too.
    Terminal,
}

pub(super) struct Output {
    sink: Box<dyn Write>,
    translation: Translation,
    escapes: Escapes,
    /// The first byte of a character whose second is yet to be written.
    lead: Option<u8>,
    pending: Vec<u8>,
    /// Whether the latest write succeeded. Until one has, nothing is held back, so that the guest
    /// learns at once that a stream is full or closed.
    proven: bool,
}

impl Output {
    pub(super) fn new(sink: Box<dyn Write>, translation: Translation) -> Self {
        let escapes = Escapes::new(std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()));
        Self { sink, translation, escapes, lead: None, pending: Vec::new(), proven: false }
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.translation == Translation::Terminal
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.translation == Translation::None {
            self.pending.extend_from_slice(bytes);
        } else {
            let text = self.translate(bytes);
            self.pending.extend_from_slice(text.as_bytes());
        }
        if self.proven && self.pending.len() < BUFFER { Ok(()) } else { self.flush() }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let result = self.sink.write_all(&self.pending).and_then(|()| self.sink.flush());
        self.pending.clear();
        self.proven = result.is_ok();
        result
    }

    /// Flushes, leaving a terminal as the guest found it.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        let mut text = self.lead.take().map(|lead| sjis::decode(&[lead])).unwrap_or_default();
        self.escapes.reset(&mut text);
        self.pending.extend_from_slice(text.as_bytes());
        self.flush()
    }

    fn translate(&mut self, bytes: &[u8]) -> String {
        let mut text = String::new();
        for &byte in bytes {
            let character = match mem::take(&mut self.lead) {
                Some(lead) => sjis::decode_character(&[lead, byte]),
                None if sjis::is_lead(byte) => {
                    self.lead = Some(byte);
                    continue;
                }
                None => sjis::decode_character(&[byte]),
            };
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            if self.is_terminal() {
                self.escapes.translate(character, &mut text);
            } else {
                text.push(character);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_may_be_split_between_writes() {
        let mut output = Output::new(Box::new(io::sink()), Translation::Terminal);
        assert_eq!([&b"a\x95"[..], b"\x5C\xB1"].map(|bytes| output.translate(bytes)), ["a", "表ｱ"]);
    }
}
