//! Small operations on Cranelift's values.
//!
//! A guest value has the Cranelift type of its size, and a truth value is a byte of 0 or 1.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{
    AbiParam, InstBuilder, InstructionData, MemFlagsData, Opcode, Signature, Type, Value,
};
use x68kit_m68k::decode::Size;

use super::Translator;

/// Every access is checked before it is made, so none can trap.
pub(super) const CHECKED: MemFlagsData = MemFlagsData::new().with_notrap();

pub(super) fn type_for(size: Size) -> Type {
    match size {
        Size::Byte => I8,
        Size::Word => I16,
        Size::Long => I32,
    }
}

impl Translator<'_> {
    pub(super) fn type_of(&self, value: Value) -> Type {
        self.cursor.func.dfg.value_type(value)
    }

    /// The low bits of `value`, as far as the type has room.
    pub(super) fn constant(&mut self, kind: Type, value: u32) -> Value {
        let mask = u64::MAX >> (64 - kind.bits());
        self.cursor.ins().iconst(kind, (u64::from(value) & mask) as i64)
    }

    fn definition(&self, value: Value) -> Option<InstructionData> {
        let graph = &self.cursor.func.dfg;
        graph.value_def(value).inst().map(|inst| graph.insts[inst])
    }

    pub(super) fn constant_of(&self, value: Value) -> Option<u32> {
        match self.definition(value)? {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits() as u32),
            _ => None,
        }
    }

    /// A long as another value and a constant added to it.
    pub(super) fn split_offset(&self, value: Value) -> (Value, i32) {
        if let Some(InstructionData::Binary { opcode: Opcode::Iadd, args: [base, addend] }) =
            self.definition(value)
            && let Some(offset) = self.constant_of(addend)
        {
            return (base, offset as i32);
        }
        (value, 0)
    }

    /// Adds to a long. Constants are gathered, so that addresses are seen to share a base.
    pub(super) fn offset(&mut self, value: Value, offset: i32) -> Value {
        if let Some(known) = self.constant_of(value) {
            return self.constant(I32, known.wrapping_add_signed(offset));
        }
        let (base, earlier) = self.split_offset(value);
        match earlier.wrapping_add(offset) {
            0 => base,
            total => self.cursor.ins().iadd_imm_s(base, i64::from(total)),
        }
    }

    /// Truncates, or extends with zeros.
    pub(super) fn resize(&mut self, value: Value, kind: Type) -> Value {
        match (self.type_of(value), self.constant_of(value)) {
            (old, _) if old == kind => value,
            (_, Some(known)) => self.constant(kind, known),
            (old, None) if old.bits() > kind.bits() => self.cursor.ins().ireduce(kind, value),
            (_, None) => self.cursor.ins().uextend(kind, value),
        }
    }

    /// Extends with the sign, to a long.
    pub(super) fn signed_long(&mut self, value: Value) -> Value {
        let unused = 32 - self.type_of(value).bits();
        match self.constant_of(value) {
            _ if unused == 0 => value,
            Some(known) => self.constant(I32, ((known << unused) as i32 >> unused) as u32),
            None => self.cursor.ins().sextend(I32, value),
        }
    }

    pub(super) fn is_zero(&mut self, value: Value) -> Value {
        self.cursor.ins().icmp_imm_u(IntCC::Equal, value, 0)
    }

    pub(super) fn is_negative(&mut self, value: Value) -> Value {
        self.cursor.ins().icmp_imm_s(IntCC::SignedLessThan, value, 0)
    }

    /// Whether any bit of `mask` is set.
    pub(super) fn has_bits(&mut self, value: Value, mask: u64) -> Value {
        let bits = self.cursor.ins().band_imm_u(value, mask as i64);
        self.cursor.ins().icmp_imm_u(IntCC::NotEqual, bits, 0)
    }

    pub(super) fn load_field(&mut self, kind: Type, offset: i32) -> Value {
        self.cursor.ins().load(kind, CHECKED, self.context, offset)
    }

    pub(super) fn store_field(&mut self, offset: i32, value: Value) {
        self.cursor.ins().store(CHECKED, value, self.context, offset);
    }

    /// Calls an `extern "C"` function, whose parameters and result are of 32 or 64 bits.
    pub(super) fn call(&mut self, function: *const (), arguments: &[Value], result: Type) -> Value {
        let mut signature = Signature::new(self.host);
        signature.params.extend(arguments.iter().map(|&value| AbiParam::new(self.type_of(value))));
        signature.returns.push(AbiParam::new(result));
        let signature = self.cursor.func.import_signature(signature);
        let address = self.cursor.ins().iconst(I64, function.expose_provenance() as i64);
        let call = self.cursor.ins().call_indirect(signature, address, arguments);
        self.cursor.func.dfg.first_result(call)
    }
}
