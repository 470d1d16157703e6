//! A region: the guest code that becomes one host function, as a graph of instructions.

pub(crate) mod cycles;
mod effects;
mod explore;
mod plan;
mod source;

use std::ops::Range;

use x68kit_m68k::{Address, Instruction, Ram, Subcycles};

use crate::context::EntryPoint;
pub(crate) use effects::{Effects, FlagSet};
pub(crate) use explore::MIN_WINDOW_BYTES;
pub(crate) use plan::{NodePlan, Plan};
pub(crate) use source::Source;

pub(crate) struct Region {
    pub(crate) entry: EntryPoint,
    /// The memory that the CPU may use, in the state that the region is for.
    pub(crate) window: Range<u32>,
    /// The length of a bus cycle there.
    pub(crate) ram_cycle: Subcycles,
    /// The first is the entry. A subroutine has its own nodes for each call that is followed.
    pub(crate) nodes: Vec<Node>,
    pub(crate) source: Source,
}

pub(crate) struct Node {
    pub(crate) instruction: Instruction,
    /// The way to the following instruction.
    pub(crate) next: Option<Edge>,
    /// The way of a jump. If its target is computed, this is a guess that has to be checked.
    pub(crate) taken: Option<Edge>,
}

/// A way from one instruction to another. The CPU can always fetch from its target.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) target: Address,
    pub(crate) route: Route,
}

#[derive(Clone, Copy)]
pub(crate) enum Route {
    Node(usize),
    /// To the region that starts there, if there is one by then.
    Link,
    Interpreter,
}

impl Node {
    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        [self.next, self.taken].into_iter().flatten()
    }

    /// The nodes that may come next.
    pub(crate) fn successors(&self) -> impl Iterator<Item = usize> + use<> {
        self.edges().filter_map(|edge| match edge.route {
            Route::Node(node) => Some(node),
            Route::Link | Route::Interpreter => None,
        })
    }
}

impl Region {
    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        self.nodes.iter().map(|node| node.instruction.address)
    }

    /// Whether exploring `ram` now would find the same code.
    pub(crate) fn is_current(&self, ram: &Ram) -> bool {
        self.window == ram.accessible(self.entry.supervisor) && self.source.is_current(ram)
    }
}
