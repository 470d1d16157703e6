//! Counts the games and positions of classic tic-tac-toe.

use alloc::vec;

use crate::game::Game;
use crate::rules::Rules;

/// What a cell is worth as a digit of a position's number in base 3.
const PLACE_VALUES: [usize; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
const NUMBERS: usize = 3 * PLACE_VALUES[8];

/// The size of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    /// Move sequences from the empty grid to a win or a draw.
    pub games: u32,
    /// Grids that can arise, the empty one included.
    pub positions: u32,
}

/// Visits every position of the 3x3 game once.
pub fn census() -> Census {
    let mut games_from = vec![0; NUMBERS];
    let games = count(&mut Game::new(Rules::CLASSIC), 0, &mut games_from);
    Census { games, positions: games_from.iter().filter(|&&games| games > 0).count() as u32 }
}

fn count(game: &mut Game, number: usize, games_from: &mut [u32]) -> u32 {
    if games_from[number] == 0 {
        let digit = game.to_move() as usize + 1;
        let mut games = 0;
        for cell in game.vacant_cells() {
            if game.play(cell).is_ok() {
                games += count(game, number + digit * PLACE_VALUES[usize::from(cell)], games_from);
                game.undo(|_| true);
            }
        }
        // A position with no move is the end of one game.
        games_from[number] = games.max(1);
    }
    games_from[number]
}
