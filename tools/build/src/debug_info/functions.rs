//! Functions, with their lines, scopes and variables.

use std::collections::HashMap;
use std::ops::Range;

use gimli::constants as dw;
use gimli::write::{Address, AttributeValue, Expression, UnitEntryId};

use super::read::{Function, Locations};
use super::{Builder, locations, plain_path, types};
use crate::ir::Node;
use crate::lower::{Piece, Scope, Variables, c_name};
use crate::program::MAIN;

/// The addresses of each scope, with those of the scopes inside it.
fn scope_ranges(scopes: &[Scope], function: &Function) -> Vec<Vec<Range<u64>>> {
    let mut ranges = vec![Vec::<Range<u64>>::new(); scopes.len()];
    let ends = function.rows.iter().skip(1).map(|row| row.address).chain([function.range.end]);
    for (row, end) in function.rows.iter().zip(ends) {
        let mut scope = row.scope;
        while let Some(own) = ranges.get_mut(scope).filter(|_| scope > 0) {
            match own.last_mut().filter(|last| last.end == row.address) {
                Some(last) => last.end = end,
                None => own.push(row.address..end),
            }
            scope = scopes[scope].parent;
        }
    }
    ranges
}

fn path_of(subprogram: Node) -> Vec<String> {
    let mangled = subprogram.text("linkageName").and_then(|name| plain_path(&name));
    mangled.unwrap_or_else(|| vec![subprogram.text("name").unwrap_or_default()])
}

impl<'m> Builder<'m> {
    pub(super) fn add_functions(
        &mut self,
        functions: &[(String, Variables)],
        compiled: &HashMap<String, Function>,
    ) {
        // Types come first, so that a method finds its own.
        for &(_, variable) in functions.iter().flat_map(|(_, variables)| &variables.declared) {
            self.add_type(self.metadata.node(variable).and_then(|it| it.node("type")));
        }

        let mut ranges = Vec::new();
        for (label, variables) in functions {
            if let Some(function) = compiled.get(&c_name("fn", label)) {
                self.add_lines(function);
                self.add_function(label, variables, function);
                ranges.push(function.range.clone());
            }
        }
        self.set(
            self.dwarf.unit.root(),
            dw::DW_AT_low_pc,
            AttributeValue::Address(Address::Constant(0)),
        );
        self.set_ranges(self.dwarf.unit.root(), &ranges);
    }

    /// One row for each line, so that gdb takes all of a function's first line for its prologue.
    fn add_lines(&mut self, function: &Function) {
        let start = function.range.start;
        self.dwarf.unit.line_program.begin_sequence(Some(Address::Constant(start)));
        for rows in function.rows.chunk_by(|a, b| (&a.file, a.line) == (&b.file, b.line)) {
            let file = self.file(&rows[0].file);
            let program = &mut self.dwarf.unit.line_program;
            let row = program.row();
            (row.address_offset, row.file, row.line) =
                (rows[0].address - start, file, rows[0].line);
            program.generate_row();
        }
        self.dwarf.unit.line_program.end_sequence(function.range.end - start);
    }

    /// It has no type, since gdb would look for a result where C has it, and show a wrong one.
    fn add_subprogram(&mut self, path: &[String]) -> UnitEntryId {
        let (name, modules) = path.split_last().unzip();
        let root = self.dwarf.unit.root();
        let parent =
            modules.into_iter().flatten().fold(root, |outer, name| self.container(outer, name));
        let entry = self.add(parent, dw::DW_TAG_subprogram, name.map(String::as_str));
        self.set(entry, dw::DW_AT_external, AttributeValue::Flag(true));
        entry
    }

