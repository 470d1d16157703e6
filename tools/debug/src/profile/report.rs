//! A finished profile, and the two forms that it is written in.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::tree::CallTree;
use crate::symbols::SourceLine;

/// Where every cycle of a run went.
pub(crate) struct Profile {
    pub(super) tree: CallTree,
    pub(super) lines: BTreeMap<SourceLine, u64>,
}

impl Profile {
    /// Writes the cycles by function and, for a program with DWARF, by source line.
    pub(crate) fn write_table(&self, mut out: impl Write) -> io::Result<()> {
        let mut costs = self.tree.costs();
        costs.sort_by_key(|cost| (Reverse(cost.own), cost.name));
        let all: u64 = costs.iter().map(|cost| cost.own).sum();
        let share =
            |cycles: u64| format!("{cycles:>14} {:>6.2}%", 100.0 * cycles as f64 / all as f64);

        writeln!(out, "# x68kit profile, version 1: {all} cycles")?;
        writeln!(out, "\n#{:>13} {:>7} {:>14} {:>7}  function", "self", "", "total", "")?;
        for cost in costs {
            writeln!(out, "{} {}  {}", share(cost.own), share(cost.total), cost.name)?;
        }
        if !self.lines.is_empty() {
            let mut lines: Vec<_> =
                self.lines.iter().map(|(line, &cycles)| (line.to_string(), cycles)).collect();
            lines.push(("(no source)".into(), all - self.lines.values().sum::<u64>()));
            lines.sort_by_key(|&(_, cycles)| Reverse(cycles));
            writeln!(out, "\n#{:>13} {:>7}  source line", "self", "")?;
            for (line, cycles) in lines {
                writeln!(out, "{}  {line}", share(cycles))?;
            }
        }
        out.flush()
    }

    /// Writes folded stacks, `outer;inner cycles`, which flame-graph viewers open.
    pub(crate) fn write_folded(&self, mut out: impl Write) -> io::Result<()> {
        for (names, cycles) in self.tree.stacks() {
            // Rust's array types have a semicolon in their names.
            let names: Vec<_> = names.iter().map(|name| name.replace(';', ",")).collect();
            writeln!(out, "{} {cycles}", names.join(";"))?;
        }
        out.flush()
    }
}
