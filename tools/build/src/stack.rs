//! Where to check for stack overflow, and how much stack a program needs.
//!
//! The 68000 has no guard pages, and a check in every function would be slow. But the whole
//! program is known: with a check somewhere on every cycle of calls, the depth reached between two
//! checks has a bound, and that much is kept in reserve below the limit. A function with a large
//! frame checks that the frame fits before it takes it, so the reserve stays small.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, DfsPostOrder, Walker};

use crate::lower::Lowered;
use crate::program::{ADDRESS_SPACE, Symbol};

/// A larger frame is checked before it is taken.
pub(crate) const MAX_UNCHECKED_FRAME: u32 = 1024;
/// Exit hooks run in the reserve when the stack is given up, so it grows to this for their sake.
const MAX_HOOK_RESERVE: u32 = 64 * 1024;
const RETURN_ADDRESS_BYTES: u32 = 4;

/// Stands for a call through a pointer, and so calls each function whose address is taken.
const POINTER: &str = "";

pub(crate) struct CallGraph {
    graph: DiGraph<String, ()>,
    pointer: NodeIndex,
    /// Each function comes after its callees, but for those that close a cycle.
    bottom_up: Vec<NodeIndex>,
    checked: BTreeSet<String>,
}

/// In bytes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct StackSizes {
    /// Below the limit: the most that is used between two checks.
    pub(crate) reserve: u32,
    /// Above the limit: the deepest chain of direct calls, without which a program is not started.
    pub(crate) least: u32,
    /// Above the limit, if there is room: the same, with an estimate for calls through pointers.
    pub(crate) wanted: u32,
    /// Above the limit of the interrupt handlers, which are called through a pointer.
    pub(crate) handlers: u32,
}

