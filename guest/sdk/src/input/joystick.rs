//! The two joystick ports.

use crate::sys::iocs;

/// A joystick port. Reading one disturbs nothing, so it needs no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joystick {
    /// The port at the front.
    First,
    /// The port at the back.
    Second,
}

/// What is held down on a joystick. On an empty port, nothing is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct JoystickState {
    /// The stick, away from the player.
    pub up: bool,
    /// The stick, towards the player.
    pub down: bool,
    /// The stick, to the left.
    pub left: bool,
    /// The stick, to the right.
    pub right: bool,
    /// The first button.
    pub a: bool,
    /// The second button.
    pub b: bool,
}

impl Joystick {
    /// The switches as they are now.
    pub fn read(self) -> JoystickState {
        let lines = iocs::joystick_lines(self as u16);
        let [up, down, left, right, a, b] = [0, 1, 2, 3, 5, 6].map(|bit| lines & 1 << bit == 0);
        JoystickState { up, down, left, right, a, b }
    }
}
