//! Where to check for stack overflow, and how much room the unchecked calls need.
//!
//! The 68000 has no guard pages, and a check in every function would be slow. But the whole
//! program is known: with a check somewhere on every cycle of calls, the depth reached between two
//! checks has a bound, and that much is kept in reserve below the limit.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::lower::Lowered;
use crate::program::Symbol;

const RETURN_ADDRESS_BYTES: u32 = 4;

struct Node {
    callees: Vec<String>,
    calls_indirectly: bool,
}

pub(crate) struct CallGraph {
    nodes: BTreeMap<String, Node>,
    address_taken: BTreeSet<String>,
    checked: BTreeSet<String>,
    /// Each function comes after its unchecked callees.
    bottom_up: Vec<String>,
}

/// The most bytes of stack used between two checks.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Reserves {
    pub(crate) program: u32,
    /// Counting only what an interrupt handler could reach, which is called through a pointer.
    pub(crate) handlers: u32,
}

impl CallGraph {
    pub(crate) fn new<'a>(
        functions: &'a [Lowered],
        in_statics: impl Iterator<Item = &'a Symbol>,
    ) -> Self {
        let node = |function: &Lowered| {
            let callees = function.callees.iter().map(|callee| callee.label.clone()).collect();
            (function.label.clone(), Node { callees, calls_indirectly: function.calls_indirectly })
        };
        let addresses = functions.iter().flat_map(|function| &function.addresses).chain(in_statics);
        Self::analyse(
            functions.iter().map(node).collect(),
            addresses.map(|it| it.label.clone()).collect(),
        )
    }

    /// Checks each function that calls through a pointer, and the target of each back edge.
    fn analyse(nodes: BTreeMap<String, Node>, address_taken: BTreeSet<String>) -> Self {
        let indirect = nodes.iter().filter(|(_, node)| node.calls_indirectly);
        let mut checked: BTreeSet<_> = indirect.map(|(label, _)| label.clone()).collect();
        let mut bottom_up = Vec::new();
        let mut is_finished = HashMap::new();
        for (root, node) in &nodes {
            if is_finished.contains_key(root) {
                continue;
            }
            is_finished.insert(root, false);
            let mut path = vec![(root, node.callees.iter())];
            while let Some((label, callees)) = path.last_mut() {
                let Some(callee) = callees.next() else {
                    is_finished.insert(*label, true);
                    bottom_up.push(label.clone());
                    path.pop();
                    continue;
                };
                match (is_finished.get(callee), nodes.get(callee)) {
                    (Some(false), _) => drop(checked.insert(callee.clone())),
                    (None, Some(node)) => {
                        is_finished.insert(callee, false);
                        path.push((callee, node.callees.iter()));
                    }
                    _ => {}
                }
            }
        }
        Self { nodes, address_taken, checked, bottom_up }
    }

    pub(crate) fn is_checked(&self, label: &str) -> bool {
        self.checked.contains(label)
    }

    /// A check follows its function's prologue, so the frame of a checked function counts too.
    pub(crate) fn reserves(&self, frame_size: impl Fn(&str) -> u32) -> Reserves {
        let frame = |label: &str| frame_size(label).saturating_add(RETURN_ADDRESS_BYTES);
        // From entering a function to the next check.
        let mut depths: HashMap<&str, u32> = HashMap::new();
        for label in &self.bottom_up {
            let callees = self.nodes[label].callees.iter().filter(|_| !self.is_checked(label));
            let below = callees
                .map(|callee| depths.get(&**callee).copied().unwrap_or_else(|| frame(callee)));
            depths.insert(label, frame(label).saturating_add(below.max().unwrap_or(0)));
        }
        let mut from_handlers = BTreeSet::new();
        let mut pending: Vec<_> = self.address_taken.iter().collect();
        while let Some(label) = pending.pop() {
            if let Some(node) =
                self.nodes.get(label).filter(|_| from_handlers.insert(label.as_str()))
            {
                pending.extend(&node.callees);
            }
        }
        Reserves {
            program: depths.values().copied().max().unwrap_or(0),
            handlers: from_handlers.iter().map(|label| depths[label]).max().unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_check_breaks_a_cycle_and_the_reserve_covers_the_longest_unchecked_chain() {
        let functions: [(&str, u32, &[&str]); 5] = [
            ("even", 10, &["odd"]),
            ("odd", 20, &["even", "leaf"]),
            ("leaf", 300, &[]),
            ("main", 100, &["even", "tick"]),
            ("tick", 8, &[]),
        ];
        let nodes = functions.iter().map(|(label, _, callees)| {
            let callees = callees.iter().map(ToString::to_string).collect();
            (label.to_string(), Node { callees, calls_indirectly: false })
        });
        let graph = CallGraph::analyse(nodes.collect(), ["tick".into()].into());
        assert_eq!(graph.checked, ["even".into()].into());
        let frames = |name: &str| functions.iter().find(|it| it.0 == name).unwrap().1;
        assert_eq!(graph.reserves(frames), Reserves { program: 24 + 304, handlers: 12 });
    }
}
