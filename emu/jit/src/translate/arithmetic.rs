//! Addition, subtraction, comparison and logic.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::Instruction;
use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, ExtendedOperation, Size, UnaryOperation,
};

use super::Translator;
use super::flags::Recipe;
use super::values::type_for;

impl Translator<'_> {
    /// Sets N and Z from a value and clears V and C.
    pub(super) fn tested(&mut self, value: Value) -> Value {
        self.set_flags(Recipe::Test(value));
        value
    }

    pub(super) fn test(&mut self, instruction: &Instruction) {
        let value = self.read(instruction.source, instruction.size);
        self.tested(value);
    }

    pub(super) fn compare(&mut self, instruction: &Instruction) {
        let right = self.read(instruction.source, instruction.size);
        let left = self.read(instruction.destination, instruction.size);
        self.set_flags(Recipe::Subtract(left, right));
    }

    pub(super) fn binary(&mut self, operation: BinaryOperation, instruction: &Instruction) {
        if operation == BinaryOperation::Compare {
            return self.compare(instruction);
        }
        let right = self.read(instruction.source, instruction.size);
        self.update(instruction.destination, instruction.size, |this, left| match operation {
            BinaryOperation::Add => this.add(left, right),
            BinaryOperation::Subtract => this.subtract(left, right),
            _ => {
                let result = this.logic(operation, left, right);
                this.tested(result)
            }
        });
    }

    pub(super) fn logic(&mut self, operation: BinaryOperation, left: Value, right: Value) -> Value {
        match operation {
            BinaryOperation::And => self.cursor.ins().band(left, right),
            BinaryOperation::Or => self.cursor.ins().bor(left, right),
            BinaryOperation::ExclusiveOr => self.cursor.ins().bxor(left, right),
            _ => unreachable!("{operation:?} is not logic"),
        }
    }

    fn add(&mut self, left: Value, right: Value) -> Value {
        self.set_flags_and_extend(Recipe::Add(left, right));
        self.cursor.ins().iadd(left, right)
    }

    fn subtract(&mut self, left: Value, right: Value) -> Value {
        self.set_flags_and_extend(Recipe::Subtract(left, right));
        self.cursor.ins().isub(left, right)
    }

    pub(super) fn address_arithmetic(
        &mut self,
        operation: AddressOperation,
        instruction: &Instruction,
    ) {
        let right = self.read(instruction.source, instruction.size);
        let right = self.signed_long(right);
        let left = self.read(instruction.destination, Size::Long);
        let result = match (operation, self.constant_of(right)) {
            (AddressOperation::Compare, _) => return self.set_flags(Recipe::Subtract(left, right)),
            (AddressOperation::Add, _) => self.sum(left, right),
            (AddressOperation::Subtract, Some(known)) => {
                self.offset(left, known.wrapping_neg() as i32)
            }
            (AddressOperation::Subtract, None) => self.cursor.ins().isub(left, right),
        };
        self.write(instruction.destination, Size::Long, result);
    }

    pub(super) fn extended(&mut self, operation: ExtendedOperation, instruction: &Instruction) {
        let right = self.read(instruction.source, instruction.size);
        self.update(instruction.destination, instruction.size, |this, left| {
            this.with_extend(operation == ExtendedOperation::Subtract, left, right)
        });
    }

    /// Z survives only if the result is zero, so that it speaks of a whole multi-word number.
    fn with_extend(&mut self, subtracts: bool, left: Value, right: Value) -> Value {
        let kind = self.type_of(left);
        let (was_zero, extend) = (self.zero(), self.extend());
        let [wide_left, wide_right, extend] = [left, right, extend].map(|it| self.resize(it, I64));
        let term = self.cursor.ins().iadd(wide_right, extend);
        let wide = if subtracts {
            self.cursor.ins().isub(wide_left, term)
        } else {
            self.cursor.ins().iadd(wide_left, term)
        };
        let result = self.resize(wide, kind);
        let carry = self.has_bits(wide, 1 << kind.bits());
        let overflow = if subtracts {
            self.sum_overflows(result, right, left)
        } else {
            self.sum_overflows(left, right, result)
        };
        self.set_flags_and_extend(Recipe::Explicit { result, overflow, carry });
        let is_zero = self.is_zero(result);
        self.state.flags.zero = Some(self.cursor.ins().band(was_zero, is_zero));
        result
    }

    pub(super) fn unary(&mut self, operation: UnaryOperation, instruction: &Instruction) {
        let Instruction { size, destination, .. } = *instruction;
        let zero = self.constant(type_for(size), 0);
        if operation == UnaryOperation::Clear {
            self.write(destination, size, zero);
            return self.set_flags(Recipe::Test(zero));
        }
        self.update(destination, size, |this, value| match operation {
            UnaryOperation::Negate => this.subtract(zero, value),
            UnaryOperation::NegateExtended => this.with_extend(true, zero, value),
            UnaryOperation::Not => {
                let result = this.cursor.ins().bnot(value);
                this.tested(result)
            }
            _ => unreachable!("{operation:?} is left to the interpreter"),
        });
    }
}
