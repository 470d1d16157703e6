//! Addition, subtraction, comparison, logic and multiplication.

use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, Condition, ExtendedOperation, Size, UnaryOperation,
};
use x68kit_m68k::{Cycles, timing};

use super::Lowering;
use super::flags::HostFlags;
use crate::block::{FlagSet, Location};
use crate::clock::Ticks;
use crate::context::slot;
use crate::lazy_flags::{Flag, Formula, Value};
use crate::native::ir::{Op, Test};

impl Lowering<'_> {
    pub(super) fn test(&mut self) {
        let size = self.step.instruction.size;
        let (value, _) = self.operands(size, false);
        self.set_tested(size, value);
    }

    pub(super) fn compare(&mut self) {
        let size = self.step.instruction.size;
        let (right, destination) = self.operands(size, false);
        let temporary = if right == Value::Slot(slot::VALUE) { slot::ADDRESS } else { slot::VALUE };
        let left = self.read(destination, size, temporary);
        self.set_flags(Formula::Compare, size, left, right);
        self.finish(destination);
    }

    pub(super) fn binary(&mut self, operation: BinaryOperation) {
        if operation == BinaryOperation::Compare {
            return self.compare();
        }
        let size = self.step.instruction.size;
        let (right, destination) = self.operands(size, true);
        self.update(destination, size, |this, to| match operation {
            BinaryOperation::Add | BinaryOperation::Subtract => {
                this.add_or_subtract(operation, size, to, right);
            }
            _ => {
                this.apply(operation, size, to, right);
                this.set_tested(size, Value::Slot(to));
            }
        });
    }

    fn add_or_subtract(&mut self, operation: BinaryOperation, size: Size, to: u8, mut from: Value) {
        let follows_sum = operation == BinaryOperation::Add;
        if self.step.live_flags == FlagSet::NONE {
            let doubles = follows_sum && from == Value::Slot(to);
            return if doubles {
                self.double(size, to);
            } else {
                self.apply(operation, size, to, from);
            };
        }
        if from == Value::Slot(to) && self.step.live_flags.contains(FlagSet::RESULT) {
            self.assign(slot::VALUE, from, 0);
            from = Value::Slot(slot::VALUE);
        }
        self.emit(Op::Binary { operation, size, to, from, sets_flags: true });
        self.set_extend(follows_sum);
        let formula = if follows_sum { Formula::Sum } else { Formula::Difference };
        self.set_flags(formula, size, Value::Slot(to), from);
        self.state.host = HostFlags::All { follow_sum: follows_sum };
    }

    /// Copies the host's carry to X.
    fn set_extend(&mut self, follows_sum: bool) {
        if self.step.live_flags.contains(FlagSet::EXTEND) {
            self.emit(Op::SetFlag(
                Test { condition: Condition::CarrySet, follows_sum },
                Flag::Extend,
            ));
        }
    }

    pub(super) fn address_arithmetic(&mut self, operation: AddressOperation) {
        let (size, to) = (self.step.instruction.size, self.step.destination.register());
        let (right, _) = self.operands(size, false);
        let right = self.widen(true, size, right);
        match (operation, right) {
            (AddressOperation::Compare, _) => {
                self.set_flags(Formula::Compare, Size::Long, Value::Slot(to), right);
            }
            (AddressOperation::Add, Value::Constant(addend)) => {
                self.assign(to, Value::Slot(to), addend);
            }
            (AddressOperation::Subtract, Value::Constant(subtrahend)) => {
                self.assign(to, Value::Slot(to), subtrahend.wrapping_neg());
            }
            (AddressOperation::Add, _) if right == Value::Slot(to) => self.double(Size::Long, to),
            (AddressOperation::Add, _) => self.apply(BinaryOperation::Add, Size::Long, to, right),
            (AddressOperation::Subtract, _) => {
                self.apply(BinaryOperation::Subtract, Size::Long, to, right);
            }
        }
    }

    /// `addx.l` and `subx.l` on registers. Z survives only if the result is zero.
    pub(super) fn extended(&mut self, operation: ExtendedOperation) {
        let (from, to) = (self.step.source.register(), self.step.destination.register());
        let subtracts = operation == ExtendedOperation::Subtract;
        let has_live_result = self.step.live_flags.contains(FlagSet::RESULT);
        if has_live_result {
            let was_zero = self.test_for(Condition::Equal);
            self.drop_flags();
            self.emit(Op::Set(was_zero, slot::VALUE));
        }
        self.drop_flags();
        self.emit(Op::Carrying { subtracts, to, from });
        self.set_extend(!subtracts);
        if has_live_result {
            let test = |condition| Test { condition, follows_sum: !subtracts };
            self.emit(Op::SetFlag(test(Condition::CarrySet), Flag::Carry));
            self.emit(Op::SetFlag(test(Condition::OverflowSet), Flag::Overflow));
            self.emit(Op::SetFlag(test(Condition::Minus), Flag::Negative));
            self.emit(Op::Set(test(Condition::Equal), slot::ADDRESS));
            self.apply(BinaryOperation::And, Size::Long, slot::VALUE, Value::Slot(slot::ADDRESS));
            let from = Value::Slot(slot::VALUE);
            self.emit(Op::StoreFlags { size: Size::Byte, first: Flag::Zero, from });
        }
    }

    pub(super) fn unary(&mut self, operation: UnaryOperation) {
        let (size, zero) = (self.step.instruction.size, Value::Constant(0));
        let (_, destination) = self.operands(size, true);
        if operation == UnaryOperation::Clear {
            self.write(destination, size, zero);
            self.set_tested(size, zero);
            return self.finish(destination);
        }
        self.update(destination, size, |this, to| {
            if operation == UnaryOperation::Not {
                this.apply(BinaryOperation::ExclusiveOr, size, to, Value::Constant(size.mask()));
                return this.set_tested(size, Value::Slot(to));
            }
            let old = if matches!(this.step.destination, Location::Register(_)) {
                slot::VALUE
            } else {
                slot::RIGHT
            };
            this.assign(old, Value::Slot(to), 0);
            this.emit(Op::Move { size, to, from: zero });
            this.add_or_subtract(BinaryOperation::Subtract, size, to, Value::Slot(old));
        });
    }

    pub(super) fn multiply(&mut self, signed: bool) {
        let to = self.step.destination.register();
        let (multiplier, _) = self.operands(Size::Word, false);
        let from = self.widen(signed, Size::Word, multiplier);
        self.emit(Op::Extend { signed, size: Size::Word, to, from: to });
        self.emit(Op::Multiply { to, from });
        if let Value::Constant(multiplier) = from {
            self.spend(timing::multiply(signed, multiplier as u16) - timing::MULTIPLY);
        } else {
            // See `timing::multiply`.
            if signed {
                self.emit(Op::Offset {
                    to: slot::ADDRESS,
                    base: slot::VALUE,
                    index: Some(slot::VALUE),
                    displacement: 0,
                });
                self.apply(
                    BinaryOperation::ExclusiveOr,
                    Size::Long,
                    slot::VALUE,
                    Value::Slot(slot::ADDRESS),
                );
                self.widen(false, Size::Word, from);
            }
            self.emit(Op::CountOnes(slot::VALUE));
            self.emit(Op::Spend(slot::VALUE));
        }
        self.set_tested(Size::Long, Value::Slot(to));
    }

    /// Spends time that depends on an operand which is known.
    pub(super) fn spend(&mut self, cycles: u32) {
        self.refund(-Ticks::of(Cycles(cycles.into()).into()));
    }
}
