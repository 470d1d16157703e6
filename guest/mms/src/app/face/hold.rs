//! The player holds a secret, and marks the solver's guesses.

use alloc::format;
use alloc::vec::Vec;

use arcade::color::{CYAN, NIGHT};
use arcade::{Arcade, Effect, Ink, Paint, Point};
use mms::{Answer, Contradiction, Grid, Line, Mark, Rules, Solver, Strategy, Turn};

use super::board::{POINT, STAR};
use super::table::{Action, TRAY_ROW, Table};
use super::watch;
use crate::wording;

const HINTS: &str = "Two digits: stars, points   Return: change, press   U: undo   Esc: leave";

/// Plays a game, and returns whether the player wants another.
pub(super) fn play(arcade: &mut Arcade, rules: Rules, strategy: Strategy) -> bool {
    let mut sheet = Sheet::new(Table::new(arcade, rules, HINTS), rules);
    let mut solver = Solver::new(rules);
    loop {
        sheet.table.say("Thinking...");
        let guess = solver.guess(strategy);
        sheet.present(&guess, &solver);
        if !sheet.take_marks(&mut solver, guess) {
            return false;
        }
        sheet.table.show_turns(solver.turns());
        if solver.is_solved() {
            let guesses = wording::guesses(solver.turns().len());
            let line = format!("The solver found {guess} in {guesses}.");
            return watch::announce(&mut sheet.table, &line);
        }
    }
}

/// The marks that are being given.
struct Sheet<'a> {
    table: Table<'a>,
    lines: Vec<Line>,
    answer: Answer,
    rules: Rules,
}

impl<'a> Sheet<'a> {
    fn new(mut table: Table<'a>, rules: Rules) -> Self {
        let lines: Vec<Line> = rules.level.lines().collect();
        let items = [(Some(STAR), "star"), (Some(POINT), "point"), (None, "next")];
        for (center, (peg, name)) in table.add_tray(3, 104).into_iter().zip(items) {
            let canvas = table.arcade.canvas();
            canvas.disc(center, 16, NIGHT);
            if let Some(peg) = peg {
                canvas.stamp(peg, center - Point::new(9, 9), 2);
            } else {
                let arrow = [(-5, -8), (8, 0), (-5, 8)].map(|at| center + Point::from(at));
                canvas.polygon(&arrow, CYAN);
            }
            table.arcade.label(center.x as u16 / 8 - 2, TRAY_ROW, Ink::Cyan, name);
        }
        let squares = lines.iter().map(|&line| table.board.mark_square(line)).collect();
        table.add_controls(squares, ["Answer", "That is it", "Undo"]);
        Self { table, lines, answer: Answer::blank(rules.level), rules }
    }

    fn present(&mut self, guess: &Grid, solver: &Solver) {
        self.answer = Answer::blank(self.rules.level);
        self.table.board.draw_grid(self.table.arcade.canvas(), guess);
        self.table.board.draw_answer(self.table.arcade.canvas(), &self.answer);
        self.table.select(0);
        self.table.say(&format!("Is it {guess}? So far, {}.", wording::secrets_left(solver)));
        self.table.arcade.play(Effect::Collect);
    }

    /// Runs until a turn is learnt or taken back. Returns false if the player leaves.
    fn take_marks(&mut self, solver: &mut Solver, guess: Grid) -> bool {
        // The slot whose stars were typed last, so that the next digit is its points.
        let mut half_typed = None;
        loop {
            let action = self.table.action();
            let (slot, typed) = (self.table.slot(), half_typed.take());
            match (action, slot) {
                (Action::Press(0) | Action::Type('a'), _) if self.teach(solver, guess) => {
                    return true;
                }
                (Action::Press(1) | Action::Type('y'), _) => {
                    self.answer = Answer::between(&guess, &guess);
                    self.table.board.draw_answer(self.table.arcade.canvas(), &self.answer);
                    if self.teach(solver, guess) {
                        return true;
                    }
                }
                (Action::Press(2) | Action::Type('u'), _) => match solver.take_back() {
                    Some(_) => return true,
                    None => self.table.refuse("There is nothing to take back."),
                },
                (Action::Type(digit @ '0'..='9'), Some(slot)) => {
                    let count = digit as u8 - b'0';
                    if typed != Some(slot) {
                        half_typed =
                            self.set(slot, Mark { stars: count, points: 0 }).then_some(slot);
                    } else if self.set(slot, Mark { points: count, ..self.mark(slot) }) {
                        self.table.select(slot + 1);
                    }
                }
                (Action::Type(','), _) => half_typed = typed,
                (Action::Change(slot), _) => self.cycle(slot),
                (Action::Take(item), Some(slot)) => self.use_tray(item, slot),
                (Action::Erase, _) => {
                    if typed.is_none() {
                        self.table.step_back();
                    }
                    self.set(self.table.slot().unwrap_or(0), Mark::default());
                }
                (Action::Leave, _) => return false,
                _ => {}
            }
        }
    }

    fn mark(&self, slot: usize) -> Mark {
        self.answer.marks()[slot]
    }

    fn fits(&self, slot: usize, mark: Mark) -> bool {
        mark.stars + mark.points <= self.rules.level.length(self.lines[slot])
    }

    /// Returns false, and changes nothing, if the line has too few cells for `mark`.
    fn set(&mut self, slot: usize, mark: Mark) -> bool {
        let fits = self.fits(slot, mark);
        if fits {
            self.answer.marks_mut()[slot] = mark;
            self.table.board.draw_mark(self.table.arcade.canvas(), self.lines[slot], mark);
        }
        self.table.arcade.play(if fits { Effect::Tick } else { Effect::Refuse });
        fits
    }

    /// Steps through all marks: the points count up, and carry into the stars.
    fn cycle(&mut self, slot: usize) {
        let Mark { stars, points } = self.mark(slot);
        let next = [Mark { stars, points: points + 1 }, Mark { stars: stars + 1, points: 0 }];
        self.set(slot, next.into_iter().find(|&mark| self.fits(slot, mark)).unwrap_or_default());
    }

    /// Adds a star or a point, or moves on. A peg too many empties the line.
    fn use_tray(&mut self, item: usize, slot: usize) {
        let mut mark = self.mark(slot);
        match item {
            0 => mark.stars += 1,
            1 => mark.points += 1,
            _ => return self.table.select(slot + 1),
        }
        self.set(slot, if self.fits(slot, mark) { mark } else { Mark::default() });
    }

    /// Gives the solver the marks, or points out why they cannot be true.
    fn teach(&mut self, solver: &mut Solver, guess: Grid) -> bool {
        let Err(contradiction) = solver.learn(Turn { guess, answer: self.answer }) else {
            return true;
        };
        let culprit = match contradiction {
            Contradiction::Impossible(line) | Contradiction::WithEarlier(line) => Some(line),
            Contradiction::StarTotals { .. } | Contradiction::NoGrid => None,
        };
        self.table.select(self.lines.iter().position(|&line| Some(line) == culprit).unwrap_or(0));
        self.table.refuse(&format!("That cannot be: {contradiction}."));
        false
    }
}