impl CallGraph {
    pub(crate) fn new<'a>(
        functions: &'a [Lowered],
        in_statics: impl Iterator<Item = &'a Symbol>,
    ) -> Self {
        let callees = |function: &'a Lowered| {
            let direct = function.callees.iter().map(|callee| &*callee.label);
            (&*function.label, direct.chain(function.calls_indirectly.then_some(POINTER)).collect())
        };
        let addresses = functions.iter().flat_map(|function| &function.addresses).chain(in_statics);
        let pointer = (POINTER, addresses.map(|symbol| &*symbol.label).collect());
        Self::analyse(&functions.iter().map(callees).chain([pointer]).collect())
    }

    /// Checks each function that calls through a pointer, and the target of each back edge.
    fn analyse(calls: &BTreeMap<&str, BTreeSet<&str>>) -> Self {
        let mut graph = DiGraph::new();
        let nodes: BTreeMap<_, _> =
            calls.keys().map(|&label| (label, graph.add_node(label.to_owned()))).collect();
        for (caller, callees) in calls {
            let known = callees.iter().filter_map(|callee| nodes.get(callee));
            graph.extend_with_edges(known.map(|callee| (nodes[caller], *callee)));
        }
        let pointer = nodes[POINTER];

        let (mut search, mut bottom_up) = (DfsPostOrder::empty(&graph), Vec::new());
        search.discovered.insert(pointer.index());
        search.finished.insert(pointer.index());
        let (mut checked, mut finished) = (BTreeSet::new(), BTreeSet::new());
        for root in graph.node_indices() {
            search.move_to(root);
            while let Some(node) = search.next(&graph) {
                let open = graph.neighbors(node).filter(|callee| !finished.contains(callee));
                checked.extend(open.map(|it| graph[if it == pointer { node } else { it }].clone()));
                finished.insert(node);
                bottom_up.push(node);
            }
        }
        Self { graph, pointer, bottom_up, checked }
    }

    pub(crate) fn is_checked(&self, label: &str) -> bool {
        self.checked.contains(label)
    }

    pub(crate) fn sizes(&self, frame_size: impl Fn(&str) -> u32) -> StackSizes {
        let own = |node: NodeIndex| frame_size(&self.graph[node]);
        let frame = |node| own(node).saturating_add(RETURN_ADDRESS_BYTES);
        // An ordinary check follows its function's prologue, so that function's frame counts too.
        let to_next_check = |node, below: u32| match own(node) {
            size if size > MAX_UNCHECKED_FRAME => RETURN_ADDRESS_BYTES,
            _ if self.is_checked(&self.graph[node]) => frame(node),
            _ => frame(node).saturating_add(below),
        };
        let to_next_check = self.deepest(|node| to_next_check(node, 0), to_next_check);
        let direct = self.deepest(|_| 0, |node, below| frame(node).saturating_add(below));
        let least = direct.iter().copied().max().unwrap_or(0);
        let by_pointer = Dfs::new(&self.graph, self.pointer).iter(&self.graph);
        let by_pointer = by_pointer.map(|node| direct[node.index()]).max().unwrap_or(0);
        let estimates = self.estimates(frame, &direct);
        StackSizes {
            reserve: to_next_check.into_iter().fold(by_pointer.min(MAX_HOOK_RESERVE), u32::max),
            least,
            wanted: estimates.iter().copied().fold(least, u32::max),
            handlers: estimates[self.pointer.index()].max(by_pointer),
        }
    }

    /// A `depth` for each function, from the greatest among its direct callees. One that is called
    /// again, further down a cycle, counts there for `again`.
    fn deepest(
        &self,
        again: impl Fn(NodeIndex) -> u32,
        depth: impl Fn(NodeIndex, u32) -> u32,
    ) -> Vec<u32> {
        let mut depths: Vec<_> = self.graph.node_indices().map(again).collect();
        for &node in &self.bottom_up {
            let below = self.graph.neighbors(node).map(|callee| depths[callee.index()]).max();
            depths[node.index()] = depth(node, below.unwrap_or(0)).min(ADDRESS_SPACE);
        }
        depths
    }

    /// Without recursion, a chain passes each function of a cycle at most once. But calls through
    /// pointers seem to join unrelated functions in one cycle, which counts for at most two chains.
    fn estimates(&self, frame: impl Fn(NodeIndex) -> u32, direct: &[u32]) -> Vec<u32> {
        let mut depths = vec![0; self.graph.node_count()];
        for cycle in kosaraju_scc(&self.graph) {
            let all = cycle.iter().map(|&node| frame(node)).fold(0, u32::saturating_add);
            let longest = cycle.iter().map(|node| direct[node.index()]).max().unwrap_or(0);
            let callees = cycle.iter().flat_map(|&node| self.graph.neighbors(node));
            let below = callees.map(|callee| depths[callee.index()]).max().unwrap_or(0);
            for node in cycle {
                depths[node.index()] = (all.min(2 * longest) + below).min(ADDRESS_SPACE);
            }
        }
        depths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function's name, frame with its return address, and callees.
    fn analyse(functions: &[(&str, u32, &[&str])]) -> (Vec<String>, StackSizes) {
        let calls = functions.iter().map(|it| (it.0, it.2.iter().copied().collect()));
        let graph = CallGraph::analyse(&calls.collect());
        let frame = |name: &str| functions.iter().find(|it| it.0 == name).unwrap().1 - 4;
        (graph.checked.iter().cloned().collect(), graph.sizes(frame))
    }

    #[test]
    fn one_check_breaks_a_cycle_and_the_reserve_covers_the_longest_unchecked_chain() {
        let (checked, sizes) = analyse(&[
            ("even", 500, &["odd"]),
            ("odd", 20, &["even", "leaf"]),
            ("leaf", 300, &[]),
            ("main", 10, &["even", "tick"]),
            ("tick", 8, &[]),
            (POINTER, 4, &["tick"]),
        ]);
        assert_eq!(checked, ["even"]);
        assert_eq!(sizes, StackSizes { reserve: 20 + 500, least: 830, wanted: 830, handlers: 8 });
    }

    #[test]
    fn a_large_frame_counts_once_even_above_a_check() {
        let (checked, sizes) = analyse(&[
            ("main", 100, &["large"]),
            ("large", 5_000_000, &["print"]),
            ("print", 40, &[POINTER]),
            ("display", 20, &["print"]),
            (POINTER, 4, &["display"]),
        ]);
        assert_eq!(checked, ["print"]);
        let (least, wanted) = (5_000_140, 5_000_164);
        assert_eq!(sizes, StackSizes { reserve: 104, least, wanted, handlers: 64 });
    }
}
