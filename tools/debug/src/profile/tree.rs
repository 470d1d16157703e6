//! Cycles by call path.

use std::collections::HashMap;

/// A function's place in [`CallTree::names`].
pub(super) type Function = usize;
/// A call path, as its last node's place in [`CallTree::nodes`].
pub(super) type Path = usize;

/// The empty path.
pub(super) const ROOT: Path = 0;

struct Node {
    parent: Path,
    function: Function,
    cycles: u64,
}

/// What one function has cost.
pub(super) struct Cost<'a> {
    pub(super) name: &'a str,
    /// In its own code.
    pub(super) own: u64,
    /// With all that it called. A cycle counts once however deep the recursion.
    pub(super) total: u64,
}

pub(super) struct CallTree {
    names: Vec<String>,
    functions: HashMap<String, Function>,
    nodes: Vec<Node>,
    children: HashMap<(Path, Function), Path>,
}

impl Default for CallTree {
    fn default() -> Self {
        let root = Node { parent: ROOT, function: Function::MAX, cycles: 0 };
        Self {
            names: Vec::new(),
            functions: HashMap::new(),
            nodes: vec![root],
            children: HashMap::new(),
        }
    }
}

impl CallTree {
    pub(super) fn function(&mut self, name: String) -> Function {
        *self.functions.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }

    pub(super) fn name(&self, function: Function) -> &str {
        &self.names[function]
    }

    /// The path on which `callers` have called `function`. Direct recursion adds nothing to it.
    pub(super) fn extend(&mut self, callers: Path, function: Function) -> Path {
        if self.nodes[callers].function == function {
            return callers;
        }
        *self.children.entry((callers, function)).or_insert_with(|| {
            self.nodes.push(Node { parent: callers, function, cycles: 0 });
            self.nodes.len() - 1
        })
    }

    pub(super) fn charge(&mut self, path: Path, cycles: u64) {
        self.nodes[path].cycles += cycles;
    }

    /// The cost of every function, in no particular order.
    pub(super) fn costs(&self) -> Vec<Cost<'_>> {
        let mut costs: Vec<_> =
            self.names.iter().map(|name| Cost { name, own: 0, total: 0 }).collect();
        for (mut functions, cycles) in self.paths() {
            costs[functions[0]].own += cycles;
            functions.sort_unstable();
            functions.dedup();
            for function in functions {
                costs[function].total += cycles;
            }
        }
        costs.retain(|cost| cost.total > 0);
        costs
    }

    /// Every path that has cycles of its own, as names from the outermost caller inwards.
    pub(super) fn stacks(&self) -> impl Iterator<Item = (Vec<&str>, u64)> {
        self.paths().map(|(functions, cycles)| {
            (functions.iter().rev().map(|&function| &*self.names[function]).collect(), cycles)
        })
    }

    /// Innermost function first.
    fn paths(&self) -> impl Iterator<Item = (Vec<Function>, u64)> {
        self.nodes.iter().filter(|node| node.cycles > 0).map(|node| {
            let caller = |node: &&Node| (node.parent != ROOT).then(|| &self.nodes[node.parent]);
            let chain = std::iter::successors(Some(node), caller);
            (chain.map(|node| node.function).collect(), node.cycles)
        })
    }
}
