//! A column of buttons, worked by keys, joystick or mouse.

use alloc::string::String;
use alloc::vec::Vec;

use crate::color::{BLUE, CYAN, NAVY, SLATE};
use crate::labels::{self, Cell};
use crate::{Arcade, Direction, Effect, Event, Index4, Ink, Paint, Point, Rectangle, Size, Style};

/// Label rows from one button to the next.
pub(super) const PITCH: u16 = 2;

/// What the player did to a list, besides moving along it.
pub(super) enum Choice {
    Confirmed(usize),
    /// Pressed left (-1) or right (1) on an item.
    Adjusted(usize, isize),
    Cancelled,
}

pub(super) struct List {
    first: Cell,
    columns: u16,
    items: Vec<String>,
    selected: usize,
}

impl List {
    pub(super) fn new(first: Cell, columns: u16, items: impl Iterator<Item = String>) -> Self {
        Self { first, columns, items: items.collect(), selected: 0 }
    }

    pub(super) fn draw(&self, arcade: &mut Arcade) {
        for index in 0..self.items.len() {
            self.draw_item(arcade, index);
        }
    }

    pub(super) fn rename(&mut self, arcade: &mut Arcade, index: usize, text: String) {
        self.items[index] = text;
        labels::blank(&mut arcade.screen.text, self.cell(index), self.columns);
        self.draw_item(arcade, index);
    }

    /// Runs the list until an item is confirmed or the player backs out.
    pub(super) fn choose(&mut self, arcade: &mut Arcade) -> Option<usize> {
        loop {
            match self.next_choice(arcade) {
                Choice::Confirmed(index) => return Some(index),
                Choice::Cancelled => return None,
                Choice::Adjusted(..) => {}
            }
        }
    }

    pub(super) fn next_choice(&mut self, arcade: &mut Arcade) -> Choice {
        let count = self.items.len();
        loop {
            let event = arcade.event();
            let target = match event {
                Event::Cancel => return Choice::Cancelled,
                Event::Move(Direction::Left) => return Choice::Adjusted(self.selected, -1),
                Event::Move(Direction::Right) => return Choice::Adjusted(self.selected, 1),
                Event::Move(Direction::Up) => Some((self.selected + count - 1) % count),
                Event::Move(Direction::Down) => Some((self.selected + 1) % count),
                Event::Hover(point) | Event::Click(point) => self.item_at(point),
                Event::Confirm => Some(self.selected),
                Event::Character(_) | Event::Key(_) => None,
            };
            let Some(index) = target else { continue };
            self.select(arcade, index);
            if matches!(event, Event::Confirm | Event::Click(_)) {
                arcade.play(Effect::Confirm);
                return Choice::Confirmed(index);
            }
        }
    }

    fn select(&mut self, arcade: &mut Arcade, index: usize) {
        let previous = core::mem::replace(&mut self.selected, index);
        if previous != index {
            arcade.play(Effect::Tick);
            self.draw_item(arcade, previous);
            self.draw_item(arcade, index);
        }
    }

    fn draw_item(&self, arcade: &mut Arcade, index: usize) {
        let (edge, inside, style): (Index4, Index4, Style) = if index == self.selected {
            (CYAN, BLUE, Style::new(Ink::White).bold())
        } else {
            (SLATE, NAVY, Ink::White.into())
        };
        arcade.canvas().panel(self.button(index), edge, inside);
        let (column, row) = self.cell(index);
        let margin = self.columns.saturating_sub(labels::width(&self.items[index])) / 2;
        arcade.screen.text.print(column + margin, row, style, &self.items[index]);
    }

    fn cell(&self, index: usize) -> Cell {
        (self.first.0, self.first.1 + PITCH * index as u16)
    }

    fn button(&self, index: usize) -> Rectangle {
        let text = labels::pixels(self.cell(index), self.columns, 1);
        Rectangle::new(text.top_left - Size::new(0, 6), text.size + Size::new(0, 12))
    }

    fn item_at(&self, point: Point) -> Option<usize> {
        (0..self.items.len()).find(|&index| self.button(index).contains(point))
    }
}