    fn add_function(&mut self, label: &str, variables: &Variables, function: &Function) {
        let node = variables.scopes.first().and_then(|own| self.metadata.node(own.node));
        let path = plain_path(label).or(node.map(path_of)).unwrap_or_else(|| vec![label.into()]);
        let entry = self.add_subprogram(&path);
        if label == MAIN {
            // gdb starts in this function's language.
            self.set(entry, dw::DW_AT_main_subprogram, AttributeValue::Flag(true));
        }
        let Range { start, end } = function.range;
        self.set(entry, dw::DW_AT_low_pc, AttributeValue::Address(Address::Constant(start)));
        self.set(entry, dw::DW_AT_high_pc, AttributeValue::Udata(end - start));
        let frame_base = Expression::raw(vec![dw::DW_OP_call_frame_cfa.0]);
        self.set(entry, dw::DW_AT_frame_base, AttributeValue::Exprloc(frame_base));

        // A scope without code gets no entry, and nor do its variables.
        let mut entries = vec![Some(entry)];
        for (scope, ranges) in
            variables.scopes.iter().zip(scope_ranges(&variables.scopes, function)).skip(1)
        {
            let parent = entries[scope.parent].filter(|_| !ranges.is_empty());
            entries.push(parent.map(|parent| self.add_scope(parent, scope, &ranges)));
        }
        let node = |&(scope, variable): &(usize, u32)| Some((scope, self.metadata.node(variable)?));
        let mut declared: Vec<_> = variables.declared.iter().filter_map(node).collect();
        declared.sort_by_key(|(_, variable)| variable.number::<u32>("arg").unwrap_or(u32::MAX));
        for (scope, variable) in declared {
            let pieces = variables.pieces.iter().enumerate();
            let pieces = pieces.filter(|(_, it)| (it.scope, it.variable) == (scope, variable.id));
            let pieces: Vec<_> = pieces
                .filter_map(|(number, it)| Some((it, function.pieces.get(&number)?)))
                .collect();
            if let Some(parent) = entries[scope] {
                self.add_variable(parent, variable, &pieces);
            }
        }
    }

    fn add_scope(
        &mut self,
        parent: UnitEntryId,
        scope: &Scope,
        ranges: &[Range<u64>],
    ) -> UnitEntryId {
        let inlined = scope.call.as_ref().zip(self.metadata.node(scope.node));
        let tag = if inlined.is_some() {
            dw::DW_TAG_inlined_subroutine
        } else {
            dw::DW_TAG_lexical_block
        };
        let entry = self.add(parent, tag, None);
        self.set_ranges(entry, ranges);
        if let Some(((file, line), subprogram)) = inlined {
            let (origin, file) = (self.abstract_entry(subprogram), self.file(file));
            self.set(entry, dw::DW_AT_abstract_origin, AttributeValue::UnitRef(origin));
            self.set(entry, dw::DW_AT_call_file, AttributeValue::FileIndex(Some(file)));
            self.set(entry, dw::DW_AT_call_line, AttributeValue::Udata((*line).into()));
        }
        entry
    }

    fn abstract_entry(&mut self, subprogram: Node<'m>) -> UnitEntryId {
        let path = path_of(subprogram);
        if let Some(&known) = self.inlined.get(&path) {
            return known;
        }
        let entry = self.add_subprogram(&path);
        self.set(entry, dw::DW_AT_inline, AttributeValue::Inline(dw::DW_INL_inlined));
        *self.inlined.entry(path).or_insert(entry)
    }

    fn add_variable(
        &mut self,
        parent: UnitEntryId,
        variable: Node<'m>,
        pieces: &[(&Piece, &Locations)],
    ) {
        let is_parameter = variable.field("arg").is_some();
        let tag = if is_parameter { dw::DW_TAG_formal_parameter } else { dw::DW_TAG_variable };
        let entry = self.add(parent, tag, variable.text("name").as_deref());
        self.set_type(entry, variable.node("type"));
        let list = locations::list(pieces, variable.node("type").map_or(0, types::size_of));
        if !list.0.is_empty() {
            let list = self.dwarf.unit.locations.add(list);
            self.set(entry, dw::DW_AT_location, AttributeValue::LocationListRef(list));
        }
    }
}
