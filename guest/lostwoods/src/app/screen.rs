//! The game on the screen, from its title to its result.

use arcade::{Arcade, Effect, Event, InUse};
use games_common::Random;
use lostwoods::{Direction, Ending, Walk};

use crate::forest::{self, Forest};
use crate::watch::Watch;
use crate::words::Language;
use crate::{notebook, scenes};

pub(crate) fn run(mut language: Language, random: &mut Random) -> Result<(), InUse> {
    let mut arcade = Arcade::open()?;
    let mut forest = Forest::new();
    loop {
        let words = language.words();
        arcade.set_phrases(&words.arcade);
        match arcade.title(words.title, scenes::draw_title, &words.menu) {
            Some(0) => while play(&mut arcade, &mut forest, Walk::fixed(), language) {},
            Some(1) => while play(&mut arcade, &mut forest, Walk::random(random), language) {},
            Some(help @ 2) => arcade.help(words.menu[help], &language.help()),
            Some(3) => language = language.other(),
            _ => return Ok(()),
        }
    }
}

/// Returns whether the player wants another game.
fn play(arcade: &mut Arcade, forest: &mut Forest, mut walk: Walk, language: Language) -> bool {
    arcade.page(language.words().title.name, language.words().hints);
    forest.enter(arcade.canvas());
    notebook::draw(arcade, &walk, language);
    let mut watch = Watch::start();
    while walk.ending().is_none() {
        let event = arcade.frame();
        if event == Some(Event::Cancel) {
            break;
        }
        if let Some(direction) = event.and_then(chosen_direction) {
            take_step(arcade, forest, &mut walk, direction, language);
        }
        if let seconds @ 1.. = watch.new_seconds() {
            walk.wait(seconds);
            notebook::show_progress(arcade, &walk, language);
        }
    }
    arcade.play(if walk.ending() == Some(Ending::Escaped) { Effect::Win } else { Effect::Lose });
    let (heading, line) = language.verdict(&walk);
    arcade.result(heading, &[&line])
}

fn chosen_direction(event: Event) -> Option<Direction> {
    match event {
        Event::Move(arcade::Direction::Up) => Some(Direction::North),
        Event::Move(arcade::Direction::Down) => Some(Direction::South),
        Event::Move(arcade::Direction::Left) => Some(Direction::West),
        Event::Move(arcade::Direction::Right) => Some(Direction::East),
        Event::Click(point) => forest::direction_toward(point),
        _ => None,
    }
}

fn take_step(
    arcade: &mut Arcade,
    forest: &mut Forest,
    walk: &mut Walk,
    direction: Direction,
    language: Language,
) {
    let known = walk.clues_found().len();
    arcade.play(Effect::Tick);
    forest.leave(arcade, direction);
    walk.step(direction);
    notebook::show_steps(arcade, walk, language);
    notebook::show_progress(arcade, walk, language);
    if walk.ending() == Some(Ending::Escaped) {
        return scenes::draw_meadow(arcade.canvas());
    }
    forest.arrive(arcade, walk.history());
    if walk.clues_found().len() > known {
        arcade.play(Effect::Collect);
        notebook::show_clues(arcade, walk, language);
    }
}
