//! Finds the first line at which two traces differ, holding only the context in memory.

use std::collections::VecDeque;
use std::fmt;
use std::io::BufRead;

use serde_json::{Map, Value};

use super::reader::{LineError, TraceError, TraceReader, format_of, split_cycle};
use super::{TraceFormat, text};

/// How to compare two traces.
#[derive(Clone, Copy, Debug)]
pub struct DiffOptions {
    /// How many lines to show before and after the first difference.
    pub context: usize,
    /// Compare what ran and what it did, but not when.
    pub ignore_cycles: bool,
}

/// What comparing two traces found.
#[derive(Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The traces agree to their ends.
    Same {
        /// The length of each.
        lines: u64,
    },
    /// They do not.
    Diverged(Divergence),
}

/// The first difference between two traces. Displays like a hunk of a unified diff.
#[derive(Debug, PartialEq, Eq)]
pub struct Divergence {
    line: u64,
    before: VecDeque<String>,
    /// Each trace from the differing line on; empty for one that has ended.
    after: [Vec<String>; 2],
    fields: Vec<String>,
}

/// Compares two traces of the same format, text or JSON Lines.
pub fn compare_traces(
    mut first: TraceReader<impl BufRead>,
    mut second: TraceReader<impl BufRead>,
    options: DiffOptions,
) -> Result<Comparison, TraceError> {
    let mut before = VecDeque::new();
    let mut lines = 0;
    loop {
        let pair = (first.next_line()?, second.next_line()?);
        let fields = match &pair {
            (None, None) => return Ok(Comparison::Same { lines }),
            (Some(a), Some(b)) if lines == 0 && format_of(a) != format_of(b) => {
                return Err(second.error(LineError::Mixed));
            }
            (Some(a), Some(b)) => differing_fields(a, b, options),
            _ => Some(Vec::new()),
        };
        lines += 1;
        if let Some(fields) = fields {
            let after = [
                read_context(pair.0, first, options.context),
                read_context(pair.1, second, options.context),
            ];
            return Ok(Comparison::Diverged(Divergence { line: lines, before, after, fields }));
        }
        before.extend(pair.0);
        if before.len() > options.context {
            before.pop_front();
        }
    }
}

/// Damage after the first difference only shortens the context.
fn read_context(
    differing: Option<String>,
    mut rest: TraceReader<impl BufRead>,
    context: usize,
) -> Vec<String> {
    let rest = std::iter::from_fn(|| rest.next_line().ok()?);
    differing.into_iter().chain(rest.take(context)).collect()
}

/// The names of the fields in which two lines differ, or `None` if the lines count as equal.
fn differing_fields(a: &str, b: &str, options: DiffOptions) -> Option<Vec<String>> {
    let timeless = |line| split_cycle(line).unwrap_or(line);
    if a == b || options.ignore_cycles && timeless(a) == timeless(b) {
        return None;
    }
    let (a, b) = (fields(a), fields(b));
    let names = a.keys().chain(b.keys().filter(|name| !a.contains_key(*name)));
    let differing = names
        .filter(|name| a.get(*name) != b.get(*name))
        .filter(|name| !(options.ignore_cycles && *name == "cycle"));
    Some(differing.cloned().collect())
}

/// A line's fields by name. A line that was cut short has none.
fn fields(line: &str) -> Map<String, Value> {
    if format_of(line) == TraceFormat::Json {
        serde_json::from_str(line).unwrap_or_default()
    } else {
        text::columns(line).into_iter().map(|(name, text)| (name.into(), text.into())).collect()
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@@ line {}", self.line)?;
        match &self.after {
            [first, _] if first.is_empty() => write!(f, ": the first trace has ended")?,
            [_, second] if second.is_empty() => write!(f, ": the second trace has ended")?,
            _ if self.fields.is_empty() => write!(f, " differs")?,
            _ => write!(f, " differs in: {}", self.fields.join(", "))?,
        }
        writeln!(f)?;
        for line in &self.before {
            writeln!(f, " {line}")?;
        }
        for (sign, lines) in ['-', '+'].into_iter().zip(&self.after) {
            for line in lines {
                writeln!(f, "{sign}{line}")?;
            }
        }
        Ok(())
    }
}
