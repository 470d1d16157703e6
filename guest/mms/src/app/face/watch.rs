//! The solver guesses a secret that the player can see.

use alloc::format;

use arcade::{Arcade, Effect, Event, FRAME_RATE, Ink};
use mms::{Grid, Rules, Solver, Strategy};

use super::table::{TRAY_ROW, Table};
use crate::wording;

/// Shows a game, and returns whether the player wants another.
pub(super) fn play(arcade: &mut Arcade, rules: Rules, strategy: Strategy, secret: &Grid) -> bool {
    let mut table = Table::new(arcade, rules, "Return: hurry   Esc: leave");
    table.board.unmarked().draw_grid(table.arcade.canvas(), secret);
    table.arcade.label(4, TRAY_ROW, Ink::Cyan, "The secret");
    finish(&mut table, Solver::new(rules), strategy, secret)
}

/// Lets the solver play on to the end. Returns whether the player wants another game.
pub(super) fn finish(
    table: &mut Table,
    mut solver: Solver,
    strategy: Strategy,
    secret: &Grid,
) -> bool {
    while !solver.is_solved() {
        let (number, left) = (solver.turns().len() + 1, wording::secrets_left(&solver));
        table.say(&format!("Thinking about guess {number}: {left}."));
        for _ in 0..FRAME_RATE {
            match table.arcade.frame() {
                Some(Event::Cancel) => return false,
                Some(Event::Confirm | Event::Click(_)) => break,
                _ => {}
            }
        }
        solver.ask(solver.guess(strategy), secret);
        table.show_turns(solver.turns());
        table.arcade.play(Effect::Collect);
    }
    let guesses = wording::guesses(solver.turns().len());
    announce(table, &format!("The solver found {secret} in {guesses}."))
}

/// Ends a game with `line`, and returns whether the player wants another.
pub(super) fn announce(table: &mut Table, line: &str) -> bool {
    table.say("");
    table.arcade.play(Effect::Win);
    table.arcade.pause(FRAME_RATE);
    table.arcade.result("Solved!", &[line])
}
