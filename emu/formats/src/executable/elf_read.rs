//! Reading a statically linked m68k ELF executable.
//!
//! Linked with `--emit-relocs`, it can be loaded anywhere. Without, it stays at its own address;
//! but nothing can be loaded at 0, so code linked there is taken to be position-independent.

use goblin::elf::{Elf, Reloc, Sym, header, program_header, section_header, sym};
use object::elf as m68k;

use super::{
    ADDRESS_SPACE, Executable, ExecutableError, Format, Placement, Relocation, RelocationSize,
    Section, Symbol, Symbols, take,
};

/// In `e_flags`: the code is for the 68000. Binutils sets no flag for the 68020 and later.
pub(super) const EF_M68K_M68000: u32 = 0x0100_0000;

/// A section, or a segment of a file without sections, that takes up memory.
struct Piece<'a> {
    address: u64,
    size: u64,
    /// What it starts with; the rest is cleared.
    contents: &'a [u8],
    is_text: bool,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Executable, ExecutableError> {
    Format::Elf.expect_magic(bytes, u16::from_be_bytes(*b"\x7FE"))?;
    let elf = Elf::parse(bytes).map_err(|error| ExecutableError::DamagedElf(error.to_string()))?;
    check_kind(&elf)?;

    let mut program = lay_out(&pieces(&elf, bytes)?)?;
    program.entry = elf.entry as u32;
    if program.base != 0 && elf.shdr_relocs.is_empty() {
        program.placement = Placement::Fixed;
    }
    program.relocations = relocations(&elf, program.base)?;
    program.symbols = symbols(&elf, &program);
    Ok(program)
}

/// Whether a compiler made this ELF for a later CPU. Such code need not crash: the 68000 ignores
/// the scale of an index.
pub fn is_compiled_for_later_cpu(bytes: &[u8]) -> bool {
    Elf::parse(bytes).is_ok_and(|elf| {
        let mut names = elf.section_headers.iter().map(|it| elf.shdr_strtab.get_at(it.sh_name));
        elf.header.e_flags & EF_M68K_M68000 == 0 && names.any(|name| name == Some(".comment"))
    })
}

fn check_kind(elf: &Elf) -> Result<(), ExecutableError> {
    if elf.header.e_machine != header::EM_68K || elf.is_64 || elf.little_endian {
        let machine = header::machine_to_str(elf.header.e_machine);
        return Err(ExecutableError::ElfMachine(machine.to_owned()));
    }
    match elf.header.e_type {
        header::ET_EXEC if elf.interpreter.is_none() => Ok(()),
        header::ET_EXEC | header::ET_DYN => Err(ExecutableError::ElfKind("dynamically linked")),
        header::ET_REL => Err(ExecutableError::ElfKind("an object file")),
        _ => Err(ExecutableError::ElfKind("no program")),
    }
}

/// Sections are preferred to segments, since the first segment often holds the ELF header too.
fn pieces<'a>(elf: &Elf, bytes: &'a [u8]) -> Result<Vec<Piece<'a>>, ExecutableError> {
    let piece = |address, size, offset: u64, stored: u64, is_text| {
        let mut rest = bytes.get(offset as usize..).unwrap_or_default();
        let contents = take(&mut rest, stored.min(size) as u32, "code or data")?;
        Ok(Piece { address, size, contents, is_text })
    };
    if elf.section_headers.is_empty() {
        let segments = elf.program_headers.iter();
        return segments
            .filter(|it| it.p_type == program_header::PT_LOAD && it.p_memsz > 0)
            .map(|it| piece(it.p_vaddr, it.p_memsz, it.p_offset, it.p_filesz, it.is_executable()))
            .collect();
    }
    let sections = elf.section_headers.iter();
    sections
        .filter(|it| it.is_alloc() && it.sh_size > 0 && it.sh_type != section_header::SHT_NOTE)
        .map(|it| {
            let stored = if it.sh_type == section_header::SHT_NOBITS { 0 } else { it.sh_size };
            let is_text = it.is_executable() || !it.is_writable();
            piece(it.sh_addr, it.sh_size, it.sh_offset, stored, is_text)
        })
        .collect()
}

