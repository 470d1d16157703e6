//! Telling one kind of file from another.

use std::fmt;

use super::{ExecutableError, x};

/// A kind of program file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Human68k's relocatable format.
    X,
    /// Position-independent code with no header.
    R,
    /// Code for one address.
    Z,
    /// A statically linked m68k executable from the GNU tools.
    Elf,
}

impl Format {
    /// The format that a file name's extension asks for, which is all that Human68k looks at.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let dot = name.iter().rposition(|&byte| byte == b'.')?;
        match &name[dot + 1..].to_ascii_lowercase()[..] {
            b"x" => Some(Self::X),
            b"r" => Some(Self::R),
            b"z" => Some(Self::Z),
            b"elf" => Some(Self::Elf),
            _ => None,
        }
    }

    /// The format of a file: ELF by its contents, the others by name, and failing that .X by its
    /// contents.
    pub fn detect(name: &[u8], bytes: &[u8]) -> Result<Self, ExecutableError> {
        if bytes.starts_with(goblin::elf::header::ELFMAG) {
            Ok(Self::Elf)
        } else if let Some(format) = Self::from_name(name) {
            Ok(format)
        } else if bytes.starts_with(&x::MAGIC.to_be_bytes()) {
            Ok(Self::X)
        } else if bytes.is_empty() {
            Err(ExecutableError::Empty)
        } else {
            Err(foreign(bytes).unwrap_or(ExecutableError::Unknown))
        }
    }

    /// Checks the first word of a file, and names what the file is instead if that is known.
    pub(super) fn expect_magic(self, bytes: &[u8], expected: u16) -> Result<(), ExecutableError> {
        match bytes.first_chunk().copied().map(u16::from_be_bytes) {
            Some(found) if found != expected => {
                let bad_magic = ExecutableError::BadMagic { format: self, found, expected };
                Err(foreign(bytes).unwrap_or(bad_magic))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => ".X",
            Self::R => ".R",
            Self::Z => ".Z",
            Self::Elf => "ELF",
        })
    }
}

/// Recognises the files that get mistaken for programs.
fn foreign(bytes: &[u8]) -> Option<ExecutableError> {
    let kind = match bytes {
        [b'M', b'Z', ..] => "an MS-DOS or Windows program",
        [b'P', b'K', 3, 4, ..] => "a ZIP archive",
        [_, _, b'-', b'l', _, _, b'-', ..] => "an LZH archive",
        [0x1F, 0x8B | 0x9D, ..] => "a compressed file",
        [0xD0, 0x00, ..] => "an object file that has yet to be linked",
        [b'#', b'!', ..] => "a script",
        _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
        _ => return None,
    };
    Some(ExecutableError::Foreign(kind))
}
