//! A joystick and the keyboard as one set of buttons, read once a frame.

use core::ops::BitOr;
use core::ptr::with_exposed_provenance;

use super::{Joystick, Key, Keyboard};
use crate::claim::InUse;
use crate::sys::supervisor;

/// The IOCS's table of the keys that are held, a bit for each.
const HELD_KEYS: usize = 0x800;
/// The PPI's port A. Port B is the next odd address.
const JOYSTICK_PORTS: usize = 0xE9_A001;

/// A set of a [`Controller`]'s buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

// The joystick's six are its port's bits.
#[expect(missing_docs, reason = "each is its name")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(1 << 0);
    pub const DOWN: Self = Self(1 << 1);
    pub const LEFT: Self = Self(1 << 2);
    pub const RIGHT: Self = Self(1 << 3);
    pub const START: Self = Self(1 << 4);
    pub const A: Self = Self(1 << 5);
    pub const B: Self = Self(1 << 6);
    pub const SELECT: Self = Self(1 << 7);
}

impl Buttons {
    /// What a port's lines mean. A pad that has START and SELECT sends them as opposite directions.
    fn from_port(lines: u8) -> Self {
        let mut held = !lines & !(Self::START.0 | Self::SELECT.0);
        for (both, button) in
            [(Self::LEFT | Self::RIGHT, Self::START), (Self::UP | Self::DOWN, Self::SELECT)]
        {
            if held & both.0 == both.0 {
                held ^= both.0 | button.0;
            }
        }
        Self(held)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a player holds, and what has changed since the frame before.
pub struct Controller {
    joystick: Joystick,
    keys: &'static [(Key, Buttons)],
    held: Buttons,
    before: Buttons,
    /// Keeps what is typed in the game from the command line.
    _keyboard: Option<Keyboard>,
}

impl Controller {
    /// The arrows or the number pad, Z or Space for A, X for B, Return for START and Escape for
    /// SELECT.
    pub const USUAL_KEYS: &'static [(Key, Buttons)] = &[
        (Key::UP, Buttons::UP),
        (Key::DOWN, Buttons::DOWN),
        (Key::LEFT, Buttons::LEFT),
        (Key::RIGHT, Buttons::RIGHT),
        (Key::PAD_8, Buttons::UP),
        (Key::PAD_2, Buttons::DOWN),
        (Key::PAD_4, Buttons::LEFT),
        (Key::PAD_6, Buttons::RIGHT),
        (Key::Z, Buttons::A),
        (Key::SPACE, Buttons::A),
        (Key::X, Buttons::B),
        (Key::RETURN, Buttons::START),
        (Key::ESCAPE, Buttons::SELECT),
    ];

    /// Takes the keyboard, and joins its [usual keys](Self::USUAL_KEYS) with the first joystick.
    pub fn open() -> Result<Self, InUse> {
        Ok(Self {
            _keyboard: Some(Keyboard::open()?),
            ..Self::new(Joystick::First, Self::USUAL_KEYS)
        })
    }

    /// A joystick and any keys: for a second player, or beside a [`Keyboard`] of the program's own.
    ///
    /// What is already down, such as the Return that started the program, counts as no press.
    pub fn new(joystick: Joystick, keys: &'static [(Key, Buttons)]) -> Self {
        let (held, before) = Default::default();
        let mut controller = Self { joystick, keys, held, before, _keyboard: None };
        controller.held = controller.read();
        controller.before = controller.held;
        controller
    }

    /// Reads the buttons. Call it once a frame.
    pub fn update(&mut self) {
        (self.before, self.held) = (self.held, self.read());
    }

    /// Whether any of these is down.
    pub fn is_held(&self, buttons: Buttons) -> bool {
        self.held.0 & buttons.0 != 0
    }

    /// Whether any of these went down between the last two updates.
    pub fn just_pressed(&self, buttons: Buttons) -> bool {
        self.held.0 & !self.before.0 & buttons.0 != 0
    }

    /// Whether any of these came up between the last two updates.
    pub fn just_released(&self, buttons: Buttons) -> bool {
        self.before.0 & !self.held.0 & buttons.0 != 0
    }

    /// The way that is held, as -1, 0 or 1 to the right and down.
    pub fn direction(&self) -> (i16, i16) {
        let held = |button| i16::from(self.is_held(button));
        (held(Buttons::RIGHT) - held(Buttons::LEFT), held(Buttons::DOWN) - held(Buttons::UP))
    }

    /// One visit to supervisor mode costs less than the nine IOCS calls that this would take.
    #[expect(unsafe_code)]
    fn read(&self) -> Buttons {
        // SAFETY: both places exist on every model, and reading them changes nothing.
        let byte = |address| unsafe { with_exposed_provenance::<u8>(address).read_volatile() };
        supervisor(|| {
            let stick = Buttons::from_port(byte(JOYSTICK_PORTS + 2 * self.joystick as usize));
            let is_down = |key: Key| {
                let group = byte(HELD_KEYS + usize::from(key.code() / 8));
                group != 0 && group & 1 << (key.code() % 8) != 0
            };
            self.keys.iter().filter(|(key, _)| is_down(*key)).fold(stick, |all, &(_, it)| all | it)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposite_directions_are_start_and_select() {
        assert_eq!(Buttons::from_port(0xFF), Buttons::NONE);
        assert_eq!(Buttons::from_port(!0x2D), Buttons::START | Buttons::UP | Buttons::A);
        assert_eq!(Buttons::from_port(!0x03), Buttons::SELECT);
    }
}
