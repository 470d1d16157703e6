//! The on-screen display: messages and help, drawn over the picture.

use std::time::{Duration, Instant};

use x68kit_player::input::help;

const MESSAGE_DURATION: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Caption {
    /// The latest message, and when it goes.
    message: Option<(String, Instant)>,
    help: bool,
}

impl Caption {
    pub(super) fn announce(&mut self, message: String) {
        self.message = Some((message, Instant::now() + MESSAGE_DURATION));
    }

    pub(super) fn toggle_help(&mut self) {
        self.help = !self.help;
    }

    /// The lines to show now, starting with the game's `state`.
    pub(super) fn text(&self, state: Option<String>) -> String {
        let message = self.message.clone().filter(|&(_, until)| Instant::now() < until);
        let parts = [state, message.map(|(message, _)| message), self.help.then(help)];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
