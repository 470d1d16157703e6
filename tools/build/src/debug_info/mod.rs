//! DWARF with Rust's names, types, variables and inlined calls, for `--debug`.
//!
//! GCC knows where everything is, and the IR's metadata what it all means. So the linked program's
//! DWARF is read, joined to the metadata, and written again as one unit in the language Rust. The call
//! frames stay as they are, and so do the units of foreign code.

mod functions;
mod locations;
mod names;
mod read;
mod types;

use std::collections::HashMap;

use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, Expression, FileId, LineProgram, LineString,
    Range, RangeList, Sections, UnitEntryId, Writer,
};
use gimli::{BigEndian, DwAt, DwTag, Encoding, Format, LineEncoding, SectionId, constants as dw};
use goblin::elf::Elf;
pub(crate) use names::plain_path;

use crate::error::{BuildError, Built};
use crate::ir::{Metadata, Module, Node};
use crate::lower::Variables;
use crate::program::Symbol;

/// The sections that are written again. The first two are replaced, and the others added to.
pub(crate) const SECTIONS: [SectionId; 6] = [
    SectionId::DebugInfo,
    SectionId::DebugAranges,
    SectionId::DebugAbbrev,
    SectionId::DebugLine,
    SectionId::DebugLoc,
    SectionId::DebugRanges,
];
const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 4 };

/// What the translation knows of a program.
#[derive(Default)]
pub(crate) struct Subjects {
    /// By their labels.
    pub(crate) functions: Vec<(String, Variables)>,
    pub(crate) statics: Vec<Symbol>,
}

struct Builder<'m> {
    metadata: &'m Metadata<'m>,
    dwarf: DwarfUnit,
    files: HashMap<String, FileId>,
    /// Modules and types, by their parent and name.
    containers: HashMap<(UnitEntryId, String), UnitEntryId>,
    /// By the numbers of their nodes.
    types: HashMap<u32, UnitEntryId>,
    /// Types whose entries have yet to get their members.
    unfinished: Vec<(Node<'m>, UnitEntryId)>,
    /// The abstract entries of inlined functions, by their paths.
    inlined: HashMap<Vec<String>, UnitEntryId>,
}

/// The new contents of the [`SECTIONS`] that have any.
pub(crate) fn rewrite(
    file: &[u8],
    ir: &str,
    subjects: &Subjects,
) -> Built<Vec<(SectionId, Vec<u8>)>> {
    let failure =
        |error: &dyn std::fmt::Display| BuildError::Refused(format!("its DWARF: {error}"));
    let elf = Elf::parse(file).map_err(|error| failure(&error))?;
    let section = |id: SectionId| {
        let mut headers = elf.section_headers.iter();
        let header = headers.find(|it| elf.shdr_strtab.get_at(it.sh_name) == Some(id.name()));
        header.and_then(|header| file.get(header.file_range()?)).unwrap_or_default()
    };
    let compiled = read::read(section).map_err(|error| failure(&error))?;
    let addresses =
        elf.syms.iter().filter_map(|it| Some((elf.strtab.get_at(it.st_name)?, it.st_value)));
    let addresses: HashMap<_, _> = addresses.collect();

    let module = Module::index(ir)?;
    let mut builder = Builder::new(&module.metadata);
    for symbol in &subjects.statics {
        if let Some((node, &address)) =
            module.debug_node_of(&symbol.name).zip(addresses.get(&*symbol.label))
        {
            builder.add_static(node, address, symbol.is_indirect());
        }
    }
    builder.add_functions(&subjects.functions, &compiled.functions);

    let mut sections = Sections::new(EndianVec::new(BigEndian));
    // Foreign units refer into the old sections by offsets, so the new unit's parts come after those.
    for id in SECTIONS.into_iter().filter(|_| !compiled.foreign_units.is_empty()) {
        let old = if id == SectionId::DebugInfo { &compiled.foreign_units } else { section(id) };
        sections
            .get_mut(id)
            .map(|new| new.write(old))
            .transpose()
            .map_err(|error| failure(&error))?;
    }
    builder.dwarf.write(&mut sections).map_err(|error| failure(&error))?;
    let written =
        SECTIONS.into_iter().filter_map(|id| Some((id, sections.get(id)?.slice().to_vec())));
    Ok(written.filter(|(_, bytes)| !bytes.is_empty()).collect())
}

