use games_common::Random;
use pacman::{Game, History, Maze, Move};

use crate::{LEVEL_1_SOLUTION, level, maze, random_maze};

/// Where each monster is after `keys`, as (x, y).
fn monsters(maze: &Maze, keys: &str) -> Vec<(u16, u16)> {
    let game = Game::replay(maze, keys);
    assert_eq!(game.time() as usize, keys.len(), "{game}");
    game.monsters().iter().map(|monster| maze.place(monster.cell())).map(|p| (p.x, p.y)).collect()
}

#[test]
fn each_way_to_end_gives_its_line() {
    let timeout = maze(2, &["######", "#@...#", "######"]);
    let cases = [
        (&level(1), "hhh", "outcome=caught dots=2/28 time=3 score=2"),
        (&level(1), "hh.h", "outcome=caught dots=2/28 time=4 score=2"),
        (&level(1), ".........", "outcome=caught dots=0/28 time=9 score=0"),
        (&level(1), "llll", "outcome=stopped dots=4/28 time=4 score=4"),
        (&level(1), "lllk", "outcome=illegal dots=3/28 time=3 score=3"),
        (&level(1), "lxl", "outcome=illegal dots=1/28 time=1 score=1"),
        (&level(1), LEVEL_1_SOLUTION, "outcome=clear dots=28/28 time=37 score=41"),
        (&timeout, "lllx", "outcome=timeout dots=2/3 time=2 score=2"),
    ];
    for (maze, keys, line) in cases {
        assert_eq!(Game::replay(maze, keys).to_string(), line, "{keys}");
    }
}

#[test]
fn the_monsters_of_level_1_stand_where_they_are_known_to() {
    assert_eq!(monsters(&level(1), &LEVEL_1_SOLUTION[..8]), [(4, 5), (8, 5), (4, 2), (9, 2)]);
}

#[test]
fn each_kind_has_its_own_way_at_a_junction() {
    // It comes down to the crossing at (3, 2). The player is below it and to its right.
    let cases = [('V', (3, 3)), ('H', (4, 2)), ('L', (4, 2)), ('R', (2, 2)), ('J', (4, 2))];
    for (kind, expected) in cases {
        let top = format!("###{kind}###");
        let maze = maze(9, &["#######", &top, "#.....#", "###.#.#", "###..@#", "#######"]);
        assert_eq!(monsters(&maze, ".."), [expected], "{kind}");
    }
}

#[test]
fn j_turns_left_and_right_by_turns_and_back_in_a_dead_end() {
    let maze = maze(9, &["#######", "##J#@.#", "#...###", "##.####", "#######"]);
    let path: Vec<_> = (1..=6).map(|ticks| monsters(&maze, &".".repeat(ticks))[0]).collect();
    assert_eq!(path, [(2, 2), (3, 2), (2, 2), (2, 1), (2, 2), (3, 2)]);
}

#[test]
fn undoing_retraces_every_state_of_a_game() {
    let mut random = Random::new(1);
    let state = |game: &Game| {
        let dots: Vec<bool> = game.maze().dots().iter().map(|&dot| game.has_dot(dot)).collect();
        (game.to_string(), game.player(), game.monsters().to_vec(), dots)
    };
    for figures in ["@", "@J", "@VHLRJ"].repeat(20) {
        let maze = random_maze(&mut random, (15, 11), figures, 60);
        let (mut game, mut history, mut states) = (Game::new(&maze), History::default(), vec![]);
        while game.outcome().is_none() {
            let before = state(&game);
            if history.play(&mut game, *random.pick(&Move::ALL)) {
                states.push(before);
            }
        }
        while let Some(before) = states.pop() {
            assert!(history.undo(&mut game).is_some());
            assert_eq!(state(&game), before);
        }
        assert_eq!(history.undo(&mut game), None);
    }
}
