//! The game on the console.

use alloc::vec::Vec;

use lostwoods::{Direction, NotADirection, Walk};
use x68kit_sdk::{console, print, println};

use crate::watch::Watch;
use crate::words::Language;

/// The steps in a line, in which spaces and commas do not count.
pub(crate) fn parse(line: &str) -> Result<Vec<Direction>, NotADirection> {
    line.chars().filter(|&c| !c.is_whitespace() && c != ',').map(Direction::try_from).collect()
}

/// Prints a line for each step toward the fixed route, up to an escape.
pub(crate) fn trace(steps: &[Direction]) {
    let mut walk = Walk::fixed();
    for (number, &direction) in (1..).zip(steps) {
        walk.step(direction);
        let history = walk.history();
        print!("{number} {} {history} 0x{:02X}", direction.letter(), history.byte());
        if walk.ending().is_some() {
            return println!(" escaped");
        }
        println!("{}", if number == steps.len() { " lost" } else { "" });
    }
}

/// Plays until the walk ends, the player gives up or the input runs out.
pub(crate) fn play(mut walk: Walk, language: Language) {
    let words = language.words();
    println!("{}", words.opening);
    if walk.clue_count() == 0 {
        println!("{}:", words.sign);
        words.riddle.iter().for_each(|line| println!("  {line}"));
    }
    show_new_clues(&walk, 0, language);
    let mut watch = Watch::start();
    while walk.ending().is_none() {
        if let Some(seconds) = walk.seconds_left() {
            println!("{}", language.daylight(seconds));
        }
        print!("{}", words.prompt);
        let Some(line) = console::read_line() else {
            println!();
            break;
        };
        walk.wait(watch.new_seconds());
        match parse(&line) {
            Ok(steps) => steps.into_iter().for_each(|step| take(&mut walk, step, language)),
            Err(NotADirection('q' | 'Q')) => break,
            Err(NotADirection(typed)) => println!("{}", language.not_a_direction(typed)),
        }
    }
    let (heading, line) = language.verdict(&walk);
    println!("{heading}\n{line}");
}

fn take(walk: &mut Walk, direction: Direction, language: Language) {
    if walk.ending().is_some() {
        return;
    }
    let known = walk.clues_found().len();
    walk.step(direction);
    let (label, history) = (language.words().last_steps, walk.history());
    println!("{label}: {} (0x{:02X})", language.steps(history), history.byte());
    if walk.ending().is_none() {
        show_new_clues(walk, known, language);
    }
}

fn show_new_clues(walk: &Walk, known: usize, language: Language) {
    for (number, &clue) in (1..).zip(walk.clues_found()).skip(known) {
        let (label, count) = (language.words().clues, walk.clue_count());
        println!("{label} {number}/{count}: {}", language.clue(clue));
    }
}
