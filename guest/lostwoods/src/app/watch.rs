//! Whole seconds as they pass.

use x68kit_sdk::time::Instant;

pub(crate) struct Watch {
    started: Instant,
    reported: u32,
}

impl Watch {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), reported: 0 }
    }

    /// The seconds that have been completed since the last call.
    pub(crate) fn new_seconds(&mut self) -> u32 {
        let total = self.started.elapsed().as_secs() as u32;
        total - core::mem::replace(&mut self.reported, total)
    }
}
