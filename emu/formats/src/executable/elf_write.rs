//! Writing a program as an ELF executable, for objdump, gdb and their like.
//!
//! Relocations are kept as `ld --emit-relocs` keeps them, so the file converts back to a .X.

use object::write::elf::{
    FileHeader, ProgramHeader, Rel, SectionHeader, SectionIndex, Sym, Writer,
};
use object::write::{Result, StringId};
use object::{Endianness, elf};

use super::{Executable, Placement, Relocation, RelocationSize, Section, Symbol};

const ALIGNMENT: usize = 2;
/// The symbol for the start of the text, which every relocation is relative to.
const BASE_SYMBOL: u32 = 1;
/// The null symbol and [`BASE_SYMBOL`].
const LOCAL_SYMBOLS: u32 = 2;

/// Text, data or bss, and what has been reserved for it in the file.
struct Part<'a> {
    name: StringId,
    index: SectionIndex,
    kind: u32,
    flags: u32,
    /// The distance from the start of the text.
    start: u32,
    size: u32,
    relocations: Option<RelocationTable<'a>>,
}

struct RelocationTable<'a> {
    name: StringId,
    entries: &'a [Relocation],
    file_offset: usize,
}

/// The writer wants the whole file reserved first, and then written in the same order.
pub(super) fn write(program: &Executable) -> Result<Vec<u8>> {
    let image = program.image_at(program.base);
    let mut file = Vec::new();
    let mut writer = Writer::new(Endianness::Big, false, &mut file);

    writer.reserve_file_header();
    writer.reserve_program_headers(1);
    let image_offset = writer.reserve(image.len(), ALIGNMENT) as u64;
    let parts = reserve_parts(&mut writer, program);
    let symbol_table = writer.reserve_symtab_section_index();
    writer.reserve_strtab_section_index();
    writer.reserve_shstrtab_section_index();
    let symbols = reserve_symbols(&mut writer, program, &parts);
    writer.reserve_symtab();
    writer.reserve_strtab();
    writer.reserve_shstrtab();
    writer.reserve_section_headers();

    write_headers(&mut writer, program, image_offset)?;
    writer.write(&image);
    for table in parts.iter().filter_map(|part| part.relocations.as_ref()) {
        write_relocations(&mut writer, table, program.base, &image);
    }
    writer.write_null_symbol();
    for symbol in &symbols {
        writer.write_symbol(symbol);
    }
    writer.write_strtab();
    writer.write_shstrtab();
    writer.write_null_section_header();
    for part in &parts {
        write_section_headers(&mut writer, part, program.base, image_offset, symbol_table);
    }
    writer.write_symtab_section_header(LOCAL_SYMBOLS);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
    Ok(file)
}

fn reserve_parts<'a>(writer: &mut Writer<'a>, program: &'a Executable) -> [Part<'a>; 3] {
    let (text_end, data_end) = (program.text.len() as u32, program.image_size());
    let split = program.relocations.partition_point(|relocation| relocation.offset < text_end);
    let (in_text, in_data) = program.relocations.split_at(split);
    // Even an empty table says that the program can move.
    let in_text = (program.placement != Placement::Fixed).then_some((".rela.text", in_text));
    let in_data = (!in_data.is_empty()).then_some((".rela.data", in_data));

    [
        (".text", elf::SHT_PROGBITS, elf::SHF_EXECINSTR, 0..text_end, in_text),
        (".data", elf::SHT_PROGBITS, elf::SHF_WRITE, text_end..data_end, in_data),
        (".bss", elf::SHT_NOBITS, elf::SHF_WRITE, data_end..program.memory_size(), None),
    ]
    .map(|(name, kind, flags, range, relocations)| Part {
        name: writer.add_section_name(name.as_bytes()),
        index: writer.reserve_section_index(),
        kind,
        flags: flags | elf::SHF_ALLOC,
        start: range.start,
        size: range.end - range.start,
        relocations: relocations.map(|(name, entries)| {
            writer.reserve_section_index();
            RelocationTable {
                name: writer.add_section_name(name.as_bytes()),
                entries,
                file_offset: writer.reserve_relocations(entries.len(), true),
            }
        }),
    })
}

