//! The rules and players against reference values, which independent programs computed.

use std::collections::HashMap;

use games_common::Random;
use tictactoe::{Census, Game, IllegalMove, Mark, Outcome, Player, Rules, RulesError, census};

fn after(rules: Rules, moves: &[u8]) -> Game {
    let mut game = Game::new(rules);
    for &cell in moves {
        game.play(cell).unwrap();
    }
    game
}

fn sorted_candidates(player: Player, game: &Game) -> Vec<u8> {
    let mut cells = player.candidates(game);
    cells.sort_unstable();
    cells
}

/// The exact chances that O wins, that X wins and of a draw, over every choice of both players.
fn chances(players: [Player; 2]) -> [f64; 3] {
    type Known = HashMap<Vec<Option<Mark>>, [f64; 3]>;
    fn from(game: &Game, players: [Player; 2], known: &mut Known) -> [f64; 3] {
        let key: Vec<_> = (0..9).map(|cell| game.mark(cell)).collect();
        if let Some(&chances) = known.get(&key) {
            return chances;
        }
        let mut chances = [0.0; 3];
        match game.outcome() {
            Some(Outcome::Won { by, .. }) => chances[by as usize] = 1.0,
            Some(Outcome::Draw) => chances[2] = 1.0,
            None => {}
        }
        let cells = players[game.to_move() as usize].candidates(game);
        for &cell in &cells {
            let mut next = game.clone();
            next.play(cell).unwrap();
            for (sum, chance) in chances.iter_mut().zip(from(&next, players, known)) {
                *sum += chance / cells.len() as f64;
            }
        }
        known.insert(key, chances);
        chances
    }
    from(&Game::new(Rules::CLASSIC), players, &mut Known::new())
}

#[test]
fn the_census_counts_every_game_and_position() {
    assert_eq!(census(), Census { games: 255_168, positions: 5478 });
}

#[test]
fn the_ladder_has_its_chances_against_random() {
    let shown = |players| chances(players).map(|chance| (chance * 10_000.0).round() as u32);
    for (player, first, second) in [
        (Player::Random, [5849, 2881, 1270], [5849, 2881, 1270]),
        (Player::WinNow, [8136, 1203, 661], [3952, 5217, 831]),
        (Player::AvoidLosing, [8924, 175, 901], [903, 6885, 2212]),
        (Player::Plies(6), [9678, 0, 322], [0, 7775, 2225]),
    ] {
        assert_eq!(shown([player, Player::Random]), first, "{player} moving first");
        assert_eq!(shown([Player::Random, player]), second, "{player} moving second");
    }
}

/// The random player tries every move, so a chance of nothing is a proof by exhaustion.
#[test]
fn the_best_player_never_loses_on_three_by_three() {
    assert!(chances([Player::Best, Player::Random])[1] <= 0.0);
    assert!(chances([Player::Random, Player::Best])[0] <= 0.0);
    assert!(chances([Player::Random, Player::Plies(5)])[0] > 0.0, "five plies are too few");
}

#[test]
fn only_some_replies_hold_the_draw() {
    for (opening, replies) in [(0, &[4][..]), (1, &[0, 2, 4, 7]), (4, &[0, 2, 6, 8])] {
        assert_eq!(sorted_candidates(Player::Best, &after(Rules::CLASSIC, &[opening])), replies);
    }
}

#[test]
fn on_four_by_four_a_centre_cell_makes_three_in_a_row_at_ply_five() {
    let game = Game::new(Rules::new(4, 3, 2).unwrap());
    assert_eq!(sorted_candidates(Player::Plies(5), &game), [5, 6, 9, 10]);
}

#[test]
fn of_three_players_the_cautious_one_blocks_the_next() {
    let game = after(Rules::new(4, 3, 3).unwrap(), &[15, 0, 12, 7, 1, 3]);
    assert_eq!(game.to_move(), Mark::O);
    let threatened = after(game.rules(), &[15, 0, 12, 8, 1, 3]);
    assert_eq!(Player::AvoidLosing.candidates(&threatened), [2]);
    assert_eq!(Player::AvoidLosing.candidates(&game), [11], "winning comes before blocking");
}

#[test]
fn on_five_by_five_the_evaluation_beats_looking_two_plies_ahead() {
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..20 {
        let best = [Mark::O, Mark::X][seed as usize % 2];
        let (mut game, mut random) = (Game::new(Rules::new(5, 4, 2).unwrap()), Random::new(seed));
        while game.outcome().is_none() {
            let player = if game.to_move() == best { Player::Best } else { Player::AvoidLosing };
            game.play(player.choose(&game, &mut random).unwrap()).unwrap();
        }
        if let Some(Outcome::Won { by, .. }) = game.outcome() {
            *if by == best { &mut wins } else { &mut losses } += 1;
        }
    }
    assert!(wins >= 15 && losses == 0, "{wins} wins, {losses} losses");
}

#[test]
fn bad_rules_and_moves_are_refused() {
    assert_eq!(Rules::new(6, 3, 2), Err(RulesError::Size));
    assert_eq!(Rules::new(4, 5, 2), Err(RulesError::Length));
    assert_eq!(Rules::new(4, 4, 4), Err(RulesError::Players));
    let mut game = after(Rules::CLASSIC, &[2, 0, 4, 1]);
    assert_eq!(game.play(9), Err(IllegalMove::Outside));
    assert_eq!(game.play(4), Err(IllegalMove::Taken));
    game.play(6).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Won { by: Mark::O, line: 0b001_010_100 }));
    assert_eq!(game.play(8), Err(IllegalMove::GameOver));
}
