//! Checks and adjusts GCC's assembly before it is assembled.

use std::collections::HashSet;
use std::fmt::Write;

use crate::error::{BuildError, Built};
use crate::lower::{ARGUMENTS_MARK, RESULTS_MARK};

fn is_instruction(line: &str) -> bool {
    line.starts_with('\t') && !line.trim_start().starts_with(['.', '|']) && !line.trim().is_empty()
}

pub(super) fn function_label(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|label| !label.starts_with(['.', '\t', '|']))
}

/// Whether all that an instruction does is make or unmake a stack frame.
fn only_handles_the_frame(instruction: &str) -> bool {
    instruction.ends_with("%sp")
        || instruction.ends_with("-(%sp)")
        || instruction.ends_with(",(%sp)") && instruction.starts_with("movem")
        || instruction.contains(" (%sp)+,")
        || instruction.starts_with("link")
        || instruction.starts_with("unlk")
}

/// GCC does not know that registers hold arguments before the first mark, and results after the
/// second. It has no reason to touch them there; this makes sure that it has not.
pub(super) fn check_convention(assembly: &str) -> Built<()> {
    let (mut function, mut before_arguments, mut holds_results) = ("", None, false);
    for line in assembly.lines() {
        let text = line.trim();
        let mut intruder = None;
        if let Some(label) = function_label(line) {
            (function, before_arguments, holds_results) = (label, None, false);
        } else if text == ARGUMENTS_MARK {
            intruder = before_arguments;
        } else if text == RESULTS_MARK {
            holds_results = true;
        } else if text == "rts" || text.starts_with("jra ") {
            holds_results = false;
        } else if is_instruction(line) && !only_handles_the_frame(text) {
            before_arguments = before_arguments.or(Some(text));
            intruder = holds_results.then_some(text);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn function(prologue: &str, epilogue: &str) -> String {
        format!(
            "f:\n\t{prologue}\n\t{ARGUMENTS_MARK}\n\tnot.l %d0\n\t{RESULTS_MARK}\n\t{epilogue}\n\trts\n"
        )
    }

    #[test]
    fn only_frame_handling_may_stand_outside_the_marks() {
        assert!(check_convention(&function("move.l %d3,-(%sp)", "move.l (%sp)+,%d3")).is_ok());
        for bad in
            [function("moveq #1,%d0", "addq.l #4,%sp"), function("subq.l #4,%sp", "moveq #1,%d0")]
        {
            assert!(check_convention(&bad).unwrap_err().to_string().contains("`moveq #1,%d0`"));
        }
    }
}
