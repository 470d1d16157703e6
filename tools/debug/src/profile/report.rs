//! A finished profile, and the forms that it is written in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::flame_graph;
use super::tree::{CallTree, Function};
use crate::symbols::SourceLine;
use crate::{FrameLoad, paced};

const WORST_FRAMES: usize = 10;

/// Where every cycle of a run went.
pub(crate) struct Profile {
    pub(super) tree: CallTree,
    pub(super) lines: BTreeMap<SourceLine, u64>,
    pub(super) frames: Vec<FrameLoad>,
    /// By the frame's number, with its cycles.
    pub(super) heaviest: HashMap<u64, (Function, u64)>,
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
        self.write_frames(&mut out)?;
        out.flush()
    }

    /// The worst frames. Dropped frames in a row count as one.
    fn write_frames(&self, out: &mut impl Write) -> io::Result<()> {
        let frames = paced(&self.frames);
        let Some(first) = frames.first() else {
            return writeln!(out, "\n# {} frames, and none with time to spare", self.frames.len());
        };
        let sum = |frames: &[FrameLoad], part: fn(&FrameLoad) -> u64| {
            frames.iter().map(part).sum::<u64>()
        };
        let dropped = |frames: &[FrameLoad]| sum(frames, |frame| frame.is_dropped.into());
        let busy =
            |frames: &[FrameLoad]| sum(frames, |frame| frame.cycles.saturating_sub(frame.idle));
        let idle =
            sum(frames, |frame| frame.idle) as f64 / sum(frames, |frame| frame.cycles) as f64;
        writeln!(
            out,
            "\n# {} frames from frame {}: {} dropped, {:.2}% idle",
            frames.len(),
            first.number,
            dropped(frames),
            100.0 * idle
        )?;
        writeln!(
            out,
            "#{:>13} {:>14} {:>8} {:>8}  heaviest function",
            "frame", "busy", "", "dropped"
        )?;
        let mut runs: Vec<_> = frames.chunk_by(|a, b| a.is_dropped && b.is_dropped).collect();
        runs.sort_by_key(|run| Reverse(busy(run)));
        for run in runs.into_iter().take(WORST_FRAMES) {
            let heaviest = run.iter().filter_map(|frame| self.heaviest.get(&frame.number));
            let name = heaviest.max_by_key(|it| it.1).map_or("", |it| self.tree.name(it.0));
            let share = 100.0 * (busy(run) * run.len() as u64) as f64
                / sum(run, |frame| frame.cycles) as f64;
            writeln!(
                out,
                "{:>14} {:>14} {share:>7.1}% {:>8}  {name}",
                run[0].number,
                busy(run),
                dropped(run)
            )?;
        }
        Ok(())
    }

    pub(crate) fn write_flame_graph(&self, out: impl Write) -> io::Result<()> {
        flame_graph::write(&self.tree, out)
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
