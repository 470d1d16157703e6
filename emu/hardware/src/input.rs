//! What a player can do to the machine.

use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// Anything that comes to the machine from outside while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A change of the keyboard, a joystick's buttons or the mouse.
    Input(InputEvent),
    /// A lever of a Cyber Stick moves.
    Lever {
        /// 0 or 1.
        port: u8,
        /// Which one.
        lever: Lever,
        /// From -128, at the left or the top, to 127.
        position: i8,
    },
    /// The far end of the RS-232C cable sends a byte, after those that it has yet to send.
    Serial(u8),
    /// The floppy in a drive is ejected, and half a second later another is inserted.
    Floppy {
        /// From 0.
        drive: u8,
        /// Its number among those that the machine has been given, from 0. `None` only ejects.
        disk: Option<u8>,
    },
    /// The reset button is pressed.
    Reset,
}

impl From<InputEvent> for Event {
    fn from(event: InputEvent) -> Self {
        Self::Input(event)
    }
}

/// What is plugged into a joystick port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadKind {
    /// Buttons A and B, with Start and Select as an FM Towns pad sends them.
    #[default]
    Standard,
    /// The Mega Drive's six-button pad, through an adapter. Select is its Mode.
    SixButton,
    /// The Cyber Stick CZ-8NJ2 in its analog mode. X, Y and Z are its D, E1 and E2.
    CyberStick,
    /// The same in its digital mode.
    CyberStickDigital,
}

/// An analog channel of the Cyber Stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lever {
    /// The stick, from left to right.
    X,
    /// The stick, from up to down.
    Y,
    /// The throttle, from up to down.
    Throttle,
    /// The fourth channel.
    Option,
}

impl Lever {
    /// All four.
    pub const ALL: [Self; 4] = [Self::X, Self::Y, Self::Throttle, Self::Option];
}

/// One change of the keyboard, a joystick or the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputEvent {
    /// A key goes down or up. While it is down, the keyboard repeats it.
    Key {
        /// The X68000's scan code, from $01 to $7F.
        code: u8,
        /// Whether the key is now held.
        down: bool,
    },
    /// A joystick takes a new state.
    Joystick {
        /// 0 or 1.
        port: u8,
        /// All that is now held.
        buttons: Buttons,
    },
    /// The mouse moves.
    MouseMove {
        /// Counts to the right.
        dx: i16,
        /// Counts downward.
        dy: i16,
    },
    /// A mouse button goes down or up.
    MouseButton {
        /// Which one.
        button: MouseButton,
        /// Whether it is now held.
        down: bool,
    },
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MouseButton {
    /// The left button.
    Left,
    /// The right button.
    Right,
}

/// A set of a joystick's directions and buttons. A pad ignores those that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u16);

impl Buttons {
    /// Nothing held.
    pub const NONE: Self = Self(0);
    /// The stick pushed up.
    pub const UP: Self = Self(0x01);
    /// The stick pushed down.
    pub const DOWN: Self = Self(0x02);
    /// The stick pushed left.
    pub const LEFT: Self = Self(0x04);
    /// The stick pushed right.
    pub const RIGHT: Self = Self(0x08);
    /// Trigger A.
    pub const A: Self = Self(0x20);
    /// Trigger B.
    pub const B: Self = Self(0x40);
    /// Button C.
    pub const C: Self = Self(0x0100);
    /// Button X.
    pub const X: Self = Self(0x0200);
    /// Button Y.
    pub const Y: Self = Self(0x0400);
    /// Button Z.
    pub const Z: Self = Self(0x0800);
    /// Start, or Run.
    pub const START: Self = Self(0x1000);
    /// Select, or Mode.
    pub const SELECT: Self = Self(0x2000);

    /// Whether all of `other` is in the set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The set with `other` added if `held`, and removed if not.
    #[must_use]
    pub fn with(self, other: Self, held: bool) -> Self {
        Self(if held { self.0 | other.0 } else { self.0 & !other.0 })
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other, true)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
