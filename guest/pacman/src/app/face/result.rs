//! The dialog that ends a game.

use alloc::format;

use arcade::{Effect, FRAME_RATE};
use pacman::Outcome;

use super::stage::Stage;

/// Tells how the game on `stage` stands after its `outcome`, and returns the chosen item.
pub(super) fn announce(
    stage: &mut Stage,
    outcome: Option<Outcome>,
    items: &[&str],
) -> Option<usize> {
    let (heading, effect) = match outcome {
        Some(Outcome::Clear) => ("Cleared!", Effect::Win),
        Some(Outcome::Caught) => ("Caught!", Effect::Lose),
        Some(Outcome::Timeout) => ("The time is up", Effect::Lose),
        Some(Outcome::Illegal) => ("The next move is illegal", Effect::Refuse),
        None => ("The moves have run out", Effect::Confirm),
    };
    let game = stage.game();
    let (dots, time, score) = (game.maze().dots().len(), game.time(), game.score());
    let eaten = dots - usize::from(game.dots_left());
    let line = format!("Dots {eaten}/{dots}   Ticks {time}   Score {score}");
    stage.arcade.play(effect);
    // A player who was still steering must not answer the dialog by accident.
    for _ in 0..FRAME_RATE {
        stage.arcade.frame();
    }
    stage.arcade.ask(heading, &[&line], items)
}
