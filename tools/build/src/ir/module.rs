//! An index of one IR file.

use std::collections::{BTreeMap, HashMap};

use super::lexer::{Token, name, tokenize, unescape};
use super::metadata::Metadata;
use super::{Function, Global, Node, parse_definition};
use crate::error::{Problem, Translated};

/// The most that the optimiser assumes of a static that states no alignment.
const PREFERRED_ALIGNMENT: u32 = 16;

#[derive(Debug)]
pub(crate) enum Definition<'a> {
    Function(Function<'a>),
    Global(Global<'a>),
}

/// The assembly outside any function, which comes before the first.
pub(crate) fn module_assembly(text: &str) -> Translated<String> {
    let head = text.lines().take_while(|line| !line.starts_with("define "));
    let mut bytes = Vec::new();
    for line in head.filter_map(|line| line.strip_prefix("module asm \"")?.strip_suffix('"')) {
        bytes.extend(unescape(line)?);
        bytes.push(b'\n');
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[derive(Default)]
pub(crate) struct Module<'a> {
    definitions: HashMap<&'a str, &'a str>,
    pub(super) types: HashMap<&'a str, &'a str>,
    pub(super) attributes: HashMap<&'a str, &'a str>,
    pub(crate) metadata: Metadata<'a>,
    /// The definitions that name a section, in their order in the file, by that name.
    pub(crate) sections: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Module<'a> {
    pub(crate) fn index(mut text: &'a str) -> Translated<Self> {
        let mut module = Self::default();
        while !text.is_empty() {
            let terminator = if text.starts_with("define ") { "\n}" } else { "\n" };
            let (entity, rest) = text.split_once(terminator).unwrap_or((text, ""));
            module.add(entity)?;
            text = rest;
        }
        Ok(module)
    }

    fn add(&mut self, entity: &'a str) -> Translated<()> {
        if let Some(node) = entity.strip_prefix('!') {
            self.metadata.add(node);
        } else if let Some(global) = entity.strip_prefix('@') {
            let (name, rest) = name(global)?;
            if !rest.starts_with(" = external ") && !rest.starts_with(" = extern_weak ") {
                self.define(name, entity)?;
            }
        } else if let Some(named_type) = entity.strip_prefix('%') {
            let (name, rest) = name(named_type)?;
            self.types.insert(name, rest.trim_start_matches(" = type "));
        } else if let Some(function) = entity.strip_prefix("define ") {
            let (_, named) = function.split_once('@').unwrap_or_default();
            self.define(name(named)?.0, entity)?;
        } else if let Some(group) = entity.strip_prefix("attributes #") {
            self.attributes.extend(group.split_once(" = "));
        }
        Ok(())
    }

    fn define(&mut self, name: &'a str, entity: &'a str) -> Translated<()> {
        self.definitions.insert(name, entity);
        let header = entity.lines().next().unwrap_or_default();
        if header.contains(" section \"") {
            for pair in tokenize(header)?.windows(2) {
                if let [Token::Word("section"), Token::Text(section)] = pair {
                    self.sections.entry(section).or_default().push(name);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn defines(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub(crate) fn defines_function(&self, name: &str) -> bool {
        self.definitions.get(name).is_some_and(|text| !text.starts_with('@'))
    }

    /// Whether this is an anonymous constant, which is of no interest in a symbol table.
    pub(crate) fn is_private(&self, symbol: &str) -> bool {
        let text = self.definitions.get(symbol).and_then(|text| text.strip_prefix('@'));
        text.and_then(|text| name(text).ok())
            .is_some_and(|(_, rest)| rest.starts_with(" = private"))
    }

    /// The alignment of a static, without the cost of parsing its contents.
    pub(crate) fn alignment_of(&self, name: &str) -> Option<u32> {
        let text = self.definitions.get(name).filter(|text| text.starts_with('@'))?;
        let stated =
            text.rsplit_once(", align ").and_then(|(_, tail)| tail.split(',').next()?.parse().ok());
        Some(stated.unwrap_or(PREFERRED_ALIGNMENT))
    }

    /// What describes a static to a debugger.
    pub(crate) fn debug_node_of(&self, name: &str) -> Option<Node<'_>> {
        let (_, rest) = self.definitions.get(name)?.rsplit_once(", !dbg !")?;
        self.metadata.node(rest.split(',').next()?.parse().ok()?)
    }

    pub(crate) fn parse(&self, name: &str) -> Translated<Definition<'a>> {
        let text = self.definitions.get(name).ok_or_else(|| Problem::Undefined(name.into()))?;
        if text.starts_with('@') {
            parse_definition::global(self, text).map(Definition::Global)
        } else {
            parse_definition::function(self, text).map(Definition::Function)
        }
    }
}
