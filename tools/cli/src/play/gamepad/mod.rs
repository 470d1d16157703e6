//! Reads the host's gamepads.

// gilrs would need libudev's headers on Linux, so there the kernel's devices are read directly.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;

use x68kit_player::input::{Change, JoystickPorts};

pub(super) struct Gamepads {
    pads: platform::Pads,
    ports: JoystickPorts,
}

impl Gamepads {
    pub(super) fn new() -> Self {
        Self { pads: platform::Pads::new(), ports: JoystickPorts::default() }
    }

    /// What has changed since the last call.
    pub(super) fn poll(&mut self) -> Vec<Change> {
        self.pads.poll().into_iter().flat_map(|(pad, event)| self.ports.apply(pad, event)).collect()
    }
}
