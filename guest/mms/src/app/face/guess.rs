//! The player guesses a secret.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use arcade::{Arcade, Effect, Ink, Point};
use mms::{Colour, Grid, Rules, Solver, Strategy};

use super::board::draw_ball;
use super::table::{Action, TRAY_ROW, Table};
use super::watch;
use crate::wording;

const HINTS: &str = "Digits: place   Return: change, press   H: hint   S: solve   Esc: leave";

/// Plays a game, and returns whether the player wants another.
pub(super) fn play(arcade: &mut Arcade, rules: Rules, strategy: Strategy, secret: &Grid) -> bool {
    let mut bench = Bench::new(Table::new(arcade, rules, HINTS), rules);
    let (mut solver, mut hints) = (Solver::new(rules), 0);
    while !solver.is_solved() {
        match bench.table.action() {
            Action::Press(0) | Action::Type('g') => bench.submit(&mut solver, secret),
            Action::Press(1) | Action::Type('h' | '?') => {
                bench.table.say("Thinking...");
                bench.fill(&solver.guess(strategy));
                bench.table.say(&format!("Try this one: {}.", wording::secrets_left(&solver)));
                hints += 1;
            }
            Action::Press(_) | Action::Type('s') => {
                bench.fill(secret);
                return watch::finish(&mut bench.table, solver, strategy, secret);
            }
            Action::Change(slot) => {
                let next = bench.pieces[slot].map_or(0, |colour| (colour + 1) % rules.colours());
                bench.set(slot, Some(next));
                bench.table.arcade.play(Effect::Tick);
            }
            Action::Take(colour) => bench.place(colour as Colour),
            Action::Type(digit @ '0'..='9') => bench.place(digit as Colour - b'0'),
            Action::Type(_) => {}
            Action::Erase => {
                bench.table.step_back();
                bench.set(bench.table.slot().unwrap_or(0), None);
            }
            Action::Leave => {
                if bench.table.arcade.menu("Leave this game?", &["Play on", "Leave"]) == Some(1) {
                    return false;
                }
            }
        }
    }
    let help = match hints {
        0 => String::new(),
        1 => ", with 1 hint".into(),
        _ => format!(", with {hints} hints"),
    };
    let line = format!("You found {secret} in {}{help}.", wording::guesses(solver.turns().len()));
    watch::announce(&mut bench.table, &line)
}

/// The guess that is being put together. It may overdraw the supply until it is submitted.
struct Bench<'a> {
    table: Table<'a>,
    rules: Rules,
    cells: Vec<(u8, u8)>,
    pieces: Vec<Option<Colour>>,
    tray: Vec<Point>,
    shows_marks: bool,
}

impl<'a> Bench<'a> {
    fn new(mut table: Table<'a>, rules: Rules) -> Self {
        let cells: Vec<_> = rules.level.cells().collect();
        let tray = table.add_tray(rules.colours(), 40);
        for (colour, &center) in (0..).zip(&tray) {
            draw_ball(table.arcade.canvas(), center, 15, colour);
        }
        for &cell in &cells {
            table.board.draw_piece(table.arcade.canvas(), cell, None);
        }
        table.board.erase_answer(table.arcade.canvas());
        let squares = cells.iter().map(|&cell| table.board.square(cell)).collect();
        table.add_controls(squares, ["Guess", "Hint", "Solve"]);
        table.say("Fill the grid, and press Guess.");
        let pieces = alloc::vec![None; cells.len()];
        let mut bench = Self { table, rules, cells, pieces, tray, shows_marks: false };
        bench.show_supply();
        bench
    }

    /// Puts a piece under the cursor, which moves on.
    fn place(&mut self, colour: Colour) {
        match self.table.slot() {
            Some(slot) if colour < self.rules.colours() => {
                self.set(slot, Some(colour));
                self.table.select(slot + 1);
                self.table.arcade.play(Effect::Tick);
            }
            _ => self.table.arcade.play(Effect::Refuse),
        }
    }

    fn set(&mut self, slot: usize, piece: Option<Colour>) {
        let canvas = self.table.arcade.canvas();
        if core::mem::take(&mut self.shows_marks) {
            self.table.board.erase_answer(canvas);
        }
        if core::mem::replace(&mut self.pieces[slot], piece) != piece {
            self.table.board.draw_piece(canvas, self.cells[slot], piece);
            self.show_supply();
        }
    }

    fn fill(&mut self, grid: &Grid) {
        for (slot, colour) in grid.colours().enumerate() {
            self.set(slot, Some(colour));
        }
        self.table.select(self.cells.len());
    }

    /// Writes under each colour how many of its pieces are left.
    fn show_supply(&mut self) {
        for (colour, center) in (0..).zip(&self.tray) {
            let used = self.pieces.iter().filter(|&&piece| piece == Some(colour)).count();
            let left = i16::from(self.rules.level.pieces()) - used as i16;
            let (ink, text) = if left < 0 {
                (Ink::Yellow, format!("{left}"))
            } else {
                (Ink::Cyan, format!("x{left}"))
            };
            self.table.arcade.label(center.x as u16 / 8 - 1, TRAY_ROW, ink, &text);
        }
    }

    fn submit(&mut self, solver: &mut Solver, secret: &Grid) {
        if let Some(hole) = self.pieces.iter().position(Option::is_none) {
            self.table.select(hole);
            return self.table.refuse("Every hole needs a piece.");
        }
        let guess = Grid::from_colours(self.rules.level, self.pieces.iter().flatten().copied());
        if let Err(error) = self.rules.check(&guess) {
            return self.table.refuse(&format!("That is no guess: {error}."));
        }
        let turn = solver.ask(guess, secret);
        self.table.board.draw_answer(self.table.arcade.canvas(), &turn.answer);
        self.shows_marks = true;
        self.table.show_turns(solver.turns());
        self.table.select(0);
        self.table.say(&format!("Guess {}: {turn}", solver.turns().len()));
        self.table.arcade.play(Effect::Collect);
    }
}
