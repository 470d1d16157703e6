//! What the sections of an ELF object define and need.

use goblin::elf::section_header::{SHN_COMMON, SHN_UNDEF};
use goblin::elf::{Elf, sym};

use super::{Binding, Contents, Foreign, Object, Piece};
use crate::emit::FunctionList;
use crate::error::{Problem, Translated};
use crate::program::LOAD_ALIGNMENT;

impl Foreign {
    /// Adds the object in `file`. With `shares_labels`, Rust sees those that are not global too.
    pub(crate) fn add_elf(
        &mut self,
        source: &str,
        file: &str,
        bytes: &[u8],
        shares_labels: bool,
    ) -> Translated<()> {
        let elf = Elf::parse(bytes).map_err(|error| Problem::Unsupported(error.to_string()))?;
        check_sections(&elf)?;
        let (object, first) = (self.objects.len(), self.pieces.len());
        self.objects.push(Object { source: source.into(), contents: Contents::Elf(file.into()) });
        // Section 0 is empty, and stands for the symbols that are in none.
        let count = elf.section_headers.len().max(1);
        self.pieces.extend((0..count).map(|_| Piece { object, ..Piece::default() }));
        let piece_of = |section: usize| first + if section < count { section } else { 0 };
        let name_of = |symbol: &sym::Sym| elf.strtab.get_at(symbol.st_name).unwrap_or_default();

        for (table, relocations) in &elf.shdr_relocs {
            let piece = &mut self.pieces[piece_of(elf.section_headers[*table].sh_info as usize)];
            for symbol in relocations.iter().filter_map(|entry| elf.syms.get(entry.r_sym)) {
                if symbol.st_shndx != SHN_UNDEF as usize {
                    piece.neighbours.push(piece_of(symbol.st_shndx));
                } else if symbol.st_bind() == sym::STB_GLOBAL {
                    piece.references.push(name_of(&symbol).into());
                }
            }
        }
        // Such source assembles without a word, and its names are not those that the program seeks.
        if let Some(number) =
            elf.syms.iter().map(|it| name_of(&it)).find(|name| is_hexadecimal(name))
        {
            return Err(Problem::Syntax(number.into()));
        }
        for symbol in elf.syms.iter().filter(|symbol| symbol.st_shndx != SHN_UNDEF as usize) {
            let is_label = !matches!(symbol.st_type(), sym::STT_SECTION | sym::STT_FILE);
            let binding = match symbol.st_bind() {
                _ if symbol.st_shndx == SHN_COMMON as usize => Binding::Common,
                sym::STB_GLOBAL => Binding::Global,
                sym::STB_WEAK => Binding::Optional,
                _ if shares_labels && is_label => Binding::Local,
                _ => continue,
            };
            self.define(name_of(&symbol), piece_of(symbol.st_shndx), binding)?;
        }
        Ok(())
    }
}

fn is_hexadecimal(name: &str) -> bool {
    name.strip_prefix('$').is_some_and(|digits| u32::from_str_radix(digits, 16).is_ok())
}

fn check_sections(elf: &Elf) -> Translated<()> {
    for section in &elf.section_headers {
        let name = elf.shdr_strtab.get_at(section.sh_name).unwrap_or_default();
        if FunctionList::of(name).is_some() {
            return Err(Problem::Unsupported(format!("a constructor or destructor (`{name}`)")));
        }
        if section.sh_addralign > LOAD_ALIGNMENT.into() {
            let what = format!("aligning `{name}` to more than {LOAD_ALIGNMENT} bytes");
            return Err(Problem::Unsupported(what));
        }
    }
    Ok(())
}
