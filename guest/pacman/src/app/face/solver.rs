//! A solver at work, and then its game.

use alloc::format;
use core::ops::ControlFlow;

use arcade::color::{GREEN, NAVY};
use arcade::{Arcade, Event, Rectangle, Setting, Size, rectangle};
use pacman::Maze;
use pacman::solve::{Options, Progress, Solver, solve};

use super::stage::Stage;
use super::watch;

pub(super) const SETTINGS: [Setting; 2] = [
    Setting { name: "Solver", values: &["auto", "beam", "exact", "koriym"], chosen: 0 },
    Setting {
        name: "At most",
        values: &["10 seconds", "30 seconds", "1 minute", "3 minutes", "10 minutes"],
        chosen: 1,
    },
];
const SOLVERS: [Solver; 4] = [Solver::Auto, Solver::Beam, Solver::Exact, Solver::Koriym];
const EFFORTS: [u32; 5] = [1, 3, 6, 18, 60];

const BAR: Rectangle = rectangle(448, 467, 300, 10);

/// Searches as the [`SETTINGS`] say, and shows the best game.
pub(super) fn show(arcade: &mut Arcade, title: &str, maze: &Maze, settings: &[Setting]) {
    let (solver, effort) = (SOLVERS[settings[0].chosen], EFFORTS[settings[1].chosen]);
    let mut stage = Stage::new(arcade, title, maze, "Return: show the best so far   Esc: leave");
    stage.say("Searching...");
    stage.arcade.canvas().fill(BAR, NAVY);
    let mut leaves = false;
    let mut observer = |Progress { percent, score }| {
        stage.say(&format!("Searching... best score so far {score}"));
        let done = Size::new(BAR.size.width * u32::from(percent) / 100, BAR.size.height);
        stage.arcade.canvas().fill(Rectangle::new(BAR.top_left, done), GREEN);
        let event = stage.arcade.poll();
        leaves = event == Some(Event::Cancel);
        if leaves || matches!(event, Some(Event::Confirm | Event::Click(_))) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let solution = solve(maze, Options { solver, effort, ..Options::default() }, &mut observer);
    if !leaves {
        let verdict = if solution.optimal { "optimal" } else { "best found" };
        watch::watch(arcade, &format!("{title}, {verdict}"), maze, &solution.keys());
    }
}
