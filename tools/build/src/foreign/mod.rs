//! Code that is not Rust: assembly, C, and Human68k's object files.
//!
//! Each source becomes one or more objects. They are linked only as far as the program reaches them,
//! section by section, so that a library's assembly costs nothing in a program that does not use it.

mod blocks;
mod elf;
mod human68k;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(crate) use blocks::{LinkedFile, ModuleAssembly};
use x68kit_formats::ObjectFile;

use crate::error::{Problem, Translated};

/// What is linked as a whole or not at all: a section of an ELF object, or a Human68k object.
#[derive(Default)]
struct Piece {
    object: usize,
    /// Other pieces of the same object.
    neighbours: Vec<usize>,
    /// The symbols that it needs from outside the object.
    references: Vec<String>,
}

pub(crate) struct Object {
    /// For messages.
    pub(crate) source: String,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    /// The name of an ELF file in the work folder.
    Elf(String),
    Human68k(Box<ObjectFile>),
}

/// How firmly a symbol is defined. A firmer definition replaces a weaker one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// A label of `global_asm!` without `.globl`, which Rust may still use.
    Local,
    Common,
    /// Weak, or in an archive.
    Optional,
    Global,
}

#[derive(Default)]
pub(crate) struct Foreign {
    pub(crate) objects: Vec<Object>,
    pieces: Vec<Piece>,
    definitions: HashMap<String, (usize, Binding)>,
    human68k: human68k::Names,
}

/// The part of the foreign code that a program reaches.
#[derive(Default)]
pub(crate) struct Linkage {
    pieces: BTreeSet<usize>,
    /// For each object that is needed, the local labels that have to become global.
    pub(crate) objects: BTreeMap<usize, BTreeSet<String>>,
    /// The labels of the Rust symbols that foreign code knows by other names.
    pub(crate) renamed: BTreeMap<String, String>,
}

impl Foreign {
    pub(crate) fn defines(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// Whether `name` may be a `sym` operand of `global_asm!`, which only that code's use keeps.
    pub(crate) fn is_operand(&self, name: &str) -> bool {
        self.defines(name)
            || self.pieces.iter().any(|piece| piece.references.iter().any(|it| it == name))
    }

    fn define(&mut self, name: &str, piece: usize, binding: Binding) -> Translated<()> {
        let known = self.definitions.entry(name.into()).or_insert((piece, binding));
        if binding == Binding::Global && known.1 == binding && known.0 != piece {
            let source = |piece: usize| self.objects[self.pieces[piece].object].source.clone();
            return Err(Problem::Duplicate(name.into(), [known.0, piece].map(source)));
        }
        if binding > known.1 {
            *known = (piece, binding);
        }
        Ok(())
    }

    /// Adds the definition of `name` to `linkage`. Gives the symbols that are newly needed for it,
    /// each with the source that needs it.
    pub(crate) fn reach(&self, name: &str, linkage: &mut Linkage) -> Vec<(&str, &str)> {
        let Some(&(first, binding)) = self.definitions.get(name) else { return Vec::new() };
        let local_labels = linkage.objects.entry(self.pieces[first].object).or_default();
        local_labels.extend((binding == Binding::Local).then(|| name.into()));
        let (mut pending, mut needed) = (vec![first], Vec::new());
        while let Some(index) = pending.pop() {
            if linkage.pieces.insert(index) {
                let Piece { object, neighbours, references } = &self.pieces[index];
                pending.extend(neighbours);
                needed.extend(references.iter().map(|it| (&**it, &*self.objects[*object].source)));
            }
        }
        needed
    }
}
