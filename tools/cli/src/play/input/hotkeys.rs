//! The keys that work the window. They use what an X68000's keyboard lacks: Alt, F11, F12 and Pause.

use std::fmt::Write;

use winit::keyboard::{Key, NamedKey, PhysicalKey};

use super::HostKey;

/// What a key asks of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum Hotkey {
    Help,
    FullScreen,
    GrabMouse,
    Quit,
    Volume(Volume),
    Game(Command),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum Volume {
    Up,
    Down,
    Mute,
}

/// What a key asks of the game in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum Command {
    Pause,
    NextFrame,
    FastForward,
    Rewind,
    Save,
    Load,
    Screenshot,
    JoystickKeys,
}

/// Each hotkey's key with Alt, any key that does the same alone, and its line of help.
const HOTKEYS: &[(Hotkey, &str, Option<NamedKey>, &str)] = &[
    (Hotkey::Help, "H", None, "show or hide these keys"),
    (Hotkey::FullScreen, "Enter", Some(NamedKey::F11), "full screen or window"),
    (Hotkey::Game(Command::Pause), "P", Some(NamedKey::Pause), "pause or resume"),
    (Hotkey::Game(Command::NextFrame), "N", None, "one frame on, and pause"),
    (Hotkey::Game(Command::FastForward), "F", None, "fast-forward on or off"),
    (Hotkey::Game(Command::Rewind), "R", None, "back one second; hold for more"),
    (Hotkey::Game(Command::Save), "S", None, "save a snapshot"),
    (Hotkey::Game(Command::Load), "L", None, "load the snapshot"),
    (Hotkey::Game(Command::Screenshot), "C", Some(NamedKey::F12), "save a screenshot"),
    (Hotkey::Volume(Volume::Up), "U", None, "volume up"),
    (Hotkey::Volume(Volume::Down), "D", None, "volume down"),
    (Hotkey::Volume(Volume::Mute), "M", None, "sound off or on"),
    (Hotkey::Game(Command::JoystickKeys), "J", None, "arrows, Z and X: joystick or keys"),
    (Hotkey::GrabMouse, "G", None, "grab or release the mouse"),
    (Hotkey::Quit, "Q", None, "quit"),
];

impl Hotkey {
    pub(in crate::play) fn of(key: &HostKey) -> Option<Self> {
        let name = match key.meaning {
            Key::Named(named) => format!("{named:?}"),
            Key::Character(typed) if typed.is_ascii() => typed.to_string(),
            // With Alt, some hosts type a symbol. The key's place then stands for its letter.
            _ => match key.place {
                PhysicalKey::Code(place) => format!("{place:?}").replace("Key", ""),
                PhysicalKey::Unidentified(_) => return None,
            },
        };
        let hotkey = HOTKEYS.iter().find(|&&(_, with_alt, alone, _)| {
            key.alt && name.eq_ignore_ascii_case(with_alt)
                || alone.is_some_and(|alone| *key.meaning == alone)
        });
        hotkey.map(|&(hotkey, ..)| hotkey)
    }

    /// Whether holding the key does it again and again.
    pub(in crate::play) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Game(Command::NextFrame | Command::Rewind)
                | Self::Volume(Volume::Up | Volume::Down)
        )
    }
}

/// A line for each hotkey.
pub(in crate::play) fn help() -> String {
    HOTKEYS.iter().fold(String::new(), |mut text, (_, with_alt, alone, effect)| {
        let keys =
            alone.map_or_else(|| with_alt.to_string(), |alone| format!("{with_alt}, {alone:?}"));
        let _ = writeln!(text, "  Alt+{keys:11} {effect}");
        text
    })
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    fn hotkey(meaning: &Key, alt: bool) -> Option<Hotkey> {
        Hotkey::of(&HostKey { place: KeyCode::KeyP.into(), meaning, alt })
    }

    #[test]
    fn each_hotkey_is_documented_and_has_a_key_of_its_own() {
        let documentation = include_str!("../../../../../docs/play.md");
        for &(expected, name, ..) in HOTKEYS {
            let key = Key::Character(name.to_lowercase().into());
            assert_eq!([true, false].map(|alt| hotkey(&key, alt)), [Some(expected), None]);
            assert!(documentation.contains(&format!("| Alt+{name}")), "{expected:?}");
        }
    }

    #[test]
    fn named_keys_and_keys_that_type_symbols_are_recognised() {
        let enter = Key::Named(NamedKey::Enter);
        assert_eq!([true, false].map(|alt| hotkey(&enter, alt)), [Some(Hotkey::FullScreen), None]);
        assert_eq!(hotkey(&Key::Named(NamedKey::F11), false), Some(Hotkey::FullScreen));
        assert_eq!(hotkey(&Key::Character("π".into()), true), Some(Hotkey::Game(Command::Pause)));
    }
}
