//! Triangle reversi for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod text;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use reversi::{Player, Position, Shape, Side, perft, play_match, solve};
use x68kit_sdk::{env, eprintln, println};

const USAGE: &str = "\
usage: reversi                                  play on the screen
       reversi text [BOARD [X O [SEED]]]        play on the console
       reversi perft BOARD DEPTH                count move sequences
       reversi solve BOARD CELLS X|O            the value of an endgame
       reversi match BOARD A B [GAMES [SEED]]   computer against computer
BOARD is star, star48 or rhombus. A player is human, random or a level from 1 to 5.
CELLS has an X, O or - for each cell, in reading order.";

/// Who plays each side, X first. `None` is a human.
type Seats = [Option<Player>; 2];

x68kit_sdk::entry!(main);

fn main() -> u8 {
    let args = env::args();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match command(&args) {
        Ok(()) => 0,
        Err(message) => {
            eprintln!("reversi: {message}");
            2
        }
    }
}

fn command(args: &[&str]) -> Result<(), String> {
    match *args {
        ["help" | "--help" | "-h"] => println!("{USAGE}"),
        ["text", ref rest @ ..] if rest.len() <= 4 => {
            let word = |at: usize, default| rest.get(at).copied().unwrap_or(default);
            let seats = [seat(word(1, "human"))?, seat(word(2, "3"))?];
            text::play(named(word(0, "star"))?, seats, number(word(3, "1"))?);
        }
        ["perft", shape, depth] => println!("{}", perft(named(shape)?, number(depth)?)),
        ["solve", shape, cells, side] => {
            let shape: Shape = named(shape)?;
            let position = Position::parse(shape, cells).ok_or_else(|| {
                format!("this board needs {} cells, each X, O or -", shape.cells().count())
            })?;
            println!("{:+}", solve(&position, named::<Side>(side)?));
        }
        ["match", shape, first, second, ref rest @ ..] if rest.len() <= 2 => {
            let games = rest.first().map_or(Ok(100), |games| number(games))?;
            let seed = rest.get(1).map_or(Ok(1), |seed| number(seed))?;
            let tally = play_match(named(shape)?, [named(first)?, named(second)?], games, seed);
            let reversi::Tally { wins, losses, draws, moves } = tally;
            println!("wins={wins} losses={losses} draws={draws} moves={moves}");
        }
        _ => return Err(format!("unknown command\n{USAGE}")),
    }
    Ok(())
}

fn seat(word: &str) -> Result<Option<Player>, String> {
    if word.eq_ignore_ascii_case("human") { Ok(None) } else { named(word).map(Some) }
}

fn named<T: FromStr<Err = &'static str>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|reason| format!("'{word}': {reason}"))
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("'{word}' is not a number, or is too large"))
}
