//! The host's gamepads as the two joysticks, in the order in which they are first used.

use x68kit_machine::Buttons;

use super::{Change, Control};

/// How far from the centre an axis counts as pushed.
const THRESHOLD: f32 = 0.5;
const PORTS: usize = 2;
const LINES: [Buttons; 6] =
    [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::A, Buttons::B];

/// A gamepad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the names of Linux's gamepad specification")]
pub enum PadButton {
    South,
    East,
    North,
    West,
    Up,
    Down,
    Left,
    Right,
    Start,
    Select,
}

impl PadButton {
    fn lines(self) -> Buttons {
        match self {
            Self::South | Self::North => Buttons::A,
            Self::East | Self::West => Buttons::B,
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
            // The FM Towns pad, which fits the port, sends RUN and SELECT as opposite directions.
            Self::Start => Buttons::LEFT | Buttons::RIGHT,
            Self::Select => Buttons::UP | Buttons::DOWN,
        }
    }
}

/// One that runs from -1 at the left or the top to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Axis {
    StickX,
    StickY,
    HatX,
    HatY,
}

/// Something that happened on one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// A button went down, or up.
    Button(PadButton, bool),
    /// An axis moved here.
    Axis(Axis, f32),
    /// The pad has gone.
    Unplugged,
}

/// Each control is kept apart, so that a trembling stick does not release the direction pad.
#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Vec<PadButton>,
    axes: [Buttons; 4],
}

impl Pad {
    fn apply(&mut self, event: PadEvent) {
        match event {
            PadEvent::Button(button, down) => {
                self.buttons.retain(|&held| held != button);
                self.buttons.extend(down.then_some(button));
            }
            PadEvent::Axis(axis, at) => {
                let (low, high) = match axis {
                    Axis::StickX | Axis::HatX => (Buttons::LEFT, Buttons::RIGHT),
                    Axis::StickY | Axis::HatY => (Buttons::UP, Buttons::DOWN),
                };
                self.axes[axis as usize] =
                    Buttons::NONE.with(low, at < -THRESHOLD).with(high, at > THRESHOLD);
            }
            PadEvent::Unplugged => *self = Self::default(),
        }
    }

    fn lines(&self) -> Buttons {
        let buttons = self.buttons.iter().map(|button| button.lines());
        buttons.chain(self.axes).fold(Buttons::NONE, |all, lines| all | lines)
    }
}

/// Which pad is in each port, and what it holds.
#[derive(Default)]
pub struct JoystickPorts([Option<Pad>; PORTS]);

impl JoystickPorts {
    /// What an event of the pad numbered `id` changes for the guest.
    pub fn apply(&mut self, id: usize, event: PadEvent) -> Vec<Change> {
        let plugged = self.0.iter().position(|port| port.as_ref().is_some_and(|pad| pad.id == id));
        let Some(port) = plugged.or_else(|| self.0.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let mut pad = self.0[port].take().unwrap_or(Pad { id, ..Pad::default() });
        let old = pad.lines();
        pad.apply(event);
        let new = pad.lines();
        if event != PadEvent::Unplugged && (plugged.is_some() || new != old) {
            self.0[port] = Some(pad);
        }
        let changed = LINES.into_iter().filter(|&line| old.contains(line) != new.contains(line));
        changed.map(|line| (Control::Joystick(port as u8, line), new.contains(line))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Control = Control::Joystick(0, Buttons::LEFT);
    const RIGHT: Control = Control::Joystick(0, Buttons::RIGHT);

    #[test]
    fn a_stick_counts_once_it_is_past_half_way() {
        let mut ports = JoystickPorts::default();
        let mut stick = |at| ports.apply(7, PadEvent::Axis(Axis::StickX, at));
        assert_eq!(stick(-0.3), []);
        assert_eq!(stick(-0.9), [(LEFT, true)]);
        assert_eq!(stick(1.0), [(LEFT, false), (RIGHT, true)]);
    }

    #[test]
    fn a_direction_is_held_while_any_control_holds_it() {
        let mut ports = JoystickPorts::default();
        assert_eq!(ports.apply(7, PadEvent::Button(PadButton::Left, true)), [(LEFT, true)]);
        assert_eq!(ports.apply(7, PadEvent::Axis(Axis::StickX, 0.1)), []);
        assert_eq!(ports.apply(7, PadEvent::Button(PadButton::Start, true)), [(RIGHT, true)]);
        assert_eq!(ports.apply(7, PadEvent::Button(PadButton::Start, false)), [(RIGHT, false)]);
    }

    #[test]
    fn pads_take_ports_as_they_are_used_and_give_them_up_when_unplugged() {
        let mut ports = JoystickPorts::default();
        let fire = PadEvent::Button(PadButton::South, true);
        let trigger = |port, down| [(Control::Joystick(port, Buttons::A), down)];
        assert_eq!(ports.apply(9, PadEvent::Axis(Axis::StickY, 0.1)), []);
        assert_eq!(ports.apply(5, fire), trigger(0, true));
        assert_eq!(ports.apply(6, fire), trigger(1, true));
        assert_eq!(ports.apply(9, fire), []);
        assert_eq!(ports.apply(5, PadEvent::Unplugged), trigger(0, false));
        assert_eq!(ports.apply(9, fire), trigger(0, true));
    }
}
