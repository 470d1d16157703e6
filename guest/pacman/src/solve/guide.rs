//! What a beam steers by.

use super::dots::DotSet;
use crate::Cell;

/// A step of the player to the next cell.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) eats: bool,
}

/// What a plan leaves to be done.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Less is better.
    pub(super) estimate: i32,
    /// The ticks that the plan takes to clear the maze, or 0 if it does not look so far.
    pub(super) ticks: u32,
}

/// An estimate of what is left to do if there were no monsters, updated step by step.
pub(super) trait Guide {
    /// What each position carries.
    type Plan;

    /// What a lost tick adds to an estimate. It is a multiple of 8.
    const TICK: u16;
    /// What a further step to the next dot adds to an estimate.
    const STEP: u16;

    /// What `step` is likely to add to the estimate. Most steps are never taken, so this is cheap.
    fn guess(&self, plan: &Self::Plan, step: Step) -> i16;

    /// The plan after `step`, which leaves `dots`.
    fn advance(&mut self, plan: &Self::Plan, step: Step, dots: DotSet) -> Self::Plan;

    fn outlook(&self, plan: &Self::Plan, dots_left: u16) -> Outlook;

    /// The most heap memory that a plan takes.
    fn bytes_per_plan(&self) -> usize;

    /// The estimated cycles spent since the last call.
    fn take_work(&mut self) -> u32;
}