impl<'m> Builder<'m> {
    fn new(metadata: &'m Metadata<'m>) -> Self {
        let mut dwarf = DwarfUnit::new(ENCODING);
        let [folder, name] = [".", "guest"].map(|text| LineString::String(text.into()));
        dwarf.unit.line_program =
            LineProgram::new(ENCODING, LineEncoding::default(), folder, None, name, None);
        let root = dwarf.unit.root();
        let (files, containers, types, unfinished, inlined) = Default::default();
        let mut this = Self { metadata, dwarf, files, containers, types, unfinished, inlined };
        this.set_text(root, dw::DW_AT_producer, "x68kit");
        this.set_text(root, dw::DW_AT_name, "guest");
        this.set_text(root, dw::DW_AT_comp_dir, ".");
        this.set(root, dw::DW_AT_language, AttributeValue::Language(dw::DW_LANG_Rust));
        this
    }

    fn add(&mut self, parent: UnitEntryId, tag: DwTag, name: Option<&str>) -> UnitEntryId {
        let entry = self.dwarf.unit.add(parent, tag);
        if let Some(name) = name {
            self.set_text(entry, dw::DW_AT_name, name);
        }
        entry
    }

    fn set(&mut self, entry: UnitEntryId, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    fn set_text(&mut self, entry: UnitEntryId, attribute: DwAt, text: &str) {
        self.set(entry, attribute, AttributeValue::String(text.into()));
    }

    fn set_ranges(&mut self, entry: UnitEntryId, ranges: &[std::ops::Range<u64>]) {
        let range = |it: &std::ops::Range<u64>| Range::StartEnd {
            begin: Address::Constant(it.start),
            end: Address::Constant(it.end),
        };
        let list = self.dwarf.unit.ranges.add(RangeList(ranges.iter().map(range).collect()));
        self.set(entry, dw::DW_AT_ranges, AttributeValue::RangeListRef(list));
    }

    fn file(&mut self, path: &str) -> FileId {
        let program = &mut self.dwarf.unit.line_program;
        let name = LineString::String(if path.is_empty() { "?" } else { path }.into());
        *self
            .files
            .entry(path.into())
            .or_insert_with(|| program.add_file(name, program.default_directory(), None))
    }

    /// The module or type of this name in `parent`. A module is made if there is neither.
    fn container(&mut self, parent: UnitEntryId, name: &str) -> UnitEntryId {
        let key = (parent, name.to_owned());
        let known = self.containers.get(&key).copied();
        let entry = known.unwrap_or_else(|| self.add(parent, dw::DW_TAG_namespace, Some(name)));
        *self.containers.entry(key).or_insert(entry)
    }

    /// `node` is a `DIGlobalVariableExpression`. A static that LLVM has taken apart is left out.
    fn add_static(&mut self, node: Node<'m>, address: u64, is_indirect: bool) {
        let is_whole = node.field("expr") == Some("!DIExpression()");
        let Some(variable) = node.node("var").filter(|it| is_whole && it.node("scope").is_some())
        else {
            return;
        };
        let parent = self.scope_entry(variable.node("scope"));
        let entry = self.add(parent, dw::DW_TAG_variable, variable.text("name").as_deref());
        self.set_type(entry, variable.node("type"));
        let mut location = Expression::new();
        location.op_addr(Address::Constant(address));
        if is_indirect {
            location.op_deref();
        }
        self.set(entry, dw::DW_AT_location, AttributeValue::Exprloc(location));
        self.set(entry, dw::DW_AT_external, AttributeValue::Flag(true));
    }
}
