//! The rules and players against reference values, which independent programs computed.

use games_common::Random;
use reversi::{Game, IllegalMove, Level, Player, Position, Shape, Side, perft, play_match, solve};

#[test]
fn perft_matches_to_depth_eight() {
    let common = [3, 15, 60, 240, 918];
    for (shape, deeper) in [
        (Shape::Star48, [3474, 13_722, 55_860]),
        (Shape::Star, [3504, 13_992, 58_674]),
        (Shape::Rhombus, [3504, 13_992, 58_670]),
    ] {
        let counts: Vec<u64> = (1..=8).map(|depth| perft(shape, depth)).collect();
        assert_eq!(counts, [&common[..], &deeper].concat(), "{shape:?}");
    }
}

/// Both sides take the first legal cell, until `vacant` cells are left or the game ends.
fn first_move_game(shape: Shape, vacant: usize) -> (Game, String) {
    let (mut game, mut record) = (Game::new(shape), Vec::new());
    for _ in 0..shape.cells().count() - 6 - vacant {
        let Some(side) = game.to_move() else { break };
        let cell = game.position().moves(side)[0];
        game.play(cell).unwrap();
        record.push(shape.name_of(cell).to_string());
        record.extend(game.passed().map(|_| "pass".to_owned()));
    }
    (game, record.join(" "))
}

fn assert_first_move_game(shape: Shape, discs: [u8; 2], expected: &str) {
    let (game, record) = first_move_game(shape, 0);
    assert_eq!(record, expected);
    assert_eq!([Side::X, Side::O].map(|side| game.position().count(side)), discs);
    assert_eq!(game.to_move(), None);
}

#[test]
fn the_star_is_played_to_its_last_cell() {
    assert_first_move_game(
        Shape::Star,
        [70, 38],
        "i5 h5 j5 j4 g6 f6 k4 k5 h4 k3 g5 g4 i4 i3 f5 e5 j3 j2 f4 e4 g3 h3 d5 c5 e6 d6 k6 l6 l5 \
         m5 h2 i2 d4 c4 l4 m4 i1 g7 b4 a4 b5 c6 n5 o5 m6 n6 n4 o4 p5 o6 d7 p4 q4 e7 c7 k7 f7 e8 \
         l7 m7 n7 c8 b8 g8 d8 o7 f8 h8 i8 j8 k8 b9 m8 l8 o8 n8 a9 p8 d9 c9 e9 pass f9 g9 h9 i9 \
         j9 k9 l9 g10 n9 m9 p9 o9 i10 q9 k10 h10 j10 j11 h11 i11 i12",
    );
}

#[test]
fn a_side_without_a_move_passes() {
    assert_first_move_game(
        Shape::Star48,
        [34, 14],
        "f3 e3 g3 g2 d4 c4 d3 c3 e2 f2 b4 c5 h4 b3 pass i4 h3 i3 f1 d5 a3 h5 j3 pass j4 pass b5 \
         b6 a6 pass i5 d6 c6 j5 f6 k3 h6 e6 j6 g6 i6 k6 pass e7 f7 g7 pass f8",
    );
}

#[test]
fn a_side_can_be_wiped_out() {
    assert_first_move_game(
        Shape::Rhombus,
        [0, 32],
        "f5 e5 g5 g4 d6 c6 h4 h5 e4 h3 d5 d4 f4 f3 c5 b5 g3 g2 c4 d7 d3 e3 i5 j5 b6 a6",
    );
}

#[test]
fn endgames_have_their_values() {
    for (shape, vacant, side, value) in [
        (Shape::Star, 12, Side::O, 20),
        (Shape::Star, 8, Side::O, -8),
        (Shape::Star48, 12, Side::X, 42),
        (Shape::Star48, 8, Side::X, 41),
    ] {
        let (game, _) = first_move_game(shape, vacant);
        assert_eq!(game.to_move(), Some(side));
        assert_eq!(solve(game.position(), side), value, "{shape:?} with {vacant} vacant");
    }
}

#[test]
fn each_level_plays_its_endgame_perfectly() {
    let value_for = |game: &Game, side: Side| {
        let mover = game.to_move().unwrap_or(side);
        solve(game.position(), mover) * if mover == side { 1 } else { -1 }
    };
    let mut checked = 0;
    for (seed, (level, vacant)) in
        (0..30).zip(Level::ALL.into_iter().zip([7, 8, 9, 10, 12]).cycle())
    {
        let (mut game, mut random) = (Game::new(Shape::Star48), Random::new(seed));
        for left in (1..=42).rev() {
            let Some(side) = game.to_move() else { break };
            let player = if left > vacant { Player::Random } else { Player::Search(level) };
            let before = (left <= vacant).then(|| value_for(&game, side));
            game.play(player.choose(game.position(), side, &mut random).unwrap()).unwrap();
            if let Some(before) = before {
                assert_eq!(value_for(&game, side), before, "seed {seed}, {left} vacant");
                checked += 1;
            }
        }
    }
    assert!(checked > 150, "only {checked} moves were checked");
}

#[test]
fn each_level_beats_the_one_below() {
    let [one, two, three, four, five] = Level::ALL.map(Player::Search);
    for shape in [Shape::Star, Shape::Rhombus] {
        for (players, least) in [
            ([one, Player::Random], 60),
            ([two, one], 60),
            ([three, two], 60),
            ([four, three], 60),
            ([five, four], 60),
            ([three, Player::Random], 95),
        ] {
            let tally = play_match(shape, players, 100, 1);
            assert!(tally.wins >= least, "{shape:?} {players:?}: {tally:?}");
        }
    }
}

#[test]
fn a_refused_move_names_its_reason() {
    let mut game = Game::new(Shape::Star);
    let cell = |name| Shape::Star.cell_named(name).unwrap();
    assert_eq!(game.play(cell("i6")), Err(IllegalMove::Taken));
    assert_eq!(game.play(cell("I1")), Err(IllegalMove::FlipsNothing));
    assert_eq!(game.position(), &Position::new(Shape::Star));
    for name in ["", "a1", "i0", "i13", "z4", "é4", "4a"] {
        assert_eq!(Shape::Star.cell_named(name), None, "{name}");
    }
}

#[test]
fn undo_returns_to_the_humans_turn() {
    let (mut game, _) = first_move_game(Shape::Star48, 38);
    assert!(game.undo(|side| side == Side::X));
    assert_eq!(game.position(), first_move_game(Shape::Star48, 40).0.position());
    assert_eq!(game.to_move(), Some(Side::X));
    assert!(game.undo(|side| side == Side::X));
    assert!(!game.undo(|_| true));
}
