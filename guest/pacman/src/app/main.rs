//! The maze chase for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod face;
mod files;
mod text;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use games_common::{Arguments, UsageError};
use pacman::solve::{Options, Progress, Solver};
use pacman::{Game, Maze};
use x68kit_sdk::{eprintln, println};

const USAGE: &str = "\
usage: pacman [play [MAZE]]           play on the screen
       pacman watch MAZE MOVES        animate the moves on the screen
       pacman text [MAZE]             play on the console
       pacman replay MAZE MOVES...    print how each string of moves ends
       pacman solve MAZE [OPTIONS]    search for the best moves
MAZE is 1, 2, 3 or a file. MOVES has h j k l for left, down, up, right and '.' for
a wait, or is @FILE. With --trace, replay prints where everybody is after each tick.
options of solve:
  --effort 1..4000   the budget, in units of 100 million cycles or ten seconds (350)
  --solver NAME      auto, beam, exact or koriym (auto)
  --seed N           another seed for the random choices (0)
  --quiet            no progress on standard error";

x68kit_sdk::entry!(main);

fn main() -> u8 {
    games_common::launch("pacman", USAGE, command)
}

fn command(mut arguments: Arguments) -> Result<(), UsageError> {
    match arguments.word().as_deref().unwrap_or("play") {
        "play" => {
            let name = arguments.word();
            arguments.finish()?;
            let mut mazes = Vec::new();
            for name in name.iter().map(String::as_str).chain(["1", "2", "3"]) {
                let entry = (files::maze_title(name), files::maze(name)?);
                if !mazes.contains(&entry) {
                    mazes.push(entry);
                }
            }
            face::run(&mazes)?;
        }
        "watch" => {
            let (name, moves) =
                (arguments.required_word("MAZE")?, arguments.required_word("MOVES")?);
            arguments.finish()?;
            face::watch(&files::maze_title(&name), &files::maze(&name)?, &files::moves(&moves)?)?;
        }
        "text" => {
            let name = arguments.word();
            arguments.finish()?;
            text::play(&files::maze(name.as_deref().unwrap_or("1"))?);
        }
        "replay" => replay(arguments)?,
        "solve" => solve(arguments)?,
        other => return Err(UsageError(format!("unknown command '{other}'\n{USAGE}"))),
    }
    Ok(())
}

fn replay(mut arguments: Arguments) -> Result<(), UsageError> {
    let trace = arguments.flag("--trace");
    let name = arguments.required_word("MAZE")?;
    let mut strings = alloc::vec![arguments.required_word("MOVES")?];
    strings.extend(core::iter::from_fn(|| arguments.word()));
    arguments.finish()?;
    let maze = files::maze(&name)?;
    for string in strings {
        let mut game = Game::new(&maze);
        for key in files::moves(&string)?.chars() {
            if game.play_key(key) && trace {
                println!("{} {key} {}", game.time(), text::positions(&game));
            }
        }
        println!("{game}");
    }
    Ok(())
}

fn solve(mut arguments: Arguments) -> Result<(), UsageError> {
    const PERCENT_PER_LINE: u8 = 10;
    let (options, quiet) = (Options::take_from(&mut arguments)?, arguments.flag("--quiet"));
    let name = arguments.required_word("MAZE")?;
    arguments.finish()?;
    let maze: Maze = files::maze(&name)?;

    let mut shown = 0;
    let solution = pacman::solve::solve(&maze, options, &mut |Progress { percent, score }| {
        if !quiet
            && (core::mem::replace(&mut shown, score) != score || percent % PERCENT_PER_LINE == 0)
        {
            eprintln!("{percent:3}% of the effort: best score {score}");
        }
        ControlFlow::Continue(())
    });
    if solution.optimal && !quiet {
        eprintln!("proved: no game scores more than {}", solution.score);
    } else if !solution.optimal && options.solver == Solver::Exact {
        eprintln!("not proved: the states outgrew the memory or the effort; try --solver beam");
    }
    if !quiet {
        eprintln!("{}", Game::replay(&maze, &solution.keys()));
    }
    println!("{solution}");
    Ok(())
}
