//! Seeded matches between two computer players.

use fastrand::Rng;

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
        let mut rng = Rng::with_seed(u64::from(seed) << 32 | u64::from(number / 2));
        let ours = if number % 2 == 0 { Side::X } else { Side::O };
        let mut game = Game::new(shape);
        for _ in 0..OPENING_PLIES {
            advance(&mut game, |_| Player::Random, &mut rng);
        }
        while advance(&mut game, |side| players[usize::from(side != ours)], &mut rng) {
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
fn advance(game: &mut Game, player: impl Fn(Side) -> Player, rng: &mut Rng) -> bool {
    let choice = game.to_move().and_then(|side| player(side).choose(game.position(), side, rng));
    choice.is_some_and(|cell| game.play(cell).is_ok())
}
