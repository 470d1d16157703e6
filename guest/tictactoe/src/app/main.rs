//! Tic-tac-toe for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod text;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use tictactoe::{Census, Player, Rules, census};
use x68kit_sdk::{env, eprintln, println};

const USAGE: &str = "\
usage: tictactoe                               play on the screen
       tictactoe text [OPTIONS] [O X [A]]      play on the console
       tictactoe count                         count the games and positions of 3x3
options: --size 3|4|5, --length N (marks in a row that win), --seed N
A player is human, random, win, avoid, best, or a number of plies.";

x68kit_sdk::entry!(main);

fn main() -> u8 {
    let args = env::args();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match command(&args) {
        Ok(()) => 0,
        Err(message) => {
            eprintln!("tictactoe: {message}");
            2
        }
    }
}

fn command(args: &[&str]) -> Result<(), String> {
    match *args {
        ["help" | "--help" | "-h"] => println!("{USAGE}"),
        ["text", ref rest @ ..] => text_game(rest)?,
        ["count"] => {
            let Census { games, positions } = census();
            println!("games={games} positions={positions}");
        }
        _ => return Err(format!("unknown command\n{USAGE}")),
    }
    Ok(())
}

fn text_game(args: &[&str]) -> Result<(), String> {
    let (mut size, mut length, mut seed, mut seats) = (3, None, 1, Vec::new());
    let mut words = args.iter().copied();
    while let Some(word) = words.next() {
        match word {
            "--size" => size = number(word, words.next())?,
            "--length" => length = Some(number(word, words.next())?),
            "--seed" => seed = number(word, words.next())?,
            _ if word.eq_ignore_ascii_case("human") => seats.push(None),
            _ => seats.push(Some(word.parse().map_err(|reason| format!("'{word}': {reason}"))?)),
        }
    }
    if seats.is_empty() {
        seats = [None, Some(Player::Best)].into();
    }
    let players = u8::try_from(seats.len()).unwrap_or(u8::MAX);
    let rules = Rules::new(size, length.unwrap_or(size.min(4)), players);
    text::play(rules.map_err(|reason| reason.to_string())?, &seats, seed);
    Ok(())
}

fn number<T: FromStr>(option: &str, value: Option<&str>) -> Result<T, String> {
    value.and_then(|value| value.parse().ok()).ok_or_else(|| format!("{option} needs a number"))
}
