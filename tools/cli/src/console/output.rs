//! One of the host's output streams, buffered and translated.

use std::io::{self, Write};

use encoding_rs::{Decoder, SHIFT_JIS};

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
    decoder: Decoder,
    pending: Vec<u8>,
    /// Whether the latest write succeeded. Until one has, nothing is held back, so that the guest
    /// learns at once that a stream is full or closed.
    proven: bool,
}

impl Output {
    pub(super) fn new(sink: Box<dyn Write>, translation: Translation) -> Self {
        let escapes = Escapes::new(std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()));
        let decoder = SHIFT_JIS.new_decoder_without_bom_handling();
        Self { sink, translation, escapes, decoder, pending: Vec::new(), proven: false }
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
        let mut text = decode(&mut self.decoder, &[], true);
        self.decoder = SHIFT_JIS.new_decoder_without_bom_handling();
        self.escapes.reset(&mut text);
        self.pending.extend_from_slice(text.as_bytes());
        self.flush()
    }

    fn translate(&mut self, bytes: &[u8]) -> String {
        let decoded = decode(&mut self.decoder, bytes, false);
        if !self.is_terminal() {
            return decoded;
        }
        let mut text = String::new();
        decoded.chars().for_each(|character| self.escapes.translate(character, &mut text));
        text
    }
}

/// The next piece of a stream. A character that it ends in the middle of stays in `decoder`.
pub(super) fn decode(decoder: &mut Decoder, bytes: &[u8], is_last: bool) -> String {
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
    let _ = decoder.decode_to_string(bytes, &mut text, is_last);
    text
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
