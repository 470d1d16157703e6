//! The page that all three ways to play share: a large board with a tray and buttons under it on
//! the left, and a card for each turn on the right.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use arcade::color::{BLUE, CYAN, NAVY, NIGHT, SLATE};
use arcade::{
    Arcade, Direction, Effect, Event, Ink, Key, Paint, Point, Rectangle, Size, rectangle,
};
use mms::{Level, Rules, Turn};

use super::board::Board;

const BENCH: Rectangle = rectangle(8, 56, 336, 396);
const BOARD_CENTER: Point = Point::new(176, 204);
const TRAY_Y: i32 = 366;
/// The label row under the tray.
pub(super) const TRAY_ROW: u16 = 24;
const BUTTON_ROW: u16 = 26;
const BUTTON_COLUMNS: u16 = 13;
const MESSAGE_ROW: u16 = 29;

const FIRST_CARD: Rectangle = rectangle(352, 56, 132, 128);
const CARD_PITCH: Point = Point::new(138, 134);
const CARDS_ABREAST: usize = 3;
const CARDS: usize = 9;

/// What the player did, besides moving the cursor and turning cards.
pub(super) enum Action {
    /// Confirmed or clicked the slot under the cursor.
    Change(usize),
    Press(usize),
    /// Clicked an item of the tray.
    Take(usize),
    Type(char),
    Erase,
    Leave,
}

pub(super) struct Table<'a> {
    pub(super) arcade: &'a mut Arcade,
    pub(super) board: Board,
    level: Level,
    /// Where the cursor can be: the slots, and then the buttons.
    stops: Vec<Rectangle>,
    slots: usize,
    cursor: usize,
    tray: Vec<Rectangle>,
    turns: Vec<Turn>,
    /// The turn on the first card.
    first_shown: usize,
}

impl<'a> Table<'a> {
    pub(super) fn new(arcade: &'a mut Arcade, rules: Rules, hints: &str) -> Self {
        let level = rules.level;
        arcade.page("Master Mind Square", hints);
        let (number, colours, pieces) = (level as u8, rules.colours(), level.pieces());
        let variant = format!("Level {number}: {colours} colours, {pieces} pieces of each");
        arcade.label(57, 1, Ink::White, &variant);
        arcade.canvas().panel(BENCH, SLATE, NAVY);
        for place in 0..CARDS {
            arcade.canvas().outline(card(place).offset(-2), 1, NAVY);
        }
        Self {
            arcade,
            board: Board::new(level, BOARD_CENTER, if level == Level::One { 68 } else { 56 }),
            level,
            stops: Vec::new(),
            slots: 0,
            cursor: 0,
            tray: Vec::new(),
            turns: Vec::new(),
            first_shown: 0,
        }
    }

    /// Gives the cursor `slots` to visit, and then three buttons.
    pub(super) fn add_controls(&mut self, slots: Vec<Rectangle>, buttons: [&str; 3]) {
        (self.slots, self.stops) = (slots.len(), slots);
        for (column, name) in (2..).step_by(BUTTON_COLUMNS.into()).zip(buttons) {
            let (x, y) = (8 * i32::from(column) + 6, 16 * i32::from(BUTTON_ROW) - 6);
            self.stops.push(rectangle(x, y, 8 * u32::from(BUTTON_COLUMNS) - 4, 28));
            self.draw_stop(self.stops.len() - 1, false);
            let margin = (BUTTON_COLUMNS + 1 - name.len() as u16) / 2;
            self.arcade.label(column + margin, BUTTON_ROW, Ink::White, name);
        }
        self.draw_stop(self.cursor, true);
    }

    /// Makes room for `count` items in the tray, `pitch` pixels apart, and returns their centres.
    pub(super) fn add_tray(&mut self, count: u8, pitch: i32) -> Vec<Point> {
        // On the grid of the labels under it.
        let first = (BOARD_CENTER.x - i32::from(count - 1) * pitch / 2) / 8 * 8;
        let centers: Vec<Point> =
            (0..count.into()).map(|index| Point::new(first + index * pitch, TRAY_Y)).collect();
        let size = Size::new(pitch as u32, 40);
        self.tray = centers.iter().map(|&center| Rectangle::with_center(center, size)).collect();
        centers
    }

    /// The slot under the cursor, unless that is on a button.
    pub(super) fn slot(&self) -> Option<usize> {
        Some(self.cursor).filter(|&cursor| cursor < self.slots)
    }

    /// Moves the cursor to a slot. After the last slot comes the first button.
    pub(super) fn select(&mut self, stop: usize) {
        self.draw_stop(self.cursor, false);
        self.cursor = stop;
        self.draw_stop(stop, true);
    }

