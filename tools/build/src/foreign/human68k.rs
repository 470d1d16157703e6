//! Human68k's object files, written out as source for GNU as.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use x68kit_formats::{Fragment, ObjectFile, ObjectSection, Term};

use super::{Binding, Contents, Foreign, Object, Piece};
use crate::emit::write_bytes;
use crate::error::{Problem, Translated};
use crate::program::{ADDRESS_SPACE, LOAD_ALIGNMENT, assembly_name};

/// The symbols of all the Human68k objects.
#[derive(Default)]
pub(super) struct Names {
    all: HashSet<String>,
    constants: HashMap<String, i32>,
}

impl Names {
    /// Human68k's C compilers put `_` before each name, and ELF does not. A name without one stays
    /// as it is, unless that would make two the same.
    fn label(&self, name: &str) -> String {
        match name.strip_prefix('_') {
            Some(plain) if !plain.is_empty() => assembly_name(plain),
            _ if self.all.contains(&format!("_{name}")) => assembly_name(name) + ".plain",
            _ => assembly_name(name),
        }
    }
}

/// A number, plus at most one address, minus at most one.
#[derive(Default)]
struct Sum {
    number: i32,
    plus: Option<String>,
    minus: Option<String>,
}

impl Sum {
    fn number(number: i32) -> Self {
        Self { number, ..Self::default() }
    }

    fn constant(&self) -> Option<i32> {
        (self.plus.is_none() && self.minus.is_none()).then_some(self.number)
    }

    fn negated(self) -> Self {
        Self { number: self.number.wrapping_neg(), plus: self.minus, minus: self.plus }
    }

    fn add(self, other: Self) -> Option<Self> {
        let either =
            |a: Option<String>, b: Option<String>| (a.is_none() || b.is_none()).then(|| a.or(b));
        let (plus, minus) = (either(self.plus, other.plus)?, either(self.minus, other.minus)?);
        let number = self.number.wrapping_add(other.number);
        Some(if plus == minus { Self::number(number) } else { Self { number, plus, minus } })
    }

    fn text(&self) -> String {
        let plus = self.plus.as_deref().unwrap_or("0");
        let minus = self.minus.as_ref().map(|label| format!("-{label}")).unwrap_or_default();
        format!("{plus}{minus}{:+}", self.number)
    }
}

fn unary(operator: u8, x: i32) -> Option<i32> {
    Some(match operator {
        1 => x.wrapping_neg(),
        2 => x,
        3 => !x,
        4 => x >> 8 & 0xff,
        5 => x & 0xff,
        6 => x >> 16 & 0xffff,
        7 => x & 0xffff,
        _ => return None,
    })
}

fn binary(operator: u8, x: i32, y: i32) -> Option<i32> {
    let truth = |is_true: bool| -i32::from(is_true);
    let (unsigned_x, unsigned_y) = (x as u32, y as u32);
    Some(match operator {
        0x09 => x.wrapping_mul(y),
        0x0A => x.checked_div(y)?,
        0x0B => x.checked_rem(y)?,
        0x0C => unsigned_x.unbounded_shr(unsigned_y) as i32,
        0x0D => x.unbounded_shl(unsigned_y),
        0x0E => x.unbounded_shr(unsigned_y),
        0x11 => truth(x == y),
        0x12 => truth(x != y),
        0x13 => truth(unsigned_x < unsigned_y),
        0x14 => truth(unsigned_x <= unsigned_y),
        0x15 => truth(unsigned_x > unsigned_y),
        0x16 => truth(unsigned_x >= unsigned_y),
        0x17 => truth(x < y),
        0x18 => truth(x <= y),
        0x19 => truth(x > y),
        0x1A => truth(x >= y),
        0x1B => x & y,
        0x1C => x ^ y,
        0x1D => x | y,
        _ => return None,
    })
}

/// The label of a section's start, and the directive that opens it. `link.ld` keeps these sections
/// next to each other, since such code reaches its data relative to the program counter.
fn section_names(section: ObjectSection) -> (&'static str, &'static str) {
    match section {
        ObjectSection::Text => (".Ltext", ".human68k.text,\"ax\""),
        ObjectSection::Data => (".Ldata", ".human68k.data,\"aw\""),
        ObjectSection::Bss => (".Lbss", ".human68k.bss,\"aw\",@nobits"),
        ObjectSection::Stack => (".Lstack", ".human68k.stack,\"aw\",@nobits"),
    }
}

