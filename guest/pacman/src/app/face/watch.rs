//! A string of moves, animated.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use arcade::{Arcade, Direction, Effect, Event, Key};
use pacman::{Maze, Move, Outcome};

use super::result;
use super::stage::{Pace, Stage};

const HINTS: &str = "Space: pause   Left, Right: step   Up, Down: speed   Z: zoom   Esc: leave";

/// Slowest first.
const PACES: [Pace; 4] = [
    Pace { pictures: 6, frames: 3 },
    Pace { pictures: 4, frames: 1 },
    Pace { pictures: 2, frames: 1 },
    Pace { pictures: 1, frames: 1 },
];

/// Shows `keys` until the player has seen enough.
pub(super) fn watch(arcade: &mut Arcade, title: &str, maze: &Maze, keys: &str) {
    let steps: Vec<Option<Move>> = keys.chars().map(Move::from_key).collect();
    while animate(&mut Stage::new(arcade, title, maze, HINTS), &steps) {}
}

/// Returns whether to show it again.
fn animate(stage: &mut Stage, steps: &[Option<Move>]) -> bool {
    let (mut speed, mut paused) = (1, false);
    loop {
        stage.show_moves();
        let event = if paused { Some(stage.arcade.event()) } else { stage.arcade.poll() };
        let mut advances = false;
        match event {
            None => advances = true,
            Some(Event::Move(Direction::Right)) => (paused, advances) = (true, true),
            Some(Event::Move(Direction::Left)) => (paused, _) = (true, stage.undo()),
            Some(Event::Move(Direction::Up)) => speed = (speed + 1).min(PACES.len() - 1),
            Some(Event::Move(Direction::Down)) => speed = speed.saturating_sub(1),
            Some(Event::Confirm | Event::Click(_)) => paused = !paused,
            Some(Event::Character('z')) => stage.zoom(),
            Some(Event::Cancel) => return false,
            Some(_) => {}
        }
        let next = steps.get(stage.game().time() as usize);
        if !advances || next.copied().flatten().is_some_and(|step| stage.play(step, PACES[speed])) {
            continue;
        }
        let outcome = stage.game().outcome().or(next.map(|_| Outcome::Illegal));
        match result::announce(stage, outcome, &["Watch again", "Step through it", "Leave"]) {
            Some(1) => paused = true,
            choice => return choice == Some(0),
        }
    }
}

/// Lets the player type moves beside the maze, and then shows them.
pub(super) fn typed(arcade: &mut Arcade, title: &str, maze: &Maze) {
    const SHOWN: usize = 80;
    let hints = "H J K L: left, down, up, right   '.': wait   Return: watch   Esc: leave";
    let (mut stage, mut keys) = (Stage::new(arcade, title, maze, hints), String::new());
    loop {
        stage.say(&format!("Moves: {}_", &keys[keys.len().saturating_sub(SHOWN)..]));
        match stage.arcade.event() {
            Event::Character(key) if Move::from_key(key).is_some() => keys.push(key),
            Event::Character(_) => stage.arcade.play(Effect::Refuse),
            Event::Move(direction) => keys.push(super::play::step(direction).key()),
            Event::Key(Key::BACKSPACE) => _ = keys.pop(),
            Event::Confirm => return watch(arcade, title, maze, &keys),
            Event::Cancel => return,
            _ => {}
        }
    }
}
