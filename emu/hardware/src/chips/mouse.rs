//! The mouse, which gathers motion until it is asked.
//!
//! Reference: XEiJ's `Mouse.java` and `Z8530.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;
use crate::input::MouseButton;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mouse {
    /// The motion in x and y since the last packet.
    unreported: [i16; 2],
    left: bool,
    right: bool,
}

impl Device for Mouse {
    type Output = ();

    fn new(_: Config) -> Self {
        Self::default()
    }
}

impl Mouse {
    pub(crate) fn moved(&mut self, dx: i16, dy: i16) {
        let [x, y] = self.unreported;
        self.unreported = [x.saturating_add(dx), y.saturating_add(dy)];
    }

    pub(crate) fn set_button(&mut self, button: MouseButton, down: bool) {
        match button {
            MouseButton::Left => self.left = down,
            MouseButton::Right => self.right = down,
        }
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = MouseButton> {
        let buttons = [(MouseButton::Left, self.left), (MouseButton::Right, self.right)];
        buttons.into_iter().filter_map(|(button, down)| down.then_some(button))
    }

    /// The buttons, and the motion to the right and downward. What does not fit is kept for the next.
    pub(crate) fn take_packet(&mut self) -> [u8; 3] {
        let [dx, dy] = self.unreported.each_mut().map(|motion| {
            let reported = (*motion).clamp(i8::MIN.into(), i8::MAX.into());
            *motion -= reported;
            reported as u8
        });
        [u8::from(self.left) | u8::from(self.right) << 1, dx, dy]
    }
}
