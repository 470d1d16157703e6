//! The mouse and its pointer.

use crate::claim::{Claim, InUse};
use crate::process::ExitHook;
use crate::screen::Point;
use crate::sys::iocs;

static MOUSE: Claim = Claim::new("mouse");
static RELEASE: ExitHook = ExitHook::new(release);

/// Where the pointer is, and which buttons are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MouseState {
    /// The pointer's tip, which stays on the screen.
    pub position: Point,
    /// The left button.
    pub left: bool,
    /// The right button.
    pub right: bool,
}

/// Owns the mouse. The system moves the pointer; it disappears when the program ends.
pub struct Mouse(());

impl Mouse {
    /// Takes the mouse, with the pointer hidden at the top left.
    pub fn open() -> Result<Self, InUse> {
        MOUSE.take()?;
        RELEASE.register();
        iocs::start_mouse();
        Ok(Self(()))
    }

    /// The mouse as it is now.
    pub fn read(&self) -> MouseState {
        let (x, y) = iocs::pointer_position();
        let (left, right) = iocs::mouse_buttons();
        MouseState { position: Point::new(x.into(), y.into()), left, right }
    }

    /// Moves the pointer, unless the point is off the screen.
    pub fn move_to(&mut self, point: Point) {
        if let (Ok(x), Ok(y)) = (point.x.try_into(), point.y.try_into()) {
            iocs::move_pointer(x, y);
        }
    }

    /// Shows or hides the pointer.
    pub fn set_visible(&mut self, visible: bool) {
        iocs::show_pointer(visible);
    }
}

impl Drop for Mouse {
    fn drop(&mut self) {
        release();
    }
}

fn release() {
    if MOUSE.release() {
        iocs::stop_mouse();
    }
}
