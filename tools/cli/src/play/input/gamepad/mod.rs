//! The host's gamepads as the two joysticks, in the order in which they are first used.

// gilrs would need libudev's headers on Linux, so there the kernel's devices are read directly.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;

use x68kit_machine::Buttons;

use super::{Change, Control};

/// How far from the centre a stick counts as pushed.
const THRESHOLD: f32 = 0.5;
const PORTS: usize = 2;

/// Something that happened on one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PadEvent {
    Button(Buttons, bool),
    /// From -1 at the left to 1 at the right.
    Horizontal(f32),
    /// From -1 at the top to 1 at the bottom.
    Vertical(f32),
    Unplugged,
}

/// Which pad is in each port, and what it holds.
#[derive(Default)]
struct Ports([Option<(usize, Buttons)>; PORTS]);

impl Ports {
    fn apply(&mut self, pad: usize, event: PadEvent) -> Vec<Change> {
        let plugged = self.0.iter().position(|port| port.is_some_and(|(id, _)| id == pad));
        let Some(port) = plugged.or_else(|| self.0.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let old = self.0[port].map_or(Buttons::NONE, |(_, held)| held);
        let axis = |low, high, at: f32| old.with(low, at < -THRESHOLD).with(high, at > THRESHOLD);
        let new = match event {
            PadEvent::Button(button, down) => old.with(button, down),
            PadEvent::Horizontal(at) => axis(Buttons::LEFT, Buttons::RIGHT, at),
            PadEvent::Vertical(at) => axis(Buttons::UP, Buttons::DOWN, at),
            PadEvent::Unplugged => Buttons::NONE,
        };
        if event == PadEvent::Unplugged {
            self.0[port] = None;
        } else if new != old {
            self.0[port] = Some((pad, new));
        }
        let all =
            [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::A, Buttons::B];
        let changed =
            all.into_iter().filter(|&button| old.contains(button) != new.contains(button));
        changed
            .map(|button| (Control::Joystick(port as u8, button), new.contains(button)))
            .collect()
    }
}

pub(in crate::play) struct Gamepads {
    pads: platform::Pads,
    ports: Ports,
}

impl Gamepads {
    pub(in crate::play) fn new() -> Self {
        Self { pads: platform::Pads::new(), ports: Ports::default() }
    }

    /// What has changed since the last call.
    pub(in crate::play) fn poll(&mut self) -> Vec<Change> {
        self.pads.poll().into_iter().flat_map(|(pad, event)| self.ports.apply(pad, event)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_counts_once_it_is_past_half_way() {
        let mut ports = Ports::default();
        let [left, right] = [Buttons::LEFT, Buttons::RIGHT].map(|side| Control::Joystick(0, side));
        assert_eq!(ports.apply(7, PadEvent::Horizontal(-0.3)), []);
        assert_eq!(ports.apply(7, PadEvent::Horizontal(-0.9)), [(left, true)]);
        assert_eq!(ports.apply(7, PadEvent::Horizontal(1.0)), [(left, false), (right, true)]);
    }

    #[test]
    fn pads_take_ports_as_they_are_used_and_give_them_up_when_unplugged() {
        let mut ports = Ports::default();
        let fire = PadEvent::Button(Buttons::A, true);
        let trigger = |port, down| [(Control::Joystick(port, Buttons::A), down)];
        assert_eq!(ports.apply(9, PadEvent::Vertical(0.1)), []);
        assert_eq!(ports.apply(5, fire), trigger(0, true));
        assert_eq!(ports.apply(6, fire), trigger(1, true));
        assert_eq!(ports.apply(9, fire), []);
        assert_eq!(ports.apply(5, PadEvent::Unplugged), trigger(0, false));
        assert_eq!(ports.apply(9, fire), trigger(0, true));
    }
}
