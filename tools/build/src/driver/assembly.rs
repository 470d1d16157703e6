//! Adjusts GCC's assembly before it is assembled.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::debug_info::plain_path;
use crate::lower::c_name;

pub(super) fn is_instruction(line: &str) -> bool {
    line.starts_with('\t') && !line.trim_start().starts_with(['.', '|']) && !line.trim().is_empty()
}

pub(super) fn function_label(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|label| !label.starts_with(['.', '\t', '|']))
}

/// Has each function for which `large_frame` gives a size check that so much stack is left, before
/// its prologue writes there. All registers may hold arguments, and the difference may be negative.
pub(super) fn check_large_frames(
    assembly: &str,
    large_frame: impl Fn(&str) -> Option<u32>,
) -> String {
    let (mut text, mut pending) = (String::with_capacity(assembly.len()), None);
    for line in assembly.lines() {
        if let Some(label) = function_label(line) {
            pending = large_frame(label);
        } else if let Some(size) = pending.take_if(|_| is_instruction(line)) {
            let _ = writeln!(
                text,
                "\tmove.l %d0,-(%sp)\n\t.cfi_adjust_cfa_offset 4\n\tmove.l %sp,%d0\n\
                 \tsub.l #{size},%d0\n\tcmp.l x68kit_stack_limit,%d0\n\tmovem.l (%sp)+,%d0\n\
                 \t.cfi_adjust_cfa_offset -4\n\tjlt x68kit_stack_overflow"
            );
        }
        let _ = writeln!(text, "{line}");
    }
    text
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
        .filter_map(|label| Some((label, plain_path(label)?.join("::"))))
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
