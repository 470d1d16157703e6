//! The game on the screen: the title, and the choice of what to play.

mod art;
mod play;
mod result;
mod solver;
mod stage;
mod watch;
mod window;

use alloc::string::String;
use alloc::vec::Vec;

use arcade::color::{BLUE, NAVY, WHITE};
use arcade::{Arcade, Canvas, InUse, Paint, Point, Setting, TITLE_ART_AREA, Title, rectangle};
use art::{FLOOR, Figure};
use pacman::{Direction, Kind, Maze};
use play::Clock;

const NAME: &str = "Pac-Man";

const TITLE: Title = Title {
    name: NAME,
    tagline: "Eat every dot, in as few ticks as you can",
    credit: "After the DevQuiz of Google Developer Day 2010 Japan, and koriym's solver",
};

const MENU: [&str; 6] =
    ["Play by turns", "Play in real time", "Watch a solver", "Watch typed moves", "Help", "Quit"];

/// Offers `mazes`, each with its title, until the player quits.
pub(crate) fn run(mazes: &[(String, Maze)]) -> Result<(), InUse> {
    let arcade = &mut Arcade::open()?;
    let titles: Vec<&str> = mazes.iter().map(|(title, _)| title.as_str()).collect();
    let mut maze = Setting { name: "Maze", values: &titles, chosen: 0 };
    // What each way to play asks for besides the maze.
    let mut settings = [Vec::new(), [play::SPEED].into(), solver::SETTINGS.into(), Vec::new()];
    loop {
        let mode = match arcade.title(TITLE, title_art, &MENU) {
            Some(mode @ 0..=3) => mode,
            Some(4) => {
                arcade.help("How to play", include_str!("help.txt"));
                continue;
            }
            _ => return Ok(()),
        };
        let settings = &mut settings[mode];
        settings.insert(0, maze);
        let start = arcade.options(MENU[mode], settings, "Start");
        maze = settings.remove(0);
        let (title, maze) = &mazes[maze.chosen];
        match mode {
            _ if !start => {}
            0 => while play::play(arcade, title, maze, Clock::Turns) {},
            1 => while play::play(arcade, title, maze, Clock::running(settings[0])) {},
            2 => solver::show(arcade, title, maze, settings),
            _ => watch::typed(arcade, title, maze),
        }
    }
}

/// Animates `keys`, with no title screen.
pub(crate) fn watch(title: &str, maze: &Maze, keys: &str) -> Result<(), InUse> {
    watch::watch(&mut Arcade::open()?, title, maze, keys);
    Ok(())
}

/// A chase round a block.
fn title_art(canvas: &mut Canvas) {
    let corner = TITLE_ART_AREA.top_left;
    let block = |x, y, width, height| rectangle(corner.x + x, corner.y + y, width, height);
    for (area, inside) in [
        (TITLE_ART_AREA, NAVY),
        (TITLE_ART_AREA.offset(-20), FLOOR),
        (block(104, 112, 96, 48), NAVY),
        (block(264, 112, 76, 48), NAVY),
    ] {
        canvas.rounded(area, 14, BLUE);
        canvas.rounded(area.offset(-3), 11, inside);
    }
    let dots =
        (0..3).map(|n| (296 + 40 * n, 72)).chain([(376, 114), (376, 156), (376, 200), (232, 136)]);
    for (x, y) in dots {
        canvas.disc(corner + Point::new(x, y), 6, WHITE);
    }
    let robot = |kind, facing| Figure::Robot { kind, facing };
    for (figure, scale, x, y) in [
        (Figure::Chick { facing: Direction::Right, stride: true }, 6, 200, 32),
        (robot(Kind::V, Direction::Right), 5, 108, 40),
        (robot(Kind::H, Direction::Up), 5, 34, 84),
        (robot(Kind::L, Direction::Left), 5, 70, 176),
        (robot(Kind::R, Direction::Left), 5, 170, 176),
        (robot(Kind::J, Direction::Right), 5, 280, 176),
    ] {
        canvas.image(&figure.render(scale), corner + Point::new(x, y));
    }
}
