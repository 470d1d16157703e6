//! Human68k's object files (.o), their archives (.a) and libraries (.l), as AS.X, HAS, AR.X and LIB.X
//! write them.
//!
//! Reference: `kaiseki.txt`, the analysis of the format that comes with the linker HLK.

mod commands;

use crate::reader::{Reader, long_at};
use crate::sjis;

const OBJECT_MAGIC: [u8; 2] = [0xD0, 0x00];
const ARCHIVE_MAGIC: [u8; 6] = [0xD1, 0, 0, 0, 0, 2];
const MEMBER_HEADER_BYTES: usize = 0x20;
/// Where a member's header has its size, after its name.
const MEMBER_SIZE: usize = 0x18;
const LIBRARY_MAGIC: [u8; 2] = [0x00, 0x68];
const LIBRARY_HEADER_BYTES: usize = 0x40;
const LIBRARY_ENTRY_BYTES: usize = 0x30;

/// Why some bytes are not an object file. The messages read well after the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum ObjectError {
    #[error("this is neither an object file nor an archive of Human68k")]
    Unknown,
    #[error("the file is truncated")]
    Truncated,
    #[error("it has the linker command ${0:04X}, which is not supported")]
    Command(u16),
    #[error("it uses section ${0:02X}, which is none of text, data, bss and stack")]
    Section(u16),
    #[error("it refers to external symbol number {0}, which it has not declared")]
    External(u16),
}

/// One of an object's four sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the assembler's names")]
pub enum ObjectSection {
    Text,
    Data,
    Bss,
    Stack,
}

impl ObjectSection {
    /// In the order of [`ObjectFile::sections`].
    pub const ALL: [Self; 4] = [Self::Text, Self::Data, Self::Bss, Self::Stack];
}

/// One step of an expression in reverse Polish notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// A constant.
    Number(i32),
    /// An offset into a section of the same object.
    Address(ObjectSection, i32),
    /// A symbol of another object, or a common area.
    Symbol(String),
    /// The second byte of the command `$A0xx`: 1 to 7 take one value, and the others two.
    Operator(u8),
}

impl Term {
    /// `-`
    pub const SUBTRACT: u8 = 0x0F;
    /// `+`
    pub const ADD: u8 = 0x10;
}

/// A stretch of a section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fragment {
    /// Code or data that is the same at any address.
    Bytes(Vec<u8>),
    /// So many zeros.
    Space(u32),
    /// A value of 1, 2 or 4 bytes that the linker works out.
    Value(u8, Vec<Term>),
}

/// What the assembler made of one source file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectFile {
    /// As its header has it.
    pub name: String,
    /// The contents of text, data, bss and stack.
    pub sections: [Vec<Fragment>; 4],
    /// Their sizes, as the header has them.
    pub sizes: [u32; 4],
    /// What `.align` asks of its sections.
    pub alignment: u32,
    /// `.xdef`: each is a [`Term::Number`] or a [`Term::Address`].
    pub definitions: Vec<(String, Term)>,
    /// `.comm`, with the sizes.
    pub commons: Vec<(String, u32)>,
}

impl ObjectFile {
    /// Whether a file starts as an archive or a library does.
    pub fn is_archive(bytes: &[u8]) -> bool {
        bytes.starts_with(&ARCHIVE_MAGIC) || bytes.starts_with(&LIBRARY_MAGIC)
    }

    /// Reads an object file, or each member of an archive or a library.
    pub fn parse_all(bytes: &[u8]) -> Result<Vec<Self>, ObjectError> {
        if bytes.starts_with(&LIBRARY_MAGIC) {
            return Self::parse_library(bytes);
        }
        let Some(members) = bytes.strip_prefix(&ARCHIVE_MAGIC) else {
            return Ok(vec![Self::parse(bytes)?]);
        };
        let (mut reader, mut objects) = (Reader::new(members), Vec::new());
        // A zero in place of a name ends the list.
        while let Some(header) = reader.bytes(MEMBER_HEADER_BYTES).filter(|header| header[0] != 0) {
            let size = long_at(header, MEMBER_SIZE) as usize;
            objects.push(Self::parse(reader.bytes(size).ok_or(ObjectError::Truncated)?)?);
        }
        Ok(objects)
    }

    fn parse_library(bytes: &[u8]) -> Result<Vec<Self>, ObjectError> {
        // The header has the position and size of the table, and each entry those of its object.
        let part = |record: &[u8], at: usize| {
            let rest = bytes.get(long_at(record, at) as usize..);
            rest.and_then(|rest| rest.get(..long_at(record, at + 4) as usize))
                .ok_or(ObjectError::Truncated)
        };
        let table = part(bytes.get(..LIBRARY_HEADER_BYTES).ok_or(ObjectError::Truncated)?, 0x20)?;
        table
            .chunks_exact(LIBRARY_ENTRY_BYTES)
            .map(|entry| Self::parse(part(entry, 0x1C)?))
            .collect()
    }

    fn parse(bytes: &[u8]) -> Result<Self, ObjectError> {
        if bytes.starts_with(&OBJECT_MAGIC) {
            commands::read(bytes)
        } else {
            Err(ObjectError::Unknown)
        }
    }

    /// The symbols that its code and data refer to, some more than once.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let terms = self.sections.iter().flatten().flat_map(|fragment| match fragment {
            Fragment::Value(_, terms) => terms.as_slice(),
            _ => &[],
        });
        terms.filter_map(|term| if let Term::Symbol(name) = term { Some(&**name) } else { None })
    }
}

/// A string that ends in a zero, and is padded to an even length.
fn padded_name(reader: &mut Reader) -> Option<String> {
    let name = reader.until_nul()?;
    reader.bytes((name.len() + 1) % 2)?;
    Some(sjis::decode_reversibly(name))
}
