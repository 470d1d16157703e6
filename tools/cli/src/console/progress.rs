//! The progress line, which shows on a terminal that a long, silent run is alive.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};

/// How long the guest is silent before the line appears.
const DELAY: Duration = Duration::from_secs(2);
const UPDATES_PER_SECOND: u8 = 4;

pub(super) struct ProgressLine {
    /// When the line is to appear; never, if that would spoil something.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl ProgressLine {
    /// The other end of a pipe may be writing to the same terminal, so with one there is no line.
    pub(super) fn new() -> Self {
        let is_wanted = !super::platform::stdout_is_pipe() && !draw_target().is_hidden();
        Self { due: is_wanted.then(|| Instant::now() + DELAY), bar: None }
    }

    /// Shows how much emulated time has passed, if the guest has been silent for long enough.
    pub(super) fn update(&mut self, uptime: Duration) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let bar = self.bar.get_or_insert_with(|| {
                let bar = ProgressBar::with_draw_target(None, draw_target());
                let style = bar.style().template("x68kit: {pos} s emulated");
                bar.with_style(style.expect("a valid template"))
            });
            bar.set_position(uptime.as_secs());
        }
    }

    /// Makes way for other text.
    pub(super) fn erase(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        self.due = self.due.map(|_| Instant::now() + DELAY);
    }
}

fn draw_target() -> ProgressDrawTarget {
    ProgressDrawTarget::stderr_with_hz(UPDATES_PER_SECOND)
}
