//! The host's keys as the X68000's.
//!
//! A key that types a character becomes the X68000 key that types the same one, whatever the host's
//! layout, with Shift pressed or lifted as that needs. Other keys go by their place or their name.
//! So does one whose character the X68000 lacks, as on a Russian layout.

use x68kit_machine::{Buttons, PadKind};

use super::{Change, Control};
use crate::keys::{self, SHIFT};

/// Keys that mean the same whatever they type: the numeric pad, and those of Japanese keyboards.
const BY_PLACE: [(&str, &str); 23] = [
    ("Numpad0", "Pad0"),
    ("Numpad1", "Pad1"),
    ("Numpad2", "Pad2"),
    ("Numpad3", "Pad3"),
    ("Numpad4", "Pad4"),
    ("Numpad5", "Pad5"),
    ("Numpad6", "Pad6"),
    ("Numpad7", "Pad7"),
    ("Numpad8", "Pad8"),
    ("Numpad9", "Pad9"),
    ("NumpadAdd", "PadPlus"),
    ("NumpadSubtract", "PadMinus"),
    ("NumpadMultiply", "PadMultiply"),
    ("NumpadDivide", "PadDivide"),
    ("NumpadEqual", "PadEqual"),
    ("NumpadComma", "PadComma"),
    ("NumpadDecimal", "PadPeriod"),
    ("NumpadEnter", "Enter"),
    ("NumLock", "Clr"),
    ("IntlYen", "Yen"),
    ("NonConvert", "XF2"),
    ("Convert", "XF3"),
    ("KanaMode", "Kana"),
];

const BY_NAME: [(&str, &str); 33] = [
    ("Escape", "Esc"),
    ("Backspace", "Backspace"),
    ("Tab", "Tab"),
    ("Enter", "Return"),
    (" ", "Space"),
    ("Shift", "Shift"),
    ("Control", "Ctrl"),
    ("CapsLock", "Caps"),
    // Caps Lock on a Japanese layout.
    ("Alphanumeric", "Caps"),
    ("ArrowUp", "Up"),
    ("ArrowDown", "Down"),
    ("ArrowLeft", "Left"),
    ("ArrowRight", "Right"),
    ("Insert", "Ins"),
    ("Delete", "Del"),
    ("Home", "Home"),
    ("End", "Undo"),
    ("PageUp", "RollDown"),
    ("PageDown", "RollUp"),
    ("PrintScreen", "Copy"),
    ("ScrollLock", "Help"),
    ("ContextMenu", "Opt1"),
    ("ZenkakuHankaku", "Zenkaku"),
    ("F1", "F1"),
    ("F2", "F2"),
    ("F3", "F3"),
    ("F4", "F4"),
    ("F5", "F5"),
    ("F6", "F6"),
    ("F7", "F7"),
    ("F8", "F8"),
    ("F9", "F9"),
    ("F10", "F10"),
];

/// With Alt, the row of digits stands for keys that few hosts have.
const WITH_ALT: [(&str, &str); 10] = [
    ("Digit1", "XF1"),
    ("Digit2", "XF2"),
    ("Digit3", "XF3"),
    ("Digit4", "XF4"),
    ("Digit5", "XF5"),
    ("Digit6", "Opt1"),
    ("Digit7", "Opt2"),
    ("Digit8", "Help"),
    ("Digit9", "Kana"),
    ("Digit0", "Break"),
];

const AS_JOYSTICK: [(&str, Buttons); 6] = [
    ("ArrowUp", Buttons::UP),
    ("ArrowDown", Buttons::DOWN),
    ("ArrowLeft", Buttons::LEFT),
    ("ArrowRight", Buttons::RIGHT),
    ("KeyZ", Buttons::A),
    ("KeyX", Buttons::B),
];

/// For a pad that has more than two buttons.
const AS_FURTHER_BUTTONS: [(&str, Buttons); 6] = [
    ("KeyC", Buttons::C),
    ("KeyA", Buttons::X),
    ("KeyS", Buttons::Y),
    ("KeyD", Buttons::Z),
    ("KeyQ", Buttons::SELECT),
    ("KeyW", Buttons::START),
];

