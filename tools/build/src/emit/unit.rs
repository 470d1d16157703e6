//! Gathers functions into C files.
//!
//! A function's file follows from its name alone. After an edit most files are therefore the same
//! as before, and need no compiling.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::fingerprint;
use crate::ir::MAX_INTEGER_BITS;
use crate::lower::{Lowered, c_name};
use crate::stack::CallGraph;

/// About this much C takes GCC half a second.
const UNIT_BYTES: usize = 120_000;

/// What every C file starts with.
pub(crate) fn prelude() -> String {
    let mut text = String::from(include_str!("../../runtime/prelude.h"));
    // A product is formed at twice its width to see whether it overflows.
    for words in 3..=2 * MAX_INTEGER_BITS / 32 {
        let _ = write!(text, "WIDE_TYPE({words}) ");
    }
    text + "\n"
}

pub(crate) fn units(functions: &[Lowered], calls: &CallGraph) -> Vec<String> {
    let size: usize = functions.iter().map(|function| function.body.len()).sum();
    let count = size.div_ceil(UNIT_BYTES).next_power_of_two();
    let mut groups = vec![Vec::new(); count];
    for function in functions {
        groups[(fingerprint(&function.label) % count as u64) as usize].push(function);
    }
    groups.retain(|group| !group.is_empty());
    groups.into_iter().map(|group| unit(group, calls)).collect()
}

fn unit(mut functions: Vec<&Lowered>, calls: &CallGraph) -> String {
    functions.sort_by_key(|function| &function.label);
    let mut text = prelude();
    let addresses: BTreeSet<_> =
        functions.iter().flat_map(|function| &function.addresses).collect();
    for symbol in addresses {
        let (name, label) = (c_name("at", &symbol.label), symbol.address());
        let _ = if symbol.is_indirect() {
            writeln!(text, "extern const ptr {name} asm(\"{label}\");")
        } else {
            let alignment = symbol.alignment;
            writeln!(
                text,
                "extern u8 {name}[] asm(\"{label}\") __attribute__((aligned({alignment})));"
            )
        };
    }
    for Lowered { label, place, head, body, prefers_size, alignment, .. } in functions {
        let name = c_name("fn", label);
        let cold = if *prefers_size { "cold, " } else { "" };
        let attributes = format!(" __attribute__(({cold}aligned({})))", alignment.max(&2));
        let check = if calls.is_checked(label) { "CHECK_STACK();" } else { "" };
        let _ = writeln!(
            text,
            "{place}void {name}(void) asm(\"{label}\"){attributes}; void {name}(void) {{ {head} {check}{body} }}"
        );
    }
    text
}