/// Flattens the pieces into text, data and bss, with zeros in the gaps.
fn lay_out(pieces: &[Piece]) -> Result<Executable, ExecutableError> {
    let lowest = pieces.iter().map(|piece| piece.address).min();
    let base = lowest.ok_or(ExecutableError::ElfKind("without code"))?;
    let size = pieces.iter().map(|piece| piece.address - base + piece.size).max().unwrap_or(0);
    if size > ADDRESS_SPACE.into() {
        return Err(ExecutableError::TooLarge { base: base as u32, size });
    }

    let mut image = Vec::new();
    let mut text_size = 0;
    for piece in pieces.iter().filter(|piece| !piece.contents.is_empty()) {
        let start = (piece.address - base) as usize;
        let end = start + piece.contents.len();
        // Even sizes keep the tables of a .X file aligned.
        image.resize(image.len().max(end.next_multiple_of(2)), 0);
        image[start..end].copy_from_slice(piece.contents);
        if piece.is_text {
            text_size = text_size.max(end.next_multiple_of(2));
        }
    }
    let bss_size = size.saturating_sub(image.len() as u64) as u32;
    let data = image.split_off(text_size);
    Ok(Executable { base: base as u32, text: image, data, bss_size, ..Executable::default() })
}

fn relocations(elf: &Elf, base: u32) -> Result<Vec<Relocation>, ExecutableError> {
    let mut relocations = Vec::new();
    for (index, table) in &elf.shdr_relocs {
        // Debugging information has relocations too.
        if !is_in_memory(elf, elf.section_headers[*index].sh_info as usize) {
            continue;
        }
        for entry in table {
            if let Some(size) = adjustment(elf, &entry)? {
                let offset = (entry.r_offset as u32).wrapping_sub(base);
                relocations.push(Relocation { offset, size });
            }
        }
    }
    relocations.sort_unstable();
    Ok(relocations)
}

/// What a loader has to adjust for a reference that the linker has resolved, if anything.
fn adjustment(elf: &Elf, entry: &Reloc) -> Result<Option<RelocationSize>, ExecutableError> {
    let address = entry.r_offset as u32;
    let section = elf.syms.get(entry.r_sym).map_or(0, |symbol| symbol.st_shndx);
    let target_moves = is_in_memory(elf, section);
    let unsupported = |kind| Err(ExecutableError::ElfRelocation { kind, address });
    match entry.r_type {
        m68k::R_68K_32 if target_moves => Ok(Some(RelocationSize::Long)),
        m68k::R_68K_16 if target_moves => Ok(Some(RelocationSize::Word)),
        m68k::R_68K_8 if target_moves => unsupported("R_68K_8"),
        m68k::R_68K_PC32..=m68k::R_68K_PC8 if section == section_header::SHN_ABS as usize => {
            Err(ExecutableError::RelativeToFixed { address })
        }
        m68k::R_68K_NONE..=m68k::R_68K_PC8 | m68k::R_68K_PLT32..=m68k::R_68K_PLT8 => Ok(None),
        m68k::R_68K_GOT32..=m68k::R_68K_GOT8O => unsupported("R_68K_GOT"),
        _ => unsupported("dynamic or thread-local"),
    }
}

fn is_in_memory(elf: &Elf, section: usize) -> bool {
    elf.section_headers.get(section).is_some_and(section_header::SectionHeader::is_alloc)
}

fn symbols(elf: &Elf, program: &Executable) -> Symbols {
    let mut entries: Vec<Sym> = elf.syms.iter().collect();
    // Of the names of one address, a function's or a variable's says more than a linker's mark.
    entries.sort_by_key(|entry| entry.st_type() == sym::STT_NOTYPE);
    let convert = |entry: &Sym| {
        let name = elf.strtab.get_at(entry.st_name).filter(|name| !name.is_empty())?;
        let address = entry.st_value as u32;
        let section = match address.wrapping_sub(program.base) {
            _ if entry.st_shndx == section_header::SHN_ABS as usize => Section::Absolute,
            _ if !is_in_memory(elf, entry.st_shndx) => return None,
            offset if offset < program.text.len() as u32 => Section::Text,
            offset if offset < program.image_size() => Section::Data,
            _ => Section::Bss,
        };
        Some(Symbol { name: name.to_owned(), address, section })
    };
    let is_named_place =
        |entry: &&Sym| !matches!(entry.st_type(), sym::STT_FILE | sym::STT_SECTION);
    entries.iter().filter(is_named_place).filter_map(convert).collect()
}
