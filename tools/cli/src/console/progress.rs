//! A line on the terminal that shows a long, silent run to be alive.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// How long the guest is silent before the line appears, and how often it changes then.
const PATIENCE: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(250);
const ERASE_LINE: &str = "\r\x1B[K";

pub(super) struct Progress {
    /// When the line is next written; never, if that would spoil something.
    due: Option<Instant>,
    shown: bool,
}

impl Progress {
    /// It shows only where stderr is a terminal that nothing else writes to through a pipe.
    pub(super) fn new() -> Self {
        let wanted = io::stderr().is_terminal()
            && !super::platform::stdout_is_pipe()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        Self { due: wanted.then(|| Instant::now() + PATIENCE), shown: false }
    }

    /// Shows how much emulated time has passed, if the guest has been silent for long enough.
    pub(super) fn update(&mut self, uptime: Duration) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let _ = write!(io::stderr(), "{ERASE_LINE}x68kit: {} s emulated", uptime.as_secs());
            (self.due, self.shown) = (Some(Instant::now() + INTERVAL), true);
        }
    }

    /// Makes way for other text.
    pub(super) fn erase(&mut self) {
        if std::mem::take(&mut self.shown) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
        self.due = self.due.map(|_| Instant::now() + PATIENCE);
    }
}
