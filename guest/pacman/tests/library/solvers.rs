use std::ops::ControlFlow;

use games_common::Random;
use pacman::solve::{Options, Solution, Solver, solve};
use pacman::{Game, History, Maze, Move, Outcome};

use crate::{LEVEL_1_SOLUTION, level, maze, random_maze};

const SOLVERS: [Solver; 4] = [Solver::Auto, Solver::Beam, Solver::Exact, Solver::Koriym];

/// Solves `maze`, and checks that the moves are legal and earn the score.
fn solved(maze: &Maze, options: Options) -> Solution {
    let solution = solve(maze, options, &mut |_| ControlFlow::Continue(()));
    let game = Game::replay(maze, &solution.keys());
    assert_ne!(game.outcome(), Some(Outcome::Illegal), "{solution}");
    assert_eq!((game.score(), game.time() as usize), (solution.score, solution.moves.len()));
    solution
}

fn with(solver: Solver, effort: u32) -> Options {
    Options { solver, effort, ..Options::default() }
}

#[test]
fn the_exact_solver_proves_41_on_level_1() {
    for solver in [Solver::Exact, Solver::Auto] {
        let solution = solved(&level(1), with(solver, 10));
        assert_eq!((solution.score, solution.optimal), (41, true));
        assert_eq!(solution.keys(), LEVEL_1_SOLUTION);
    }
}

#[test]
fn the_default_effort_beats_the_contest_on_levels_2_and_3() {
    for (number, seed, least) in [(2, 0, 274), (3, 0, 582), (3, 1, 582)] {
        let solution = solved(&level(number), Options { seed, ..Options::default() });
        assert!(solution.score >= least && !solution.optimal, "seed {seed}: {solution}");
    }
}

#[test]
fn without_monsters_level_3_is_cleared_by_its_shortest_known_route() {
    let text = include_str!("../../mazes/level3.txt").replace(['V', 'H', 'L', 'R', 'J'], " ");
    let solution = solved(&Maze::parse(text.as_bytes()).unwrap(), with(Solver::Auto, 60));
    assert!(solution.score > 296 && solution.moves.len() <= 361, "{solution}");
}

#[test]
fn koriyms_solver_clears_levels_1_and_2_and_nearly_level_3() {
    for (number, least) in [(1, 29), (2, 148), (3, 290)] {
        let solution = solved(&level(number), with(Solver::Koriym, Options::default().effort));
        assert!(solution.score >= least, "{solution}");
    }
}

/// The best score of any game that goes on from `game`, by trying them all.
fn best_score(game: &mut Game, history: &mut History) -> u32 {
    let mut best = game.score();
    for step in Move::ALL {
        if history.play(game, step) {
            best = best.max(best_score(game, history));
            history.undo(game);
        }
    }
    best
}

#[test]
fn what_is_called_optimal_is_the_best_of_all_games() {
    let mut random = Random::new(4);
    for figures in ["@", "@V", "@H", "@J", "@LR", "@VH"].repeat(4) {
        let maze = random_maze(&mut random, (5, 5), figures, 10);
        let best = best_score(&mut Game::new(&maze), &mut History::default());
        for solver in SOLVERS {
            let solution = solved(&maze, with(solver, 1));
            assert!(solution.optimal || matches!(solver, Solver::Beam | Solver::Koriym));
            assert!(solution.score == best || !solution.optimal, "{solver:?} {solution}: {maze:?}");
        }
    }
}

#[test]
fn mazes_with_every_kind_of_monster_are_cleared_with_few_ticks_wasted() {
    let mut random = Random::new(5);
    for size in [(15, 11), (21, 15), (41, 9), (27, 17)] {
        let maze = random_maze(&mut random, size, "@VHLRJ", 1000);
        let solution = solved(&maze, with(Solver::Auto, 100));
        let dots = maze.dots().len();
        assert!(solution.score as usize > dots && solution.moves.len() < 2 * dots, "{solution}");
    }
}

#[test]
fn a_maze_that_cannot_be_cleared_gives_all_the_dots_that_can_be_had() {
    let sealed = maze(50, &["#########", "#..@..#.#", "#########"]);
    let hurried = maze(3, &["#########", "#.@.....#", "#########"]);
    let doomed = maze(9, &["######", "#@V..#", "######"]);
    for (maze, score) in [(sealed, 4), (hurried, 3), (doomed, 0)] {
        for solver in SOLVERS {
            assert_eq!(solved(&maze, with(solver, 1)).score, score, "{solver:?}");
        }
    }
}

#[test]
fn a_maze_too_large_for_a_table_of_distances_is_cleared() {
    let maze = random_maze(&mut Random::new(6), (101, 61), "@LRJ", 20_000);
    assert!(solved(&maze, with(Solver::Auto, 30)).score as usize > maze.dots().len());
}

#[test]
fn an_observer_sees_the_progress_and_can_end_the_search() {
    let mut seen = Vec::new();
    let solution = solve(&level(2), with(Solver::Auto, 10), &mut |progress| {
        seen.push(progress.percent);
        if progress.percent == 20 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(seen, (1..=20).collect::<Vec<_>>());
    assert!(solution.score >= 147, "{solution}");
}
