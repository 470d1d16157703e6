//! Checks and adjusts GCC's assembly before it is assembled.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::error::{BuildError, Built};
use crate::lower::{ARGUMENTS_MARK, RESULTS_MARK, c_name};

fn is_instruction(line: &str) -> bool {
    line.starts_with('\t') && !line.trim_start().starts_with(['.', '|']) && !line.trim().is_empty()
}

pub(super) fn function_label(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|label| !label.starts_with(['.', '\t', '|']))
}

/// Whether an instruction may change one of the `registers`, which are separated by spaces.
fn disturbs(instruction: &str, registers: &str) -> bool {
    let is_call = ["jsr", "jbsr"].iter().any(|name| instruction.starts_with(name));
    let is_save = instruction.ends_with(",-(%sp)") || instruction.ends_with(",(%sp)");
    let is_named = |register| instruction.contains(&format!("%{register}"));
    is_call || !is_save && registers.split_whitespace().any(is_named)
}

/// GCC does not know that registers hold arguments before the first mark, and results after the
/// second. It has no reason to touch them there; this makes sure that it has not.
pub(super) fn check_convention(assembly: &str) -> Built<()> {
    let (mut function, mut so_far, mut results) = ("", Vec::<&str>::new(), None::<&str>);
    for line in assembly.lines() {
        let text = line.trim();
        let mut intruder = None;
        if let Some(label) = function_label(line) {
            (function, so_far, results) = (label, Vec::new(), None);
        } else if let Some(registers) = text.strip_prefix(ARGUMENTS_MARK) {
            intruder = so_far.iter().copied().find(|earlier| disturbs(earlier, registers));
        } else if let Some(registers) = text.strip_prefix(RESULTS_MARK) {
            results = Some(registers);
        } else if text == "rts" || text.starts_with("jra ") {
            results = None;
        } else if is_instruction(line) {
            so_far.push(text);
            intruder = results.filter(|registers| disturbs(text, registers)).map(|_| text);
        }
        if let Some(instruction) = intruder {
            let function = rustc_demangle::demangle(function);
            return Err(BuildError::Refused(format!(
                "in `{function:#}`, GCC put `{instruction}` where registers hold arguments or results"
            )));
        }
    }
    Ok(())
}

/// The assembler shortens a call to a `bsr` only if its target is a local label, so each function
/// gets one as well.
pub(super) fn shorten_calls(assembly: &str) -> String {
    let defined: HashSet<_> = assembly.lines().filter_map(function_label).collect();
    let mut text = String::with_capacity(assembly.len());
    for line in assembly.lines() {
        let _ = match (function_label(line), line.strip_prefix("\tjbsr ")) {
            (Some(label), _) => writeln!(text, "{line}\n.Lnear.{label}:"),
            (_, Some(callee)) if defined.contains(callee) => {
                writeln!(text, "\tjbsr .Lnear.{callee}")
            }
            _ => writeln!(text, "{line}"),
        };
    }
    text
}

/// Gives functions their Rust paths in the debug information, as gdb takes them for C's.
pub(super) fn demangle_debug_names(assembly: &str) -> String {
    let labels = assembly.lines().filter_map(function_label);
    let paths: HashMap<_, _> = labels
        .filter_map(|label| {
            Some((label, format!("{:#}", rustc_demangle::try_demangle(label).ok()?)))
        })
        .flat_map(|(label, path)| [(label.to_owned(), path.clone()), (c_name("fn", label), path)])
        .collect();
    let mut text = String::with_capacity(assembly.len());
    for line in assembly.lines() {
        let string = line.strip_prefix("\t.string\t\"").and_then(|rest| rest.strip_suffix('"'));
        let _ = match string.and_then(|name| paths.get(name)) {
            Some(path) => writeln!(text, "\t.string\t\"{}\"", path.replace(['"', '\\'], "")),
            None => writeln!(text, "{line}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn function(prologue: &str, epilogue: &str) -> String {
        format!(
            "f:\n\t{prologue}\n\t{ARGUMENTS_MARK} d0 d3\n\tnot.l %d0\n\t{RESULTS_MARK} d0\n\t{epilogue}\n\trts\n"
        )
    }

    #[test]
    fn registers_in_use_may_only_be_saved_outside_the_marks() {
        assert!(check_convention(&function("move.l %d3,-(%sp)", "move.l (%sp)+,%d3")).is_ok());
        for bad in
            [function("moveq #1,%d0", "addq.l #4,%sp"), function("subq.l #4,%sp", "moveq #1,%d0")]
        {
            assert!(check_convention(&bad).unwrap_err().to_string().contains("`moveq #1,%d0`"));
        }
    }
}
