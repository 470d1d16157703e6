//! What GCC's DWARF says of the translated functions.

use std::collections::HashMap;
use std::ops::Range;

use gimli::{AttributeValue, BigEndian, Dwarf, EndianSlice, SectionId, UnitRef, constants as dw};

use crate::driver::gcc::UNIT_NAME;
use crate::lower::{PIECE_PREFIX, SCOPE_MARK};

type Reader<'e> = EndianSlice<'e, BigEndian>;
type Entry<'e> = gimli::DebuggingInformationEntry<Reader<'e>>;

/// Addresses, and the DWARF expression that gives a value's place while the program is there.
pub(super) type Locations = Vec<(Range<u64>, Vec<u8>)>;

/// From its address up to the next row's.
pub(super) struct Row {
    pub(super) address: u64,
    pub(super) file: String,
    pub(super) line: u64,
    pub(super) scope: usize,
}

#[derive(Default)]
pub(super) struct Function {
    pub(super) range: Range<u64>,
    pub(super) rows: Vec<Row>,
    /// By the pieces' numbers.
    pub(super) pieces: HashMap<usize, Locations>,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// By their C names.
    pub(super) functions: HashMap<String, Function>,
    /// The bytes of all other units.
    pub(super) foreign_units: Vec<u8>,
}

pub(super) fn read<'e>(section: impl Fn(SectionId) -> &'e [u8]) -> gimli::Result<Compiled> {
    let dwarf = Dwarf::load(|id| gimli::Result::Ok(Reader::new(section(id), BigEndian)))?;
    let (mut compiled, mut headers, mut start) = (Compiled::default(), dwarf.units(), 0);
    while let Some(header) = headers.next()? {
        let bytes = start..start + header.length_including_self();
        start = bytes.end;
        let unit = dwarf.unit(header)?;
        if unit.name.is_some_and(|name| name.slice() == UNIT_NAME.as_bytes()) {
            compiled.functions.extend(functions(unit.unit_ref(&dwarf))?);
        } else {
            compiled
                .foreign_units
                .extend(section(SectionId::DebugInfo).get(bytes).unwrap_or_default());
        }
    }
    Ok(compiled)
}

fn functions(unit: UnitRef<Reader>) -> gimli::Result<Vec<(String, Function)>> {
    let (mut functions, mut entries) = (Vec::<(String, Function)>::new(), unit.entries());
    while let Some(entry) = entries.next_dfs()? {
        let Some(name) = entry.attr_value(dw::DW_AT_name) else { continue };
        let name = unit.attr_string(name)?.to_string_lossy();
        let piece = name.strip_prefix(PIECE_PREFIX).and_then(|number| number.parse().ok());
        if let Some((number, (_, function))) = piece.zip(functions.last_mut()) {
            function.pieces.insert(number, locations(unit, entry, &function.range)?);
        } else if entry.tag() == dw::DW_TAG_subprogram {
            let range = unit.die_ranges(entry)?.next()?.map_or(0..0, |it| it.begin..it.end);
            functions.push((name.into(), Function { range, ..Function::default() }));
        }
    }
    // The linker leaves what it has dropped at address 0, which is that of `_start`.
    functions.retain(|(_, function)| function.range.start > 1 && !function.range.is_empty());
    functions.sort_by_key(|(_, function)| function.range.start);
    for row in rows(unit)? {
        let index = functions.partition_point(|(_, function)| function.range.end <= row.address);
        if let Some((_, function)) =
            functions.get_mut(index).filter(|it| it.1.range.contains(&row.address))
        {
            // Of the rows at one address, the last has the code.
            function.rows.pop_if(|last| last.address == row.address);
            function.rows.push(row);
        }
    }
    Ok(functions)
}

fn locations<'e>(
    unit: UnitRef<Reader<'e>>,
    entry: &Entry<'e>,
    everywhere: &Range<u64>,
) -> gimli::Result<Locations> {
    if let Some(constant) = entry.attr_value(dw::DW_AT_const_value) {
        let value = constant.udata_value().or(constant.sdata_value().map(|it| it as u64));
        let pushed = |value: u64| {
            [&[dw::DW_OP_const4u.0][..], &(value as u32).to_be_bytes(), &[dw::DW_OP_stack_value.0]]
                .concat()
        };
        return Ok(value.map(|value| (everywhere.clone(), pushed(value))).into_iter().collect());
    }
    let mut found = Vec::new();
    match entry.attr_value(dw::DW_AT_location) {
        Some(AttributeValue::Exprloc(expression)) => {
            found.push((everywhere.clone(), expression.0.to_vec()));
        }
        Some(list) => {
            let mut list = unit.attr_locations(list)?;
            while let Some(it) = list.as_mut().map(gimli::LocListIter::next).transpose()?.flatten()
            {
                found.push((it.range.begin..it.range.end, it.data.0.to_vec()));
            }
        }
        None => {}
    }
    Ok(found)
}

fn rows(unit: UnitRef<Reader>) -> gimli::Result<Vec<Row>> {
    let Some(program) = unit.line_program.clone() else { return Ok(Vec::new()) };
    let (mut rows, mut found) = (program.rows(), Vec::new());
    while let Some((header, row)) = rows.next_row()? {
        let Some(file) = row.file(header).filter(|_| !row.end_sequence()) else { continue };
        let mut path = unit.attr_string(file.path_name())?.to_string_lossy().into_owned();
        if let Some(folder) = file.directory(header).filter(|_| file.directory_index() != 0) {
            path = format!("{}/{path}", unit.attr_string(folder)?.to_string_lossy());
        }
        let scoped = path
            .rsplit_once(SCOPE_MARK)
            .and_then(|(file, scope)| Some((file, scope.parse().ok()?)));
        let (file, scope) = scoped.unwrap_or((&path, 0));
        let line = row.line().map_or(0, u64::from);
        found.push(Row { address: row.address(), file: file.into(), line, scope });
    }
    Ok(found)
}
