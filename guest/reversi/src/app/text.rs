//! The game on the console.

use alloc::format;
use alloc::string::String;

use games_common::Random;
use reversi::{Game, Shape, Side};
use x68kit_sdk::{console, print, println};

use crate::Seats;

/// Plays one game, or as much of it as there is input for.
pub(crate) fn play(shape: Shape, seats: Seats, seed: u32) {
    let mut random = Random::new(seed);
    let mut game = Game::new(shape);
    while let Some(side) = game.to_move() {
        let choice = seats[side.index()].and_then(|p| p.choose(game.position(), side, &mut random));
        if let Some(cell) = choice.filter(|&cell| game.play(cell).is_ok()) {
            println!("{side} plays {}", shape.name_of(cell));
        } else {
            show(&game);
            if !human_turn(&mut game, side, seats) {
                return;
            }
        }
        if let Some(side) = game.passed() {
            println!("{side} passes");
        }
    }
    show(&game);
    match game.leader() {
        Some(side) => println!("{side} wins"),
        None => println!("a draw"),
    }
}

/// Asks until the game changes. Returns false if the player leaves.
fn human_turn(game: &mut Game, side: Side, seats: Seats) -> bool {
    let shape = game.position().shape();
    loop {
        print!("{side} to move (");
        for cell in game.position().moves(side) {
            print!("{} ", shape.name_of(cell));
        }
        print!("undo quit): ");
        let Some(line) = console::read_line() else {
            println!();
            return false;
        };
        match line.trim().to_ascii_lowercase().as_str() {
            "quit" | "q" => return false,
            "undo" | "u" if game.undo(|side| seats[side.index()].is_none()) => return true,
            "undo" | "u" => println!("there is nothing to take back"),
            name => match shape.cell_named(name).map(|cell| game.play(cell)) {
                Some(Ok(())) => return true,
                Some(Err(reason)) => println!("{reason}"),
                None => println!("'{name}' is not a cell of this board"),
            },
        }
    }
}

/// Draws the board, with `*` on the legal moves.
fn show(game: &Game) {
    let position = game.position();
    let shape = position.shape();
    let legal = game.to_move().map(|side| position.moves(side)).unwrap_or_default();
    println!("    {}", (0..shape.columns()).map(|x| char::from(b'a' + x)).collect::<String>());
    for y in 0..shape.rows() {
        let mut row = format!("{:2}  ", y + 1);
        row.extend((0..shape.columns()).map(|x| {
            shape.cell(x, y).map_or(' ', |cell| match position.disc(cell) {
                Some(Side::X) => 'X',
                Some(Side::O) => 'O',
                None if legal.contains(&cell) => '*',
                None if cell.points_up() => '^',
                None => 'v',
            })
        }));
        println!("{}", row.trim_end());
    }
    println!("X={} O={}", position.count(Side::X), position.count(Side::O));
}
