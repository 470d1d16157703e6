//! The player steers, by turns or in real time.

use arcade::{Arcade, Effect, Event, Key, Point, Setting};
use pacman::{Direction, Maze, Move, Outcome};

use super::stage::{Pace, Stage};
use super::{result, watch};

pub(super) const SPEED: Setting =
    Setting { name: "Speed", values: &["slow", "normal", "fast"], chosen: 1 };

const TURN_PACE: Pace = Pace { pictures: 3, frames: 1 };

/// What makes the time go on.
#[derive(Clone, Copy)]
pub(super) enum Clock {
    Turns,
    Running(Pace),
}

impl Clock {
    pub(super) fn running(speed: Setting) -> Self {
        Self::Running(Pace { pictures: 4, frames: [4, 2, 1][speed.chosen] })
    }
}

/// What an event means in a game.
enum Order {
    Step(Move),
    Undo,
    Zoom,
    Pause,
}

/// Plays a game, and returns whether the player wants another.
pub(super) fn play(arcade: &mut Arcade, title: &str, maze: &Maze, clock: Clock) -> bool {
    let hints = match clock {
        Clock::Turns => "Arrows, HJKL: step   Space: wait   U: undo   Z: zoom   Esc: pause",
        Clock::Running(_) => "Arrows, HJKL: steer   Space: stand   Z: zoom   Esc: pause",
    };
    let mut stage = Stage::new(arcade, title, maze, hints);
    loop {
        let is_over = match clock {
            Clock::Turns => by_turns(&mut stage),
            Clock::Running(pace) => in_real_time(&mut stage, pace),
        };
        if !is_over {
            match stage.arcade.menu("Paused", &["Play on", "Start again", "Back to title"]) {
                None | Some(0) => continue,
                choice => return choice == Some(1),
            }
        }
        let outcome = stage.game().outcome();
        let may_undo = matches!(clock, Clock::Turns) && outcome != Some(Outcome::Clear);
        let items = ["Undo the last move", "Play again", "Watch it", "Back to title"];
        let skipped = usize::from(!may_undo);
        match result::announce(&mut stage, outcome, &items[skipped..]).map(|item| item + skipped) {
            Some(0) => _ = stage.undo(),
            Some(2) => {
                let keys = stage.game().keys();
                watch::watch(arcade, title, maze, &keys);
                return false;
            }
            choice => return choice == Some(1),
        }
    }
}

/// Returns true when the game is over, or false when the player pauses it.
fn by_turns(stage: &mut Stage) -> bool {
    while stage.game().outcome().is_none() {
        stage.show_moves();
        let event = stage.arcade.event();
        let is_done = match order(event, stage) {
            Some(Order::Step(step)) => stage.play(step, TURN_PACE),
            Some(Order::Undo) => stage.undo(),
            Some(Order::Zoom) => {
                stage.zoom();
                true
            }
            Some(Order::Pause) => return false,
            None => true,
        };
        if !is_done {
            stage.arcade.play(Effect::Refuse);
        }
    }
    stage.show_moves();
    true
}

/// As [`by_turns`]. A turn that is asked for early is kept until the maze allows it.
fn in_real_time(stage: &mut Stage, pace: Pace) -> bool {
    let (mut wish, mut walking) = (None, Move::Stay);
    stage.say("Ready! The clock starts when you move.");
    while stage.game().outcome().is_none() {
        let event = if wish.is_none() { stage.arcade.frame() } else { stage.arcade.poll() };
        if let Some(event) = event {
            match order(event, stage) {
                Some(Order::Step(step)) => wish = Some(step),
                Some(Order::Zoom) => stage.zoom(),
                Some(Order::Pause) => return false,
                Some(Order::Undo) | None => {}
            }
        } else if let Some(wish) = wish {
            stage.say("");
            let played =
                [wish, walking, Move::Stay].into_iter().find(|&step| stage.play(step, pace));
            walking = played.unwrap_or(Move::Stay);
        }
    }
    true
}

/// The move that an arrow stands for.
pub(super) fn step(arrow: arcade::Direction) -> Move {
    Move::Go(match arrow {
        arcade::Direction::Up => Direction::Up,
        arcade::Direction::Down => Direction::Down,
        arcade::Direction::Left => Direction::Left,
        arcade::Direction::Right => Direction::Right,
    })
}

fn order(event: Event, stage: &Stage) -> Option<Order> {
    let go = |direction| Some(Order::Step(Move::Go(direction)));
    match event {
        Event::Move(arrow) => Some(Order::Step(step(arrow))),
        Event::Confirm => Some(Order::Step(Move::Stay)),
        Event::Click(point) if stage.player_tile().contains(point) => Some(Order::Step(Move::Stay)),
        Event::Click(point) => go(match point - stage.player_tile().center() {
            Point { x, y } if x.abs() > y.abs() && x < 0 => Direction::Left,
            Point { x, y } if x.abs() > y.abs() => Direction::Right,
            Point { y, .. } if y < 0 => Direction::Up,
            _ => Direction::Down,
        }),
        Event::Character('u') | Event::Key(Key::BACKSPACE | Key::UNDO) => Some(Order::Undo),
        Event::Character('z') => Some(Order::Zoom),
        Event::Character(key) => Move::from_key(key).map(Order::Step),
        Event::Cancel => Some(Order::Pause),
        Event::Key(_) | Event::Hover(_) => None,
    }
}
