//! The names of a program's addresses.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::printable;

/// The part of a program that a symbol names a place in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Section {
    /// Code and constants.
    Text,
    /// Initialised variables.
    Data,
    /// Cleared variables.
    Bss,
    /// The end of the bss, where a program may ask its linker for a stack.
    Stack,
    /// None: the symbol is a number, and does not move with the program.
    Absolute,
}

/// A named address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// The name as the linker saw it.
    pub name: String,
    /// The address as linked.
    pub address: u32,
    /// What the address lies in.
    pub section: Section,
}

impl Symbol {
    /// The name for people: a Rust path without its hash, or else the name as it is, but
    /// with no control codes.
    pub fn demangled(&self) -> Cow<'_, str> {
        let path = rustc_demangle::try_demangle(&self.name).map(|path| format!("{path:#}"));
        printable::name(path.map_or(Cow::from(&self.name), Cow::from))
    }
}

/// A symbol table, in address order. Symbols of one address keep the order that they came in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols(Vec<Symbol>);

impl Symbols {
    /// All symbols, absolute ones included.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Symbol> + ExactSizeIterator {
        self.0.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the program is stripped.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The symbol with this name, mangled or not.
    pub fn named(&self, name: &str) -> Option<&Symbol> {
        let exact = self.iter().find(|symbol| symbol.name == name);
        exact.or_else(|| self.iter().find(|symbol| symbol.demangled() == name))
    }

    /// The symbols that label exactly this place in the program.
    pub fn at(&self, address: u32) -> impl Iterator<Item = &Symbol> {
        let first = self.0.partition_point(|symbol| symbol.address < address);
        let here = self.0[first..].iter().take_while(move |symbol| symbol.address == address);
        here.filter(|symbol| symbol.section != Section::Absolute)
    }

    /// The last label at or before `address`, and how far past it the address is.
    pub fn containing(&self, address: u32) -> Option<(&Symbol, u32)> {
        let before = &self.0[..self.0.partition_point(|symbol| symbol.address <= address)];
        let start = before.iter().rfind(|symbol| symbol.section != Section::Absolute)?.address;
        self.at(start).next().map(|symbol| (symbol, address - start))
    }
}

impl FromIterator<Symbol> for Symbols {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let mut symbols: Vec<_> = symbols.into_iter().collect();
        symbols.sort_by_key(|symbol| symbol.address);
        Self(symbols)
    }
}
