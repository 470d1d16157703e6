//! Statics with a `#[link_section]`: lists of constructors and destructors, and sections that the
//! program walks from `__start_NAME` to `__stop_NAME`. Any other section has no effect that a
//! program could see. The order is that of GNU ld's default script.

use std::fmt::Write;

use super::data::Static;
use crate::error::{Problem, Translated};
use crate::program::{LOAD_ALIGNMENT, assembly_name};

/// `.ctors.N` counts its priorities down from this.
const LAST_PRIORITY: u32 = 65535;

/// The place of a list of functions among its kind. Destructors run in the opposite order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FunctionList {
    is_destructors: bool,
    /// None for `.preinit_array`.
    priority: Option<u32>,
    is_reversed: bool,
}

impl FunctionList {
    pub(crate) fn of(section: &str) -> Option<Self> {
        let name = section.strip_prefix('.')?;
        let (kind, number) = name.split_once('.').unwrap_or((name, ""));
        let is_reversed = matches!(kind, "ctors" | "dtors");
        let priority = match (kind, number.parse::<u32>()) {
            ("preinit_array", _) => None,
            ("init_array" | "fini_array", Ok(number)) => Some(number),
            ("ctors" | "dtors", Ok(number)) => Some(LAST_PRIORITY.saturating_sub(number)),
            ("init_array" | "fini_array" | "ctors" | "dtors", Err(_)) => Some(u32::MAX),
            _ => return None,
        };
        Some(Self { is_destructors: matches!(kind, "fini_array" | "dtors"), priority, is_reversed })
    }
}

pub(crate) struct Section<'a> {
    pub(crate) name: &'a str,
    pub(crate) members: Vec<&'a Static>,
}

impl Section<'_> {
    /// Defines the members, one after another, and the two bounds.
    pub(super) fn write(&self, text: &mut String) -> Translated<()> {
        let alignment = self.members.iter().map(|it| it.symbol.alignment).max().unwrap_or(1);
        if alignment > LOAD_ALIGNMENT {
            return Err(Problem::Unsupported(format!(
                "a static aligned to more than {LOAD_ALIGNMENT} bytes in the section `{}`",
                self.name
            )));
        }
        let place = if self.members.iter().all(|it| it.is_zero()) { ".bss" } else { ".data" };
        let bound = |which: &str| {
            let label = assembly_name(&format!("__{which}_{}", self.name));
            format!("\t.globl {label}\n{label}:\n")
        };
        let _ = write!(text, "\t{place}\n\t.balign {alignment}\n{}", bound("start"));
        for member in &self.members {
            member.write_contents(text, &member.symbol.label, member.symbol.alignment);
        }
        *text += &bound("stop");
        Ok(())
    }
}

/// The code that calls the constructors, and that which calls the destructors.
pub(super) fn calls(sections: &[Section]) -> [String; 2] {
    let mut lists: Vec<_> =
        sections.iter().filter_map(|it| Some((FunctionList::of(it.name)?, it))).collect();
    lists.sort_by_key(|(list, _)| *list);
    let mut functions = [Vec::new(), Vec::new()];
    for (list, section) in lists {
        let mut own: Vec<_> = section.members.iter().flat_map(|it| it.targets()).collect();
        if list.is_reversed {
            own.reverse();
        }
        functions[usize::from(list.is_destructors)].extend(own);
    }
    functions[1].reverse();
    // A constructor may expect C's `argc`, `argv` and `envp`. It gets 0, and null twice.
    let call = "\tmoveq #0,%d0\n\tmove.l %d0,%a0\n\tmove.l %d0,%a1\n\tjsr ";
    functions.map(|list| list.iter().fold(String::new(), |text, it| text + call + &it.label + "\n"))
}
