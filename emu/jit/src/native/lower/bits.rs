//! Instructions on single bits, truth values and the condition codes.

use x68kit_m68k::decode::{BinaryOperation, BitOperation, Condition, Direction, ShiftKind, Size};
use x68kit_m68k::status;

use super::Lowering;
use super::operands::Operand;
use crate::block::Location;
use crate::context::slot;
use crate::lazy_flags::{Flag, Value};
use crate::native::ir::{Op, Test};

/// A product with this moves each of the bits C, V, Z and N to the bottom of a byte of its own.
const SPREAD: u32 = 0x0020_4081;

impl Lowering<'_> {
    pub(super) fn bit(&mut self, operation: BitOperation) {
        let size = self.step.instruction.size;
        let (number, destination) = self.operands(size, operation != BitOperation::Test);
        let mask =
            self.bit_mask(number, size, operation != BitOperation::Test && size == Size::Long);
        if operation == BitOperation::Test {
            let tested = match self.read(destination, size, slot::VALUE) {
                Value::Slot(slot) => slot,
                constant @ Value::Constant(_) => {
                    self.assign(slot::VALUE, constant, 0);
                    slot::VALUE
                }
            };
            self.emit(Op::TestBits(tested, mask));
            self.set_zero();
            return self.finish(destination);
        }
        self.update(destination, size, |this, to| {
            this.emit(Op::TestBits(to, mask));
            this.set_zero();
            if operation != BitOperation::Change {
                this.apply(BinaryOperation::Or, size, to, mask);
            }
            if operation != BitOperation::Set {
                this.apply(BinaryOperation::ExclusiveOr, size, to, mask);
            }
        });
    }

    /// The one bit, as a long. Changing a register's high word takes two cycles more.
    fn bit_mask(&mut self, number: Value, size: Size, changes_register: bool) -> Value {
        if let Some(number) = self.constant_of(number).map(|number| number % size.bits()) {
            self.spend(if changes_register { 2 * (number / 16) } else { 0 });
            return Value::Constant(1 << number);
        }
        // A count of zero is as good as any other here, since no carry is kept.
        self.assign(slot::VALUE, number, 0);
        self.apply(BinaryOperation::And, Size::Long, slot::VALUE, Value::Constant(size.bits() - 1));
        self.assign(slot::SPARE, Value::Constant(1), 0);
        self.shift_by(ShiftKind::Logical, Direction::Left, slot::SPARE, Value::Slot(slot::VALUE));
        if changes_register {
            self.shift_by(ShiftKind::Logical, Direction::Right, slot::VALUE, Value::Constant(4));
            self.emit(Op::Spend(slot::VALUE));
        }
        Value::Slot(slot::SPARE)
    }

    pub(super) fn set_if(&mut self, condition: Condition) {
        let (_, destination) = self.operands(Size::Byte, true);
        let in_register = matches!(destination, Operand::Value(_));
        let byte = if matches!(condition, Condition::True | Condition::False) {
            let holds = u32::from(condition == Condition::True);
            self.spend(if in_register { 2 * holds } else { 0 });
            Value::Constant(0xFF * holds)
        } else {
            let test = self.test_for(condition);
            self.emit(Op::Set(test, slot::VALUE));
            if in_register {
                self.emit(Op::Spend(slot::VALUE));
            }
            self.emit(Op::Multiply { to: slot::VALUE, from: Value::Constant(0xFF) });
            Value::Slot(slot::VALUE)
        };
        self.write(destination, Size::Byte, byte);
        self.finish(destination);
    }

    pub(super) fn move_from_status(&mut self) {
        let ((_, destination), bits) = (self.operands(Size::Word, true), slot::VALUE);
        self.save_flags();
        // One load of them all would have to wait for their stores.
        self.assign(bits, Value::Slot(slot::SYSTEM_BITS), 0);
        for flag in Flag::ALL {
            self.emit(Op::LoadFlags { size: Size::Byte, to: slot::SPARE, first: flag });
            if flag != Flag::Carry {
                self.shift_by(
                    ShiftKind::Logical,
                    Direction::Left,
                    slot::SPARE,
                    Value::Constant(flag as u32),
                );
            }
            self.apply(BinaryOperation::Or, Size::Long, bits, Value::Slot(slot::SPARE));
        }
        self.write(destination, Size::Word, Value::Slot(bits));
        self.finish(destination);
    }

    pub(super) fn move_to_flags(&mut self) {
        let ((value, _), bits) = (self.operands(Size::Word, false), slot::VALUE);
        self.assign(bits, value, 0);
        self.emit(Op::TestBits(bits, Value::Constant(status::EXTEND.into())));
        self.emit(Op::SetFlag(Test::of(Condition::NotEqual), Flag::Extend));
        self.apply(BinaryOperation::And, Size::Long, bits, Value::Constant(0xF));
        self.emit(Op::Multiply { to: bits, from: Value::Constant(SPREAD) });
        self.apply(BinaryOperation::And, Size::Long, bits, Value::Constant(0x0101_0101));
        self.emit(Op::StoreFlags { size: Size::Long, first: Flag::Carry, from: Value::Slot(bits) });
    }

    /// `andi`, `ori` and `eori` to `ccr`.
    pub(super) fn flag_logic(&mut self, operation: BinaryOperation) {
        let Location::Constant(bits) = self.step.source else { unreachable!("it is immediate") };
        self.save_flags();
        self.drop_flags();
        for first in Flag::ALL {
            let from = match (operation, bits >> first as u32 & 1) {
                (BinaryOperation::And, 0) => Value::Constant(0),
                (BinaryOperation::Or, 1) => Value::Constant(1),
                (BinaryOperation::ExclusiveOr, 1) => {
                    self.emit(Op::LoadFlags { size: Size::Byte, to: slot::VALUE, first });
                    self.apply(operation, Size::Long, slot::VALUE, Value::Constant(1));
                    Value::Slot(slot::VALUE)
                }
                _ => continue,
            };
            self.emit(Op::StoreFlags { size: Size::Byte, first, from });
        }
    }
}
