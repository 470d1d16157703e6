//! Boxes that cover part of the screen for a while, and then give it back.

use alloc::format;
use alloc::string::String;

use super::list::{Choice, List, PITCH};
use crate::color::{GRAY, NIGHT, YELLOW};
use crate::labels::{self, COLUMNS};
use crate::{Arcade, Effect, Font, Ink, Paint, Point};

const ROWS: u16 = 32;
const HEADING_ROWS: u16 = 4;
const MARGIN: u16 = 3;
const NARROWEST: u16 = 24;

/// One line of an [`options`](Arcade::options) dialog.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// What is being chosen.
    pub name: &'a str,
    /// The names of its values.
    pub values: &'a [&'a str],
    /// The index of the present value.
    pub chosen: usize,
}

impl Setting<'_> {
    fn describe(&self, value: usize) -> String {
        format!("{}: < {} >", self.name, self.values[value])
    }
}

/// Whether a dialog sits in the middle, or out of the way so that a finished game stays in view.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Middle,
    Low,
    Corner,
}

struct Dialog<'a> {
    heading: &'a str,
    lines: &'a [&'a str],
    item_count: usize,
    widest_item: u16,
    placement: Placement,
}

impl Arcade {
    /// Offers up to twelve items. Returns the chosen one, or `None` if the player backs out.
    pub fn menu(&mut self, heading: &str, items: &[&str]) -> Option<usize> {
        self.ask_at(Placement::Middle, heading, &[], items)
    }

    /// A [`menu`](Self::menu) under some lines of text, low on the screen so that most of the game
    /// stays in view.
    pub fn ask(&mut self, heading: &str, lines: &[&str], items: &[&str]) -> Option<usize> {
        self.ask_at(Placement::Low, heading, lines, items)
    }

    /// Announces how a game ended. Returns whether the player wants another.
    pub fn result(&mut self, heading: &str, lines: &[&str]) -> bool {
        self.ask(heading, lines, &self.phrases.after_game) == Some(0)
    }

    /// As [`result`](Self::result), in the lower right corner, so that a board stays in view.
    pub fn result_aside(&mut self, heading: &str, lines: &[&str]) -> bool {
        self.ask_at(Placement::Corner, heading, lines, &self.phrases.after_game) == Some(0)
    }

    /// Lets the player change settings. The selection starts on the button named `accept`; returns
    /// whether that was pressed.
    pub fn options(&mut self, heading: &str, settings: &mut [Setting], accept: &str) -> bool {
        let widths = settings.iter().flat_map(|setting| {
            (0..setting.values.len()).map(|value| labels::width(&setting.describe(value)))
        });
        let widest_item = widths.fold(labels::width(accept), u16::max);
        let (item_count, placement) = (settings.len() + 1, Placement::Middle);
        let mut items = alloc::vec![accept.into()];
        items.extend(settings.iter().map(|setting| setting.describe(setting.chosen)));
        let dialog = Dialog { heading, lines: &[], item_count, widest_item, placement };
        dialog.show(self, items.into_iter(), |arcade, list| {
            loop {
                let (index, step) = match list.next_choice(arcade) {
                    Choice::Cancelled => return false,
                    Choice::Confirmed(0) => return true,
                    Choice::Adjusted(0, _) => continue,
                    Choice::Confirmed(index) => (index, 1),
                    Choice::Adjusted(index, step) => (index, step),
                };
                let setting = &mut settings[index - 1];
                let count = setting.values.len();
                setting.chosen = (setting.chosen + count).wrapping_add_signed(step) % count;
                arcade.play(Effect::Tick);
                list.rename(arcade, index, setting.describe(setting.chosen));
            }
        })
    }

    fn ask_at(
        &mut self,
        placement: Placement,
        heading: &str,
        lines: &[&str],
        items: &[&str],
    ) -> Option<usize> {
        let dialog = Dialog {
            heading,
            lines,
            item_count: items.len(),
            widest_item: widest(items),
            placement,
        };
        dialog.show(self, items.iter().map(|&item| item.into()), |arcade, list| list.choose(arcade))
    }
}

impl Dialog<'_> {
    fn show<T>(
        &self,
        arcade: &mut Arcade,
        items: impl Iterator<Item = String>,
        run: impl FnOnce(&mut Arcade, &mut List) -> T,
    ) -> T {
        let button_columns = (self.widest_item + 4).max(NARROWEST).next_multiple_of(2);
        let widest =
            button_columns.max(widest(self.lines)).max(labels::width(self.heading) * 3 / 2);
        let columns = (widest + 2 * MARGIN).next_multiple_of(2).min(COLUMNS);
        let text_rows = self.lines.len() as u16 + u16::from(!self.lines.is_empty());
        let rows = HEADING_ROWS + text_rows + PITCH * self.item_count as u16;
        let (spare, low) = (COLUMNS - columns, (ROWS - 2).saturating_sub(rows));
        let (left, top) = match self.placement {
            Placement::Middle => (spare / 2, ROWS.saturating_sub(rows) / 2),
            Placement::Low => (spare / 2, low),
            Placement::Corner => (spare.saturating_sub(2), low),
        };
        let centered = |width| left + columns.saturating_sub(width) / 2;
        let area = labels::pixels((left, top), columns, rows);
        let blank = |arcade: &mut Arcade| {
            for row in top..top + rows {
                labels::blank(&mut arcade.screen.text, (left, row), columns);
            }
        };

        let covered = arcade.canvas().read(area);
        blank(arcade);
        arcade.canvas().panel(area, GRAY, NIGHT);
        let heading_center = Point::new(area.center().x, area.top_left.y + 30);
        arcade.canvas().heading(self.heading, heading_center, Font::Large, YELLOW);
        for (row, line) in (top + HEADING_ROWS..).zip(self.lines) {
            arcade.screen.text.print(centered(labels::width(line)), row, Ink::White, line);
        }
        let first = (centered(button_columns), top + HEADING_ROWS + text_rows);
        let mut list = List::new(first, button_columns, items);
        list.draw(arcade);

        let answer = run(arcade, &mut list);

        blank(arcade);
        arcade.canvas().blit(area, &covered);
        arcade.labels.redraw(&mut arcade.screen.text, top..top + rows);
        answer
    }
}

fn widest(lines: &[&str]) -> u16 {
    lines.iter().map(|line| labels::width(line)).max().unwrap_or(0)
}
