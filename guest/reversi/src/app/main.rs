//! Triangle reversi for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod board_view;
mod screen;
mod text;

use alloc::format;

use games_common::{Arguments, Seat, UsageError, launch};
use reversi::{Level, Player, Position, Shape, Tally, perft, play_match, solve};
use x68kit_sdk::println;

const USAGE: &str = "\
usage: reversi                                        play on the screen
       reversi text [--board B] [--x P] [--o P]       play on the console
       reversi perft B DEPTH                          count move sequences
       reversi solve B CELLS X|O                      the value of an endgame
       reversi match B P P [--games N]                computer against computer
B is star, star48 or rhombus. P is human, random or a level from 1 to 5.
CELLS has an X, O or - for each cell, in reading order. --seed N repeats a game.";

/// Who plays each side, X first. `None` is a human.
type Seats = [Option<Player>; 2];

x68kit_sdk::entry!(main);

fn main() -> u8 {
    launch("reversi", USAGE, command)
}

fn command(mut arguments: Arguments) -> Result<(), UsageError> {
    let seed = arguments.number("--seed", 0..=u32::MAX)?;
    match arguments.word().as_deref() {
        None => {
            arguments.finish()?;
            screen::play(seed.unwrap_or_else(arcade::seed))?;
        }
        Some("text") => {
            let shape = arguments.option("--board")?.unwrap_or(Shape::Star);
            let x = arguments.option("--x")?.and_then(|Seat(player)| player);
            let o =
                arguments.option("--o")?.map_or(Some(Player::Search(Level::ALL[2])), |Seat(p)| p);
            arguments.finish()?;
            text::play(shape, [x, o], seed.unwrap_or_else(arcade::seed));
        }
        Some("perft") => {
            let (shape, depth) = (arguments.parsed("BOARD")?, arguments.parsed("DEPTH")?);
            arguments.finish()?;
            println!("{}", perft(shape, depth));
        }
        Some("solve") => {
            let shape: Shape = arguments.parsed("BOARD")?;
            let position = Position::parse(shape, &arguments.required_word("CELLS")?);
            let position = position.ok_or_else(|| {
                UsageError(format!(
                    "this board needs {} cells, each X, O or -",
                    shape.cells().count()
                ))
            })?;
            let side = arguments.parsed("the side to move")?;
            arguments.finish()?;
            println!("{:+}", solve(&position, side));
        }
        Some("match") => {
            let games = arguments.number("--games", 1..=u32::MAX)?.unwrap_or(100);
            let shape = arguments.parsed("BOARD")?;
            let players = [arguments.parsed("a player")?, arguments.parsed("a second player")?];
            arguments.finish()?;
            let Tally { wins, losses, draws, moves } =
                play_match(shape, players, games, seed.unwrap_or(1));
            println!("wins={wins} losses={losses} draws={draws} moves={moves}");
        }
        Some(other) => return Err(UsageError(format!("unknown command '{other}'\n{USAGE}"))),
    }
    Ok(())
}
