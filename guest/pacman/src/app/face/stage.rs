//! A game on the screen: it plays and takes back ticks, and keeps the picture in step.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use arcade::{Arcade, Effect, Ink, Paint, Point, Rectangle, Style};
use pacman::{Cell, Direction, Game, History, Maze, Move, Outcome};

use super::NAME;
use super::art::{FLOOR, Figure, Wardrobe};
use super::window::Window;

const STATUS_ROW: u16 = 1;
const MESSAGE_ROW: u16 = 29;
/// The most moves that the message row shows.
const RECENT_MOVES: usize = 84;

/// How many pictures a step has, and how many frames each stays. The first divides twelve.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) pictures: u8,
    pub(super) frames: u32,
}

pub(super) struct Stage<'a> {
    pub(super) arcade: &'a mut Arcade,
    game: Game<'a>,
    history: History,
    window: Window,
    wardrobe: Wardrobe,
}

impl<'a> Stage<'a> {
    pub(super) fn new(arcade: &'a mut Arcade, title: &str, maze: &'a Maze, hints: &str) -> Self {
        arcade.page(NAME, hints);
        arcade.label(16, STATUS_ROW, Ink::Cyan, title);
        let scale = Window::fitting_scale(maze);
        let mut stage = Self {
            arcade,
            game: Game::new(maze),
            history: History::default(),
            window: Window::around(maze, maze.place(maze.start()), scale),
            wardrobe: Wardrobe::new(scale),
        };
        stage.draw_all(scale);
        stage.show_status();
        stage
    }

    pub(super) fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The player's pixels.
    pub(super) fn player_tile(&self) -> Rectangle {
        self.tile(self.game.player()).unwrap_or_default()
    }

    pub(super) fn say(&mut self, message: &str) {
        self.arcade.label(2, MESSAGE_ROW, Ink::White, message);
    }

    /// Goes on to the next magnification.
    pub(super) fn zoom(&mut self) {
        let scale = self.window.next_scale(self.game.maze());
        self.wardrobe = Wardrobe::new(scale);
        self.draw_all(scale);
    }

    /// Plays a tick and animates it. Returns false, and does nothing, at a wall or after the end.
    pub(super) fn play(&mut self, step: Move, pace: Pace) -> bool {
        let (before, dots) = (self.cells(), self.game.dots_left());
        if !self.history.play(&mut self.game, step) {
            return false;
        }
        let after = self.cells();
        for picture in 1..=pace.pictures {
            self.arcade.pause(pace.frames);
            self.slide(&before, &after, picture, pace.pictures);
        }
        if self.game.dots_left() < dots {
            self.arcade.play(Effect::Collect);
        }
        self.follow_player();
        self.show_status();
        true
    }

