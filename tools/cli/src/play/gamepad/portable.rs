//! Gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use x68kit_player::input::{self, PadButton, PadEvent};

/// Empty on a host whose gamepads cannot be reached.
pub(super) struct Pads(Option<Gilrs>);

impl Pads {
    pub(super) fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    pub(super) fn poll(&mut self) -> Vec<(usize, PadEvent)> {
        let events = std::iter::from_fn(|| self.0.as_mut()?.next_event());
        events.filter_map(|event| Some((event.id.into(), translate(event.event)?))).collect()
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(pressed, _) => PadEvent::Button(button(pressed)?, true),
        EventType::ButtonReleased(released, _) => PadEvent::Button(button(released)?, false),
        EventType::AxisChanged(Axis::LeftStickX, at, _) => PadEvent::Axis(input::Axis::StickX, at),
        EventType::AxisChanged(Axis::LeftStickY, at, _) => PadEvent::Axis(input::Axis::StickY, -at),
        EventType::AxisChanged(Axis::RightStickX, at, _) => {
            PadEvent::Axis(input::Axis::RightStickX, at)
        }
        EventType::AxisChanged(Axis::RightStickY, at, _) => {
            PadEvent::Axis(input::Axis::RightStickY, -at)
        }
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::LeftTrigger => PadButton::L1,
        Button::RightTrigger => PadButton::R1,
        Button::LeftTrigger2 => PadButton::L2,
        Button::RightTrigger2 => PadButton::R2,
        _ => return None,
    })
}
