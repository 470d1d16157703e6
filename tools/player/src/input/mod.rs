//! From the host's keyboard, mouse and gamepads to the X68000's.

mod gamepad;
mod hotkeys;
mod keyboard;
mod pointer;
mod queue;

use x68kit_machine::{Buttons, Lever, MouseButton};

pub use self::gamepad::{Axis, JoystickPorts, PadButton, PadEvent, PadKey};
pub use self::hotkeys::{Command, Hotkey, Volume, help};
pub use self::keyboard::{HostKey, Keyboard};
pub use self::pointer::HostPointer;
pub(crate) use self::pointer::iocs_pointer;
pub use self::queue::InputQueue;

/// Something on the X68000's side that is either held or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// By its scan code.
    Key(u8),
    /// A port, and one direction or button.
    Joystick(u8, Buttons),
    /// A button of the mouse.
    Mouse(MouseButton),
}

/// A control, and whether it is now held.
pub type Change = (Control, bool);

/// The position of each lever of each joystick port.
pub type Levers = [[i8; Lever::ALL.len()]; 2];
