//! `x68kit trace-diff`: the first difference between two traces.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use x68kit_debug::{Comparison, DiffOptions, TraceReader, compare_traces};
use x68kit_formats::printable;

use crate::console;

const EXAMPLES: &str = "\
The status is 0 if the traces agree, 1 if they differ, and 2 if one cannot be read.

Examples:
  x68kit trace-diff good.trace bad.trace
  x68kit trace-diff --ignore-cycles -C 20 good.jsonl bad.jsonl";

/// The status for a trace that cannot be read, as `diff` and `cmp` have it.
const TROUBLE: u8 = 2;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A trace that --trace wrote
    #[arg(value_name = "A")]
    first: PathBuf,
    /// Another, in the same format
    #[arg(value_name = "B")]
    second: PathBuf,
    /// How many lines to show before and after the first difference
    #[arg(short = 'C', long, value_name = "LINES", default_value = "5")]
    context: usize,
    /// Compare what ran and what it did, but not when
    #[arg(long)]
    ignore_cycles: bool,
}

impl Args {
    pub(crate) fn execute(&self) -> ExitCode {
        let (first, second) = (self.first.display(), self.second.display());
        let (text, status) = match self.compare() {
            Ok(Comparison::Same { lines }) => {
                (format!("the traces agree in all {lines} lines\n"), 0)
            }
            Ok(Comparison::Diverged(hunk)) => (format!("--- {first}\n+++ {second}\n{hunk}"), 1),
            Err(error) => {
                console::warn(&format!("{error:#}"));
                return TROUBLE.into();
            }
        };
        // A reader that leaves early does not change the verdict.
        let _ = io::stdout().write_all(printable::text(&text).as_bytes());
        status.into()
    }

    fn compare(&self) -> anyhow::Result<Comparison> {
        let [first, second] = [&self.first, &self.second].map(|path| {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            anyhow::Ok(TraceReader::new(name, BufReader::with_capacity(1 << 16, file)))
        });
        let options = DiffOptions { context: self.context, ignore_cycles: self.ignore_cycles };
        Ok(compare_traces(first?, second?, options)?)
    }
}
