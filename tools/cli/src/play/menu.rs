//! The choice of built-in games that `play` offers when it is given no program.

use x68kit_machine::{Buttons, Frame, MouseButton};
use x68kit_player::input::Control;
use x68kit_player::keys;
use x68kit_roms::Font;

use super::view::Canvas;

/// Each game's name as a program, its title, and a line about it.
const GAMES: [(&str, &str, &str); 6] = [
    ("mms", "Master Mind Square", "Break a code that is laid out in a grid"),
    ("pacman", "Pac-Man puzzle", "Plan the best-scoring way through the maze"),
    ("reversi", "Triangle reversi", "Reversi on boards of triangles"),
    ("tictactoe", "Tic-tac-toe", "Three in a row"),
    ("lostwoods", "Lost Woods", "Find the way out of a forest that repeats itself"),
    ("duskwing", "Duskwing", "Shoot your way over the sea, from dusk to dawn"),
];

const WIDTH: usize = 768;
const HEIGHT: usize = 576;
const LEFT: usize = 104;
const FIRST_ROW: usize = 134;
const ROW_HEIGHT: usize = 60;

const PAPER: u32 = 0x10_1828;
const SELECTED: u32 = 0x28_4878;
const INK: u32 = 0xF0_F0F0;
const FAINT: u32 = 0x98_A8C0;
const ACCENT: u32 = 0xFF_D050;

/// What the player has decided.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Game(&'static str),
    Quit,
}

pub(super) struct Menu {
    selected: usize,
    frame: Frame,
}

impl Menu {
    pub(super) fn new() -> Self {
        let aspect = WIDTH as f32 / HEIGHT as f32;
        let frame = Frame { width: WIDTH, height: HEIGHT, pixels: vec![0; WIDTH * HEIGHT], aspect };
        let mut menu = Self { selected: 0, frame };
        menu.draw();
        menu
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.frame
    }

    pub(super) fn point_at(&mut self, (_, y): (usize, usize)) {
        if let Some(row) =
            y.checked_sub(FIRST_ROW).map(|y| y / ROW_HEIGHT).filter(|&row| row < GAMES.len())
        {
            self.select(row);
        }
    }

    pub(super) fn press(&mut self, control: Control) -> Option<Choice> {
        let is = |name: &str| keys::code(name).map(Control::Key) == Some(control);
        let stick =
            |buttons| matches!(control, Control::Joystick(_, pressed) if pressed == buttons);
        let numbered = (0..GAMES.len()).find(|row| is(&(row + 1).to_string()));
        if is("Up") || stick(Buttons::UP) {
            self.select((self.selected + GAMES.len() - 1) % GAMES.len());
        } else if is("Down") || stick(Buttons::DOWN) {
            self.select((self.selected + 1) % GAMES.len());
        } else if is("Esc") {
            return Some(Choice::Quit);
        }
        let confirmed = ["Return", "Enter", "Space"].into_iter().any(is)
            || stick(Buttons::A)
            || control == Control::Mouse(MouseButton::Left);
        numbered.or(confirmed.then_some(self.selected)).map(|row| Choice::Game(GAMES[row].0))
    }

    fn select(&mut self, row: usize) {
        if std::mem::replace(&mut self.selected, row) != row {
            self.draw();
        }
    }

    fn draw(&mut self) {
        let (large, small) = (Font::ANK_12X24, Font::ANK_8X16);
        let mut canvas = Canvas { pixels: &mut self.frame.pixels, width: WIDTH };
        canvas.fill((0, 0), (WIDTH, HEIGHT), PAPER);
        canvas.write((LEFT, 44), "x68kit", large, 2, ACCENT);
        canvas.write(
            (LEFT, 102),
            "Six games for the Sharp X68000, written in Rust",
            small,
            1,
            FAINT,
        );
        for (row, (_, title, summary)) in GAMES.into_iter().enumerate() {
            let top = FIRST_ROW + row * ROW_HEIGHT;
            if row == self.selected {
                canvas.fill((LEFT - 16, top), (WIDTH - 2 * (LEFT - 16), ROW_HEIGHT - 4), SELECTED);
            }
            canvas.write((LEFT, top + 5), &(row + 1).to_string(), large, 1, ACCENT);
            canvas.write((LEFT + 36, top + 5), title, large, 1, INK);
            canvas.write((LEFT + 36, top + 33), summary, small, 1, FAINT);
        }
        canvas.write(
            (LEFT, 508),
            "Return plays    Esc quits    Alt+H lists the window's keys",
            small,
            1,
            INK,
        );
        canvas.write(
            (LEFT, 532),
            "For a program of your own: x68kit play PROGRAM.X",
            small,
            1,
            FAINT,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Control {
        Control::Key(keys::code(name).unwrap())
    }

    #[test]
    fn a_game_is_chosen_by_keys_number_stick_or_mouse() {
        let mut menu = Menu::new();
        assert_eq!(menu.press(key("Up")), None);
        assert_eq!(menu.press(key("Return")), Some(Choice::Game("duskwing")));
        assert_eq!(menu.press(key("2")), Some(Choice::Game("pacman")));
        assert_eq!(menu.press(Control::Joystick(0, Buttons::DOWN)), None);
        assert_eq!(menu.press(Control::Joystick(0, Buttons::A)), Some(Choice::Game("mms")));
        menu.point_at((300, FIRST_ROW + 2 * ROW_HEIGHT));
        assert_eq!(menu.press(Control::Mouse(MouseButton::Left)), Some(Choice::Game("reversi")));
        assert_eq!(menu.press(key("Esc")), Some(Choice::Quit));
    }
}
