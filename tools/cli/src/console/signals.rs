//! Catches the signals that ask the process to end, so that a run can complete its files.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM, signal};
use signal_hook::flag;

#[cfg(unix)]
const ENDING: [c_int; 4] = [SIGINT, SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const ENDING: [c_int; 3] = [SIGINT, SIGTERM, signal::SIGBREAK];

pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// The status of a process that Ctrl-C ended.
    pub(crate) const INTERRUPTED: u8 = 128 + SIGINT as u8;

    pub(crate) fn catch() -> io::Result<Self> {
        let status = Arc::new(AtomicUsize::new(0));
        for signal in ENDING {
            flag::register_usize(signal, Arc::clone(&status), 128 + signal as usize)?;
        }
        // Caught, the host's limit on file size makes a write fail instead of ending the run.
        #[cfg(unix)]
        flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(Self(status))
    }

    /// The status that a shell would report for the signal, if one has come.
    pub(crate) fn status(&self) -> Option<u8> {
        Some(self.0.load(Ordering::Relaxed) as u8).filter(|&status| status != 0)
    }
}
