//! The game on the console.

use alloc::format;
use alloc::string::String;
use core::fmt::Write;

use pacman::{Game, History, Maze, Move, Outcome, Place};
use x68kit_sdk::{console, print, println};

/// Plays a game by turns, or as much of it as there is input for.
pub(crate) fn play(maze: &Maze) {
    let (mut game, mut history) = (Game::new(maze), History::default());
    println!("Eat every dot. Type moves, any number to a line: h j k l for left, down, up, right,");
    println!("'.' to wait, u to undo, q to quit. V and H chase you; L, R and J follow the walls.");
    loop {
        show(&game);
        match game.outcome() {
            None => print!("moves> "),
            Some(Outcome::Clear) => break,
            Some(Outcome::Caught) => print!("Caught! (u or q)> "),
            Some(_) => print!("The time is up! (u or q)> "),
        }
        let Some(line) = console::read_line() else {
            println!();
            break;
        };
        if !play_line(&line.trim().to_ascii_lowercase(), &mut game, &mut history) {
            break;
        }
    }
    println!("{game}\nmoves={}", game.keys());
}

/// Plays keys up to the first that cannot be played. Returns false if the player leaves.
fn play_line(line: &str, game: &mut Game, history: &mut History) -> bool {
    let line = if line == "undo" { "u" } else { line };
    for key in line.chars().filter(|key| !key.is_whitespace()) {
        let complaint = match (key, Move::from_key(key)) {
            ('q', _) => return false,
            ('u', _) if history.undo(game).is_some() => continue,
            ('u', _) => "there is nothing to take back",
            (_, Some(step)) if history.play(game, step) => continue,
            (_, Some(_)) if game.outcome().is_some() => "the game is over",
            (_, Some(_)) => "a wall is in the way",
            (_, None) => "that is no move",
        };
        println!("Stopped at '{key}': {complaint}.");
        break;
    }
    true
}

/// Draws the maze as a maze file has it, with `X` for a player who is caught.
fn show(game: &Game) {
    let maze = game.maze();
    let player = if game.outcome() == Some(Outcome::Caught) { 'X' } else { '@' };
    for y in 0..maze.height() {
        let symbol = |x| {
            let Some(cell) = maze.cell_at(Place { y, x }) else { return '#' };
            match game.monsters().iter().find(|monster| monster.cell() == cell) {
                _ if cell == game.player() => player,
                Some(monster) => monster.kind().letter(),
                None if game.has_dot(cell) => '.',
                None => ' ',
            }
        };
        println!("{}", (0..maze.width()).map(symbol).collect::<String>());
    }
    let (time, limit) = (game.time(), maze.time_limit());
    println!("time {time}/{limit}, dots left {}, score {}", game.dots_left(), game.score());
}

/// Where everybody is: `@9,5 V4,5 H8,5`.
pub(crate) fn positions(game: &Game) -> String {
    let Place { x, y } = game.maze().place(game.player());
    game.monsters().iter().fold(format!("@{x},{y}"), |mut text, monster| {
        let Place { x, y } = game.maze().place(monster.cell());
        _ = write!(text, " {}{x},{y}", monster.kind().letter());
        text
    })
}
