//! The two things that we take from an ELF's DWARF: source lines and call frames.
//!
//! Addresses here are the ones that the program was linked at.

use std::collections::HashMap;
use std::sync::Arc;

use gimli::{
    BaseAddresses, BigEndian, CfaRule, DebugFrame, EndianArcSlice, Register, RegisterRule,
    UnwindContext, UnwindSection,
};
use object::{Object, ObjectSection};
use x68kit_formats::{Executable, printable};

use crate::registers::SP;

type Reader = EndianArcSlice<BigEndian>;

/// DWARF numbers d0-d7 and a0-a7 from 0 to 15.
pub(super) const REGISTER_COUNT: usize = 16;
const ADDRESS_SIZE: u8 = 4;

/// Why an ELF's debug information cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum DwarfError {
    /// The file is no ELF, or its sections are damaged.
    #[error("its sections cannot be read: {0}")]
    Elf(#[from] object::Error),
    /// The debug sections are damaged.
    #[error("its DWARF cannot be read: {0}")]
    Dwarf(#[from] gimli::Error),
    #[error("a section unpacks to more than {} MB", Executable::FILE_MEGABYTES)]
    TooLarge,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceLine {
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

struct LineRange {
    start: u32,
    end: u32,
    source: SourceLine,
}

/// The registers of one function activation, as far as unwinding needs them.
#[derive(Clone, Copy)]
pub(crate) struct Activation {
    pub(crate) pc: u32,
    pub(crate) registers: [u32; REGISTER_COUNT],
}

pub(super) struct Dwarf {
    /// Sorted by `start`.
    lines: Vec<LineRange>,
    frames: DebugFrame<Reader>,
}

impl Dwarf {
    /// Reads the debug sections of `elf`. They may be compressed, and missing ones count as empty.
    pub(super) fn parse(elf: &[u8]) -> Result<Self, DwarfError> {
        let file = object::File::parse(elf)?;
        let section = |id: gimli::SectionId| -> Result<Reader, DwarfError> {
            let Some(section) = file.section_by_name(id.name()) else {
                return Ok(Reader::new(Arc::default(), BigEndian));
            };
            let stored = section.compressed_data()?;
            if stored.uncompressed_size > u64::from(Executable::FILE_MEGABYTES) << 20 {
                return Err(DwarfError::TooLarge);
            }
            Ok(Reader::new(stored.decompress()?.into(), BigEndian))
        };
        let mut frames = DebugFrame::from(section(gimli::SectionId::DebugFrame)?);
        frames.set_address_size(ADDRESS_SIZE);
        Ok(Self { lines: read_lines(gimli::Dwarf::load(section)?)?, frames })
    }

    pub(super) fn line_at(&self, address: u32) -> Option<&SourceLine> {
        let after = self.lines.partition_point(|range| range.start <= address);
        let range = self.lines[..after].last()?;
        (address < range.end).then_some(&range.source)
    }

    /// The caller of the function that has `registers` while at `address`, or `None` where the
    /// call frame information does not say. The caller's `pc` is the return address in memory.
    pub(super) fn unwind(
        &self,
        address: u32,
        registers: &[u32; REGISTER_COUNT],
        read_long: impl Fn(u32) -> Option<u32>,
    ) -> Option<Activation> {
        let bases = BaseAddresses::default();
        let mut context = UnwindContext::new();
        let entry = self
            .frames
            .fde_for_address(&bases, address.into(), DebugFrame::cie_from_offset)
            .ok()?;
        let row = entry
            .unwind_info_for_address(&self.frames, &bases, &mut context, address.into())
            .ok()?;
        let CfaRule::RegisterAndOffset { register, offset } = *row.cfa() else { return None };
        let frame = registers.get(usize::from(register.0))?.wrapping_add(offset as u32);
        let saved = |register| match row.register(register)? {
            RegisterRule::Offset(offset) => read_long(frame.wrapping_add(offset as u32)),
            _ => None,
        };
        let mut caller = Activation {
            pc: saved(entry.cie().return_address_register())?,
            registers: std::array::from_fn(|n| saved(Register(n as u16)).unwrap_or(registers[n])),
        };
        caller.registers[SP] = frame;
        Some(caller)
    }
}

/// Flattens the line programs, so that a look-up is one binary search.
fn read_lines(sections: gimli::Dwarf<Reader>) -> Result<Vec<LineRange>, gimli::Error> {
    let context = addr2line::Context::from_dwarf(sections)?;
    let mut files: HashMap<&str, Arc<str>> = HashMap::new();
    let mut lines = Vec::new();
    for (start, length, location) in context.find_location_range(0, u32::MAX.into())? {
        let (Some(path), Some(line)) = (location.file, location.line) else { continue };
        let file = files
            .entry(path)
            .or_insert_with(|| printable::name(path.trim_start_matches("./")).into());
        lines.push(LineRange {
            start: start as u32,
            end: start.saturating_add(length) as u32,
            source: SourceLine { file: Arc::clone(file), line },
        });
    }
    lines.sort_by_key(|range| range.start);
    Ok(lines)
}
