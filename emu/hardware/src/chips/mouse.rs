//! The mouse, which gathers motion until it is asked.
//!
//! Reference: XEiJ's `Mouse.java` and `Z8530.java`.

use serde::{Deserialize, Serialize};

use crate::device::prelude::*;
use crate::input::MouseButton;

/// The mouse's answer when polled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MouseReport {
    /// Counts to the right since the last report.
    pub dx: i8,
    /// Counts downward since the last report.
    pub dy: i8,
    /// Whether the left button is held.
    pub left: bool,
    /// Whether the right button is held.
    pub right: bool,
}

impl MouseReport {
    /// The three bytes that travel to the SCC.
    pub(crate) fn packet(self) -> [u8; 3] {
        [u8::from(self.left) | u8::from(self.right) << 1, self.dx as u8, self.dy as u8]
    }
}

/// Who polls the mouse. Each sees all the motion, so the IOCS takes none away from a program
/// that drives the SCC itself.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MouseReader {
    Iocs,
    Scc,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mouse {
    /// For each reader, the motion in x and y that it has not yet seen.
    unreported: [[i16; 2]; 2],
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
        for [x, y] in &mut self.unreported {
            (*x, *y) = (x.saturating_add(dx), y.saturating_add(dy));
        }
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

    /// Motion that does not fit in one report is kept for the next.
    pub(crate) fn poll(&mut self, reader: MouseReader) -> MouseReport {
        let [dx, dy] = self.unreported[reader as usize].each_mut().map(|motion| {
            let reported = (*motion).clamp(i8::MIN.into(), i8::MAX.into());
            *motion -= reported;
            reported as i8
        });
        MouseReport { dx, dy, left: self.left, right: self.right }
    }
}
