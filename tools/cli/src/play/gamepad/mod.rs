//! Reads the host's gamepads.

// gilrs would need libudev's headers on Linux, so there the kernel's devices are read directly.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;

use x68kit_machine::PadKind;
use x68kit_player::input::{Change, JoystickPorts, Levers, PadKey};

pub(super) struct Gamepads {
    pads: platform::Pads,
    ports: JoystickPorts,
}

impl Gamepads {
    pub(super) fn new(keys: Vec<PadKey>) -> Self {
        let mut ports = JoystickPorts::default();
        ports.keys = keys;
        Self { pads: platform::Pads::new(), ports }
    }

    pub(super) fn levers(&self) -> Levers {
        self.ports.levers()
    }

    /// What has changed since the last call, for a machine with pads of these `kinds`.
    pub(super) fn poll(&mut self, kinds: [PadKind; 2]) -> Vec<Change> {
        self.ports.kinds = kinds;
        self.pads.poll().into_iter().flat_map(|(pad, event)| self.ports.apply(pad, event)).collect()
    }
}
