//! Lost Woods for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod art;
mod forest;
mod notebook;
mod scenes;
mod screen;
mod text;
mod watch;
mod words;

use alloc::format;

use games_common::{Arguments, Random, UsageError, launch};
use lostwoods::Walk;
use words::Language;

const USAGE: &str = "\
usage: lostwoods [OPTIONS]                    play on the screen
       lostwoods text [--random] [OPTIONS]    play on the console
       lostwoods walk STEPS                   follow steps such as NWSW
options: --lang en|ja, --seed N
With --random the route is a new one, with clues to it and a time limit.";

x68kit_sdk::entry!(main);

fn main() -> u8 {
    launch("lostwoods", USAGE, command)
}

fn command(mut arguments: Arguments) -> Result<(), UsageError> {
    let language = arguments.option("--lang")?.unwrap_or(Language::English);
    let seed = arguments.number("--seed", 0..=u32::MAX)?.unwrap_or_else(arcade::seed);
    let mut random = Random::new(seed);
    match arguments.word().as_deref() {
        None => {
            arguments.finish()?;
            screen::run(language, &mut random)?;
        }
        Some("text") => {
            let is_random = arguments.flag("--random");
            arguments.finish()?;
            text::play(if is_random { Walk::random(&mut random) } else { Walk::fixed() }, language);
        }
        Some("walk") => {
            let steps = text::parse(&arguments.required_word("STEPS")?)?;
            arguments.finish()?;
            if steps.is_empty() {
                return Err(UsageError("STEPS is empty".into()));
            }
            text::trace(&steps);
        }
        Some(other) => return Err(UsageError(format!("unknown command '{other}'\n{USAGE}"))),
    }
    Ok(())
}
