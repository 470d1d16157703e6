//! Backward data-flow analysis for each instruction: the time that it may need, the
//! flags that matter, and the registers of its loop.

use std::cmp::Reverse;

use x68kit_m68k::Subcycles;

use super::{Effects, FlagSet, Node, Region, Route, cycles};

/// The most guest registers that stay in host registers around a loop.
const CARRIED_REGISTERS: usize = 8;
/// The clock is looked at about this often. The interpreter has to run whatever lies
/// between the last look and an event.
const CHECK_INTERVAL: Subcycles = Subcycles(200 * Subcycles::PER_CYCLE);

#[derive(Clone, Copy)]
pub(crate) struct NodePlan {
    /// Its place in an order in which every edge goes up, except those that close a loop.
    rank: usize,
    /// Whether more than one way leads here.
    pub(crate) is_join: bool,
    /// The most time from here to the next look at the clock.
    pub(crate) time_needed: Subcycles,
    /// The flags that may be read before they are replaced. Stopping reads them all.
    pub(crate) live_flags: FlagSet,
    /// The registers that arrive at a join in host registers.
    pub(crate) carried: u16,
    /// Those of them that need not have been stored.
    pub(crate) unsaved: u16,
}

pub(crate) struct Plan {
    pub(crate) steps: Vec<NodePlan>,
}

impl Plan {
    pub(crate) fn new(Region { nodes, ram_cycle, .. }: &Region) -> Self {
        let effects: Vec<_> = nodes.iter().map(|node| Effects::of(&node.instruction)).collect();
        let mut predecessors = vec![Vec::new(); nodes.len()];
        for (number, node) in nodes.iter().enumerate() {
            node.successors().for_each(|successor| predecessors[successor].push(number));
        }
        let step = |(number, ways): (usize, &Vec<usize>)| NodePlan {
            rank: 0,
            is_join: ways.len() + usize::from(number == 0) > 1,
            time_needed: Subcycles::ZERO,
            live_flags: FlagSet::ALL,
            carried: 0,
            unsaved: 0,
        };
        let mut plan = Self { steps: predecessors.iter().enumerate().map(step).collect() };
        let order = postorder(nodes);
        for (rank, &number) in order.iter().rev().enumerate() {
            plan.steps[number].rank = rank;
        }
        for &number in &order {
            plan.look_ahead(number, &nodes[number], &effects[number], *ram_cycle);
        }
        plan.choose_carried_registers(&predecessors, &effects);
        plan
    }

    /// Whether the clock is looked at on this edge, as it is on every one that closes a loop.
    pub(crate) fn checks_time(&self, from: usize, to: usize) -> bool {
        self.steps[to].rank <= self.steps[from].rank || self.steps[to].time_needed > CHECK_INTERVAL
    }

    /// Works out a step from those that follow it.
    fn look_ahead(&mut self, number: usize, node: &Node, effects: &Effects, ram_cycle: Subcycles) {
        let (mut time_after, mut live) = (Subcycles::ZERO, FlagSet::NONE);
        for edge in node.edges() {
            match edge.route {
                Route::Node(next) if !self.checks_time(number, next) => {
                    time_after = self.steps[next].time_needed.max(time_after);
                    live = live | self.steps[next].live_flags;
                }
                _ => live = FlagSet::ALL,
            }
        }
        let time = cycles::of(&node.instruction).expect("a region holds only timed instructions");
        let step = &mut self.steps[number];
        step.time_needed = (time.fixed + time.variable).length(ram_cycle) + time_after;
        if !effects.may_stop {
            step.live_flags = (live - effects.flags_replaced) | effects.flags_read;
        }
    }

    /// Gives each instruction the most used registers of the smallest loop around it.
    fn choose_carried_registers(&mut self, predecessors: &[Vec<usize>], effects: &[Effects]) {
        let mut loops: Vec<_> =
            (0..self.steps.len()).map(|head| self.loop_body(head, predecessors)).collect();
        loops.sort_by_key(|body| Reverse(body.len()));
        for body in loops.iter().filter(|body| !body.is_empty()) {
            let uses = |register: &u8| {
                body.iter().filter(|&&at| effects[at].registers_used >> register & 1 != 0).count()
            };
            let mut registers: Vec<u8> = (0..16).filter(|register| uses(register) > 0).collect();
            registers.sort_by_cached_key(|register| Reverse(uses(register)));
            let carried = registers.iter().take(CARRIED_REGISTERS).map(|number| 1 << number).sum();
            let written = body.iter().fold(0, |all, &at| all | effects[at].registers_written);
            for &at in body {
                (self.steps[at].carried, self.steps[at].unsaved) = (carried, carried & written);
            }
        }
    }

    /// The instructions that lead back to `head`, which are none unless a loop closes there.
    fn loop_body(&self, head: usize, predecessors: &[Vec<usize>]) -> Vec<usize> {
        let mut body = Vec::new();
        let mut waiting = predecessors[head].clone();
        while let Some(at) = waiting.pop() {
            if self.steps[at].rank >= self.steps[head].rank && !body.contains(&at) {
                body.push(at);
                waiting.extend(&predecessors[at]);
            }
        }
        body
    }
}

fn postorder(nodes: &[Node]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut seen = vec![false; nodes.len()];
    let mut path = vec![(0, nodes[0].successors())];
    seen[0] = true;
    while let Some((number, successors)) = path.last_mut() {
        if let Some(next) = successors.find(|&next| !seen[next]) {
            seen[next] = true;
            path.push((next, nodes[next].successors()));
        } else {
            order.push(*number);
            path.pop();
        }
    }
    order
}
