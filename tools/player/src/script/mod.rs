//! Input scripts: keys, joysticks, mouse and serial port, by video frame. docs/input-scripts.md has the format.

mod parse;
mod saves;

use std::fmt;

use x68kit_machine::config::Setting;
use x68kit_machine::{Buttons, Config, Event, InputEvent, Lever, MouseButton, Saves};

use crate::keys;
pub use parse::ScriptError;
use saves::EmbeddedSaves;
pub use saves::SavesTooLarge;

const MAGIC: &str = "x68kit-input";
/// Version 2 added the saved data, every setting but the date, more buttons, levers and the serial port.
const VERSION: u32 = 2;
const PLAYED: &str = "played";

const JOYSTICK_BUTTONS: [(&str, Buttons); 12] = [
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("a", Buttons::A),
    ("b", Buttons::B),
    ("c", Buttons::C),
    ("x", Buttons::X),
    ("y", Buttons::Y),
    ("z", Buttons::Z),
    ("start", Buttons::START),
    ("select", Buttons::SELECT),
];
const LEVERS: [(&str, Lever); 4] =
    [("x", Lever::X), ("y", Lever::Y), ("throttle", Lever::Throttle), ("option", Lever::Option)];
const MOUSE_BUTTONS: [(&str, MouseButton); 2] =
    [("left", MouseButton::Left), ("right", MouseButton::Right)];

/// Input events, each tied to the frame at whose start it happens.
///
/// It is read with [`str::parse`], and its [`Display`](fmt::Display) form reads back the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The machine that the script was made on, as far as it says. Only the settings
    /// [of the machine itself](Setting::is_of_machine) are read and written.
    pub config: Config,
    /// Whether the run was played, in which case an archive or a disk saw no host folder.
    pub was_played: bool,
    saves: EmbeddedSaves,
    /// In order of frame, then of arrival.
    events: Vec<(u64, Event)>,
}

impl Script {
    /// The start of a recording of the machine `config`, which began with `saves`.
    pub(crate) fn header(config: Config, saves: &Saves) -> Result<Self, SavesTooLarge> {
        Ok(Self { config, was_played: true, saves: EmbeddedSaves::new(saves)?, events: Vec::new() })
    }

    /// Whether it repeats one run, which a script claims by fixing the date or the saved data.
    pub fn is_recording(&self) -> bool {
        self.config.date.is_some() || !self.saves.file.is_empty()
    }

    /// The saved data that a recording starts from.
    pub fn saves(&self) -> &Saves {
        &self.saves.saves
    }

    /// Adds `event` after all others of `frame`.
    pub fn push(&mut self, frame: u64, event: impl Into<Event>) {
        self.events
            .insert(self.events.partition_point(|&(at, _)| at <= frame), (frame, event.into()));
    }

    /// Forgets the events of `frame` and later, as when a recording is rewound.
    pub fn truncate(&mut self, frame: u64) {
        self.events.truncate(self.count_before(frame));
    }

    /// The events of `frame` and later.
    pub fn events_from(&self, frame: u64) -> &[(u64, Event)] {
        &self.events[self.count_before(frame)..]
    }

    fn count_before(&self, frame: u64) -> usize {
        self.events.partition_point(|&(at, _)| at < frame)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        for setting in Setting::ALL.iter().filter(|setting| setting.is_of_machine) {
            for value in setting.get(&self.config) {
                writeln!(f, "{} {value}", setting.name)?;
            }
        }
        if self.was_played {
            writeln!(f, "{PLAYED}")?;
        }
        self.saves.fmt(f)?;
        let is_one_line = |a: &(u64, Event), b: &(u64, Event)| {
            a.0 == b.0 && matches!((a.1, b.1), (Event::Serial(_), Event::Serial(_)))
        };
        self.events.chunk_by(is_one_line).try_for_each(|line| {
            write!(f, "{}", line[0].0)?;
            if matches!(line[0].1, Event::Serial(_)) {
                f.write_str(" serial-bytes")?;
            }
            line.iter().try_for_each(|&(_, event)| write!(f, " {}", action(event)))?;
            writeln!(f)
        })
    }
}

fn action(event: Event) -> String {
    match event {
        Event::Input(event) => change(event),
        Event::Lever { port, lever, position } => {
            format!("lever{} {} {position}", port + 1, LEVERS[lever as usize].0)
        }
        Event::Serial(byte) => format!("{byte:02X}"),
        Event::Floppy { drive, disk: Some(disk) } => {
            format!("disk {drive} {}", u16::from(disk) + 1)
        }
        Event::Floppy { drive, disk: None } => format!("eject {drive}"),
        Event::Reset => "reset".into(),
        _ => unreachable!("scripts can spell every event"),
    }
}

fn change(event: InputEvent) -> String {
    let motion = |down| if down { "down" } else { "up" };
    match event {
        InputEvent::Key { code, down } => format!("key{} {}", motion(down), keys::name(code)),
        InputEvent::Joystick { port, buttons } => {
            let held = JOYSTICK_BUTTONS.iter().filter(|&&(_, button)| buttons.contains(button));
            let held = held.map(|&(name, _)| name).collect::<Vec<_>>().join("+");
            format!("joy{} {}", port + 1, if held.is_empty() { "none" } else { &held })
        }
        InputEvent::MouseMove { dx, dy } => format!("mouse move {dx} {dy}"),
        InputEvent::MouseButton { button, down } => {
            format!("mouse {} {}", motion(down), MOUSE_BUTTONS[button as usize].0)
        }
    }
}

#[cfg(test)]
mod tests;
