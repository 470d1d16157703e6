//! What a player can do to the machine.

use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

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

/// A set of a joystick's directions and buttons, at the bits that the PPI gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u8);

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

    /// Whether all of `other` is in the set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The set with `other` added if `held`, and removed if not.
    #[must_use]
    pub fn with(self, other: Self, held: bool) -> Self {
        Self(if held { self.0 | other.0 } else { self.0 & !other.0 })
    }

    /// The byte that the port reads: a held button pulls its line low.
    pub(crate) fn lines(self) -> u8 {
        !self.0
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
