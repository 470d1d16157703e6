//! The game on the console.

use games_common::Random;
use tictactoe::{Game, Outcome, Player, Rules};
use x68kit_sdk::{console, print, println};

/// Plays one game, or as much of it as there is input for. A seat of `None` is a human's.
pub(crate) fn play(rules: Rules, seats: &[Option<Player>], seed: u32) {
    let mut random = Random::new(seed);
    let mut game = Game::new(rules);
    while game.outcome().is_none() {
        let mark = game.to_move();
        let choice = seats[mark as usize].and_then(|player| player.choose(&game, &mut random));
        if let Some(cell) = choice.filter(|&cell| game.play(cell).is_ok()) {
            println!("{mark} plays {cell}");
        } else {
            show(&game);
            if !human_turn(&mut game, seats) {
                return;
            }
        }
    }
    show(&game);
    match game.outcome() {
        Some(Outcome::Won { by, .. }) => println!("{by} wins"),
        _ => println!("a draw"),
    }
}

/// Asks until the game changes. Returns false if the player leaves.
fn human_turn(game: &mut Game, seats: &[Option<Player>]) -> bool {
    loop {
        print!("{} to move (a cell's number, undo, quit): ", game.to_move());
        let Some(line) = console::read_line() else {
            println!();
            return false;
        };
        match line.trim().to_ascii_lowercase().as_str() {
            "quit" | "q" => return false,
            "undo" | "u" if game.undo(|mark| seats[mark as usize].is_none()) => return true,
            "undo" | "u" => println!("there is nothing to take back"),
            word => match word.parse().map(|cell| game.play(cell)) {
                Ok(Ok(())) => return true,
                Ok(Err(reason)) => println!("{reason}"),
                Err(_) => println!("'{word}' is not a cell's number"),
            },
        }
    }
}

/// Draws the grid, with numbers on the vacant cells.
fn show(game: &Game) {
    let size = game.rules().size();
    for cell in 0..game.rules().cells() {
        match game.mark(cell) {
            Some(mark) => print!("  {mark}"),
            None => print!("{cell:3}"),
        }
        if cell % size == size - 1 {
            println!();
        }
    }
}
