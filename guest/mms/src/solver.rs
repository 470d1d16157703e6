//! The player that guesses.

use alloc::vec::Vec;
use core::str::FromStr;

use crate::knowledge::Knowledge;
use crate::{Contradiction, Grid, GridError, Rules, Turn, UnknownName, best};

/// How the next guess is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// M.Hiroi's: the first grid in reading order that fits every answer.
    #[default]
    Basic,
    /// The guess that tells the most, even if it cannot be the secret. See [`best`].
    Best,
}

impl FromStr for Strategy {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text {
            "basic" => Ok(Self::Basic),
            "best" => Ok(Self::Best),
            _ => Err(UnknownName { choices: "basic or best" }),
        }
    }
}

/// A game as the guesser sees it. Some grid always fits the turns that it has accepted.
#[derive(Clone)]
pub struct Solver {
    knowledge: Knowledge,
    turns: Vec<Turn>,
    first_fitting: Grid,
}

impl Solver {
    /// A game in which nothing has been asked.
    pub fn new(rules: Rules) -> Self {
        let knowledge = Knowledge::new(rules);
        Self { first_fitting: knowledge.fitting(1)[0], knowledge, turns: Vec::new() }
    }

    /// The variant being played.
    pub fn rules(&self) -> Rules {
        self.knowledge.rules
    }

    /// The turns so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whether the last guess was the secret.
    pub fn is_solved(&self) -> bool {
        self.turns.last().is_some_and(|turn| turn.answer.is_win())
    }

    /// The first `most` grids, in reading order, that may be the secret.
    pub fn candidates(&self, most: usize) -> Vec<Grid> {
        self.knowledge.fitting(most)
    }

    /// The guess that `strategy` makes now. It depends on the turns alone.
    pub fn guess(&self, strategy: Strategy) -> Grid {
        match strategy {
            Strategy::Basic => self.first_fitting,
            Strategy::Best => best::guess(&self.knowledge, &self.turns),
        }
    }

    /// Learns from a turn, whoever chose its guess. A refused turn changes nothing.
    pub fn learn(&mut self, turn: Turn) -> Result<(), Contradiction> {
        let knowledge = self.knowledge.after(&turn)?;
        self.first_fitting = knowledge.fitting(1).pop().ok_or(Contradiction::NoGrid)?;
        self.knowledge = knowledge;
        self.turns.push(turn);
        Ok(())
    }

    /// Marks `guess` against `secret` and learns from that.
    ///
    /// # Panics
    /// If `secret` breaks the rules or contradicts an earlier turn.
    pub fn ask(&mut self, guess: Grid, secret: &Grid) -> Turn {
        let turn = Turn::new(guess, secret);
        self.learn(turn).expect("the secret fits its own marks");
        turn
    }

    /// Forgets the last turn, and returns it.
    pub fn take_back(&mut self) -> Option<Turn> {
        let last = self.turns.pop()?;
        let earlier = core::mem::replace(self, Self::new(self.rules())).turns;
        for turn in earlier {
            self.learn(turn).ok()?;
        }
        Some(last)
    }
}

/// The turns in which `strategy` finds `secret`, each worked out when it is asked for.
pub fn solve(
    rules: Rules,
    strategy: Strategy,
    secret: &Grid,
) -> Result<impl Iterator<Item = Turn>, GridError> {
    rules.check(secret)?;
    let mut solver = Solver::new(rules);
    Ok(core::iter::from_fn(move || {
        (!solver.is_solved()).then(|| solver.ask(solver.guess(strategy), secret))
    }))
}
