//! Finds the functions that GCC's combiner may have got wrong, to compile them again without it.
//!
//! It has two faults on the 68000. One is in [`alignment`]. The other is to fold `x << 32` into the
//! push of a 64-bit argument: the patterns for that move the stack pointer first, and then read `x`
//! at its old offset.

use std::collections::BTreeSet;

use super::alignment;
use super::assembly::{function_label, is_instruction};

/// The flag that turns off the combiner where that is needed, given GCC's annotated assembly.
pub(super) fn remedy(annotated: &str) -> Option<String> {
    let suspects = &alignment::suspects(annotated) | &shifted_pushes(annotated);
    // GCC knows a function that is named with `asm` by a star and that name.
    let names: Vec<_> = suspects.iter().map(|name| format!("{name},*{name}")).collect();
    (!names.is_empty()).then(|| format!("-fdisable-rtl-combine={}", names.join(",")))
}

/// The functions that push a zero and then read the stack, or that make room for an argument of eight
/// bytes and then take its address. Most of them are sound.
fn shifted_pushes(annotated: &str) -> BTreeSet<&str> {
    let (mut function, mut found) = ("", BTreeSet::new());
    let (mut previous, mut is_for_arguments) = (("", false), false);
    for line in annotated.lines() {
        function = function_label(line).unwrap_or(function);
        is_for_arguments |= line.contains("REG_ARGS_SIZE");
        if !is_instruction(line) {
            continue;
        }
        let instruction = line.split_once("\t| ").map_or(line, |(code, _)| code).trim();
        let is_suspect = match previous {
            ("clr.l -(%sp)", _) => instruction.trim_end_matches(",-(%sp)").contains("(%sp"),
            ("subq.l #8,%sp", true) => instruction.starts_with("move.l %sp,%a"),
            _ => false,
        };
        if is_suspect {
            found.insert(function);
        }
        previous = (instruction, std::mem::take(&mut is_for_arguments));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_shifted_push_is_found() {
        let text = "\
long_long:
\tclr.l -(%sp)\t| 7\t[c=8]  *movsi_const0_68000_10/2
\t.cfi_def_cfa_offset 336
|(insn 8 7 9 (set (mem:SI (pre_dec:SI (reg/f:SI 15 %sp)) [0  S4 A16])
\tmove.l 58(%sp),-(%sp)\t| 8\t[c=8]  *movsi_m68k2/0
short:
\tclr.l -(%sp)\t| 9\t[c=24]  ashldi_sexthi/0
\tmove.w 10(%sp),%a0
long:
|     (expr_list:REG_ARGS_SIZE (const_int 8 [0x8])
\tsubq.l #8,%sp\t| 24\t[c=4]  *addsi3_internal/1
\tmove.l %sp,%a0\t| 25\t[c=4]  *movsi_m68k/0
sound:
\tsubq.l #8,%sp\t| 5\t[c=4]  *addsi3_internal/1
\tmove.l %sp,%a0\t| 6\t[c=4]  *movsi_m68k/0
\tclr.l -(%sp)\t| 7\t[c=8]  *movsi_const0_68000_10/2
\tmove.l %d0,-(%sp)\t| 8\t[c=8]  *movsi_m68k2/0
";
        assert_eq!(shifted_pushes(text), ["long", "long_long", "short"].into());
    }
}
