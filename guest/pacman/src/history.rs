//! Undo, which is apart from [`Game`] because its memory grows with every tick and monster.

use alloc::vec::Vec;

use crate::{Game, Monster, Move};

/// The monsters of a game before each of its ticks.
#[derive(Default)]
pub struct History {
    monsters: Vec<Monster>,
}

impl History {
    /// Does [`Game::play`] in a way that can be undone. Every tick of `game` must come here.
    pub fn play(&mut self, game: &mut Game, step: Move) -> bool {
        let before = self.monsters.len();
        self.monsters.extend_from_slice(game.monsters());
        let played = game.play(step);
        if !played {
            self.monsters.truncate(before);
        }
        played
    }

    /// Takes back the last tick of `game`, and returns its move.
    pub fn undo(&mut self, game: &mut Game) -> Option<Move> {
        let kept = self.monsters.len().checked_sub(game.monsters().len())?;
        let step = game.retract(&self.monsters[kept..]);
        self.monsters.truncate(kept);
        step
    }
}
