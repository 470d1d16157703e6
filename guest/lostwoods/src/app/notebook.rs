//! The panels beside the forest: the byte, the daylight and the clues.

use alloc::format;
use alloc::string::ToString;

use arcade::color::{GRAY, NAVY, NIGHT, ORANGE, RED, SLATE, YELLOW};
use arcade::{Arcade, Ink, Paint, Point, Style, rectangle};
use lostwoods::{DAYLIGHT_SECONDS, Walk};

use crate::art;
use crate::words::Language;

const COLUMN: u16 = 63;
const HEADING: Style = Style::new(Ink::Yellow).bold();
const CLUES_ROW: u16 = 17;
const BAR_WIDTH: u32 = 240;
/// With so few seconds left, the bar turns red.
const DUSK_SECONDS: u32 = 30;

pub(crate) fn draw(arcade: &mut Arcade, walk: &Walk, language: Language) {
    let words = language.words();
    arcade.canvas().panel(rectangle(494, 60, 268, 128), SLATE, NAVY);
    arcade.label(COLUMN, 5, HEADING, words.last_steps);
    arcade.canvas().panel(rectangle(494, 260, 268, 216), SLATE, NAVY);
    if walk.clue_count() == 0 {
        arcade.label(COLUMN, CLUES_ROW, HEADING, words.sign);
        for (row, line) in (CLUES_ROW + 2..).step_by(2).zip(words.riddle) {
            arcade.label(COLUMN, row, Ink::White, line);
        }
    }
    arcade.canvas().panel(rectangle(494, 196, 268, 56), SLATE, NAVY);
    show_steps(arcade, walk, language);
    show_clues(arcade, walk, language);
    show_progress(arcade, walk, language);
}

/// Each of the last four steps as an arrow, its name and its two bits; and the whole byte.
pub(crate) fn show_steps(arcade: &mut Arcade, walk: &Walk, language: Language) {
    let history = walk.history();
    arcade.label(COLUMN + 26, 5, Ink::White, &format!("0x{:02X}", history.byte()));
    for (place, direction) in (0..).zip(history.directions()) {
        // Until there have been four steps, the byte holds some that nobody took.
        let taken = u32::from(place) + walk.steps_taken() >= 4;
        let (color, ink) = if taken { (YELLOW, Ink::White) } else { (SLATE, Ink::Cyan) };
        let (column, name) = (COLUMN + 1 + 8 * place, language.direction(direction));
        let image = art::arrow(direction).tinted(color).render(4, NAVY);
        arcade.canvas().image(&image, Point::new(i32::from(column) * 8 + 2, 107));
        let indent = if name.is_ascii() { "" } else { " " };
        arcade.label(column, 9, ink, &format!("{indent}{name}"));
        arcade.label(column + 1, 10, Ink::Cyan, &format!("{:02b}", direction as u8));
    }
}

pub(crate) fn show_clues(arcade: &mut Arcade, walk: &Walk, language: Language) {
    let (found, count) = (walk.clues_found(), walk.clue_count());
    if count > 0 {
        let heading = format!("{} {}/{count}", language.words().clues, found.len());
        arcade.label(COLUMN, CLUES_ROW, HEADING, &heading);
    }
    let pitch = if count > 5 { 1 } else { 2 };
    for (row, &clue) in (CLUES_ROW + 2..).step_by(pitch).zip(found) {
        arcade.label(COLUMN, row, Ink::White, &language.clue(clue));
    }
}

/// The daylight, or with no time limit the number of steps.
pub(crate) fn show_progress(arcade: &mut Arcade, walk: &Walk, language: Language) {
    let Some(seconds) = walk.seconds_left() else {
        arcade.label(COLUMN, 13, HEADING, language.words().steps_taken);
        return arcade.label(COLUMN, 14, Ink::White, &walk.steps_taken().to_string());
    };
    arcade.label(COLUMN, 13, HEADING, &language.daylight(seconds));
    let lit = BAR_WIDTH * seconds / DAYLIGHT_SECONDS;
    let canvas = arcade.canvas();
    canvas.outline(rectangle(505, 229, BAR_WIDTH + 2, 14), 1, GRAY);
    canvas.fill(rectangle(506, 230, lit, 12), if seconds > DUSK_SECONDS { ORANGE } else { RED });
    canvas.fill(rectangle(506 + lit as i32, 230, BAR_WIDTH - lit, 12), NIGHT);
}
