//! The host's gamepads as the two joysticks, in the order in which they are first used.

use std::str::FromStr;

use x68kit_machine::config::spelling;
use x68kit_machine::{Buttons, PadKind};

use super::{Change, Control, Levers};
use crate::keys;

/// How far from the centre an axis counts as pushed.
const THRESHOLD: f32 = 0.5;
/// A lever is at rest this near to the centre.
const DEAD_ZONE: f32 = 0.05;
const PORTS: usize = 2;

/// A gamepad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the names of Linux's gamepad specification")]
pub enum PadButton {
    South,
    East,
    North,
    West,
    Up,
    Down,
    Left,
    Right,
    Start,
    Select,
    L1,
    R1,
    L2,
    R2,
}

impl PadButton {
    const NAMES: &[(&str, Self)] = &[
        ("south", Self::South),
        ("east", Self::East),
        ("north", Self::North),
        ("west", Self::West),
        ("up", Self::Up),
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("start", Self::Start),
        ("select", Self::Select),
        ("l1", Self::L1),
        ("r1", Self::R1),
        ("l2", Self::L2),
        ("r2", Self::R2),
    ];

    /// What it is on a pad of this kind, if anything.
    fn on(self, kind: PadKind) -> Option<Buttons> {
        use Buttons as B;
        let [standard, six_button, cyber_stick] = match self {
            Self::South => [B::A, B::B, B::A],
            Self::East => [B::B, B::C, B::B],
            Self::West => [B::B, B::A, B::C],
            Self::North => [B::A, B::Y, B::X],
            Self::L1 => [B::NONE, B::X, B::Y],
            Self::R1 => [B::NONE, B::Z, B::Z],
            Self::L2 | Self::R2 => [B::NONE; 3],
            Self::Up => [B::UP; 3],
            Self::Down => [B::DOWN; 3],
            Self::Left => [B::LEFT; 3],
            Self::Right => [B::RIGHT; 3],
            Self::Start => [B::START; 3],
            Self::Select => [B::SELECT; 3],
        };
        let button = match kind {
            PadKind::SixButton => six_button,
            PadKind::CyberStick | PadKind::CyberStickDigital => cyber_stick,
            _ => standard,
        };
        (button != B::NONE).then_some(button)
    }
}

/// A key of the X68000's that a gamepad's button works in place of the joystick: `start=F1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadKey {
    button: PadButton,
    code: u8,
}

impl FromStr for PadKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (button, key) = text.split_once('=').ok_or("expected BUTTON=KEY, as in start=F1")?;
        Ok(Self {
            button: spelling::choice(PadButton::NAMES, button.trim())?,
            code: keys::code(key.trim()).ok_or_else(|| format!("there is no key '{key}'"))?,
        })
    }
}

/// One that runs from -1 at the left or the top to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Axis {
    StickX,
    StickY,
    HatX,
    HatY,
    RightStickX,
    RightStickY,
}

/// Something that happened on one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// A button went down, or up.
    Button(PadButton, bool),
    /// An axis moved here.
    Axis(Axis, f32),
    /// The pad has gone.
    Unplugged,
}

/// Each control is kept apart, so that a trembling stick does not release the direction pad.
#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Vec<PadButton>,
    /// By [`Axis`].
    axes: [f32; 6],
    /// What the guest has been told is held.
    held: Vec<Control>,
}

impl Pad {
    fn apply(&mut self, event: PadEvent) {
        match event {
            PadEvent::Button(button, down) => {
                self.buttons.retain(|&held| held != button);
                self.buttons.extend(down.then_some(button));
            }
            PadEvent::Axis(axis, at) => self.axes[axis as usize] = at,
            PadEvent::Unplugged => (self.buttons, self.axes) = Default::default(),
        }
    }

    /// The buttons that are down, and the directions that the left stick and the hat stand for.
    fn pressed(&self) -> impl Iterator<Item = PadButton> {
        let [across, along] =
            [(PadButton::Left, PadButton::Right), (PadButton::Up, PadButton::Down)];
        let directions = self.axes.into_iter().zip([across, along, across, along]);
        let pushed = directions.filter(|(at, _)| at.abs() > THRESHOLD);
        let pushed = pushed.map(|(at, (low, high))| if at < 0.0 { low } else { high });
        self.buttons.iter().copied().chain(pushed)
    }
}

/// Which pad is in each port, and what it holds.
#[derive(Default)]
pub struct JoystickPorts {
    /// What the guest takes each for.
    pub kinds: [PadKind; PORTS],
    /// The buttons that are keys.
    pub keys: Vec<PadKey>,
    pads: [Option<Pad>; PORTS],
}

