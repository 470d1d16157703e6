//! The .X format: a 64-byte header, text, data, relocation table and symbol table.

use super::{
    ConvertError, Executable, ExecutableError, Format, Placement, Relocation, RelocationSize,
    Section, Symbol, Symbols, take,
};
use crate::reader::{Reader, long_at};
use crate::sjis;

pub(super) const MAGIC: u16 = u16::from_be_bytes(*b"HU");
const HEADER_SIZE: u32 = 0x40;

const LOAD_MODE: usize = 0x03;
const BASE: usize = 0x04;
const ENTRY: usize = 0x08;
const TEXT_SIZE: usize = 0x0C;
const DATA_SIZE: usize = 0x10;
const BSS_SIZE: usize = 0x14;
const RELOCATIONS_SIZE: usize = 0x18;
const SYMBOLS_SIZE: usize = 0x1C;

/// In the relocation table, announces a distance that takes a long.
const LONG_DISTANCE: u16 = 1;

/// The high byte of a symbol's type when it is visible to other modules. The low is its section.
const EXTERNAL: u16 = 0x0200;
const SECTIONS: [Section; 5] =
    [Section::Absolute, Section::Text, Section::Data, Section::Bss, Section::Stack];

pub(super) fn parse(mut bytes: &[u8]) -> Result<Executable, ExecutableError> {
    Format::X.expect_magic(bytes, MAGIC)?;
    let header = take(&mut bytes, HEADER_SIZE, "header")?;
    let text = take(&mut bytes, long_at(header, TEXT_SIZE), "text")?;
    let data = take(&mut bytes, long_at(header, DATA_SIZE), "data")?;
    let relocations = take(&mut bytes, long_at(header, RELOCATIONS_SIZE), "relocation table")?;
    // Human68k never reads the symbols, so a program whose table is cut short still runs.
    let symbols = bytes.get(..long_at(header, SYMBOLS_SIZE) as usize).unwrap_or(bytes);
    Ok(Executable {
        base: long_at(header, BASE),
        entry: long_at(header, ENTRY),
        placement: match header[LOAD_MODE] & 3 {
            0 => Placement::Normal,
            1 => Placement::Smallest,
            _ => Placement::Top,
        },
        text: text.to_vec(),
        data: data.to_vec(),
        bss_size: long_at(header, BSS_SIZE),
        relocations: parse_relocations(relocations).ok_or(ExecutableError::RelocationCut)?,
        symbols: parse_symbols(symbols),
    })
}

/// Each entry is the distance from the one before; an odd distance marks a word.
fn parse_relocations(table: &[u8]) -> Option<Vec<Relocation>> {
    let mut table = Reader::new(table);
    let mut relocations = Vec::new();
    let mut offset = 0_u32;
    while !table.is_empty() {
        let distance = match table.word()? {
            LONG_DISTANCE => table.long()?,
            short => short.into(),
        };
        offset = offset.saturating_add(distance & !1);
        let size = if distance & 1 == 0 { RelocationSize::Long } else { RelocationSize::Word };
        relocations.push(Relocation { offset, size });
    }
    Some(relocations)
}

fn parse_symbols(table: &[u8]) -> Symbols {
    let mut table = Reader::new(table);
    let next = || {
        let (kind, address, name) = (table.word()?, table.long()?, table.until_nul()?);
        if name.len().is_multiple_of(2) {
            table.bytes(1);
        }
        let section = SECTIONS.get(usize::from(kind as u8)).copied().unwrap_or(Section::Bss);
        Some(Symbol { name: sjis::decode(name), address, section })
    };
    std::iter::from_fn(next).collect()
}

pub(super) fn write(program: &Executable) -> Result<Vec<u8>, ConvertError> {
    let load_mode = match program.placement {
        Placement::Normal => 0,
        Placement::Smallest => 1,
        Placement::Top => 2,
        Placement::Fixed => return Err(ConvertError::NotRelocatable(program.base)),
    };
    let relocations = relocation_table(program)?;
    let symbols = symbol_table(program);

    let mut header = [0; HEADER_SIZE as usize];
    header[..2].copy_from_slice(&MAGIC.to_be_bytes());
    header[LOAD_MODE] = load_mode;
    // The base stays 0 whatever the program was linked for, since some loaders ignore the field.
    for (offset, value) in [
        (ENTRY, program.entry_at(0)),
        (TEXT_SIZE, program.text.len() as u32),
        (DATA_SIZE, program.data.len() as u32),
        (BSS_SIZE, program.bss_size),
        (RELOCATIONS_SIZE, relocations.len() as u32),
        (SYMBOLS_SIZE, symbols.len() as u32),
    ] {
        header[offset..][..4].copy_from_slice(&value.to_be_bytes());
    }
    Ok([&header[..], &program.image_at(0), &relocations, &symbols].concat())
}

fn relocation_table(program: &Executable) -> Result<Vec<u8>, ConvertError> {
    let mut table = Vec::new();
    let mut previous = 0;
    for &Relocation { offset, size } in &program.relocations {
        if !offset.is_multiple_of(2) {
            return Err(ConvertError::OddRelocation(program.base + offset));
        }
        let distance = offset - previous + u32::from(size == RelocationSize::Word);
        match u16::try_from(distance) {
            Ok(short) if short != LONG_DISTANCE => table.extend(short.to_be_bytes()),
            _ => {
                table.extend(LONG_DISTANCE.to_be_bytes());
                table.extend(distance.to_be_bytes());
            }
        }
        previous = offset;
    }
    Ok(table)
}

fn symbol_table(program: &Executable) -> Vec<u8> {
    let mut table = Vec::new();
    for symbol in program.symbols.iter() {
        let section = SECTIONS.iter().take_while(|&&section| section != symbol.section).count();
        let base = if symbol.section == Section::Absolute { 0 } else { program.base };
        table.extend((EXTERNAL | section as u16).to_be_bytes());
        table.extend(symbol.address.wrapping_sub(base).to_be_bytes());
        table.extend(sjis::encode_lossy(&symbol.name));
        table.resize((table.len() + 1).next_multiple_of(2), 0);
    }
    table
}