impl Foreign {
    /// Adds all of a program's Human68k objects, each with its source and whether that is an archive.
    pub(crate) fn add_human68k(
        &mut self,
        files: Vec<(String, bool, ObjectFile)>,
    ) -> Translated<()> {
        for (_, _, file) in &files {
            let names = file.definitions.iter().map(|it| &*it.0).chain(file.references());
            let commons = file.commons.iter().map(|it| &*it.0);
            self.human68k.all.extend(names.chain(commons).map(String::from));
            for (name, term) in &file.definitions {
                if let Term::Number(number) = term {
                    self.human68k.constants.entry(name.clone()).or_insert(*number);
                }
            }
        }
        for (source, is_archived, file) in files {
            let (object, piece, names) = (self.objects.len(), self.pieces.len(), &self.human68k);
            let references = file.references().filter(|name| !names.constants.contains_key(*name));
            let references = references.map(|name| names.label(name)).collect();
            let binding = if is_archived { Binding::Optional } else { Binding::Global };
            let defined = file.definitions.iter().map(|(name, _)| (names.label(name), binding));
            let commons = file.commons.iter().map(|(name, _)| (names.label(name), Binding::Common));
            let labels: Vec<_> = defined.chain(commons).collect();
            self.pieces.push(Piece { object, references, neighbours: Vec::new() });
            self.objects.push(Object { source, contents: Contents::Human68k(file.into()) });
            labels.iter().try_for_each(|(label, binding)| self.define(label, piece, *binding))?;
        }
        Ok(())
    }

    pub(crate) fn human68k_assembly(&self, file: &ObjectFile) -> Translated<String> {
        if file.alignment > LOAD_ALIGNMENT {
            return Err(Problem::Unsupported(format!("`.align {}`", file.alignment)));
        }
        let mut text = String::new();
        for section in ObjectSection::ALL {
            self.write_section(&mut text, file, section)?;
        }
        for (name, term) in &file.definitions {
            let (label, value) = (self.human68k.label(name), self.operand(term).text());
            let _ = writeln!(text, "\t.globl {label}\n\t.set {label},{value}");
        }
        for (name, size) in &file.commons {
            let _ = writeln!(text, "\t.comm {},{size},2", self.human68k.label(name));
        }
        Ok(text)
    }

    fn write_section(
        &self,
        text: &mut String,
        file: &ObjectFile,
        section: ObjectSection,
    ) -> Translated<()> {
        let (start, directive) = section_names(section);
        let _ = writeln!(text, "\t.section {directive}\n\t.balign {}\n{start}:", file.alignment);
        let mut size = 0_u32;
        for fragment in &file.sections[section as usize] {
            size = size.saturating_add(match fragment {
                Fragment::Bytes(bytes) => {
                    write_bytes(text, bytes);
                    bytes.len() as u32
                }
                Fragment::Space(count) => {
                    let _ = writeln!(text, "\t.org .+{count}");
                    *count
                }
                Fragment::Value(bytes, terms) => {
                    let unsupported = || Problem::Unsupported("its arithmetic on addresses".into());
                    let value = self.evaluate(terms).ok_or_else(unsupported)?.text();
                    let _ =
                        writeln!(text, "\t.dc.{} {value}", ["b", "w", "l"][bytes.ilog2() as usize]);
                    (*bytes).into()
                }
            });
        }
        let size = size.max(file.sizes[section as usize]);
        if size > ADDRESS_SPACE {
            return Err(Problem::TooLarge(size));
        }
        let _ = writeln!(text, "\t.org {start}+{size}");
        Ok(())
    }

    fn operand(&self, term: &Term) -> Sum {
        let address = |label: String, number| Sum { number, plus: Some(label), minus: None };
        match term {
            Term::Address(section, offset) => address(section_names(*section).0.into(), *offset),
            Term::Symbol(name) => match self.human68k.constants.get(name) {
                Some(number) => Sum::number(*number),
                None => address(self.human68k.label(name), 0),
            },
            Term::Number(number) => Sum::number(*number),
            Term::Operator(_) => Sum::default(),
        }
    }

    fn evaluate(&self, terms: &[Term]) -> Option<Sum> {
        let mut stack: Vec<Sum> = Vec::new();
        for term in terms {
            let value = match *term {
                Term::Operator(operator @ ..=7) => {
                    Sum::number(unary(operator, stack.pop()?.constant()?)?)
                }
                Term::Operator(operator) => match (operator, stack.pop()?, stack.pop()?) {
                    (Term::ADD, y, x) => x.add(y)?,
                    (Term::SUBTRACT, y, x) => x.add(y.negated())?,
                    (_, y, x) => Sum::number(binary(operator, x.constant()?, y.constant()?)?),
                },
                _ => self.operand(term),
            };
            stack.push(value);
        }
        stack.pop().filter(|_| stack.is_empty())
    }
}