/// The X68000's keys that stand where a host has these signs. Letters and digits stand alike.
const SIGNS_BY_PLACE: [(&str, &str); 13] = [
    ("Minus", "-"),
    ("Equal", "^"),
    ("Backquote", "^"),
    ("BracketLeft", "@"),
    ("BracketRight", "["),
    ("Semicolon", ";"),
    ("Quote", ":"),
    ("Backslash", "]"),
    ("IntlBackslash", "Yen"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("IntlRo", "_"),
];

fn look_up<V: Copy>(table: &[(&str, V)], key: &str) -> Option<V> {
    table.iter().find(|&&(known, _)| known == key).map(|&(_, value)| value)
}

/// A key of the host, in the names of the W3C's "UI Events `KeyboardEvent` code Values" and "key
/// Values", which browsers and winit use.
pub struct HostKey<'a> {
    /// Its place, such as `KeyA` or `ArrowUp`.
    pub code: &'a str,
    /// What it means in the layout: a character, or a name such as `Enter` or `Dead`.
    pub key: &'a str,
    /// Whether Alt is held.
    pub alt: bool,
}

impl HostKey<'_> {
    /// The letter or digit that a key in this place has on most layouts.
    pub(super) fn letter_by_place(&self) -> Option<&str> {
        self.code.strip_prefix("Key").or(self.code.strip_prefix("Digit"))
    }

    /// The scan code, and whether Shift must be down or up for it, if that matters.
    fn translate(&self) -> Option<(u8, Option<bool>)> {
        let named = |name| Some((keys::code(name)?, None));
        if self.alt {
            return named(look_up(&WITH_ALT, self.code)?);
        }
        (look_up(&BY_PLACE, self.code).or(look_up(&BY_NAME, self.key)).and_then(named))
            .or_else(|| self.by_character())
            .or_else(|| named(self.letter_by_place().or(look_up(&SIGNS_BY_PLACE, self.code))?))
    }

    fn by_character(&self) -> Option<(u8, Option<bool>)> {
        let character = match self.key.parse().ok()? {
            '¥' => '\\',
            // A Japanese host types this with two keys. The X68000 has both, and tells them apart.
            '\\' if self.code == "IntlRo" => return None,
            typed => typed,
        };
        let chord = keys::chord(character)?;
        // A letter's case is left to the X68000's own Shift and CAPS.
        Some((*chord.last()?, (!character.is_alphabetic()).then_some(chord.len() > 1)))
    }
}

/// Turns the host's key events into the X68000's.
#[derive(Default)]
pub struct Keyboard {
    /// What the first joystick is.
    pub pad: PadKind,
    /// What each host key that is down has pressed.
    held: Vec<(String, Control)>,
    guest_shift: bool,
}

impl Keyboard {
    /// With `as_joystick`, the arrows, Z and X work the first joystick instead of their own keys.
    pub fn press(&mut self, key: &HostKey, as_joystick: bool) -> Vec<Change> {
        let mut changes = self.release(key.code);
        let further =
            look_up(&AS_FURTHER_BUTTONS, key.code).filter(|_| self.pad != PadKind::Standard);
        if let Some(buttons) = look_up(&AS_JOYSTICK, key.code).or(further).filter(|_| as_joystick) {
            self.held.push((key.code.into(), Control::Joystick(0, buttons)));
            changes.push((Control::Joystick(0, buttons), true));
        } else if let Some((code, shift)) = key.translate() {
            self.held.push((key.code.into(), Control::Key(code)));
            changes.extend(self.set_shift(shift));
            changes.extend((code != SHIFT).then_some((Control::Key(code), true)));
        }
        changes
    }

    /// Lets go of what the key with this [`code`](HostKey::code) has pressed.
    pub fn release(&mut self, code: &str) -> Vec<Change> {
        self.release_where(|held| held == code)
    }

