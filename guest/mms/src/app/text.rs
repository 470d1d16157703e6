//! The game on the console, from either side.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use mms::{Answer, Grid, GridError, Rules, Solver, Strategy, Turn};
use x68kit_sdk::{console, print, println};

use crate::options::Options;
use crate::wording;

/// The player guesses a secret.
pub(crate) fn guess(options: &Options) {
    let (rules, secret) = (options.rules(), options.first_secret());
    let strategy = options.strategy.unwrap_or(Strategy::Best);
    let mut solver = Solver::new(rules);
    introduce(rules);
    println!("Type a guess such as {}, or hint, solve or quit.", solver.guess(Strategy::Basic));
    while !solver.is_solved() {
        let Some(line) = prompt("guess", &solver) else {
            return println!("The secret was {secret}.");
        };
        match line.as_str() {
            "" => {}
            "hint" | "h" | "?" => {
                println!("Try {} ({}).", solver.guess(strategy), wording::secrets_left(&solver));
            }
            "solve" | "s" => {
                while !solver.is_solved() {
                    show(&solver.ask(solver.guess(strategy), &secret));
                }
            }
            _ => match read_guess(rules, &line) {
                Ok(guess) => show(&solver.ask(guess, &secret)),
                Err(error) => println!("That is no guess: {error}."),
            },
        }
    }
    println!("Solved in {}.", wording::guesses(solver.turns().len()));
}

/// The player holds a secret, and marks the solver's guesses.
pub(crate) fn hold(options: &Options) {
    let (rules, strategy) = (options.rules(), options.strategy.unwrap_or(Strategy::Best));
    let mut solver = Solver::new(rules);
    introduce(rules);
    println!("Think of a secret. Mark each guess with stars,points for each row and then each");
    println!("column, as in {}, or type undo or quit.", Answer::blank(rules.level));
    while !solver.is_solved() {
        let guess = solver.guess(strategy);
        println!("Is it {guess}?");
        if !take_marks(&mut solver, guess) {
            return;
        }
    }
    println!("Solved in {}.", wording::guesses(solver.turns().len()));
}

/// Asks until a turn is learnt or taken back. Returns false if the player leaves.
fn take_marks(solver: &mut Solver, guess: Grid) -> bool {
    while let Some(line) = prompt("marks", solver) {
        if matches!(line.as_str(), "undo" | "u") {
            if solver.take_back().is_some() {
                return true;
            }
            println!("There is nothing to take back.");
            continue;
        }
        match Answer::parse(guess.level(), &line).map(|answer| solver.learn(Turn { guess, answer }))
        {
            Ok(Ok(())) => return true,
            Ok(Err(contradiction)) => println!("That cannot be: {contradiction}."),
            Err(error) => println!("Those are no marks: {error}."),
        }
    }
    false
}

fn introduce(rules: Rules) {
    let (level, last) = (rules.level, rules.colours() - 1);
    let (rows, columns, pieces) = (level.rows(), level.columns(), level.pieces());
    println!(
        "Master Mind Square: {rows} rows of {columns}, colours 0 to {last}, {pieces} pieces of each."
    );
    println!("A line gets a star (*) for each piece in its right place, and a point (o) for each");
    println!("further piece that belongs elsewhere in that line.");
}

/// The next line in lower case, or `None` if the player leaves.
fn prompt(wanted: &str, solver: &Solver) -> Option<String> {
    print!("{wanted} {}> ", solver.turns().len() + 1);
    let Some(line) = console::read_line() else {
        println!();
        return None;
    };
    Some(line.trim().to_ascii_lowercase()).filter(|line| line != "quit" && line != "q")
}

/// Rows may be divided by `/` or by spaces, or not at all.
fn read_guess(rules: Rules, line: &str) -> Result<Grid, GridError> {
    let level = rules.level;
    let digits: Vec<u8> = line.bytes().filter(|byte| !b" /".contains(byte)).collect();
    let guess = if digits.len() == level.cells().count() && digits.iter().all(u8::is_ascii_digit) {
        Grid::from_colours(level, digits.iter().map(|digit| digit - b'0'))
    } else {
        line.split_whitespace().collect::<Vec<_>>().join("/").parse()?
    };
    rules.check(&guess).map(|()| guess)
}

/// Draws a guess, with the marks beside its rows and under its columns.
fn show(turn: &Turn) {
    let level = turn.guess.level();
    let mut pegs = turn.answer.marks().iter().map(|mark| {
        let pegs = "*".repeat(mark.stars.into()) + &"o".repeat(mark.points.into());
        if pegs.is_empty() { "-".to_string() } else { pegs }
    });
    println!();
    for (row, pegs) in (0..level.rows()).zip(&mut pegs) {
        for column in 0..level.columns() {
            print!("  {:<3}", turn.guess[(row, column)]);
        }
        println!("| {pegs}");
    }
    let below: Vec<String> = pegs.map(|pegs| alloc::format!("{pegs:<5}")).collect();
    println!("  {}\n", below.concat().trim_end());
}
