//! The host's keys as the X68000's.
//!
//! A key that types a character becomes the X68000 key that types the same one, whatever the host's
//! layout, with Shift pressed or lifted as that needs. Other keys go by their place or their name.

use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use x68kit_harness::keys::{self, SHIFT};
use x68kit_machine::Buttons;

use super::{Change, Control};

/// Keys that mean the same whatever they type: the numeric pad, and those of Japanese keyboards.
const BY_PLACE: [(KeyCode, &str); 23] = [
    (KeyCode::Numpad0, "Pad0"),
    (KeyCode::Numpad1, "Pad1"),
    (KeyCode::Numpad2, "Pad2"),
    (KeyCode::Numpad3, "Pad3"),
    (KeyCode::Numpad4, "Pad4"),
    (KeyCode::Numpad5, "Pad5"),
    (KeyCode::Numpad6, "Pad6"),
    (KeyCode::Numpad7, "Pad7"),
    (KeyCode::Numpad8, "Pad8"),
    (KeyCode::Numpad9, "Pad9"),
    (KeyCode::NumpadAdd, "PadPlus"),
    (KeyCode::NumpadSubtract, "PadMinus"),
    (KeyCode::NumpadMultiply, "PadMultiply"),
    (KeyCode::NumpadDivide, "PadDivide"),
    (KeyCode::NumpadEqual, "PadEqual"),
    (KeyCode::NumpadComma, "PadComma"),
    (KeyCode::NumpadDecimal, "PadPeriod"),
    (KeyCode::NumpadEnter, "Enter"),
    (KeyCode::NumLock, "Clr"),
    (KeyCode::IntlYen, "Yen"),
    (KeyCode::NonConvert, "XF2"),
    (KeyCode::Convert, "XF3"),
    (KeyCode::KanaMode, "Kana"),
];

const BY_NAME: [(NamedKey, &str); 32] = [
    (NamedKey::Escape, "Esc"),
    (NamedKey::Backspace, "Backspace"),
    (NamedKey::Tab, "Tab"),
    (NamedKey::Enter, "Return"),
    (NamedKey::Space, "Space"),
    (NamedKey::Shift, "Shift"),
    (NamedKey::Control, "Ctrl"),
    (NamedKey::CapsLock, "Caps"),
    (NamedKey::ArrowUp, "Up"),
    (NamedKey::ArrowDown, "Down"),
    (NamedKey::ArrowLeft, "Left"),
    (NamedKey::ArrowRight, "Right"),
    (NamedKey::Insert, "Ins"),
    (NamedKey::Delete, "Del"),
    (NamedKey::Home, "Home"),
    (NamedKey::End, "Undo"),
    (NamedKey::PageUp, "RollDown"),
    (NamedKey::PageDown, "RollUp"),
    (NamedKey::PrintScreen, "Copy"),
    (NamedKey::ScrollLock, "Help"),
    (NamedKey::ContextMenu, "Opt1"),
    (NamedKey::ZenkakuHankaku, "Zenkaku"),
    (NamedKey::F1, "F1"),
    (NamedKey::F2, "F2"),
    (NamedKey::F3, "F3"),
    (NamedKey::F4, "F4"),
    (NamedKey::F5, "F5"),
    (NamedKey::F6, "F6"),
    (NamedKey::F7, "F7"),
    (NamedKey::F8, "F8"),
    (NamedKey::F9, "F9"),
    (NamedKey::F10, "F10"),
];

/// With Alt, the row of digits stands for keys that few hosts have.
const WITH_ALT: [(KeyCode, &str); 10] = [
    (KeyCode::Digit1, "XF1"),
    (KeyCode::Digit2, "XF2"),
    (KeyCode::Digit3, "XF3"),
    (KeyCode::Digit4, "XF4"),
    (KeyCode::Digit5, "XF5"),
    (KeyCode::Digit6, "Opt1"),
    (KeyCode::Digit7, "Opt2"),
    (KeyCode::Digit8, "Help"),
    (KeyCode::Digit9, "Kana"),
    (KeyCode::Digit0, "Break"),
];

const AS_JOYSTICK: [(KeyCode, Buttons); 6] = [
    (KeyCode::ArrowUp, Buttons::UP),
    (KeyCode::ArrowDown, Buttons::DOWN),
    (KeyCode::ArrowLeft, Buttons::LEFT),
    (KeyCode::ArrowRight, Buttons::RIGHT),
    (KeyCode::KeyZ, Buttons::A),
    (KeyCode::KeyX, Buttons::B),
];

fn look_up<K: PartialEq, V: Copy>(table: &[(K, V)], key: &K) -> Option<V> {
    table.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
}

/// A key of the host, as it goes down.
pub(in crate::play) struct HostKey<'a> {
    pub(in crate::play) place: PhysicalKey,
    pub(in crate::play) meaning: &'a Key,
    pub(in crate::play) alt: bool,
}

impl HostKey<'_> {
    fn by_place<V: Copy>(&self, table: &[(KeyCode, V)]) -> Option<V> {
        let PhysicalKey::Code(place) = self.place else { return None };
        look_up(table, &place)
    }

    /// The scan code, and whether Shift must be down or up for it, if that matters.
    fn translate(&self) -> Option<(u8, Option<bool>)> {
        let name = match (self.alt, self.by_place(&BY_PLACE), self.meaning) {
            (true, ..) => self.by_place(&WITH_ALT)?,
            (_, Some(name), _) => name,
            (.., Key::Named(named)) => look_up(&BY_NAME, named)?,
            (.., Key::Character(text)) => {
                let character =
                    text.chars().next().map(|typed| if typed == '¥' { '\\' } else { typed })?;
                let chord = keys::chord(character)?;
                // A letter's case is left to the X68000's own Shift and CAPS.
                return Some((
                    *chord.last()?,
                    (!character.is_alphabetic()).then_some(chord.len() > 1),
                ));
            }
            _ => return None,
        };
        Some((keys::code(name)?, None))
    }
}

