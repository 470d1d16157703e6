//! Why a program cannot be read or written.

use super::Format;

/// Why some bytes are not a program. The messages read well after the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum ExecutableError {
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not an X68000 program")]
    Foreign(&'static str),
    #[error("not an X68000 program: it is neither ELF nor named .x, .r or .z")]
    Unknown,
    #[error("not a {format} file: it starts with ${found:04X}, not ${expected:04X}")]
    BadMagic { format: Format, found: u16, expected: u16 },
    #[error("the file is truncated: its {part} takes {size} bytes, but only {present} are there")]
    Truncated { part: &'static str, size: u32, present: usize },
    #[error("{size} bytes from address ${base:X} do not fit in the 68000's 16 MB")]
    TooLarge { base: u32, size: u64 },
    #[error("the relocation table ends in the middle of an entry")]
    RelocationCut,
    #[error("a relocation at offset ${offset:X} lies outside the text and data")]
    RelocationOutside { offset: u32 },
    #[error("the ELF file is truncated or damaged: {0}")]
    DamagedElf(String),
    #[error("this ELF file is for {0}, not for the 68000")]
    ElfMachine(String),
    #[error("this ELF file is {0}; only a statically linked executable can run")]
    ElfKind(&'static str),
    #[error("the ELF file has a relocation of type {kind} at ${address:X}; build it without -fPIC")]
    ElfRelocation { kind: &'static str, address: u32 },
    #[error(
        "the code at ${address:X} reaches a fixed address relative to itself, so it cannot move"
    )]
    RelativeToFixed { address: u32 },
}

/// Why a program cannot be written in another format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum ConvertError {
    #[error(
        "the program only runs at ${0:X}, and a .X file must run anywhere; link it with --emit-relocs"
    )]
    NotRelocatable(u32),
    #[error("a pointer is stored at the odd address ${0:X}, which a .X file cannot relocate")]
    OddRelocation(u32),
    #[error("cannot write the ELF file: {0}")]
    Elf(#[from] object::write::Error),
}
