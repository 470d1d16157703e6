//! Keeps GCC from reading or writing a word at an odd address.
//!
//! GCC for `m68k-linux` ignores `-mstrict-align`. The passes that would join bytes into words are
//! turned off, but the combiner, which is too useful for that, can still narrow a long to the word
//! in its middle. With `-dP` GCC states the alignment that it knows of each access, so each
//! function where that may have happened is found, and compiled again without the combiner.

use std::collections::BTreeSet;

use super::assembly::function_label;
use crate::error::{BuildError, Built};

/// How the attributes of an access end when it is larger than a byte and known to align to 8 bits.
const ODD_ENDINGS: [&str; 3] = [" S2 A8])", " S4 A8])", " S8 A8])"];

/// The parenthesised expression that ends `text`.
fn last_expression(text: &str) -> &str {
    let mut depth = 0;
    let start = text.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    });
    &text[start.unwrap_or(0)..]
}

/// GCC knows no alignment for the accesses that it makes up itself, which name no C expression.
/// They are even: they are jump tables, which are constant, or on the stack.
fn is_gccs_own(access: &str) -> bool {
    let is_nameless = access.rsplit_once(" S").is_some_and(|(before, _)| before.ends_with(' '));
    let is_table = access.starts_with("(mem/u/c");
    is_nameless && (is_table || access.contains("%sp") || !access.contains(") [0 "))
}

/// Whether an access starts at an odd offset into the C expression that it is a part of.
fn is_narrowed(access: &str) -> bool {
    let offset = access.rsplit_once(" S").and_then(|(before, _)| before.rsplit_once('+'));
    offset.and_then(|(_, offset)| offset.parse::<i32>().ok()).is_some_and(|it| it % 2 != 0)
}

/// The functions in GCC's annotated assembly that may access an odd address.
pub(super) fn suspects(annotated: &str) -> BTreeSet<&str> {
    functions_with(annotated, |access| !is_gccs_own(access))
}

/// Refuses what still takes the middle of a long, once the combiner is off. Any other suspect is an
/// access that the program itself makes, to bytes whose address it has found to be even.
pub(super) fn check(annotated: &str) -> Built<()> {
    functions_with(annotated, is_narrowed).first().map_or(Ok(()), |function| {
        let function = rustc_demangle::demangle(function);
        Err(BuildError::Refused(format!(
            "in `{function:#}`, GCC accesses a word at an odd address"
        )))
    })
}

/// The functions with an access to a word of unknown alignment that `is_suspect`.
fn functions_with(annotated: &str, is_suspect: fn(&str) -> bool) -> BTreeSet<&str> {
    let (mut function, mut found, mut line_start) = ("", BTreeSet::new(), 0);
    for line in annotated.split_inclusive('\n') {
        function = function_label(line.trim_end()).unwrap_or(function);
        let endings = ODD_ENDINGS.iter().flat_map(|ending| line.match_indices(ending));
        let mut accesses = endings
            .map(|(at, ending)| last_expression(&annotated[..line_start + at + ending.len()]));
        if line.starts_with('|') && accesses.any(is_suspect) {
            found.insert(function);
        }
        line_start += line.len();
    }
    found
}

/// The assembly without the RTL before each instruction, and the pattern's name after it.
pub(super) fn without_annotations(annotated: &str) -> String {
    let lines = annotated.lines().filter(|line| !line.starts_with('|'));
    let lines = lines.map(|line| {
        line.split_once("\t| ")
            .filter(|(_, note)| note.contains("[c="))
            .map_or(line, |(code, _)| code)
    });
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_word_known_to_no_more_than_a_byte_is_suspect() {
        let text = "\
narrowed:
|   (mem:HI (plus:SI (reg:SI 8 %a0)
|       (const_int 5 [0x5])) [0 MEM[(u32 *)p_1 + 4B]+1 S2 A8])) 43 {*m68k.md:1110}
\tmove.w 5(%a0),%d0\t| 20\t[c=8]  *m68k.md:1110
sound:
|   (mem:SI (pre_dec:SI (reg/f:SI 15 %sp)) [0  S4 A8])
|   (mem/u/c:SI (plus:SI (reg:SI 14 %a6)
|       (reg:SI 0 %d0)) [0  S4 A8]))
|   (mem:QI (reg:SI 8 %a0) [0 MEM[(u8 *)p_1 + 5B]+0 S1 A8]))
|   (mem:HI (reg:SI 8 %a0) [0 MEM[(u16 *)p_1 + 6B]+0 S2 A16]))
\t| results
";
        assert_eq!(suspects(text), ["narrowed"].into());
        assert!(check(text).unwrap_err().to_string().contains("`narrowed`"));
        check(&text.replace("]+1 S2", "]+2 S2")).unwrap();
        assert_eq!(
            without_annotations(text),
            "narrowed:\n\tmove.w 5(%a0),%d0\nsound:\n\t| results\n"
        );
    }
}
