//! From the host's keyboard, mouse and gamepads to the X68000's.

mod gamepad;
mod hotkeys;
mod keyboard;
mod pointer;
mod queue;

use x68kit_machine::{Buttons, MouseButton};

pub(super) use self::gamepad::Gamepads;
pub(super) use self::hotkeys::{Command, Hotkey, Volume, help};
pub(super) use self::keyboard::{HostKey, Keyboard};
pub(super) use self::pointer::iocs_pointer;
pub(super) use self::queue::InputQueue;

/// Something on the X68000's side that is either held or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    /// By its scan code.
    Key(u8),
    /// A port, and one direction or button.
    Joystick(u8, Buttons),
    Mouse(MouseButton),
}

/// When the arrows, Z and X work the first joystick instead of being keys.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum JoystickKeys {
    /// While the program reads the joystick
    Auto,
    On,
    Off,
}

/// A control, and whether it is now held.
pub(super) type Change = (Control, bool);
