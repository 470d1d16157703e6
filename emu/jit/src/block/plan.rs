//! Where a block pays for its time, which flags matter where, and which jumps it has taken.

use x68kit_m68k::{Flow, Subcycles};

use super::cycles::{self, Cost};
use super::{Block, FlagSet, Step};
use crate::clock::Ticks;
use crate::exits::{Edge, Exits};

/// One payment covers about this much. The interpreter has to run whatever lies between the last
/// payment that failed and an event.
const CHARGE_INTERVAL: Subcycles = Subcycles(240 * Subcycles::PER_CYCLE);

impl Step {
    /// What it takes besides its fixed time, on the way that the path goes.
    pub(crate) fn cost_on_path(&self) -> Cost {
        match self.flow {
            Flow::Branch(_) if self.takes_jump => cycles::BRANCH_TAKEN,
            Flow::Branch(_) => cycles::branch_not_taken(&self.instruction),
            _ => Cost::ZERO,
        }
    }
}

impl Block {
    pub(super) fn plan_charges(&mut self) {
        let ram_cycle = self.ram_cycle;
        let longest = |step: &Step| {
            (step.time.fixed + step.time.variable + step.cost_on_path()).length(ram_cycle)
        };
        let (mut first, mut credit) = (0, Ticks::ZERO);
        while first < self.steps.len() {
            let (mut end, mut time) = (first + 1, longest(&self.steps[first]));
            while let Some(next) = self.steps.get(end).map(longest)
                && time + next <= CHARGE_INTERVAL
            {
                (end, time) = (end + 1, time + next);
            }
            let needed = Ticks::of(time) + Ticks((end - first) as i32);
            self.steps[first].charge = Some(needed - credit);
            credit = needed;
            for number in first..end {
                self.steps[number].credit = credit;
                credit = self.credit_after(&self.steps[number], self.steps[number].cost_on_path());
            }
            first = end;
        }
    }

    /// Enters its jumps in the table of edges.
    pub(crate) fn add_edges(&mut self, exits: &mut Exits) {
        let mut earlier = Edge::NONE;
        for step in &mut self.steps {
            step.earlier_edge = earlier;
            if step.flow != Flow::Next {
                step.edge = exits.add_edge(earlier, step.instruction.address, step.target);
            }
            if step.takes_jump {
                earlier = step.edge;
            }
        }
    }

    pub(super) fn plan_flags(&mut self) {
        let mut live = FlagSet::ALL;
        for step in self.steps.iter_mut().rev() {
            let may_leave = step.flow != Flow::Next;
            step.live_flags = if may_leave { FlagSet::ALL } else { live };
            live = if may_leave || step.effects.may_stop || step.charge.is_some() {
                FlagSet::ALL
            } else {
                (live - step.effects.flags_replaced) | step.effects.flags_read
            };
        }
    }
}
