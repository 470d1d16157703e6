//! Gamepads through Linux's event devices.
//!
//! References: the kernel's `Documentation/input/gamepad.rst`, `input-event-codes.h` and `xpad.c`.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};
use x68kit_player::input::{Axis, PadButton, PadEvent};

const DEVICES: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_secs(2);
const MICROSOFT: u16 = 0x045E;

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
    // A device that takes over another's name has a new inode. Only a pad has a reader.
    let mut known: HashMap<_, Option<JoinHandle<()>>> = HashMap::new();
    let mut pads = 0..;
    loop {
        let mut before = std::mem::take(&mut known);
        let entries = fs::read_dir(DEVICES).into_iter().flatten().flatten();
        for entry in entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"event")) {
            let (path, node) = (entry.path(), (entry.file_name(), entry.ino()));
            let is_current =
                |reader: &Option<_>| !reader.as_ref().is_some_and(JoinHandle::is_finished);
            if let Some(reader) = before.remove(&node).filter(is_current) {
                known.insert(node, reader);
            } else if let Ok(device) = Device::open(&path) {
                let reader = pads.next().filter(|_| is_pad(&device)).map(|pad| {
                    let sender = sender.clone();
                    thread::spawn(move || read(device, &path, pad, &sender))
                });
                known.insert(node, reader);
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn is_pad(device: &Device) -> bool {
    let triggers = [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER];
    device.supported_keys().is_some_and(|keys| triggers.into_iter().any(|key| keys.contains(key)))
}

fn read(mut device: Device, path: &Path, pad: usize, sender: &Sender<(usize, PadEvent)>) {
    let translator = Translator::new(&device, path);
    while let Ok(events) = device.fetch_events() {
        for event in events.filter_map(|event| translator.translate(event)) {
            let _ = sender.send((pad, event));
        }
    }
    let _ = sender.send((pad, PadEvent::Unplugged));
}

struct Translator {
    /// Each axis, with its least and greatest value.
    ranges: Vec<(AbsoluteAxisCode, i32, i32)>,
    /// Xbox pads send `BTN_X` and `BTN_Y` by their labels, which swaps north and west, and some
    /// send their direction pad as `BTN_TRIGGER_HAPPY1` to `4`. Their triggers are axes.
    is_xbox: bool,
}

impl Translator {
    fn new(device: &Device, path: &Path) -> Self {
        let axes = device.get_absinfo().into_iter().flatten();
        let class = Path::new("/sys/class/input").join(path.file_name().unwrap_or_default());
        let driver = fs::read_link(class.join("device/device/driver")).unwrap_or_default();
        Self {
            ranges: axes.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect(),
            is_xbox: driver.ends_with("xpad") || device.input_id().vendor() == MICROSOFT,
        }
    }

    fn translate(&self, event: InputEvent) -> Option<PadEvent> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                Some(PadEvent::Button(self.button(key)?, value != 0))
            }
            EventSummary::AbsoluteAxis(_, code, value) => {
                let &(_, least, greatest) = self.ranges.iter().find(|range| range.0 == code)?;
                let fraction = (value as f32 - least as f32) / (greatest as f32 - least as f32);
                let trigger = |button| PadEvent::Button(button, fraction > 0.5);
                Some(match code {
                    AbsoluteAxisCode::ABS_Z if self.is_xbox => trigger(PadButton::L2),
                    AbsoluteAxisCode::ABS_RZ if self.is_xbox => trigger(PadButton::R2),
                    _ => PadEvent::Axis(axis(code)?, 2.0 * fraction - 1.0),
                })
            }
            _ => None,
        }
    }

    fn button(&self, key: KeyCode) -> Option<PadButton> {
        Some(match (key, self.is_xbox) {
            (KeyCode::BTN_SOUTH | KeyCode::BTN_TRIGGER, _) => PadButton::South,
            (KeyCode::BTN_EAST | KeyCode::BTN_THUMB, _) => PadButton::East,
            (KeyCode::BTN_NORTH, false) | (KeyCode::BTN_WEST, true) | (KeyCode::BTN_THUMB2, _) => {
                PadButton::North
            }
            (KeyCode::BTN_WEST | KeyCode::BTN_NORTH | KeyCode::BTN_TOP, _) => PadButton::West,
            (KeyCode::BTN_DPAD_LEFT, _) | (KeyCode::BTN_TRIGGER_HAPPY1, true) => PadButton::Left,
            (KeyCode::BTN_DPAD_RIGHT, _) | (KeyCode::BTN_TRIGGER_HAPPY2, true) => PadButton::Right,
            (KeyCode::BTN_DPAD_UP, _) | (KeyCode::BTN_TRIGGER_HAPPY3, true) => PadButton::Up,
            (KeyCode::BTN_DPAD_DOWN, _) | (KeyCode::BTN_TRIGGER_HAPPY4, true) => PadButton::Down,
            (KeyCode::BTN_START, _) => PadButton::Start,
            (KeyCode::BTN_SELECT, _) => PadButton::Select,
            (KeyCode::BTN_TL | KeyCode::BTN_TOP2, _) => PadButton::L1,
            (KeyCode::BTN_TR | KeyCode::BTN_PINKIE, _) => PadButton::R1,
            (KeyCode::BTN_TL2 | KeyCode::BTN_BASE, _) => PadButton::L2,
            (KeyCode::BTN_TR2 | KeyCode::BTN_BASE2, _) => PadButton::R2,
            _ => return None,
        })
    }
}

fn axis(code: AbsoluteAxisCode) -> Option<Axis> {
    Some(match code {
        AbsoluteAxisCode::ABS_X => Axis::StickX,
        AbsoluteAxisCode::ABS_Y => Axis::StickY,
        AbsoluteAxisCode::ABS_HAT0X => Axis::HatX,
        AbsoluteAxisCode::ABS_HAT0Y => Axis::HatY,
        AbsoluteAxisCode::ABS_RX => Axis::RightStickX,
        AbsoluteAxisCode::ABS_RY | AbsoluteAxisCode::ABS_THROTTLE => Axis::RightStickY,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use evdev::{AbsoluteAxisCode as Code, EventType};

    use super::*;

    #[test]
    fn axes_are_scaled_by_their_ranges() {
        let ranges = vec![(Code::ABS_X, 0, 256), (Code::ABS_HAT0Y, -1, 1), (Code::ABS_RZ, 0, 9)];
        let translator = Translator { ranges, is_xbox: false };
        let moved = |code: Code, value| {
            translator.translate(InputEvent::new(EventType::ABSOLUTE.0, code.0, value))
        };
        assert_eq!(moved(Code::ABS_X, 112), Some(PadEvent::Axis(Axis::StickX, -0.125)));
        assert_eq!(moved(Code::ABS_HAT0Y, -1), Some(PadEvent::Axis(Axis::HatY, -1.0)));
        assert_eq!(moved(Code::ABS_RZ, 5), None);
    }

    #[test]
    fn an_xbox_pads_buttons_go_by_their_places() {
        let buttons = |is_xbox| {
            let translator = Translator { ranges: Vec::new(), is_xbox };
            [KeyCode::BTN_NORTH, KeyCode::BTN_TRIGGER_HAPPY3].map(|key| translator.button(key))
        };
        assert_eq!(buttons(false), [Some(PadButton::North), None]);
        assert_eq!(buttons(true), [Some(PadButton::West), Some(PadButton::Up)]);
    }
}
