//! The keyboard, the joysticks and the mouse.
//!
//! ```no_run
//! use x68kit_sdk::input::{Joystick, Key, Keyboard};
//!
//! let keyboard = Keyboard::open()?;
//! let going_left = keyboard.is_down(Key::LEFT) || Joystick::First.read().left;
//! # Ok::<(), x68kit_sdk::InUse>(())
//! ```

mod controller;
mod joystick;
mod key;
mod keyboard;
mod mouse;

pub use controller::{Buttons, Controller};
pub use joystick::{Joystick, JoystickState};
pub use key::Key;
pub use keyboard::{KeyPress, Keyboard};
pub use mouse::{Mouse, MouseState};
