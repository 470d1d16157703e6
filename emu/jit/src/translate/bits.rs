//! Instructions on single bits, truth values and the condition codes.

use cranelift_codegen::ir::types::{I8, I16, I32};
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::Instruction;
use x68kit_m68k::decode::{BinaryOperation, BitOperation, Condition, Operand, Size};

use super::Translator;
use super::values::type_for;
use crate::context::offset;

impl Translator<'_> {
    pub(super) fn bit(&mut self, operation: BitOperation, instruction: &Instruction) {
        let Instruction { size, source, destination, .. } = *instruction;
        let (one, number) = (self.constant(type_for(size), 1), self.read(source, Size::Byte));
        // Cranelift takes the count modulo the width, as the 68000 does the bit's number.
        let mask = self.cursor.ins().ishl(one, number);
        if operation == BitOperation::Test {
            let value = self.read(destination, size);
            return self.test_bit(value, mask);
        }
        self.update(destination, size, |this, value| {
            this.test_bit(value, mask);
            match operation {
                BitOperation::Set => this.cursor.ins().bor(value, mask),
                BitOperation::Change => this.cursor.ins().bxor(value, mask),
                _ => {
                    let others = this.cursor.ins().bnot(mask);
                    this.cursor.ins().band(value, others)
                }
            }
        });
        if size == Size::Long {
            let is_in_high_word = self.has_bits(number, 16);
            self.spend_steps(is_in_high_word);
        }
    }

    fn test_bit(&mut self, value: Value, mask: Value) {
        let bit = self.cursor.ins().band(value, mask);
        self.state.flags.zero = Some(self.is_zero(bit));
    }

    pub(super) fn set_if(&mut self, condition: Condition, instruction: &Instruction) {
        let holds = self.holds(condition);
        let byte = self.cursor.ins().bmask(I8, holds);
        self.write(instruction.destination, Size::Byte, byte);
        if matches!(instruction.destination, Operand::Register(_)) {
            self.spend_steps(holds);
        }
    }

    pub(super) fn move_from_status(&mut self, instruction: &Instruction) {
        let (high, low) = (self.load_field(I32, offset::SYSTEM_BITS), self.condition_codes());
        let status = self.cursor.ins().bor(high, low);
        let status = self.resize(status, I16);
        self.write(instruction.destination, Size::Word, status);
    }

    pub(super) fn move_to_condition_codes(&mut self, instruction: &Instruction) {
        let bits = self.read(instruction.source, Size::Word);
        let bits = self.resize(bits, I32);
        self.set_condition_codes(bits);
    }

    pub(super) fn condition_code_logic(
        &mut self,
        operation: BinaryOperation,
        instruction: &Instruction,
    ) {
        let (old, operand) = (self.condition_codes(), self.read(instruction.source, Size::Long));
        let new = self.logic(operation, old, operand);
        self.set_condition_codes(new);
    }
}
