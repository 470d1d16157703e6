//! Links the program's IR with that of `compiler_builtins`, which takes no part in LTO, and with
//! foreign code.

use std::fmt::Write;

use crate::error::{Problem, Translated};
use crate::foreign::Foreign;
use crate::ir::Module;

/// Symbols that start with this are defined in `runtime/*.s`.
const RUNTIME_PREFIX: &str = "x68kit_";
/// The runtime calls it, with Rust's convention.
pub(crate) const MAIN: &str = "main";
/// Stands in for that in the tests of a crate that is `no_main`.
const TEST_ENTRY: &str = "x68kit_test_entry";
/// What the runtime defines for GCC's sake, with C's convention.
#[rustfmt::skip]
const C_SUPPORT: [&str; 15] = [
    "memcpy", "memset", "__mulsi3", "__udivsi3", "__umodsi3", "__divsi3", "__modsi3", "__ashldi3",
    "__lshrdi3", "__ashrdi3", "__muldi3", "__udivdi3", "__umoddi3", "__divdi3", "__moddi3",
];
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
    /// Assembly, C or an object file.
    Foreign,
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
    /// The label of a function's entry with C's convention: see `lower::c_convention`.
    pub(crate) thunk: Option<String>,
}

impl Symbol {
    fn new(name: &str, origin: Origin, alignment: u32) -> Self {
        Self { label: assembly_name(name), name: name.into(), origin, alignment, thunk: None }
    }

    /// The label that a pointer to it has.
    pub(crate) fn address(&self) -> &str {
        self.thunk.as_ref().unwrap_or(&self.label)
    }

    pub(crate) fn check_for_foreign_use(&self) -> Translated<()> {
        if !self.is_indirect() {
            return Ok(());
        }
        Err(Problem::Unsupported(format!(
            "naming `{:#}`, which is aligned to more than {LOAD_ALIGNMENT} bytes, in foreign code",
            rustc_demangle::demangle(&self.name)
        )))
    }

    /// A static aligned beyond [`LOAD_ALIGNMENT`] is placed at start-up, and its label is then
    /// that of a pointer to it.
    pub(crate) fn is_indirect(&self) -> bool {
        self.alignment > LOAD_ALIGNMENT
    }
}

pub(crate) struct Program<'a> {
    own: Module<'a>,
    builtins: Module<'a>,
    pub(crate) foreign: &'a Foreign,
    /// Whether pointers to functions may pass between Rust and foreign code.
    pub(crate) shares_functions: bool,
}

impl<'a> Program<'a> {
    pub(crate) fn new(
        program: &'a str,
        builtins: &'a str,
        foreign: &'a Foreign,
    ) -> Translated<Self> {
        let (own, builtins) = (Module::index(program)?, Module::index(builtins)?);
        Ok(Self { own, builtins, foreign, shares_functions: false })
    }

    /// The name of the function that the program starts at.
    pub(crate) fn entry(&self) -> Option<&'static str> {
        [MAIN, TEST_ENTRY].into_iter().find(|name| self.own.defines_function(name))
    }

    pub(crate) fn is_function(&self, symbol: &Symbol) -> bool {
        matches!(symbol.origin, Origin::Program | Origin::Builtins)
            && self.module(symbol.origin).defines_function(&symbol.name)
    }

    /// Whether a word of inline assembly is the name of a symbol.
    pub(crate) fn is_known_to_assembly(&self, word: &str) -> bool {
        let is_own = self.own.defines(word) && !self.own.is_private(word);
        !is_reserved(word) && (is_own || self.foreign.defines(word))
    }

    pub(crate) fn module(&self, origin: Origin) -> &Module<'a> {
        if origin == Origin::Program { &self.own } else { &self.builtins }
    }

    /// The section of which `symbol` is the start or the end, and its members.
    pub(crate) fn section_bounded_by(&self, symbol: &str) -> Option<(&'a str, &[&'a str])> {
        let name = symbol.strip_prefix("__start_").or_else(|| symbol.strip_prefix("__stop_"))?;
        self.own.sections.get_key_value(name).map(|(name, members)| (*name, &**members))
    }

    /// What `name` means to code from `from`.
    pub(crate) fn resolve(&self, from: Origin, name: &str) -> Translated<Symbol> {
        let is_foreign = from == Origin::Foreign;
        if is_foreign && C_SUPPORT.contains(&name) {
            return Ok(Symbol::new(name, Origin::Runtime, WORD_ALIGNMENT));
        }
        let is_users = from == Origin::Program || is_foreign;
        let is_own = is_users && self.own.defines(name);
        let is_comparison = !is_own && !is_foreign && matches!(name, "memcmp" | "bcmp");
        let name = if is_comparison { "x68kit_memcmp" } else { name };
        let origin = if is_own {
            Origin::Program
        } else if is_users && !C_SUPPORT.contains(&name) && self.foreign.defines(name) {
            return Ok(Symbol { label: name.into(), ..Symbol::new(name, Origin::Foreign, 1) });
        } else if self.builtins.defines(name) {
            Origin::Builtins
        } else if let Some((_, members)) = self.section_bounded_by(name) {
            let alignment = members.iter().filter_map(|it| self.own.alignment_of(it)).min();
            let alignment = alignment.unwrap_or(1).min(LOAD_ALIGNMENT);
            return Ok(Symbol::new(name, Origin::SectionBound, alignment));
        } else if name.starts_with(RUNTIME_PREFIX) {
            Origin::Runtime
        } else if is_foreign
            && matches!(name.as_bytes(), [b'd' | b'a', b'0'..=b'7'] | b"sp" | b"pc" | b"sr")
        {
            return Err(Problem::Syntax(name.into()));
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
        let mut symbol = Symbol { label, ..Symbol::new(name, origin, alignment) };
        if is_own && Some(name) == self.entry() {
            symbol.label = MAIN.into();
        } else if self.shares_functions && self.is_function(&symbol) {
            // Assembly may spell out a name that is not mangled, so the thunk has that one.
            if symbol.label == name && rustc_demangle::try_demangle(name).is_err() {
                symbol.thunk = Some(std::mem::replace(&mut symbol.label, format!("{name}.rust")));
            } else {
                symbol.thunk = Some(format!("{}.thunk", symbol.label));
            }
        }
        Ok(symbol)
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
