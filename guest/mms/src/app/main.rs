//! Master Mind Square for the X68000.

#![no_std]
#![no_main]

extern crate alloc;

mod face;
mod options;
mod text;
mod wording;

use alloc::format;

use games_common::{Arguments, UsageError};
use mms::{Level, Rules, Statistics, Strategy};
use options::Options;
use x68kit_sdk::println;

const USAGE: &str = "\
usage: mms [play] [OPTIONS]           play on the screen
       mms text [OPTIONS]             guess a secret on the console
       mms hold [OPTIONS]             hold a secret, and mark the solver's guesses
       mms solve --secret 510/351/024 print the solver's guesses and their marks
       mms stats [N | all] [OPTIONS]  play N dealt secrets (100), or every secret
options:
  --level 1|2|3          3 x 3, 3 x 4 or 4 x 4; a secret's shape also gives it
  --colours 6|8          the colours are the digits from 0
  --strategy basic|best  the solver: M.Hiroi's, or the one that asks what tells most
  --secret GRID          rows of digits with '/' between them
  --seed N               deal the same secrets every time";

x68kit_sdk::entry!(main);

fn main() -> u8 {
    games_common::launch("mms", USAGE, command)
}

fn command(mut arguments: Arguments) -> Result<(), UsageError> {
    let options = Options::take_from(&mut arguments)?;
    let command = arguments.word();
    if command.as_deref() == Some("stats") {
        return stats(arguments, &options);
    }
    arguments.finish()?;
    match command.as_deref().unwrap_or("play") {
        "play" => face::run(&options)?,
        "text" => text::guess(&options),
        "hold" => text::hold(&options),
        "solve" => solve(&options)?,
        other => return Err(UsageError(format!("unknown command '{other}'\n{USAGE}"))),
    }
    Ok(())
}

fn solve(options: &Options) -> Result<(), UsageError> {
    if options.secret.is_none() && options.seed.is_none() {
        return Err(UsageError("solve needs --secret GRID, or --seed N to deal one".into()));
    }
    let strategy = options.strategy.unwrap_or_default();
    for turn in mms::solve(options.rules(), strategy, &options.first_secret())? {
        println!("{turn}");
    }
    Ok(())
}

/// Prints a line for the chosen level, or for each level.
fn stats(mut arguments: Arguments, options: &Options) -> Result<(), UsageError> {
    const MOST_GAMES: usize = 100_000_000;
    let count = arguments.option("--games")?.or_else(|| arguments.word());
    arguments.finish()?;
    if options.secret.is_some() {
        return Err(UsageError("stats deals its own secrets, so it takes no --secret".into()));
    }
    let strategy: Strategy = options.strategy.unwrap_or_default();
    let report = |rules: Rules, secrets: &mut dyn Iterator<Item = _>| {
        println!("level={} {}", rules.level as u8, Statistics::measure(rules, strategy, secrets));
    };
    match count.as_deref().unwrap_or("100") {
        "all" if options.rules().level == Level::One => {
            report(options.rules(), &mut options.rules().secrets());
        }
        "all" => return Err(UsageError("only level 1 has few enough secrets for 'all'".into())),
        count => {
            let games = count.parse().ok().filter(|games| (1..=MOST_GAMES).contains(games));
            let games = games.ok_or_else(|| {
                UsageError(format!("{count}: expected 'all', or 1 to {MOST_GAMES} games"))
            })?;
            let is_wanted = |level: &Level| options.level.is_none_or(|wanted| wanted == *level);
            for level in Level::ALL.into_iter().filter(is_wanted) {
                let rules = Rules { level, ..options.rules() };
                report(rules, &mut rules.deals(options.seed.unwrap_or(1)).take(games));
            }
        }
    }
    Ok(())
}
