//! An object file is a list of commands for the linker, each of which starts with a word.

use super::{Fragment, ObjectError, ObjectFile, ObjectSection, Term, padded_name};
use crate::reader::Reader;

/// In place of a section's number.
const ABSOLUTE: u8 = 0x00;
const COMMON: u8 = 0xFE;
const EXTERNAL: u8 = 0xFF;

struct Parser<'a> {
    reader: Reader<'a>,
    object: ObjectFile,
    section: ObjectSection,
    /// External symbols and common areas, which are numbered from 1 as they are declared.
    externals: Vec<String>,
    /// The expression that `$80xx` and `$A0xx` are building.
    terms: Vec<Term>,
}

pub(super) fn read(bytes: &[u8]) -> Result<ObjectFile, ObjectError> {
    let mut parser = Parser {
        reader: Reader::new(bytes),
        object: ObjectFile { alignment: 2, ..ObjectFile::default() },
        section: ObjectSection::Text,
        externals: Vec::new(),
        terms: Vec::new(),
    };
    // Debugging information may follow the end.
    while let command @ 1.. = parser.word()? {
        parser.command(command)?;
    }
    Ok(parser.object)
}

fn section(number: impl Into<u16>) -> Result<ObjectSection, ObjectError> {
    let number = number.into();
    let found = ObjectSection::ALL.get(usize::from(number).wrapping_sub(1));
    found.copied().ok_or(ObjectError::Section(number))
}

impl Parser<'_> {
    fn word(&mut self) -> Result<u16, ObjectError> {
        self.reader.word().ok_or(ObjectError::Truncated)
    }

    fn long(&mut self) -> Result<u32, ObjectError> {
        self.reader.long().ok_or(ObjectError::Truncated)
    }

    fn name(&mut self) -> Result<String, ObjectError> {
        padded_name(&mut self.reader).ok_or(ObjectError::Truncated)
    }

    fn emit(&mut self, fragment: Fragment) {
        self.object.sections[self.section as usize].push(fragment);
    }

    fn command(&mut self, command: u16) -> Result<(), ObjectError> {
        match command.to_be_bytes() {
            [0x10, last] => {
                let size = usize::from(last) + 1;
                let bytes = self.reader.bytes(size.next_multiple_of(2));
                self.emit(Fragment::Bytes(bytes.ok_or(ObjectError::Truncated)?[..size].to_vec()));
            }
            [0x20, number] => self.section = self.long().and(section(number))?,
            [0x30, 0] => self.long().map(|size| self.emit(Fragment::Space(size)))?,
            [kind @ (0x40..=0x43 | 0x45..=0x47), place] => {
                let terms = vec![self.term(place)?];
                self.value(kind, terms);
            }
            [kind @ (0x50..=0x53 | 0x55..=0x57), place] => {
                let terms =
                    vec![self.term(place)?, self.term(ABSOLUTE)?, Term::Operator(Term::ADD)];
                self.value(kind, terms);
            }
            [kind @ (0x65 | 0x69..=0x6B), place] => {
                let (from, target) = (self.term(place)?, self.term(EXTERNAL)?);
                self.value(kind, vec![target, from, Term::Operator(Term::SUBTRACT)]);
            }
            [0x80, place] => self.term(place).map(|term| self.terms.push(term))?,
            [kind @ (0x90..=0x93 | 0x95..=0x97 | 0x99..=0x9B), 0] => {
                let terms = std::mem::take(&mut self.terms);
                self.value(kind, terms);
            }
            [0xA0, operator] => self.terms.push(Term::Operator(operator)),
            [0xB0 | 0xB2, place] => self.symbol(place)?,
            [0xC0, number] => {
                let (size, _) = (self.long()?, self.name()?);
                // Some assemblers declare the relative sections of SX-Window, and leave them empty.
                if size > 0 {
                    self.object.sizes[section(number)? as usize] = size;
                }
            }
            [0xD0, 0] => self.object.name = self.long().and(self.name())?,
            // The start address, and a request for a library. The program has its own of each.
            [0xE0, 0] => self.word().and(self.long()).map(drop)?,
            [0xE0, 1] => self.name().map(drop)?,
            _ => return Err(ObjectError::Command(command)),
        }
        Ok(())
    }

    fn term(&mut self, place: u8) -> Result<Term, ObjectError> {
        Ok(match place {
            ABSOLUTE => Term::Number(self.long()? as i32),
            COMMON | EXTERNAL => {
                let number = self.word()?;
                let name = self.externals.get(usize::from(number).wrapping_sub(1));
                Term::Symbol(name.ok_or(ObjectError::External(number))?.clone())
            }
            _ => Term::Address(section(place)?, self.long()? as i32),
        })
    }

    /// The command's two lowest bits give the size: a byte in a word, a word, a long or a byte.
    fn value(&mut self, kind: u8, terms: Vec<Term>) {
        let size = kind & 3;
        if size == 0 {
            self.emit(Fragment::Space(1));
        }
        self.emit(Fragment::Value([1, 2, 4, 1][usize::from(size)], terms));
    }

    fn symbol(&mut self, place: u8) -> Result<(), ObjectError> {
        let (value, name) = (self.long()?, self.name()?);
        match place {
            EXTERNAL => self.externals.push(name),
            COMMON => {
                self.externals.push(name.clone());
                self.object.commons.push((name, value));
            }
            // HAS records `.align` as a symbol named `*file*`, whose value is the power of two.
            _ if name.starts_with('*') => self.object.alignment = 1 << value.clamp(1, 31),
            ABSOLUTE => self.object.definitions.push((name, Term::Number(value as i32))),
            _ => self.object.definitions.push((name, Term::Address(section(place)?, value as i32))),
        }
        Ok(())
    }
}
