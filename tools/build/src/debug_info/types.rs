//! Rust's types, in the shapes that LLVM gives them, which are those that gdb knows.

use gimli::write::{AttributeValue, UnitEntryId};
use gimli::{DwAte, DwTag, constants as dw};

use super::Builder;
use crate::ir::Node;

#[rustfmt::skip]
const TAGS: [DwTag; 8] = [
    dw::DW_TAG_structure_type, dw::DW_TAG_union_type, dw::DW_TAG_enumeration_type, dw::DW_TAG_array_type,
    dw::DW_TAG_pointer_type, dw::DW_TAG_typedef, dw::DW_TAG_const_type, dw::DW_TAG_volatile_type,
];
const ENCODINGS: [DwAte; 5] =
    [dw::DW_ATE_signed, dw::DW_ATE_unsigned, dw::DW_ATE_float, dw::DW_ATE_boolean, dw::DW_ATE_UTF];

/// In bytes.
pub(super) fn size_of(ty: Node) -> u32 {
    match ty.number::<u64>("size") {
        Some(bits) => bits.div_ceil(8) as u32,
        None if ty.kind == "DIDerivedType" => ty.node("baseType").map_or(0, size_of),
        None => 0,
    }
}

impl<'m> Builder<'m> {
    pub(super) fn set_type(&mut self, entry: UnitEntryId, ty: Option<Node<'m>>) {
        self.add_type(ty);
        self.refer(entry, ty);
    }

    /// With all that it leads to.
    pub(super) fn add_type(&mut self, ty: Option<Node<'m>>) {
        if let Some(ty) = ty {
            self.type_entry(ty);
        }
        while let Some((node, entry)) = self.unfinished.pop() {
            self.finish(node, entry);
        }
    }

    fn refer(&mut self, entry: UnitEntryId, ty: Option<Node<'m>>) {
        if let Some(ty) = ty.map(|ty| self.type_entry(ty)) {
            self.set(entry, dw::DW_AT_type, AttributeValue::UnitRef(ty));
        }
    }

    /// The module or type that something is declared in.
    pub(super) fn scope_entry(&mut self, scope: Option<Node<'m>>) -> UnitEntryId {
        match scope {
            Some(node) if node.kind == "DINamespace" => {
                let parent = self.scope_entry(node.node("scope"));
                self.container(parent, &node.text("name").unwrap_or_default())
            }
            Some(node) if node.kind == "DICompositeType" => self.type_entry(node),
            _ => self.dwarf.unit.root(),
        }
    }

    fn type_entry(&mut self, node: Node<'m>) -> UnitEntryId {
        if let Some(&known) = self.types.get(&node.id) {
            return known;
        }
        let tag = match TAGS.into_iter().find(|tag| tag.static_string() == node.field("tag")) {
            Some(tag) => tag,
            None if node.kind == "DISubroutineType" => dw::DW_TAG_subroutine_type,
            None => dw::DW_TAG_base_type,
        };
        let (parent, name) = (self.scope_entry(node.node("scope")), node.text("name"));
        let entry = self.add(parent, tag, name.as_deref());
        if let Some(name) = name.filter(|_| tag == dw::DW_TAG_structure_type) {
            self.containers.entry((parent, name)).or_insert(entry);
        }
        self.types.insert(node.id, entry);
        self.unfinished.push((node, entry));
        entry
    }

    fn finish(&mut self, node: Node<'m>, entry: UnitEntryId) {
        if node.kind == "DISubroutineType" {
            let mut types = node.list("types");
            self.refer(entry, types.next().flatten());
            for ty in types {
                let parameter = self.add(entry, dw::DW_TAG_formal_parameter, None);
                self.refer(parameter, ty);
            }
            return;
        }
        self.set(entry, dw::DW_AT_byte_size, AttributeValue::Udata(size_of(node).into()));
        self.refer(entry, node.node("baseType"));
        if node.kind == "DIBasicType" {
            let encoding =
                ENCODINGS.into_iter().find(|it| it.static_string() == node.field("encoding"));
            self.set(
                entry,
                dw::DW_AT_encoding,
                AttributeValue::Encoding(encoding.unwrap_or(dw::DW_ATE_unsigned)),
            );
        }
        if node.field("tag") == Some("DW_TAG_enumeration_type") {
            self.set(entry, dw::DW_AT_enum_class, AttributeValue::Flag(true));
        }
        for element in node.list("elements").chain(node.list("templateParams")).flatten() {
            self.add_element(entry, element);
        }
    }

    fn add_element(&mut self, parent: UnitEntryId, node: Node<'m>) {
        let name = node.text("name");
        match (node.kind, node.field("tag")) {
            (_, Some("DW_TAG_member")) => drop(self.add_member(parent, node)),
            (_, Some("DW_TAG_variant_part")) => self.add_variants(parent, node),
            ("DIEnumerator", _) => {
                let entry = self.add(parent, dw::DW_TAG_enumerator, name.as_deref());
                let signed =
                    node.number("value").filter(|value| *value < 0).map(AttributeValue::Sdata);
                let value =
                    signed.unwrap_or(AttributeValue::Udata(node.number("value").unwrap_or(0)));
                self.set(entry, dw::DW_AT_const_value, value);
            }
            ("DISubrange", _) => {
                let entry = self.add(parent, dw::DW_TAG_subrange_type, None);
                self.set(entry, dw::DW_AT_lower_bound, AttributeValue::Udata(0));
                self.set(
                    entry,
                    dw::DW_AT_count,
                    AttributeValue::Udata(node.number("count").unwrap_or(0)),
                );
            }
            ("DITemplateTypeParameter", _) => {
                let entry = self.add(parent, dw::DW_TAG_template_type_parameter, name.as_deref());
                self.refer(entry, node.node("type"));
            }
            _ => {}
        }
    }

    fn add_member(&mut self, parent: UnitEntryId, node: Node<'m>) -> UnitEntryId {
        let entry = self.add(parent, dw::DW_TAG_member, node.text("name").as_deref());
        self.refer(entry, node.node("baseType"));
        let offset = node.number::<u64>("offset").unwrap_or(0) / 8;
        self.set(entry, dw::DW_AT_data_member_location, AttributeValue::Udata(offset));
        entry
    }

    /// A variant without a value is the one whose field the others' values lie in.
    fn add_variants(&mut self, parent: UnitEntryId, node: Node<'m>) {
        let part = self.add(parent, dw::DW_TAG_variant_part, None);
        let mut bits = u64::BITS;
        if let Some(discriminant) = node.node("discriminator") {
            let member = self.add_member(part, discriminant);
            self.set(member, dw::DW_AT_artificial, AttributeValue::Flag(true));
            self.set(part, dw::DW_AT_discr, AttributeValue::UnitRef(member));
            let ty = discriminant.node("baseType");
            let is_signed = ty.is_some_and(|ty| ty.field("encoding") == Some("DW_ATE_signed"));
            bits = if is_signed { bits } else { 8 * size_of(discriminant).clamp(1, 8) };
        }
        for member in node.list("elements").flatten() {
            let variant = self.add(part, dw::DW_TAG_variant, None);
            if let Some(value) = member.number::<i128>("extraData") {
                let value = value as u64 & u64::MAX >> (u64::BITS - bits);
                self.set(variant, dw::DW_AT_discr_value, AttributeValue::Udata(value));
            }
            self.add_member(variant, member);
        }
    }
}
