//! One game.

use alloc::vec::Vec;

use games_common::Random;

use crate::{Clue, Direction, Steps};

/// How long a walk with a random route may take.
pub const DAYLIGHT_SECONDS: u32 = 150;
/// What a step costs of that, besides the time that passes. It rules out trying every route.
pub const STEP_SECONDS: u32 = 3;

/// How a walk ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The last four steps were the route.
    Escaped,
    /// The daylight ran out.
    Benighted,
}

/// A walk in the woods. Once it has ended, nothing changes it.
#[derive(Clone, Debug)]
pub struct Walk {
    route: Steps,
    history: Steps,
    steps_taken: u32,
    clues: Vec<Clue>,
    seconds_left: Option<u32>,
}

impl Walk {
    /// The original game: the fixed route, and all the time in the world.
    pub fn fixed() -> Self {
        let (route, history) = (Steps::FIXED_ROUTE, Steps::START);
        Self { route, history, steps_taken: 0, clues: Vec::new(), seconds_left: None }
    }

    /// A random route, with clues to it and a time limit.
    pub fn random(random: &mut Random) -> Self {
        let route = Steps::random_route(random);
        let clues = Clue::to(route, random);
        Self { route, clues, seconds_left: Some(DAYLIGHT_SECONDS), ..Self::fixed() }
    }

    /// Takes a step. One that escapes counts even if it uses up the last of the daylight.
    pub fn step(&mut self, direction: Direction) {
        if self.ending().is_none() {
            self.history = self.history.then(direction);
            self.steps_taken += 1;
            self.wait(STEP_SECONDS);
        }
    }

    /// Lets time pass.
    pub fn wait(&mut self, seconds: u32) {
        if self.ending().is_none() {
            self.seconds_left = self.seconds_left.map(|left| left.saturating_sub(seconds));
        }
    }

    /// Nothing while the walk goes on.
    pub fn ending(&self) -> Option<Ending> {
        if self.history == self.route {
            Some(Ending::Escaped)
        } else {
            (self.seconds_left == Some(0)).then_some(Ending::Benighted)
        }
    }

    /// The way out.
    pub fn route(&self) -> Steps {
        self.route
    }

    /// The last four steps.
    pub fn history(&self) -> Steps {
        self.history
    }

    /// How many steps there have been.
    pub fn steps_taken(&self) -> u32 {
        self.steps_taken
    }

    /// The clues found so far: one at the start, and another with each step.
    pub fn clues_found(&self) -> &[Clue] {
        &self.clues[..self.clues.len().min(self.steps_taken as usize + 1)]
    }

    /// How many clues there are to find.
    pub fn clue_count(&self) -> usize {
        self.clues.len()
    }

    /// Nothing if there is no limit.
    pub fn seconds_left(&self) -> Option<u32> {
        self.seconds_left
    }
}
