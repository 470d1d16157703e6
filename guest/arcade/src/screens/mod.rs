//! The screens that every game has: title, page, help, and the dialogs over them.

mod dialog;
mod list;

use alloc::string::String;
use alloc::vec::Vec;

pub use dialog::Setting;
use list::List;

use crate::color::{BLUE, CYAN, GREEN, NAVY, NIGHT, ORANGE, PURPLE, RED, SLATE, YELLOW};
use crate::{Arcade, Canvas, Event, Font, Ink, Paint, Point, Rectangle, Style, labels, rectangle};

/// What a [`page`](Arcade::page) leaves to the game: label rows 3 to 29.
pub const PLAY_AREA: Rectangle = rectangle(0, 48, 768, 432);
/// Where a [`title`](Arcade::title) screen has its picture.
pub const TITLE_ART_AREA: Rectangle = rectangle(32, 160, 432, 272);

const TITLE_HEADER_HEIGHT: u32 = 140;
const PAGE_HEADER_HEIGHT: u32 = 44;
const FOOTER: Rectangle = rectangle(0, 494, 768, 18);
const HINT_ROW: u16 = 31;
const SOUND_SWITCH_COLUMN: u16 = 81;
const HELP_ROWS: usize = 24;
const HELP_COLUMNS: u16 = 84;

/// The words on a title screen.
#[derive(Clone, Copy, Debug)]
pub struct Title<'a> {
    /// The game's name, of at most 20 characters.
    pub name: &'a str,
    /// One line that says what the game is.
    pub tagline: &'a str,
    /// One line that names the original's author.
    pub credit: &'a str,
}

impl Arcade {
    /// Shows a title screen, on which `art` fills [`TITLE_ART_AREA`], with a menu of up to eight
    /// items of up to 26 characters. Returns the chosen item, or `None` if the player backs out.
    pub fn title(
        &mut self,
        title: Title,
        art: impl FnOnce(&mut Canvas),
        items: &[&str],
    ) -> Option<usize> {
        self.in_the_dark(|arcade| {
            arcade.clear(TITLE_HEADER_HEIGHT, arcade.phrases.title_hints);
            let canvas = arcade.canvas();
            canvas.heading(title.name, Point::new(384, 58), Font::Large.times(3), YELLOW);
            art(canvas);
            arcade.centered_label(7, Ink::White, title.tagline);
            arcade.centered_label(28, Ink::Cyan, title.credit);
        });
        let first_row = 19 - items.len().min(8) as u16;
        let mut list = List::new((61, first_row), 30, items.iter().map(|&item| item.into()));
        list.draw(self);
        list.choose(self)
    }

    /// Clears the screen for play, with a heading above [`PLAY_AREA`] and up to 78 characters of
    /// hints below it. Labels in row 1 from column 48 on fit beside the heading.
    pub fn page(&mut self, heading: &str, hints: &str) {
        self.in_the_dark(|arcade| {
            arcade.clear(PAGE_HEADER_HEIGHT, hints);
            arcade.canvas().draw_text(heading, Point::new(16, 11), Font::Large, YELLOW);
        });
    }

    /// Replaces the hints at the foot of the screen.
    pub fn hints(&mut self, hints: &str) {
        self.label(2, HINT_ROW, Ink::Cyan, hints);
    }

    /// Shows text, a page at a time, in place of the present screen. Lines are wrapped, and those
    /// that begin with `# ` are headings.
    pub fn help(&mut self, heading: &str, text: &str) {
        let lines: Vec<String> = text.lines().flat_map(|line| wrap(line, HELP_COLUMNS)).collect();
        for page in lines.chunks(HELP_ROWS) {
            self.page(heading, self.phrases.help_hints);
            self.canvas().outline(PLAY_AREA.offset(-12), 2, SLATE);
            for (row, line) in (5..).zip(page) {
                match line.strip_prefix("# ") {
                    Some(heading) => self.label(6, row, Style::new(Ink::Yellow).bold(), heading),
                    None => self.label(6, row, Ink::White, line),
                }
            }
            loop {
                match self.event() {
                    Event::Cancel => return,
                    Event::Confirm | Event::Click(_) => break,
                    _ => {}
                }
            }
        }
    }

    pub(crate) fn show_sound_switch(&mut self) {
        let text = self.phrases.sound[usize::from(self.sound.is_enabled())];
        self.label(SOUND_SWITCH_COLUMN, HINT_ROW, Ink::Cyan, text);
    }

    fn clear(&mut self, header_height: u32, hints: &str) {
        self.labels.clear(&mut self.screen.text);
        let canvas = self.canvas();
        let top = header_height as i32;
        canvas.fill(rectangle(0, 0, 768, header_height), NAVY);
        canvas.fill(rectangle(0, top, 768, (FOOTER.top_left.y - top) as u32), NIGHT);
        stripe(canvas, top);
        canvas.fill(FOOTER, NAVY);
        self.hints(hints);
        self.show_sound_switch();
    }

    /// Hides the third of a second that repainting the whole screen takes.
    fn in_the_dark(&mut self, draw: impl FnOnce(&mut Self)) {
        self.screen.set_brightness(0);
        draw(self);
        self.screen.set_brightness(15);
    }
}

/// The coloured rule that is the games' common mark.
fn stripe(canvas: &mut Canvas, y: i32) {
    for (x, color) in (0..).step_by(110).zip([RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE]) {
        canvas.fill(rectangle(x, y, 110, 3), color);
    }
}

/// Breaks a line at spaces so that no part is wider than `columns`, where that is possible.
fn wrap(line: &str, columns: u16) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut current, mut used) = (String::new(), 0);
    for word in line.split_inclusive(' ') {
        if used > 0 && used + labels::width(word.trim_end()) > columns {
            lines.push(core::mem::take(&mut current));
            used = 0;
        }
        current += word;
        used += labels::width(word);
    }
    lines.push(current);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_blank_lines_survive() {
        assert_eq!(wrap("one two three", 7), ["one two ", "three"]);
        assert_eq!(wrap("", 7), [""]);
    }
}