    /// Moves the cursor to the slot before it, if there is one.
    pub(super) fn step_back(&mut self) {
        self.select(self.cursor.min(self.slots).saturating_sub(1));
    }

    pub(super) fn say(&mut self, message: &str) {
        self.arcade.centered_label(MESSAGE_ROW, Ink::White, message);
    }

    pub(super) fn refuse(&mut self, message: &str) {
        self.arcade.centered_label(MESSAGE_ROW, Ink::Yellow, message);
        self.arcade.play(Effect::Refuse);
    }

    /// Brings the cards up to date, and the last of them into view.
    pub(super) fn show_turns(&mut self, turns: &[Turn]) {
        let unchanged = self.turns.len().min(turns.len());
        let changed = unchanged..self.turns.len().max(turns.len());
        self.turns = turns.to_vec();
        if !self.scroll_to(usize::MAX) {
            changed.for_each(|turn| self.draw_card(turn));
        }
    }

    /// Waits for the player.
    pub(super) fn action(&mut self) -> Action {
        loop {
            match self.arcade.event() {
                Event::Move(direction) => self.move_cursor(direction),
                Event::Confirm => return self.activate(),
                Event::Click(point) => {
                    let under = |areas: &[Rectangle]| areas.iter().position(|a| a.contains(point));
                    if let Some(item) = under(&self.tray) {
                        return Action::Take(item);
                    }
                    if let Some(stop) = under(&self.stops) {
                        let was_there = self.cursor == stop;
                        self.select(stop);
                        if was_there || self.slot().is_none() {
                            return self.activate();
                        }
                    }
                }
                Event::Character(typed) => return Action::Type(typed),
                Event::Key(Key::BACKSPACE | Key::DELETE) => return Action::Erase,
                Event::Key(Key::ROLL_UP) => _ = self.scroll_to(self.first_shown + CARDS_ABREAST),
                Event::Key(Key::ROLL_DOWN) => {
                    self.scroll_to(self.first_shown.saturating_sub(CARDS_ABREAST));
                }
                Event::Cancel => return Action::Leave,
                Event::Key(_) | Event::Hover(_) => {}
            }
        }
    }

    fn activate(&self) -> Action {
        self.slot().map_or_else(|| Action::Press(self.cursor - self.slots), Action::Change)
    }

    /// Goes to the nearest stop that way, and prefers one that is straight ahead.
    fn move_cursor(&mut self, direction: Direction) {
        let (here, step) = (self.stops[self.cursor].center(), direction.step());
        let distances = self.stops.iter().enumerate().filter_map(|(index, stop)| {
            let Point { x, y } = stop.center() - here;
            let (ahead, aside) = (x * step.x + y * step.y, x * step.y + y * step.x);
            (ahead > 0).then_some((ahead + 3 * aside.abs(), index))
        });
        if let Some((_, stop)) = distances.min() {
            self.select(stop);
            self.arcade.play(Effect::Tick);
        }
    }

    fn draw_stop(&mut self, stop: usize, selected: bool) {
        let (area, canvas) = (self.stops[stop], self.arcade.canvas());
        match (stop < self.slots, selected) {
            (true, _) => canvas.outline(area, 2, if selected { CYAN } else { NAVY }),
            (false, true) => canvas.panel(area, CYAN, BLUE),
            (false, false) => canvas.panel(area, SLATE, NIGHT),
        }
    }

    /// Returns whether that changed the view.
    fn scroll_to(&mut self, first: usize) -> bool {
        let last_page = self.turns.len().saturating_sub(CARDS).next_multiple_of(CARDS_ABREAST);
        let first = first.min(last_page);
        let changed = core::mem::replace(&mut self.first_shown, first) != first;
        if changed {
            (first..first + CARDS).for_each(|turn| self.draw_card(turn));
        }
        changed
    }

    fn draw_card(&mut self, number: usize) {
        let (area, canvas) = (card(number - self.first_shown), self.arcade.canvas());
        let Some(turn) = self.turns.get(number) else {
            canvas.fill(area, NIGHT);
            return canvas.outline(area.offset(-2), 1, NAVY);
        };
        canvas.panel(area, SLATE, NAVY);
        let side = if self.level == Level::One { 30 } else { 24 };
        let board = Board::new(self.level, area.center() + Point::new(1, 1), side);
        board.draw_grid(canvas, &turn.guess);
        board.draw_answer(canvas, &turn.answer);
        board.draw_caption(canvas, &(number + 1).to_string());
    }
}

fn card(place: usize) -> Rectangle {
    let steps = Point::new((place % CARDS_ABREAST) as i32, (place / CARDS_ABREAST) as i32);
    Rectangle::new(FIRST_CARD.top_left + steps.component_mul(CARD_PITCH), FIRST_CARD.size)
}
