//! Gamepads through Linux's event devices.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};
use x68kit_machine::Buttons;

use super::PadEvent;

const DEVICES: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_secs(2);

/// An axis, and its least and greatest value.
type Travel = (Axis, i32, i32);

/// Opening a device can take tens of milliseconds, so threads do all the waiting.
pub(super) struct Pads(Receiver<(usize, PadEvent)>);

impl Pads {
    pub(super) fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || watch(&sender));
        Self(receiver)
    }

    pub(super) fn poll(&mut self) -> Vec<(usize, PadEvent)> {
        self.0.try_iter().collect()
    }
}

/// Starts a reader for each pad that appears.
fn watch(sender: &Sender<(usize, PadEvent)>) {
    let mut opened = HashSet::new();
    let mut pads = 0..;
    loop {
        opened.retain(|path: &PathBuf| path.exists());
        let entries = fs::read_dir(DEVICES).into_iter().flatten().flatten();
        for entry in
            entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
        {
            let path = entry.path();
            if !opened.contains(&path)
                && let Ok(device) = Device::open(&path)
            {
                opened.insert(path);
                if let Some(pad) = pads.next().filter(|_| is_pad(&device)) {
                    let sender = sender.clone();
                    thread::spawn(move || read(device, pad, &sender));
                }
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn is_pad(device: &Device) -> bool {
    let triggers = [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER];
    device.supported_keys().is_some_and(|keys| triggers.into_iter().any(|key| keys.contains(key)))
}

fn read(mut device: Device, pad: usize, sender: &Sender<(usize, PadEvent)>) {
    let axes = device.get_absinfo().into_iter().flatten();
    let travels: Vec<_> = axes.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect();
    let mut translator = Translator { travels, positions: [[0.0; 2]; 2] };
    while let Ok(events) = device.fetch_events() {
        for event in events.filter_map(|event| translator.translate(event)) {
            let _ = sender.send((pad, event));
        }
    }
    let _ = sender.send((pad, PadEvent::Unplugged));
}

struct Translator {
    travels: Vec<Travel>,
    /// Horizontally and vertically, where the stick and the hat are. They add up, so that a
    /// trembling stick does not cancel the hat.
    positions: [[f32; 2]; 2],
}

impl Translator {
    fn translate(&mut self, event: InputEvent) -> Option<PadEvent> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => Some(PadEvent::Button(button(key)?, value != 0)),
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let slots = [Axis::ABS_X, Axis::ABS_HAT0X, Axis::ABS_Y, Axis::ABS_HAT0Y];
                let slot = slots.iter().position(|&known| known == axis)?;
                let &(_, least, greatest) = self.travels.iter().find(|travel| travel.0 == axis)?;
                let fraction = (value as f32 - least as f32) / (greatest as f32 - least as f32);
                let positions = &mut self.positions[slot / 2];
                positions[slot % 2] = 2.0 * fraction - 1.0;
                Some([PadEvent::Horizontal, PadEvent::Vertical][slot / 2](
                    positions[0] + positions[1],
                ))
            }
            _ => None,
        }
    }
}

fn button(key: KeyCode) -> Option<Buttons> {
    Some(match key {
        KeyCode::BTN_SOUTH | KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER | KeyCode::BTN_THUMB2 => {
            Buttons::A
        }
        KeyCode::BTN_EAST | KeyCode::BTN_WEST | KeyCode::BTN_THUMB | KeyCode::BTN_TOP => Buttons::B,
        KeyCode::BTN_DPAD_UP => Buttons::UP,
        KeyCode::BTN_DPAD_DOWN => Buttons::DOWN,
        KeyCode::BTN_DPAD_LEFT => Buttons::LEFT,
        KeyCode::BTN_DPAD_RIGHT => Buttons::RIGHT,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    #[test]
    fn buttons_sticks_and_hats_are_translated() {
        let travels =
            vec![(Axis::ABS_X, 0, 256), (Axis::ABS_HAT0X, -1, 1), (Axis::ABS_Y, -100, 100)];
        let mut translator = Translator { travels, positions: [[0.0; 2]; 2] };
        let mut event = |kind: EventType, code, value| {
            translator.translate(InputEvent::new(kind.0, code, value))
        };
        assert_eq!(
            event(EventType::KEY, KeyCode::BTN_EAST.0, 1),
            Some(PadEvent::Button(Buttons::B, true))
        );
        assert_eq!(event(EventType::ABSOLUTE, Axis::ABS_Y.0, -100), Some(PadEvent::Vertical(-1.0)));
        assert_eq!(
            event(EventType::ABSOLUTE, Axis::ABS_HAT0X.0, 1),
            Some(PadEvent::Horizontal(1.0))
        );
        assert_eq!(
            event(EventType::ABSOLUTE, Axis::ABS_X.0, 112),
            Some(PadEvent::Horizontal(0.875))
        );
        assert_eq!(event(EventType::ABSOLUTE, Axis::ABS_RZ.0, 5), None);
    }
}