    /// For when the window loses the keyboard, and will not hear of the keys going up.
    pub fn release_all(&mut self) -> Vec<Change> {
        self.release_where(|_| true)
    }

    fn release_where(&mut self, released: impl Fn(&str) -> bool) -> Vec<Change> {
        let controls: Vec<_> = self.held.extract_if(.., |(code, _)| released(code)).collect();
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
    fn chord(host_keys: &[(&str, &str)]) -> String {
        let mut keyboard = Keyboard::default();
        let mut changes = Vec::new();
        for &(code, key) in host_keys {
            changes.extend(keyboard.press(&HostKey { code, key, alt: false }, false));
        }
        for &(place, _) in host_keys.iter().rev() {
            changes.extend(keyboard.release(place));
        }
        let describe = |(control, down)| match control {
            Control::Key(code) => format!("{}{}", if down { '+' } else { '-' }, keys::name(code)),
            other => panic!("{other:?}"),
        };
        changes.into_iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    const HOST_SHIFT: (&str, &str) = ("ShiftLeft", "Shift");

    #[test]
    fn a_us_keyboard_types_what_its_caps_say() {
        assert_eq!(chord(&[HOST_SHIFT, ("Digit2", "@")]), "+Shift -Shift +@ -@ +Shift -Shift");
        assert_eq!(chord(&[("Equal", "=")]), "+Shift +- -- -Shift");
        assert_eq!(chord(&[HOST_SHIFT, ("Digit9", "(")]), "+Shift +8 -8 -Shift");
    }

    #[test]
    fn a_japanese_keyboard_works_key_for_key() {
        assert_eq!(chord(&[HOST_SHIFT, ("Digit2", "\"")]), "+Shift +2 -2 -Shift");
        assert_eq!(chord(&[("Quote", ":")]), "+: -:");
        assert_eq!(chord(&[("IntlRo", "\\")]), "+_ -_");
        assert_eq!(chord(&[("CapsLock", "Alphanumeric")]), "+Caps -Caps");
        assert_eq!(chord(&[("IntlYen", "¥")]), "+\\ -\\");
        assert_eq!(chord(&[HOST_SHIFT, ("IntlRo", "_")]), "+Shift +_ -_ -Shift");
    }

    #[test]
    fn a_key_whose_character_the_x68000_lacks_goes_by_its_place() {
        assert_eq!(chord(&[("KeyA", "ф")]), "+a -a");
        assert_eq!(chord(&[HOST_SHIFT, ("KeyW", "Ц")]), "+Shift +w -w -Shift");
        assert_eq!(chord(&[("Digit2", "é")]), "+2 -2");
        assert_eq!(chord(&[("Semicolon", "ö")]), "+; -;");
        assert_eq!(chord(&[("Backquote", "Dead")]), "+^ -^");
        assert_eq!(chord(&[("KeyQ", "a")]), "+a -a");
        assert_eq!(chord(&[("AltRight", "AltGraph")]), "");
    }

    #[test]
    fn caps_lock_on_the_host_presses_no_shift() {
        assert_eq!(chord(&[("KeyA", "A")]), "+a -a");
    }

    #[test]
    fn every_name_in_the_tables_is_a_key() {
        for (_, name) in [&BY_PLACE[..], &WITH_ALT, &SIGNS_BY_PLACE, &BY_NAME].concat() {
            assert!(keys::code(name).is_some(), "{name}");
        }
    }

    #[test]
    fn an_arrow_is_a_key_or_the_joystick_until_the_window_loses_the_keyboard() {
        let key = HostKey { code: "ArrowUp", key: "ArrowUp", alt: false };
        for (as_joystick, control) in
            [(false, Control::Key(0x3C)), (true, Control::Joystick(0, Buttons::UP))]
        {
            let mut keyboard = Keyboard::default();
            assert_eq!(keyboard.press(&key, as_joystick), [(control, true)]);
            assert_eq!(keyboard.release_all(), [(control, false)]);
        }
    }
}
