//! Checks, in GCC's output, that registers keep their values for as long as the calling convention
//! needs them. `lower::registers` explains the marks.

use std::collections::{HashMap, HashSet};

use super::assembly::{function_label, is_instruction};
use crate::error::{BuildError, Built};
use crate::lower::{ARGUMENTS_MARK, GIVES_MARK, LOADED_MARK, RESULTS_MARK, TAKEN_MARK, USES_MARK};

const MARKS: [&str; 4] = [LOADED_MARK, USES_MARK, GIVES_MARK, TAKEN_MARK];

fn is_call(instruction: &str) -> bool {
    ["jsr", "jbsr", "bsr", "trap"].iter().any(|name| instruction.starts_with(name))
}

/// Whether an instruction may change one of the `registers`, which are separated by spaces.
fn disturbs(instruction: &str, registers: &str) -> bool {
    let is_save = instruction.ends_with(",-(%sp)") || instruction.ends_with(",(%sp)");
    let is_named = |register| instruction.contains(&format!("%{register}"));
    is_call(instruction) || !is_save && registers.split_whitespace().any(is_named)
}

/// Whether each operand is in the register that it asked for, as in `d0=%d0`.
fn is_in_place(pairs: &str) -> bool {
    pairs.split_whitespace().all(|pair| pair.split_once("=%").is_some_and(|(a, b)| a == b))
}

/// The instructions and marks of a file, and where its labels are among them.
struct Listing<'a> {
    lines: Vec<&'a str>,
    labels: HashMap<&'a str, usize>,
}

impl<'a> Listing<'a> {
    /// The first line that `is_wrong`, on any path from line `start` to one that starts with `end`.
    fn intruder(
        &self,
        start: usize,
        end: &str,
        is_wrong: impl Fn(&str) -> bool,
    ) -> Option<&'a str> {
        let (mut pending, mut seen) = (vec![start], HashSet::new());
        while let Some(index) = pending.pop() {
            let Some(&line) = self.lines.get(index) else { return Some("the end of the file") };
            if line.starts_with(end) || !seen.insert(index) {
                continue;
            }
            let (name, operand) = line.split_once(' ').unwrap_or((line, ""));
            let is_mark = MARKS.iter().any(|mark| line.starts_with(mark));
            if is_mark || is_wrong(line) || matches!(name, "rts" | "jmp") {
                return Some(line);
            }
            pending.extend(operand.rsplit(',').next().and_then(|label| self.labels.get(label)));
            pending.extend((name != "jra").then_some(index + 1));
        }
        None
    }

    /// What breaks the promise of line `index`, in a function that starts at line `entry`.
    fn check(&self, entry: usize, index: usize) -> Option<&'a str> {
        let line = self.lines[index];
        let pairs = line.strip_prefix(USES_MARK).or_else(|| line.strip_prefix(GIVES_MARK));
        if pairs.is_some_and(|pairs| !is_in_place(pairs)) {
            Some(line)
        } else if line.starts_with(LOADED_MARK) {
            self.intruder(index + 1, USES_MARK, is_call)
        } else if line.starts_with(GIVES_MARK) {
            self.intruder(index + 1, TAKEN_MARK, is_call)
        } else if let Some(registers) = line.strip_prefix(ARGUMENTS_MARK) {
            // GCC does not know that registers are in use before this mark, or after the next.
            self.intruder(entry, ARGUMENTS_MARK, |earlier| disturbs(earlier, registers))
        } else {
            let registers = line.strip_prefix(RESULTS_MARK)?;
            self.intruder(index + 1, "rts", |later| disturbs(later, registers))
        }
    }
}

pub(super) fn check(assembly: &str) -> Built<()> {
    let mut listing = Listing { lines: Vec::new(), labels: HashMap::new() };
    let mut functions = Vec::new();
    for line in assembly.lines() {
        if let Some(label) = function_label(line) {
            functions.push((label, listing.lines.len()));
        } else if let Some(label) = line.strip_suffix(':').filter(|label| label.starts_with('.')) {
            listing.labels.insert(label, listing.lines.len());
        } else if is_instruction(line) || line.starts_with("\t|") {
            listing.lines.push(line.trim());
        }
    }
    let ends = functions.iter().skip(1).map(|(_, entry)| *entry).chain([listing.lines.len()]);
    for (&(function, entry), end) in functions.iter().zip(ends) {
        if let Some(line) = (entry..end).find_map(|index| listing.check(entry, index)) {
            let function = rustc_demangle::demangle(function);
            return Err(BuildError::Refused(format!(
                "in `{function:#}`, GCC put `{line}` where registers hold arguments or results"
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The call's second half is shared, as GCC's cross-jumping leaves it.
    const FUNCTION: &str = "f:
\tmove.l %d3,-(%sp)
@prologue\t| arguments d0 d3
\t| gives d0=%d0 d3=%d3
\t| taken
\tjsr __umoddi3
\t| loaded
@loaded\tjra .L2
\tjsr __muldi3
.L2:
@shared\t| uses d0=%d0
\tjbsr g
\t| gives d0=%d0
@given\t| taken
\t| loaded
\t| uses d0=%d0
\t| results d0
\tjra .L3
.L3:
@epilogue\tmove.l (%sp)+,%d3
\trts
";

    fn with(place: &str, instruction: &str) -> Built<()> {
        let mut text = FUNCTION.replace(&format!("@{place}"), &format!("\t{instruction}\n"));
        for other in ["@prologue", "@loaded", "@shared", "@given", "@epilogue"] {
            text = text.replace(other, "");
        }
        check(&text)
    }

    #[test]
    fn no_call_may_come_between_a_register_and_its_use() {
        for place in ["prologue", "loaded", "shared", "given", "epilogue"] {
            with(place, "move.l %d5,%d6").unwrap();
            let refusal = with(place, "jsr __lshrdi3").unwrap_err().to_string();
            assert!(refusal.contains("in `f`, GCC put `jsr __lshrdi3`"), "{place}: {refusal}");
        }
    }

    #[test]
    fn registers_in_use_may_only_be_saved_before_the_arguments_and_after_the_results() {
        for place in ["prologue", "epilogue"] {
            assert!(with(place, "moveq #1,%d0").unwrap_err().to_string().contains("moveq"));
        }
    }

    #[test]
    fn an_operand_in_another_register_is_refused() {
        assert!(with("shared", "| uses d0=%d4").unwrap_err().to_string().contains("d0=%d4"));
    }
}
