//! Guest registers, loaded when first read and stored as late as possible.

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::decode::Size;

use super::Translator;
use super::values::type_for;
use crate::context::offset;

#[derive(Clone, Copy, Default)]
pub(super) struct Register {
    /// The whole register, unless it is only in the context.
    value: Option<Value>,
    /// The byte or word that was last written, which saves taking it out again.
    low_part: Option<Value>,
    /// Whether the context holds an older value.
    is_unsaved: bool,
}

impl Register {
    pub(super) fn holding(value: Value, is_unsaved: bool) -> Self {
        Self { value: Some(value), low_part: None, is_unsaved }
    }
}

/// The registers in a set, lowest first.
pub(super) fn members(set: u16) -> impl Iterator<Item = u8> {
    (0..16).filter(move |number| set >> number & 1 != 0)
}

impl Translator<'_> {
    pub(super) fn register(&mut self, number: u8) -> Value {
        let known = self.state.registers[usize::from(number)].value;
        let value = known.unwrap_or_else(|| self.load_field(I32, offset::register(number)));
        self.state.registers[usize::from(number)].value = Some(value);
        value
    }

    pub(super) fn register_part(&mut self, number: u8, size: Size) -> Value {
        let low_part = self.state.registers[usize::from(number)].low_part;
        let low_part = low_part.filter(|&part| self.type_of(part).bits() >= size.bits());
        let value = low_part.unwrap_or_else(|| self.register(number));
        self.resize(value, type_for(size))
    }

    /// Replaces as much of the register as `value` is wide.
    pub(super) fn set_register(&mut self, number: u8, value: Value) {
        let kind = self.type_of(value);
        self.state.registers[usize::from(number)] = if kind == I32 {
            Register::holding(value, true)
        } else {
            let (old, low) = (self.register(number), self.resize(value, I32));
            let high = self.cursor.ins().band_imm_s(old, -1 << kind.bits());
            let whole = self.cursor.ins().bor(high, low);
            Register { low_part: Some(value), ..Register::holding(whole, true) }
        };
    }

    /// Brings the context up to date for the registers in `set`.
    pub(super) fn save_registers(&mut self, set: u16) {
        for number in members(set) {
            let register = &mut self.state.registers[usize::from(number)];
            if let (true, Some(value)) = (std::mem::take(&mut register.is_unsaved), register.value)
            {
                self.store_field(offset::register(number), value);
                self.state.checkpoint = None;
            }
        }
    }

    /// Leaves a register in the context alone, so that it takes up no host register.
    pub(super) fn evict_register(&mut self, number: u8) {
        self.save_registers(1 << number);
        self.state.registers[usize::from(number)] = Register::default();
    }
}