#[derive(Default)]
pub(in crate::play) struct Keyboard {
    /// What each host key that is down has pressed.
    held: Vec<(PhysicalKey, Control)>,
    guest_shift: bool,
}

impl Keyboard {
    /// With `as_joystick`, the arrows, Z and X work the first joystick instead of their own keys.
    pub(in crate::play) fn press(&mut self, key: &HostKey, as_joystick: bool) -> Vec<Change> {
        let mut changes = self.release(key.place);
        if let Some(buttons) = key.by_place(&AS_JOYSTICK).filter(|_| as_joystick) {
            self.held.push((key.place, Control::Joystick(0, buttons)));
            changes.push((Control::Joystick(0, buttons), true));
        } else if let Some((code, shift)) = key.translate() {
            self.held.push((key.place, Control::Key(code)));
            changes.extend(self.set_shift(shift));
            changes.extend((code != SHIFT).then_some((Control::Key(code), true)));
        }
        changes
    }

    pub(in crate::play) fn release(&mut self, place: PhysicalKey) -> Vec<Change> {
        self.release_where(|held| held == place)
    }

    /// For when the window loses the keyboard, and will not hear of the keys going up.
    pub(in crate::play) fn release_all(&mut self) -> Vec<Change> {
        self.release_where(|_| true)
    }

    fn release_where(&mut self, released: impl Fn(PhysicalKey) -> bool) -> Vec<Change> {
        let controls: Vec<_> = self.held.extract_if(.., |(place, _)| released(*place)).collect();
        let shift = if controls.is_empty() { None } else { self.set_shift(None) };
        let others = controls.into_iter().filter(|&(_, control)| control != Control::Key(SHIFT));
        others.map(|(_, control)| (control, false)).chain(shift).collect()
    }

    /// Puts the X68000's Shift as it is `needed`, or else as the host's is.
    fn set_shift(&mut self, needed: Option<bool>) -> Option<Change> {
        let host = self.held.iter().any(|&(_, control)| control == Control::Key(SHIFT));
        let down = needed.unwrap_or(host);
        (std::mem::replace(&mut self.guest_shift, down) != down)
            .then_some((Control::Key(SHIFT), down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses the keys in order and releases them in reverse. Gives `+Name` and `-Name` for each change.
    fn chord(host_keys: &[(KeyCode, &str)]) -> String {
        let mut keyboard = Keyboard::default();
        let mut changes = Vec::new();
        for &(place, typed) in host_keys {
            let meaning = if typed == "Shift" {
                Key::Named(NamedKey::Shift)
            } else {
                Key::Character(typed.into())
            };
            changes.extend(
                keyboard
                    .press(&HostKey { place: place.into(), meaning: &meaning, alt: false }, false),
            );
        }
        for &(place, _) in host_keys.iter().rev() {
            changes.extend(keyboard.release(place.into()));
        }
        let describe = |(control, down)| match control {
            Control::Key(code) => format!("{}{}", if down { '+' } else { '-' }, keys::name(code)),
            other => panic!("{other:?}"),
        };
        changes.into_iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    const HOST_SHIFT: (KeyCode, &str) = (KeyCode::ShiftLeft, "Shift");

    #[test]
    fn a_us_keyboard_types_what_its_caps_say() {
        assert_eq!(
            chord(&[HOST_SHIFT, (KeyCode::Digit2, "@")]),
            "+Shift -Shift +@ -@ +Shift -Shift"
        );
        assert_eq!(chord(&[(KeyCode::Equal, "=")]), "+Shift +- -- -Shift");
        assert_eq!(chord(&[HOST_SHIFT, (KeyCode::Digit9, "(")]), "+Shift +8 -8 -Shift");
    }

    #[test]
    fn a_japanese_keyboard_works_key_for_key() {
        assert_eq!(chord(&[HOST_SHIFT, (KeyCode::Digit2, "\"")]), "+Shift +2 -2 -Shift");
        assert_eq!(chord(&[(KeyCode::Quote, ":")]), "+: -:");
        assert_eq!(chord(&[(KeyCode::IntlRo, "\\")]), "+\\ -\\");
        assert_eq!(chord(&[(KeyCode::IntlYen, "¥")]), "+\\ -\\");
        assert_eq!(chord(&[HOST_SHIFT, (KeyCode::IntlRo, "_")]), "+Shift +_ -_ -Shift");
    }

    #[test]
    fn caps_lock_on_the_host_presses_no_shift() {
        assert_eq!(chord(&[(KeyCode::KeyA, "A")]), "+a -a");
    }

    #[test]
    fn every_name_in_the_tables_is_a_key() {
        let placed = BY_PLACE.iter().chain(&WITH_ALT).map(|(_, name)| name);
        for name in placed.chain(BY_NAME.iter().map(|(_, name)| name)) {
            assert!(keys::code(name).is_some(), "{name}");
        }
    }

    #[test]
    fn an_arrow_is_a_key_or_the_joystick_until_the_window_loses_the_keyboard() {
        let meaning = &Key::Named(NamedKey::ArrowUp);
        let key = HostKey { place: KeyCode::ArrowUp.into(), meaning, alt: false };
        for (as_joystick, control) in
            [(false, Control::Key(0x3C)), (true, Control::Joystick(0, Buttons::UP))]
        {
            let mut keyboard = Keyboard::default();
            assert_eq!(keyboard.press(&key, as_joystick), [(control, true)]);
            assert_eq!(keyboard.release_all(), [(control, false)]);
        }
    }
}
