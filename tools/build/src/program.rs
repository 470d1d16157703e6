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
const LOAD_ALIGNMENT: u32 = 16;
/// That of functions, and of the variables of the runtime.
const WORD_ALIGNMENT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Program,
    Builtins,
    Runtime,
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

    /// What `name` means to code from `from`.
    pub(crate) fn resolve(&self, from: Origin, name: &str) -> Translated<Symbol> {
        let is_own = from == Origin::Program && self.program.defines(name);
        let name =
            if !is_own && matches!(name, "memcmp" | "bcmp") { "x68kit_memcmp" } else { name };
        let origin = if is_own {
            Origin::Program
        } else if self.builtins.defines(name) {
            Origin::Builtins
        } else if name.starts_with(RUNTIME_PREFIX) {
            Origin::Runtime
        } else {
            return Err(Problem::Undefined(name.into()));
        };
        let module = self.module(origin);
        let prefix = if module.is_private(name) { CONSTANT_PREFIX } else { "" };
        let suffix = if origin == Origin::Builtins { ".builtin" } else { "" };
        let alignment = module.alignment_of(name).unwrap_or(WORD_ALIGNMENT);
        let label = format!("{prefix}{}{suffix}", assembly_name(name));
        Ok(Symbol { label, name: name.into(), origin, alignment })
    }
}

/// `name`, with whatever the assembler would not take spelled as `$XX`.
fn assembly_name(name: &str) -> String {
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
