//! The keys that work the window. They use what an X68000's keyboard lacks: Alt, F11, F12 and Pause.

use std::fmt::Write;

use super::HostKey;

/// What a key asks of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table of hotkeys describes each")]
pub enum Hotkey {
    Help,
    FullScreen,
    GrabMouse,
    Quit,
    Volume(Volume),
    Game(Command),
}

/// What a key asks of the sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table of hotkeys describes each")]
pub enum Volume {
    Up,
    Down,
    Mute,
}

/// What a key asks of the game in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table of hotkeys describes each")]
pub enum Command {
    Pause,
    NextFrame,
    FastForward,
    Rewind,
    Save,
    Load,
    Screenshot,
    JoystickKeys,
    NextFloppy(u8),
    Reset,
}

/// Each hotkey's key with Alt, any key that does the same alone, and its line of help.
const HOTKEYS: &[(Hotkey, &str, Option<&str>, &str)] = &[
    (Hotkey::Help, "H", None, "show or hide these keys"),
    (Hotkey::FullScreen, "Enter", Some("F11"), "full screen or window"),
    (Hotkey::Game(Command::Pause), "P", Some("Pause"), "pause or resume"),
    (Hotkey::Game(Command::NextFrame), "N", None, "one frame on, and pause"),
    (Hotkey::Game(Command::FastForward), "F", None, "fast-forward on or off"),
    (Hotkey::Game(Command::Rewind), "R", None, "back one second; hold for more"),
    (Hotkey::Game(Command::Save), "S", None, "save a snapshot"),
    (Hotkey::Game(Command::Load), "L", None, "load the snapshot"),
    (Hotkey::Game(Command::Screenshot), "C", Some("F12"), "save a screenshot"),
    (Hotkey::Volume(Volume::Up), "U", None, "volume up"),
    (Hotkey::Volume(Volume::Down), "D", None, "volume down"),
    (Hotkey::Volume(Volume::Mute), "M", None, "sound off or on"),
    (Hotkey::Game(Command::JoystickKeys), "J", None, "arrows, Z and X: joystick or keys"),
    (Hotkey::Game(Command::NextFloppy(0)), "A", None, "next floppy in drive 0"),
    (Hotkey::Game(Command::NextFloppy(1)), "B", None, "next floppy in drive 1"),
    (Hotkey::Game(Command::Reset), "T", None, "reset a machine that has booted a disk"),
    (Hotkey::GrabMouse, "G", None, "grab or release the mouse"),
    (Hotkey::Quit, "Q", None, "quit"),
];

impl Hotkey {
    /// The hotkey that `key` is, if any.
    pub fn of(key: &HostKey) -> Option<Self> {
        // With Alt some hosts type a symbol, and some layouts have no Latin letters.
        let is_latin = key.key.is_ascii() && key.key != "Dead";
        let name = if is_latin { key.key } else { key.letter_by_place()? };
        let hotkey = HOTKEYS.iter().find(|&&(_, with_alt, alone, _)| {
            key.alt && name.eq_ignore_ascii_case(with_alt) || alone == Some(key.key)
        });
        hotkey.map(|&(hotkey, ..)| hotkey)
    }

    /// Whether holding the key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Game(Command::NextFrame | Command::Rewind)
                | Self::Volume(Volume::Up | Volume::Down)
        )
    }
}

/// A line for each hotkey.
pub fn help() -> String {
    HOTKEYS.iter().fold(String::new(), |mut text, (_, with_alt, alone, effect)| {
        let keys =
            alone.map_or_else(|| with_alt.to_string(), |alone| format!("{with_alt}, {alone}"));
        let _ = writeln!(text, "  Alt+{keys:11} {effect}");
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hotkey(key: &str, alt: bool) -> Option<Hotkey> {
        Hotkey::of(&HostKey { code: "KeyP", key, alt })
    }

    #[test]
    fn each_hotkey_is_documented_and_has_a_key_of_its_own() {
        let documentation = include_str!("../../../../docs/play.md");
        for &(expected, name, ..) in HOTKEYS {
            let key = name.to_lowercase();
            assert_eq!([true, false].map(|alt| hotkey(&key, alt)), [Some(expected), None]);
            assert!(documentation.contains(&format!("| Alt+{name}")), "{expected:?}");
        }
    }

    #[test]
    fn named_keys_and_keys_that_type_symbols_are_recognised() {
        assert_eq!([true, false].map(|alt| hotkey("Enter", alt)), [Some(Hotkey::FullScreen), None]);
        assert_eq!(hotkey("F11", false), Some(Hotkey::FullScreen));
        assert_eq!(hotkey("π", true), Some(Hotkey::Game(Command::Pause)));
    }
}
