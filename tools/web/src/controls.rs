//! The page's keys, pointer and gamepads, as the X68000's.

use serde::Deserialize;
use x68kit_machine::{Machine, MouseButton, ProgramId};
use x68kit_player::input::{
    Axis, Change, Command, Control, HostKey, Hotkey, InputQueue, JoystickPorts, Keyboard,
    PadButton, PadEvent, Volume,
};
use x68kit_player::keys;

/// By their numbers in the W3C's "standard gamepad".
const BUTTONS: [Option<PadButton>; 16] = {
    use PadButton::{
        Down, East, L1, L2, Left, North, R1, R2, Right, Select, South, Start, Up, West,
    };
    [
        Some(South),
        Some(East),
        Some(West),
        Some(North),
        Some(L1),
        Some(R1),
        Some(L2),
        Some(R2),
        Some(Select),
        Some(Start),
        None,
        None,
        Some(Up),
        Some(Down),
        Some(Left),
        Some(Right),
    ]
};
const AXES: [Axis; 4] = [Axis::StickX, Axis::StickY, Axis::RightStickX, Axis::RightStickY];

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Input {
    /// A key of the host's, by the names that a `KeyboardEvent` has for it.
    KeyDown {
        code: String,
        key: String,
        alt: bool,
        repeat: bool,
    },
    KeyUp {
        code: String,
    },
    /// The page will not hear of the keys going up.
    Blur,
    /// A key of the keyboard on the screen, by its name in scripts.
    ScreenKey {
        name: String,
        down: bool,
    },
    /// A button of the pad on the screen, as the host's key that stands for it.
    ScreenPad {
        code: String,
        key: String,
        down: bool,
    },
    PointAt {
        x: usize,
        y: usize,
    },
    MoveBy {
        x: f64,
        y: f64,
    },
    MouseButton {
        right: bool,
        down: bool,
    },
    PadButton {
        pad: usize,
        button: usize,
        down: bool,
    },
    PadAxis {
        pad: usize,
        axis: usize,
        at: f32,
    },
    PadGone {
        pad: usize,
    },
}

pub(crate) struct Controls {
    keyboard: Keyboard,
    screen_pad: Keyboard,
    ports: JoystickPorts,
    /// Whether the arrows, Z and X are the joystick. If not said, they are while the guest reads it.
    pub(crate) joystick_keys: Option<bool>,
}

impl Controls {
    pub(crate) fn new(machine: &Machine) -> Self {
        let (mut keyboard, mut ports) = (Keyboard::default(), JoystickPorts::default());
        ports.kinds = machine.config().pads.map(Option::unwrap_or_default);
        keyboard.pad = ports.kinds[0];
        // The built-in games read the joystick, but they want letters too.
        let is_built_in = matches!(machine.origin().program, ProgramId::BuiltIn(_));
        let joystick_keys = is_built_in.then_some(false);
        Self { keyboard, screen_pad: Keyboard::default(), ports, joystick_keys }
    }

    pub(crate) fn keys_are_joystick(&self, machine: &Machine) -> bool {
        self.joystick_keys.unwrap_or_else(|| machine.is_reading_joystick())
    }

    /// Queues what `input` does to the guest, or gives the page's name for the hotkey that it is.
    /// A guest that stands still gets no presses, which would pile up.
    pub(crate) fn apply(
        &mut self,
        input: Input,
        machine: &Machine,
        queue: &mut InputQueue,
        is_running: bool,
    ) -> Option<&'static str> {
        let changes: Vec<Change> = match input {
            Input::KeyDown { code, key, alt, repeat } => {
                let key = HostKey { code: &code, key: &key, alt };
                match Hotkey::of(&key) {
                    Some(hotkey) => return (!repeat || hotkey.repeats()).then(|| name(hotkey)),
                    // The X68000's keyboard repeats by itself.
                    None if repeat => Vec::new(),
                    None => self.keyboard.press(&key, self.keys_are_joystick(machine)),
                }
            }
            Input::KeyUp { code } => self.keyboard.release(&code),
            Input::Blur => self.keyboard.release_all(),
            Input::ScreenKey { name, down } => vec![(Control::Key(keys::code(&name)?), down)],
            Input::ScreenPad { code, key, down: true } => {
                let as_joystick = self.keys_are_joystick(machine) || machine.is_reading_joystick();
                self.screen_pad.press(&HostKey { code: &code, key: &key, alt: false }, as_joystick)
            }
            Input::ScreenPad { code, .. } => self.screen_pad.release(&code),
            Input::PointAt { x, y } => {
                queue.point_at((x, y));
                Vec::new()
            }
            Input::MoveBy { x, y } => {
                queue.move_by(if is_running { (x, y) } else { (0.0, 0.0) });
                Vec::new()
            }
            Input::MouseButton { right, down } => {
                let button = if right { MouseButton::Right } else { MouseButton::Left };
                vec![(Control::Mouse(button), down)]
            }
            Input::PadButton { pad, button, down } => {
                self.ports.apply(pad, PadEvent::Button((*BUTTONS.get(button)?)?, down))
            }
            Input::PadAxis { pad, axis, at } => {
                self.ports.apply(pad, PadEvent::Axis(*AXES.get(axis)?, at))
            }
            Input::PadGone { pad } => self.ports.apply(pad, PadEvent::Unplugged),
        };
        queue.set_levers(self.ports.levers());
        changes
            .into_iter()
            .filter(|&(_, down)| is_running || !down)
            .for_each(|it| queue.change(it));
        None
    }
}

fn name(hotkey: Hotkey) -> &'static str {
    match hotkey {
        Hotkey::Help => "help",
        Hotkey::FullScreen => "fullScreen",
        Hotkey::GrabMouse => "grabMouse",
        Hotkey::Quit => "quit",
        Hotkey::Volume(Volume::Up) => "volumeUp",
        Hotkey::Volume(Volume::Down) => "volumeDown",
        Hotkey::Volume(Volume::Mute) => "mute",
        Hotkey::Game(Command::Pause) => "pause",
        Hotkey::Game(Command::NextFrame) => "nextFrame",
        Hotkey::Game(Command::FastForward) => "fastForward",
        Hotkey::Game(Command::Rewind) => "rewind",
        Hotkey::Game(Command::Save) => "saveSnapshot",
        Hotkey::Game(Command::Load) => "loadSnapshot",
        Hotkey::Game(Command::Screenshot) => "screenshot",
        Hotkey::Game(Command::JoystickKeys) => "joystickKeys",
        Hotkey::Game(Command::NextFloppy(0)) => "nextFloppy0",
        Hotkey::Game(Command::NextFloppy(_)) => "nextFloppy1",
        Hotkey::Game(Command::Reset) => "reset",
    }
}
