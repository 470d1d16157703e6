//! Pac-Man.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;

use fastrand::Rng;
use pacman::solve::{Options, Solution, solve};
use pacman::{Game, Maze, Move, Outcome};
use x68kit_machine::Cycles;
use x68kit_tests::repository;

use crate::{built_in, lines, referee};

const MAZES: [&str; 4] = [
    "guest/pacman/mazes/level1.txt",
    "guest/pacman/mazes/level2.txt",
    "guest/pacman/mazes/level3.txt",
    "tests/games/pacman/crossroads.txt",
];

fn load(name: &str) -> (Vec<u8>, Maze) {
    let bytes = fs::read(repository().join(name)).unwrap();
    let maze = Maze::parse(&bytes).unwrap();
    (bytes, maze)
}

fn solved(maze: &Maze, solver: &str, effort: u32) -> Solution {
    let options = Options { solver: solver.parse().unwrap(), effort, ..Options::default() };
    solve(maze, options, &mut |_| ControlFlow::Continue(()))
}

/// Follows `good` for a while, then wanders with some care, and ends with a few keys of any kind.
fn move_string(rng: &mut Rng, maze: &Maze, good: &str) -> String {
    let followed = if rng.bool() { 0 } else { rng.usize(..=good.len() * 9 / 8).min(good.len()) };
    let mut game = Game::replay(maze, &good[..followed]);
    for _ in 0..rng.usize(..80) {
        let mut steps = Move::ALL;
        rng.shuffle(&mut steps);
        let survives = |&step: &Move| {
            let mut trial = game.clone();
            trial.play(step) && trial.outcome() != Some(Outcome::Caught)
        };
        game.play(steps.into_iter().find(survives).unwrap_or(Move::Stay));
    }
    let tail: String =
        (0..rng.usize(1..4)).filter_map(|_| rng.choice(*b"hjkl..x")).map(char::from).collect();
    game.keys() + &tail
}

#[test]
fn replay_agrees_with_the_independent_referee_on_1000_move_strings() {
    let mut rng = Rng::with_seed(1);
    let mut outcomes = BTreeSet::new();
    for name in MAZES {
        let (bytes, maze) = load(name);
        let good = solved(&maze, "auto", 3).keys();
        let strings: Vec<String> = (0..250).map(|_| move_string(&mut rng, &maze, &good)).collect();
        let replay =
            |moves: &String| referee::pacman::replay(str::from_utf8(&bytes).unwrap(), moves);
        let expected: Vec<_> = strings.iter().map(replay).collect();

        for (strings, expected) in strings.chunks(25).zip(expected.chunks(25)) {
            let arguments = ["replay", "maze.txt"].into_iter().chain(strings.iter().map(|s| &**s));
            let text = built_in("pacman", arguments).file("maze.txt", &bytes).run().text();
            assert_eq!(lines(&text), expected, "{name}: {strings:#?}");
        }
        outcomes
            .extend(expected.iter().filter_map(|line| line.split(' ').next()).map(String::from));
    }
    assert_eq!(outcomes.len(), 5, "every ending is met: {outcomes:?}");
}

#[test]
fn each_solver_finds_the_moves_that_it_finds_natively_and_keeps_to_its_effort() {
    const CYCLES_PER_EFFORT: u64 = 100_000_000;
    for (index, solver) in [(1, "beam"), (2, "auto"), (3, "auto"), (1, "exact"), (1, "koriym")] {
        let (bytes, maze) = load(MAZES[index]);
        let arguments = ["solve", "maze.txt", "--effort", "1", "--solver", solver];
        let outcome = built_in("pacman", arguments).file("maze.txt", bytes).run();
        assert_eq!(outcome.text().trim_end(), solved(&maze, solver, 1).to_string(), "{solver}");
        let Cycles(cycles) = outcome.machine.cycles();
        assert!(cycles <= CYCLES_PER_EFFORT * 3 / 2, "{solver} on {}: {cycles}", MAZES[index]);
    }
}
