//! Seeded matches between two computer players.

use games_common::Random;

use crate::game::Game;
use crate::player::Player;
use crate::position::Side;
use crate::shape::Shape;

/// Plies played at random, so that the games of a match differ.
const OPENING_PLIES: u8 = 4;

/// A match's results, as the first player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games drawn.
    pub draws: u32,
    /// Moves chosen by both players, for timing them.
    pub moves: u32,
}

/// Plays `games` games. Each random opening is played twice, with the colours swapped.
pub fn play_match(shape: Shape, players: [Player; 2], games: u32, seed: u32) -> Tally {
    let mut tally = Tally::default();
    for number in 0..games {
        let mut random = Random::new(seed.rotate_left(16) ^ (number / 2));
        let ours = if number % 2 == 0 { Side::X } else { Side::O };
        let mut game = Game::new(shape);
        for _ in 0..OPENING_PLIES {
            advance(&mut game, |_| Player::Random, &mut random);
        }
        while advance(&mut game, |side| players[usize::from(side != ours)], &mut random) {
            tally.moves += 1;
        }
        match game.leader() {
            Some(winner) if winner == ours => tally.wins += 1,
            Some(_) => tally.losses += 1,
            None => tally.draws += 1,
        }
    }
    tally
}

/// Makes a move unless the game is over, and says whether it did.
fn advance(game: &mut Game, player: impl Fn(Side) -> Player, random: &mut Random) -> bool {
    let choice = game.to_move().and_then(|side| player(side).choose(game.position(), side, random));
    choice.is_some_and(|cell| game.play(cell).is_ok())
}
