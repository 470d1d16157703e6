//! What `unix.rs` offers, with the standard library alone: a terminal passes whole lines and echoes
//! them itself, and a signal ends the process at once.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use x68kit_machine::StdinRead;

pub(crate) struct Signals;

impl Signals {
    pub(crate) const INTERRUPTED: u8 = 130;

    pub(crate) fn catch() -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn status(&self) -> Option<u8> {
        None
    }
}

pub(super) fn stdout_is_pipe() -> bool {
    !io::stdout().is_terminal()
}

/// Standard input, read by a thread that starts on first use.
#[derive(Default)]
pub(super) struct Stdin(Option<Receiver<Vec<u8>>>);

impl Stdin {
    pub(super) fn is_file_or_pipe() -> bool {
        !io::stdin().is_terminal()
    }

    pub(super) fn read(&mut self, timeout: Duration) -> StdinRead {
        match self.0.get_or_insert_with(spawn_reader).recv_timeout(timeout) {
            Ok(bytes) => StdinRead::Bytes(bytes),
            Err(RecvTimeoutError::Timeout) => StdinRead::NotYet,
            Err(RecvTimeoutError::Disconnected) => StdinRead::Ended,
        }
    }
}

fn spawn_reader() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

pub(super) struct RawMode;

impl RawMode {
    pub(super) fn enter(_must: bool) -> Option<Self> {
        Some(Self)
    }
}