    /// Takes back a tick, and returns whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        let before = self.cells();
        if self.history.undo(&mut self.game).is_none() {
            return false;
        }
        for cell in before {
            self.draw_floor(cell, None);
        }
        self.draw_figures();
        self.follow_player();
        self.show_status();
        true
    }

    /// Shows the latest moves, as `pacman replay` takes them.
    pub(super) fn show_moves(&mut self) {
        let keys: Vec<char> = self.game.moves().rev().take(RECENT_MOVES).map(Move::key).collect();
        self.say(&"Moves: ".chars().chain(keys.into_iter().rev()).collect::<String>());
    }

    /// Where the monsters are, and then the player.
    fn cells(&self) -> Vec<Cell> {
        let monsters = self.game.monsters().iter().map(|monster| monster.cell());
        monsters.chain([self.game.player()]).collect()
    }

    /// The figure for entry `index` of [`Self::cells`].
    fn figure(&self, index: usize, stride: bool, has_arrived: bool) -> Figure {
        if let Some(monster) = self.game.monsters().get(index) {
            let facing = monster.heading().unwrap_or(Direction::Down);
            return Figure::Robot { kind: monster.kind(), facing };
        }
        match self.game.moves().next_back() {
            _ if has_arrived && self.game.outcome() == Some(Outcome::Caught) => Figure::CaughtChick,
            Some(Move::Go(facing)) => Figure::Chick { facing, stride },
            _ => Figure::Chick { facing: Direction::Down, stride: false },
        }
    }

    fn tile(&self, cell: Cell) -> Option<Rectangle> {
        self.window.tile(self.game.maze().place(cell))
    }

    /// Draws picture `number` of the `count` that take everybody from `before` to `after`.
    ///
    /// A figure is a square that includes its floor, so only the strip behind it needs erasing.
    /// That may cut into figures that share its cell, which are drawn again.
    fn slide(&mut self, before: &[Cell], after: &[Cell], number: u8, count: u8) {
        let has_arrived = number == count;
        let mut drawn: Vec<(usize, Figure, Point)> = Vec::with_capacity(after.len());
        for (index, (&from, &to)) in before.iter().zip(after).enumerate() {
            let (place, erased) = match (self.tile(from), self.tile(to)) {
                (Some(start), Some(end)) => {
                    let (place, strip) = partway(start, end, number, count);
                    (Some(place), Some(strip))
                }
                (_, end) => (end.filter(|_| has_arrived).map(|tile| tile.top_left), None),
            };
            if from != to {
                self.draw_floor(from, erased);
            }
            for &(other, figure, place) in &drawn {
                if before[other] == from || after[other] == from {
                    self.arcade.canvas().image(self.wardrobe.image(figure), place);
                }
            }
            if let Some(place) = place {
                let figure = self.figure(index, number <= count / 2, has_arrived);
                self.arcade.canvas().image(self.wardrobe.image(figure), place);
                drawn.push((index, figure, place));
            }
        }
    }

    /// Draws a cell, or the `part` of it, without any figure.
    fn draw_floor(&mut self, cell: Cell, part: Option<Rectangle>) {
        let Some(tile) = self.tile(cell) else { return };
        let part = part.unwrap_or(tile);
        self.arcade.canvas().fill(part, FLOOR);
        if self.game.has_dot(cell) {
            self.window.draw_dot(self.arcade.canvas(), tile, part);
        }
    }

    fn draw_figures(&mut self) {
        for (index, cell) in self.cells().into_iter().enumerate() {
            let Some(tile) = self.tile(cell) else { continue };
            let figure = self.figure(index, false, true);
            self.arcade.canvas().image(self.wardrobe.image(figure), tile.top_left);
        }
    }

    fn draw_all(&mut self, scale: u8) {
        let maze = self.game.maze();
        self.window = Window::around(maze, maze.place(self.game.player()), scale);
        self.window.draw_walls(self.arcade.canvas(), maze);
        for &dot in maze.dots() {
            if let Some(tile) = self.tile(dot).filter(|_| self.game.has_dot(dot)) {
                self.window.draw_dot(self.arcade.canvas(), tile, tile);
            }
        }
        self.draw_figures();
    }

    fn follow_player(&mut self) {
        let maze = self.game.maze();
        if !self.window.suits(maze, maze.place(self.game.player())) {
            self.draw_all(self.window.scale);
        }
    }

    fn show_status(&mut self) {
        let game = &self.game;
        let time = format!("Time {}/{}", game.time(), game.maze().time_limit());
        self.arcade.label(41, STATUS_ROW, Ink::White, &time);
        self.arcade.label(63, STATUS_ROW, Ink::White, &format!("Dots {}", game.dots_left()));
        let score = format!("Score {}", game.score());
        self.arcade.label(78, STATUS_ROW, Style::new(Ink::Yellow).bold(), &score);
    }
}

/// Where a figure is after `number` of its `count` moves from `start` to `end`, and the strip that
/// the last of them uncovers.
fn partway(start: Rectangle, end: Rectangle, number: u8, count: u8) -> (Point, Rectangle) {
    let way = end.top_left - start.top_left;
    let part =
        |length: i32, number: u8| i32::from(length as i16 / i16::from(count) * i16::from(number));
    let at = |number: u8| start.top_left + Point::new(part(way.x, number), part(way.y, number));
    let behind = Rectangle::new(at(number) - way, start.size);
    (at(number), behind.intersection(&Rectangle::new(at(number - 1), start.size)))
}
