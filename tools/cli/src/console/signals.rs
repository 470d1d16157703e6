//! Catches the signals that ask the process to end, so that a run can complete its files.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// The status of a process that Ctrl-C ended: 128 and SIGINT.
    pub(crate) const INTERRUPTED: u8 = 130;

    pub(crate) fn catch() -> io::Result<Self> {
        super::platform::catch_signals().map(Self)
    }

    /// The status that a shell would report for the signal, if one has come.
    pub(crate) fn status(&self) -> Option<u8> {
        Some(self.0.load(Ordering::Relaxed) as u8).filter(|&status| status != 0)
    }
}
