//! Tic-tac-toe for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod grid_view;
mod screen;
mod text;

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use games_common::{Arguments, Seat, UsageError, launch};
use tictactoe::{Census, Player, Rules, census};
use x68kit_sdk::println;

const USAGE: &str = "\
usage: tictactoe                              play on the screen
       tictactoe text [OPTIONS] [P P [P]]     play on the console
       tictactoe count                        count the games and positions of 3x3
options: --size 3|4|5, --length N (marks in a row that win), --seed N
A player P is human, random, win, avoid, best, or a number of plies.";

x68kit_sdk::entry!(main);

fn main() -> u8 {
    launch("tictactoe", USAGE, command)
}

fn command(mut arguments: Arguments) -> Result<(), UsageError> {
    let seed = arguments.number("--seed", 0..=u32::MAX)?.unwrap_or_else(arcade::seed);
    match arguments.word().as_deref() {
        None => {
            arguments.finish()?;
            screen::play(seed)?;
        }
        Some("text") => text_game(arguments, seed)?,
        Some("count") => {
            arguments.finish()?;
            let Census { games, positions } = census();
            println!("games={games} positions={positions}");
        }
        Some(other) => return Err(UsageError(format!("unknown command '{other}'\n{USAGE}"))),
    }
    Ok(())
}

fn text_game(mut arguments: Arguments, seed: u32) -> Result<(), UsageError> {
    let size = arguments.option("--size")?.unwrap_or(3);
    let length = arguments.option("--length")?.unwrap_or(size.min(4));
    let mut seats = Vec::new();
    while let Some(word) = arguments.word() {
        let Seat(player) =
            word.parse().map_err(|reason| UsageError(format!("{word}: {reason}")))?;
        seats.push(player);
    }
    arguments.finish()?;
    if seats.is_empty() {
        seats = [None, Some(Player::Best)].into();
    }
    let rules = Rules::new(size, length, seats.len().try_into().unwrap_or(u8::MAX));
    text::play(rules.map_err(|reason| UsageError(reason.to_string()))?, &seats, seed);
    Ok(())
}
