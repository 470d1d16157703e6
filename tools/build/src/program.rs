//! Links the program's IR with that of `compiler_builtins`, which takes no part in LTO.

use std::fmt::Write;

use crate::error::{Problem, Translated};
use crate::ir::Module;

/// Symbols that start with this are defined in `runtime/*.s`.
const RUNTIME_PREFIX: &str = "x68kit_";
/// Marks the labels of anonymous constants.
pub(crate) const CONSTANT_PREFIX: &str = "constant.";
/// All that the 68000 can address.
pub(crate) const ADDRESS_SPACE: u32 = 1 << 24;
/// Human68k loads a program at a multiple of this, and no more.
pub(crate) const LOAD_ALIGNMENT: u32 = 16;
/// That of functions, and of the variables of the runtime.
const WORD_ALIGNMENT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Program,
    Builtins,
    Runtime,
    /// `__start_NAME` or `__stop_NAME`, which a linker would define for the section NAME.
    SectionBound,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol {
    /// Its name in assembly, unique in the whole program.
    pub(crate) label: String,
    /// Its name in the IR.
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) alignment: u32,
}

impl Symbol {
    /// A static aligned beyond [`LOAD_ALIGNMENT`] is placed at start-up, and its label is then
    /// that of a pointer to it.
    pub(crate) fn is_indirect(&self) -> bool {
        self.alignment > LOAD_ALIGNMENT
    }
}

pub(crate) struct Program<'a> {
    program: Module<'a>,
    builtins: Module<'a>,
}

impl<'a> Program<'a> {
    pub(crate) fn new(program: &'a str, builtins: &'a str) -> Translated<Self> {
        Ok(Self { program: Module::index(program)?, builtins: Module::index(builtins)? })
    }

    pub(crate) fn module(&self, origin: Origin) -> &Module<'a> {
        if origin == Origin::Program { &self.program } else { &self.builtins }
    }

    /// The section of which `symbol` is the start or the end, and its members.
    pub(crate) fn section_bounded_by(&self, symbol: &str) -> Option<(&'a str, &[&'a str])> {
        let name = symbol.strip_prefix("__start_").or_else(|| symbol.strip_prefix("__stop_"))?;
        self.program.sections.get_key_value(name).map(|(name, members)| (*name, &**members))
    }

    /// What `name` means to code from `from`.
    pub(crate) fn resolve(&self, from: Origin, name: &str) -> Translated<Symbol> {
        let is_own = from == Origin::Program && self.program.defines(name);
        let name =
            if !is_own && matches!(name, "memcmp" | "bcmp") { "x68kit_memcmp" } else { name };
        let origin = if is_own {
            Origin::Program
        } else if self.builtins.defines(name) {
            Origin::Builtins
        } else if let Some((_, members)) = self.section_bounded_by(name) {
            let alignment = members.iter().filter_map(|it| self.program.alignment_of(it)).min();
            let alignment = alignment.unwrap_or(1).min(LOAD_ALIGNMENT);
            let (label, origin) = (assembly_name(name), Origin::SectionBound);
            return Ok(Symbol { label, name: name.into(), origin, alignment });
        } else if name.starts_with(RUNTIME_PREFIX) {
            Origin::Runtime
        } else {
            return Err(Problem::Undefined(name.into()));
        };
        let module = self.module(origin);
        let prefix = if module.is_private(name) { CONSTANT_PREFIX } else { "" };
        let suffix = match origin {
            Origin::Builtins => ".builtin",
            Origin::Program if is_reserved(name) => ".own",
            _ => "",
        };
        let alignment = module.alignment_of(name).unwrap_or(WORD_ALIGNMENT);
        let label = format!("{prefix}{}{suffix}", assembly_name(name));
        Ok(Symbol { label, name: name.into(), origin, alignment })
    }
}

/// Whether GCC or the linker has its own use for a name. GCC's calls follow its own convention, so
/// they must not reach a function of the program.
fn is_reserved(name: &str) -> bool {
    let is_libgcc = name.starts_with("__") && name.ends_with(['2', '3', '4']);
    is_libgcc || matches!(name, "_start" | "memcmp" | "memcpy" | "memmove" | "memset")
}

/// `name`, with whatever the assembler would not take spelled as `$XX`.
pub(crate) fn assembly_name(name: &str) -> String {
    let starts_well = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
    let mut label = String::from(if starts_well { "" } else { "_$" });
    for byte in name.bytes() {
        if byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.') {
            label.push(byte.into());
        } else {
            let _ = write!(label, "${byte:02x}");
        }
    }
    label
}