fn reserve_symbols<'a>(
    writer: &mut Writer<'a>,
    program: &'a Executable,
    [text, data, bss]: &[Part; 3],
) -> Vec<Sym> {
    let entry = |name, section: Option<SectionIndex>, info, address: u32| Sym {
        name,
        section,
        st_info: info,
        st_other: elf::STV_DEFAULT,
        st_shndx: if section.is_some() { 0 } else { elf::SHN_ABS },
        st_value: address.into(),
        st_size: 0,
    };
    let mut symbols = vec![entry(None, Some(text.index), elf::STT_SECTION, program.base)];
    for Symbol { name, address, section } in program.symbols.iter() {
        let (section, kind) = match section {
            Section::Text => (Some(text.index), elf::STT_FUNC),
            Section::Data => (Some(data.index), elf::STT_OBJECT),
            Section::Bss | Section::Stack => (Some(bss.index), elf::STT_OBJECT),
            Section::Absolute => (None, elf::STT_NOTYPE),
        };
        let name = (!name.is_empty()).then(|| writer.add_string(name.as_bytes()));
        symbols.push(entry(name, section, elf::STB_GLOBAL << 4 | kind, *address));
    }
    for symbol in &symbols {
        writer.reserve_symbol_index(symbol.section);
    }
    symbols
}

fn write_headers(writer: &mut Writer, program: &Executable, image_offset: u64) -> Result<()> {
    writer.write_file_header(&FileHeader {
        os_abi: elf::ELFOSABI_NONE,
        abi_version: 0,
        e_type: elf::ET_EXEC,
        e_machine: elf::EM_68K,
        e_entry: program.entry.into(),
        e_flags: super::elf_read::EF_M68K_M68000,
    })?;
    writer.write_align_program_headers();
    writer.write_program_header(&ProgramHeader {
        p_type: elf::PT_LOAD,
        p_flags: elf::PF_R | elf::PF_W | elf::PF_X,
        p_offset: image_offset,
        p_vaddr: program.base.into(),
        p_paddr: program.base.into(),
        p_filesz: program.image_size().into(),
        p_memsz: program.memory_size().into(),
        p_align: ALIGNMENT as u64,
    });
    Ok(())
}

fn write_relocations(writer: &mut Writer, table: &RelocationTable, base: u32, image: &[u8]) {
    writer.write_align_relocation();
    for relocation in table.entries {
        let entry = Rel {
            r_offset: (base + relocation.offset).into(),
            r_sym: BASE_SYMBOL,
            r_type: match relocation.size {
                RelocationSize::Word => elf::R_68K_16,
                RelocationSize::Long => elf::R_68K_32,
            },
            r_addend: (relocation.value(image).wrapping_sub(base) as i32).into(),
        };
        writer.write_relocation(true, &entry);
    }
}

fn write_section_headers(
    writer: &mut Writer,
    part: &Part,
    base: u32,
    image_offset: u64,
    symbol_table: SectionIndex,
) {
    writer.write_section_header(&SectionHeader {
        name: Some(part.name),
        sh_type: part.kind,
        sh_flags: part.flags.into(),
        sh_addr: (base + part.start).into(),
        sh_offset: image_offset + u64::from(part.start),
        sh_size: part.size.into(),
        sh_link: 0,
        sh_info: 0,
        sh_addralign: 1,
        sh_entsize: 0,
    });
    if let Some(RelocationTable { name, entries, file_offset }) = part.relocations {
        let count = entries.len();
        writer.write_relocation_section_header(
            name,
            part.index,
            symbol_table,
            file_offset,
            count,
            true,
        );
    }
}