impl JoystickPorts {
    /// What an event of the pad numbered `id` changes for the guest.
    pub fn apply(&mut self, id: usize, event: PadEvent) -> Vec<Change> {
        let plugged =
            self.pads.iter().position(|port| port.as_ref().is_some_and(|pad| pad.id == id));
        let Some(port) = plugged.or_else(|| self.pads.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let mut pad = self.pads[port].take().unwrap_or(Pad { id, ..Pad::default() });
        pad.apply(event);
        let new: Vec<_> = pad.pressed().filter_map(|button| self.control(port, button)).collect();
        let released = pad.held.iter().filter(|it| !new.contains(it)).map(|&it| (it, false));
        let pressed = new.iter().filter(|it| !pad.held.contains(it)).map(|&it| (it, true));
        let changes: Vec<_> = released.chain(pressed).collect();
        if event != PadEvent::Unplugged && (plugged.is_some() || !changes.is_empty()) {
            self.pads[port] = Some(Pad { held: new, ..pad });
        }
        changes
    }

    fn control(&self, port: usize, button: PadButton) -> Option<Control> {
        let key =
            self.keys.iter().rfind(|key| key.button == button).map(|key| Control::Key(key.code));
        key.or_else(|| Some(Control::Joystick(port as u8, button.on(self.kinds[port])?)))
    }

    /// The left stick is a Cyber Stick's stick, and the right one its throttle and fourth channel.
    pub fn levers(&self) -> Levers {
        std::array::from_fn(|port| {
            let has_levers =
                matches!(self.kinds[port], PadKind::CyberStick | PadKind::CyberStickDigital);
            [Axis::StickX, Axis::StickY, Axis::RightStickY, Axis::RightStickX].map(|axis| {
                let at = self.pads[port].as_ref().map_or(0.0, |pad| pad.axes[axis as usize]);
                if has_levers && at.abs() > DEAD_ZONE { (at * 128.0) as i8 } else { 0 }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Control = Control::Joystick(0, Buttons::LEFT);
    const RIGHT: Control = Control::Joystick(0, Buttons::RIGHT);

    #[test]
    fn a_stick_counts_once_it_is_past_half_way() {
        let mut ports = JoystickPorts::default();
        let mut stick = |at| ports.apply(7, PadEvent::Axis(Axis::StickX, at));
        assert_eq!(stick(-0.3), []);
        assert_eq!(stick(-0.9), [(LEFT, true)]);
        assert_eq!(stick(1.0), [(LEFT, false), (RIGHT, true)]);
    }

    #[test]
    fn a_direction_is_held_while_any_control_holds_it() {
        let mut ports = JoystickPorts::default();
        assert_eq!(ports.apply(7, PadEvent::Button(PadButton::Left, true)), [(LEFT, true)]);
        assert_eq!(ports.apply(7, PadEvent::Axis(Axis::StickX, 0.1)), []);
        assert_eq!(ports.apply(7, PadEvent::Axis(Axis::HatX, -1.0)), []);
        assert_eq!(ports.apply(7, PadEvent::Button(PadButton::Left, false)), []);
        assert_eq!(ports.apply(7, PadEvent::Axis(Axis::HatX, 0.0)), [(LEFT, false)]);
    }

    #[test]
    fn a_button_goes_by_the_kind_of_pad_unless_it_is_a_key() {
        let press = |kind, keys: &[&str]| {
            let keys = keys.iter().map(|key| key.parse().unwrap()).collect();
            let mut ports = JoystickPorts { kinds: [kind; 2], keys, ..JoystickPorts::default() };
            ports.apply(7, PadEvent::Button(PadButton::L1, true))
        };
        assert_eq!(press(PadKind::Standard, &[]), []);
        assert_eq!(press(PadKind::SixButton, &[]), [(Control::Joystick(0, Buttons::X), true)]);
        assert_eq!(press(PadKind::SixButton, &["L1 = esc"]), [(Control::Key(1), true)]);
        assert!("l1=Nothing".parse::<PadKey>().unwrap_err().contains("no key 'Nothing'"));
    }

    #[test]
    fn only_a_cyber_stick_has_levers() {
        let mut ports = JoystickPorts::default();
        ports.apply(7, PadEvent::Axis(Axis::StickX, 1.0));
        ports.apply(7, PadEvent::Axis(Axis::StickY, 0.02));
        ports.apply(7, PadEvent::Axis(Axis::RightStickY, -0.5));
        assert_eq!(ports.levers(), Levers::default());
        ports.kinds[0] = PadKind::CyberStick;
        assert_eq!(ports.levers(), [[127, 0, -64, 0], [0; 4]]);
    }

    #[test]
    fn pads_take_ports_as_they_are_used_and_give_them_up_when_unplugged() {
        let mut ports = JoystickPorts::default();
        let fire = PadEvent::Button(PadButton::South, true);
        let trigger = |port, down| [(Control::Joystick(port, Buttons::A), down)];
        assert_eq!(ports.apply(9, PadEvent::Axis(Axis::StickY, 0.1)), []);
        assert_eq!(ports.apply(5, fire), trigger(0, true));
        assert_eq!(ports.apply(6, fire), trigger(1, true));
        assert_eq!(ports.apply(9, fire), []);
        assert_eq!(ports.apply(5, PadEvent::Unplugged), trigger(0, false));
        assert_eq!(ports.apply(9, fire), trigger(0, true));
    }
}
