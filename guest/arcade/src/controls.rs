//! One stream of events from the keyboard, the joystick and the mouse.

use x68kit_sdk::InUse;
use x68kit_sdk::input::{Joystick, JoystickState, Key, KeyPress, Keyboard, Mouse, MouseState};
use x68kit_sdk::screen::Point;

/// A held stick repeats after this many polls, and then at this interval.
const REPEAT_DELAY: u8 = 18;
const REPEAT_INTERVAL: u8 = 6;
const POINTER_START: Point = Point::new(700, 440);

/// A way to go on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the top.
    Up,
    /// Towards the bottom.
    Down,
    /// Towards the left.
    Left,
    /// Towards the right.
    Right,
}

impl Direction {
    /// One step this way, with y growing downwards.
    pub const fn step(self) -> Point {
        match self {
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
        }
    }
}

const ARROWS: [(Key, Direction); 4] = [
    (Key::UP, Direction::Up),
    (Key::DOWN, Direction::Down),
    (Key::LEFT, Direction::Left),
    (Key::RIGHT, Direction::Right),
];

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// An arrow key, or the joystick. Either repeats while held.
    Move(Direction),
    /// Return, Space, or button A.
    Confirm,
    /// Escape, button B, or the right mouse button.
    Cancel,
    /// A printable key. Letters are in lower case.
    Character(char),
    /// Any other key.
    Key(Key),
    /// The mouse has moved here.
    Hover(Point),
    /// The left mouse button went down here.
    Click(Point),
}

pub(crate) struct Controls {
    keyboard: Keyboard,
    mouse: Mouse,
    last_mouse: MouseState,
    last_stick: JoystickState,
    polls_until_repeat: u8,
}

impl Controls {
    pub(crate) fn open() -> Result<Self, InUse> {
        let (keyboard, mut mouse) = (Keyboard::open()?, Mouse::open()?);
        mouse.move_to(POINTER_START);
        let (last_mouse, last_stick) = (mouse.read(), Joystick::First.read());
        Ok(Self { keyboard, mouse, last_mouse, last_stick, polls_until_repeat: REPEAT_DELAY })
    }

    pub(crate) fn poll(&mut self) -> Option<Event> {
        self.poll_stick()
            .or_else(|| self.poll_mouse())
            .or_else(|| self.keyboard.poll().map(key_event))
    }

    pub(crate) fn held(&self) -> Option<Direction> {
        let arrow = ARROWS.into_iter().find(|&(key, _)| self.keyboard.is_down(key));
        arrow.map(|(_, direction)| direction).or_else(|| stick_direction(Joystick::First.read()))
    }

    fn poll_stick(&mut self) -> Option<Event> {
        let now = Joystick::First.read();
        let before = core::mem::replace(&mut self.last_stick, now);
        if now.a && !before.a {
            return Some(Event::Confirm);
        }
        if now.b && !before.b {
            return Some(Event::Cancel);
        }
        let direction = stick_direction(now)?;
        if stick_direction(before) != Some(direction) {
            self.polls_until_repeat = REPEAT_DELAY;
        } else if self.polls_until_repeat == 0 {
            self.polls_until_repeat = REPEAT_INTERVAL;
        } else {
            self.polls_until_repeat -= 1;
            return None;
        }
        Some(Event::Move(direction))
    }

    /// The pointer stays hidden until the mouse is first used.
    fn poll_mouse(&mut self) -> Option<Event> {
        let now = self.mouse.read();
        let before = core::mem::replace(&mut self.last_mouse, now);
        if now == before {
            return None;
        }
        self.mouse.set_visible(true);
        if now.left && !before.left {
            Some(Event::Click(now.position))
        } else if now.right && !before.right {
            Some(Event::Cancel)
        } else {
            (now.position != before.position).then_some(Event::Hover(now.position))
        }
    }
}

fn stick_direction(stick: JoystickState) -> Option<Direction> {
    let switches = [stick.up, stick.down, stick.left, stick.right];
    ARROWS.into_iter().zip(switches).find_map(|((_, direction), on)| on.then_some(direction))
}

fn key_event(press: KeyPress) -> Event {
    if let Some((_, direction)) = ARROWS.into_iter().find(|&(key, _)| key == press.key) {
        return Event::Move(direction);
    }
    match press.character {
        Some('\r' | '\n' | ' ') => Event::Confirm,
        Some('\x1b') => Event::Cancel,
        Some(typed) if typed.is_ascii_graphic() => Event::Character(typed.to_ascii_lowercase()),
        _ => Event::Key(press.key),
    }
}
