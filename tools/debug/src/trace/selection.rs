//! Which instructions a trace shows.

use std::ops::Range;

use x68kit_formats::Symbol;
use x68kit_machine::{Address, Cycles};

use crate::symbols::SymbolMap;

/// Limits on a trace. An instruction is shown if it begins within `cycles` and lies in any of
/// `symbols` or `addresses`; with neither of those, it may lie anywhere.
#[derive(Clone, Debug)]
pub struct Selection {
    /// Names of functions. One also selects the Rust paths that contain it: `solver` selects
    /// `mms::solver::guess`.
    pub symbols: Vec<String>,
    /// Ranges of guest addresses.
    pub addresses: Vec<Range<Address>>,
    /// Outside this range, the program runs at full speed.
    pub cycles: Range<Cycles>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { symbols: Vec::new(), addresses: Vec::new(), cycles: Cycles::ZERO..Cycles::NEVER }
    }
}

impl Selection {
    pub(super) fn includes(&self, pc: Address, symbols: &SymbolMap) -> bool {
        let named = |(symbol, _)| self.symbols.iter().any(|name| selects(name, symbol));
        (self.symbols.is_empty() && self.addresses.is_empty())
            || self.addresses.iter().any(|range| range.contains(&pc.masked()))
            || symbols.symbol_at(pc).is_some_and(named)
    }

    /// A name that selects none of `symbols`.
    pub(crate) fn unknown_name(&self, symbols: &SymbolMap) -> Option<&String> {
        self.symbols.iter().find(|name| !symbols.all().any(|symbol| selects(name, symbol)))
    }
}

fn selects(name: &str, symbol: &Symbol) -> bool {
    let path = symbol.demangled();
    let ends_word = |neighbour: Option<char>| {
        neighbour.is_none_or(|character| !character.is_alphanumeric() && character != '_')
    };
    symbol.name == name
        || !name.is_empty()
            && path.match_indices(name).any(|(start, _)| {
                ends_word(path[..start].chars().next_back())
                    && ends_word(path[start + name.len()..].chars().next())
            })
}

#[cfg(test)]
mod tests {
    use x68kit_formats::Section;

    use super::*;

    #[test]
    fn a_name_selects_whole_segments_of_a_path() {
        let name = "_ZN3mms6solver10next_guess17h0123456789abcdefE";
        let symbol = Symbol { name: name.into(), address: 0, section: Section::Text };
        for selecting in [name, "mms", "solver", "solver::next_guess", "mms::solver::next_guess"] {
            assert!(selects(selecting, &symbol), "{selecting}");
        }
        for other in ["solve", "guess", "mms::next_guess", ""] {
            assert!(!selects(other, &symbol), "{other}");
        }
    }
}
