//! Remembers what is on the text layer, so that a dialog can cover it and give it back.

use alloc::string::String;
use alloc::vec::Vec;

use x68kit_sdk::screen::{Font, Ink, Lettering, Point, Rectangle, Size, Style, Text};

pub(crate) const COLUMNS: u16 = 96;
pub(crate) const CELL: Size = Size::new(8, 16);

/// Column and row.
pub(crate) type Cell = (u16, u16);

/// The cells that a line of text takes.
pub(crate) fn width(text: &str) -> u16 {
    (Lettering::from(Font::Medium).measure(text).width / CELL.width) as u16
}

/// The pixels of a block of cells.
pub(crate) fn pixels((column, row): Cell, columns: u16, rows: u16) -> Rectangle {
    let top_left = Point::new(column.into(), row.into()).component_mul(Point::zero() + CELL);
    Rectangle::new(top_left, Size::new(columns.into(), rows.into()).component_mul(CELL))
}

pub(crate) fn blank(layer: &mut Text, (column, row): Cell, columns: u16) {
    layer.print(column, row, Ink::White, &" ".repeat(columns.into()));
}

struct Label {
    cell: Cell,
    style: Style,
    text: String,
}

impl Label {
    fn draw(&self, layer: &mut Text) {
        layer.print(self.cell.0, self.cell.1, self.style, &self.text);
    }
}

#[derive(Default)]
pub(crate) struct Labels(Vec<Label>);

impl Labels {
    pub(crate) fn set(&mut self, layer: &mut Text, cell: Cell, style: Style, text: &str) {
        if let Some(index) = self.0.iter().position(|label| label.cell == cell) {
            if self.0[index].style == style && self.0[index].text == text {
                return;
            }
            let (old, new) = (width(&self.0.remove(index).text), width(text));
            blank(layer, (cell.0 + new, cell.1), old.saturating_sub(new));
        }
        let label = Label { cell, style, text: text.into() };
        label.draw(layer);
        self.0.push(label);
    }

    pub(crate) fn remove_row(&mut self, layer: &mut Text, row: u16) {
        for label in self.0.extract_if(.., |label| label.cell.1 == row) {
            blank(layer, label.cell, width(&label.text));
        }
    }

    pub(crate) fn clear(&mut self, layer: &mut Text) {
        self.0.clear();
        layer.clear();
    }

    /// Draws again the labels in these rows.
    pub(crate) fn redraw(&self, layer: &mut Text, rows: core::ops::Range<u16>) {
        for label in self.0.iter().filter(|label| rows.contains(&label.cell.1)) {
            label.draw(layer);
        }
    }
}
