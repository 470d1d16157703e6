//! The host's stdin as the guest's: bytes from a file or pipe, or keys from a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use encoding_rs::{Decoder, UTF_8};
use x68kit_formats::sjis;
use x68kit_machine::{InputSource, StdinRead};

use super::Signals;
use super::output::decode;
use super::platform::{RawMode, Stdin};

/// One wait for a key. The guest's clock then moves to its next tick, and so keeps real time.
const KEY_WAIT: Duration = Duration::from_millis(10);
/// How long a guest that only peeks at a pipe waits for a writer that is about to write.
const PIPE_GRACE: Duration = Duration::from_millis(50);
/// How long a guest has to read a Ctrl-C before that ends the run.
const BREAK_TIMEOUT: Duration = Duration::from_millis(500);
const CTRL_C: u8 = 0x03;

/// What the run wants of stdin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StdinUse {
    /// It is the guest's standard input.
    Input,
    /// The same if it is a file or a pipe, but the frames must go on while a pipe is silent.
    IfRedirected,
    /// The guest has only the emulated keyboard.
    Ignored,
}

pub(super) struct Input {
    source: InputSource,
    /// Whether a read may wait for as long as a pipe takes.
    patient: bool,
    stdin: Stdin,
    /// Entered when the guest first asks for a key, so that other runs leave the terminal alone.
    raw_mode: Option<RawMode>,
    /// Typed, and not yet given to the guest.
    typed: Vec<u8>,
    decoder: Decoder,
    break_typed_at: Option<Instant>,
    /// The latest look found nothing.
    silent: bool,
    /// Guests poll in tight loops, so after a fruitless look the next one waits for a tick.
    resting: bool,
}

impl Input {
    pub(super) fn new(usage: StdinUse) -> Self {
        let source = match usage {
            StdinUse::Input if io::stdin().is_terminal() => InputSource::Terminal,
            StdinUse::Input => InputSource::Redirected,
            StdinUse::IfRedirected if Stdin::is_file_or_pipe() => InputSource::Redirected,
            StdinUse::IfRedirected | StdinUse::Ignored => InputSource::Keyboard,
        };
        Self {
            source,
            patient: usage == StdinUse::Input,
            stdin: Stdin::default(),
            raw_mode: None,
            typed: Vec::new(),
            decoder: UTF_8.new_decoder_without_bom_handling(),
            break_typed_at: None,
            silent: false,
            resting: false,
        }
    }

    pub(super) fn source(&self) -> InputSource {
        self.source
    }

    pub(super) fn tick(&mut self) {
        self.resting = false;
    }

    pub(super) fn holds_terminal(&self) -> bool {
        self.raw_mode.is_some()
    }

    pub(super) fn restore_terminal(&mut self) {
        self.raw_mode = None;
    }

    pub(super) fn read(&mut self, wait: bool, signals: &Signals) -> StdinRead {
        if self.resting && !wait {
            return StdinRead::NotYet;
        }
        let read = if self.source == InputSource::Terminal {
            self.read_keys(wait && signals.status().is_none())
        } else {
            self.read_bytes(wait && self.patient, signals)
        };
        self.silent = read == StdinRead::NotYet;
        self.resting = self.silent;
        read
    }

    /// Whether a Ctrl-C has been typed at a guest that no longer reads keys.
    pub(super) fn break_is_ignored(&mut self) -> bool {
        if self.raw_mode.is_some() {
            self.collect_keys(Duration::ZERO);
        }
        self.break_typed_at.is_some_and(|typed| typed.elapsed() > BREAK_TIMEOUT)
    }

    /// A wait for a pipe takes no emulated time, so the run does not depend on its writer's pace.
    fn read_bytes(&mut self, wait: bool, signals: &Signals) -> StdinRead {
        while signals.status().is_none() {
            let timeout = if wait || !self.silent { PIPE_GRACE } else { Duration::ZERO };
            let read = self.stdin.read(timeout);
            if !wait || read != StdinRead::NotYet {
                return read;
            }
        }
        StdinRead::NotYet
    }

    fn read_keys(&mut self, wait: bool) -> StdinRead {
        if self.raw_mode.is_none() {
            self.raw_mode = RawMode::enter(wait);
            if self.raw_mode.is_none() && !wait {
                return StdinRead::NotYet;
            }
        }
        let open = self.collect_keys(if wait && self.typed.is_empty() {
            KEY_WAIT
        } else {
            Duration::ZERO
        });
        self.break_typed_at = None;
        let text = decode(&mut self.decoder, &std::mem::take(&mut self.typed), false);
        match as_guest_keys(&text) {
            keys if !keys.is_empty() => StdinRead::Bytes(keys),
            _ if open => StdinRead::NotYet,
            _ => StdinRead::Ended,
        }
    }

    /// Returns whether the terminal is still there.
    fn collect_keys(&mut self, timeout: Duration) -> bool {
        match self.stdin.read(timeout) {
            StdinRead::Bytes(bytes) => {
                if bytes.contains(&CTRL_C) {
                    self.break_typed_at.get_or_insert_with(Instant::now);
                }
                self.typed.extend(bytes);
                true
            }
            read => read == StdinRead::NotYet,
        }
    }
}

/// Typed text, as an X68000's keyboard would send it.
fn as_guest_keys(text: &str) -> Vec<u8> {
    sjis::encode_or(&text.replace("\r\n", "\r").replace('\n', "\r").replace('\x7F', "\x08"), |_| {
        sjis::GETA
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_becomes_shift_jis_even_when_a_character_arrives_in_parts() {
        let mut decoder = UTF_8.new_decoder_without_bom_handling();
        let mut keys = |bytes: &[u8]| as_guest_keys(&decode(&mut decoder, bytes, false));
        assert_eq!(keys(b"a\x7F\n\xE8\xA1"), b"a\x08\r");
        assert_eq!(keys(b"\xA8"), b"\x95\x5C");
        assert_eq!(keys("é".as_bytes()), sjis::GETA, "a `?` would be a wildcard");
    }
}
