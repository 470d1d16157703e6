//! Gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use x68kit_machine::Buttons;

use super::PadEvent;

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
        EventType::AxisChanged(Axis::LeftStickX, at, _) => PadEvent::Horizontal(at),
        EventType::AxisChanged(Axis::LeftStickY, at, _) => PadEvent::Vertical(-at),
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn button(button: Button) -> Option<Buttons> {
    Some(match button {
        Button::South | Button::North => Buttons::A,
        Button::East | Button::West => Buttons::B,
        Button::DPadUp => Buttons::UP,
        Button::DPadDown => Buttons::DOWN,
        Button::DPadLeft => Buttons::LEFT,
        Button::DPadRight => Buttons::RIGHT,
        _ => return None,
    })
}
