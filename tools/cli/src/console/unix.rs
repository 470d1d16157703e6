//! Terminal modes, timed reads and signals on Unix. `windows.rs` is its counterpart.
//!
//! This needs a "cbreak" mode, which crossterm lacks. Its raw mode also turns off Ctrl-\, and the
//! translation of newlines for every other process of a pipeline.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::FileType;
use rustix::io::Errno;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use x68kit_machine::StdinRead;

const READ_SIZE: usize = 1 << 16;

fn kind(stream: impl AsFd) -> Option<FileType> {
    rustix::fs::fstat(stream).ok().map(|stat| FileType::from_raw_mode(stat.st_mode))
}

pub(super) fn stdout_is_pipe() -> bool {
    kind(io::stdout()) == Some(FileType::Fifo)
}

/// From now on a signal to end the process only sets the status that is given.
pub(super) fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    let status = Arc::default();
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        flag::register_usize(signal, Arc::clone(&status), 128 + signal as usize)?;
    }
    // Caught, the host's limit on file size makes a write fail instead of ending the run.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(status)
}

/// The process's standard input, unbuffered.
#[derive(Default)]
pub(super) struct Stdin {
    buffer: Vec<u8>,
}

impl Stdin {
    pub(super) fn is_file_or_pipe() -> bool {
        matches!(kind(io::stdin()), Some(FileType::RegularFile | FileType::Fifo))
    }

    /// What arrives within `timeout`.
    pub(super) fn read(&mut self, timeout: Duration) -> StdinRead {
        let stdin = io::stdin();
        let mut polled = [PollFd::new(&stdin, PollFlags::IN)];
        if poll(&mut polled, Some(&Timespec::try_from(timeout).unwrap_or_default())).unwrap_or(0)
            == 0
        {
            return StdinRead::NotYet;
        }
        // macOS cannot poll `/dev/tty`, and the read would wait for a key.
        if polled[0].revents() == PollFlags::NVAL
            && termios::isatty(&stdin)
            && rustix::io::ioctl_fionread(&stdin) == Ok(0)
        {
            std::thread::sleep(timeout);
            return StdinRead::NotYet;
        }
        self.buffer.resize(READ_SIZE, 0);
        match rustix::io::read(&stdin, &mut self.buffer) {
            Err(Errno::INTR | Errno::AGAIN) => StdinRead::NotYet,
            Ok(0) | Err(_) => StdinRead::Ended,
            Ok(length) => StdinRead::Bytes(self.buffer[..length].to_vec()),
        }
    }
}

/// While this lives, the terminal passes each key at once, unechoed. Ctrl-C and Ctrl-Z are keys
/// too, as Human68k has uses for them; Ctrl-\ still ends the run.
pub(super) struct RawMode {
    /// Nothing if another process had already changed the mode, and will put it back itself.
    original: Option<Termios>,
}

impl RawMode {
    /// Changing the mode stops a background job, which is right only if it `must` have a key.
    pub(super) fn enter(must: bool) -> Option<Self> {
        let stdin = io::stdin();
        if !must
            && termios::tcgetpgrp(&stdin).is_ok_and(|group| group != rustix::process::getpgrp())
        {
            return None;
        }
        let original = termios::tcgetattr(&stdin).ok()?;
        if !original.local_modes.contains(LocalModes::ICANON) {
            return Some(Self { original: None });
        }
        let mut raw = original.clone();
        raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::IEXTEN;
        raw.input_modes -= InputModes::ICRNL | InputModes::IXON;
        for key in [SpecialCodeIndex::VINTR, SpecialCodeIndex::VSUSP] {
            raw.special_codes[key] = DISABLED;
        }
        raw.special_codes[SpecialCodeIndex::VMIN] = 1;
        raw.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(&stdin, OptionalActions::Now, &raw).ok()?;
        Some(Self { original: Some(original) })
    }
}

/// `_POSIX_VDISABLE`.
const DISABLED: u8 = if cfg!(target_os = "linux") { 0 } else { 0xFF };

impl Drop for RawMode {
    fn drop(&mut self) {
        if let Some(original) = &self.original {
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, original);
        }
    }
}
