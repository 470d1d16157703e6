//! Shifts and rotations of a register, by at least 1 and less than its size.

use x68kit_m68k::decode::{BinaryOperation, Condition, Direction, ShiftKind, Size};

use super::Lowering;
use crate::block::{FlagSet, Location};
use crate::context::slot;
use crate::lazy_flags::{Flag, Formula, Value};
use crate::native::ir::{Op, Test};

impl Lowering<'_> {
    /// The count, if it is known.
    fn known_count(&self) -> Option<u32> {
        match self.step.source {
            Location::Constant(count) => Some(count),
            count => self.constant_of(Value::Slot(count.register())).map(|count| count % 64),
        }
    }

    pub(super) fn is_usual_shift(&self, kind: ShiftKind) -> bool {
        kind != ShiftKind::RotateExtended
            && self.step.destination.reference().is_none()
            && self
                .known_count()
                .is_none_or(|count| (1..self.step.instruction.size.bits()).contains(&count))
    }

    pub(super) fn shift(&mut self, kind: ShiftKind, direction: Direction) {
        let (size, to) = (self.step.instruction.size, self.step.destination.register());
        let count = self.checked_count(size);
        self.commit();
        let live = self.step.live_flags;
        let has_overflow = (kind, direction) == (ShiftKind::Arithmetic, Direction::Left)
            && live.contains(FlagSet::RESULT);
        let (carry, keeps_carry) = match kind {
            ShiftKind::Rotate => (Flag::Carry, live.contains(FlagSet::RESULT)),
            _ => (Flag::Extend, live != FlagSet::NONE),
        };
        if has_overflow {
            self.assign(slot::SPARE, Value::Slot(to), 0);
        }
        self.emit(Op::Shift {
            kind,
            direction,
            size,
            to,
            count,
            carry: keeps_carry.then_some(carry),
        });
        if has_overflow {
            // It has overflowed if shifting back fails to give the value.
            let (direction, back) = (Direction::Right, slot::ADDRESS);
            self.assign(back, Value::Slot(to), 0);
            self.emit(Op::Shift { kind, direction, size, to: back, count, carry: None });
            self.apply(BinaryOperation::Compare, size, back, Value::Slot(slot::SPARE));
            self.emit(Op::SetFlag(Test::of(Condition::NotEqual), Flag::Overflow));
        }
        self.set_flags(
            Formula::Shifted { carry, has_overflow },
            size,
            Value::Slot(to),
            Value::Constant(0),
        );
    }

    /// Bails unless the count is a usual one, and spends its time.
    fn checked_count(&mut self, size: Size) -> Value {
        if let Some(count) = self.known_count() {
            if let Location::Register(_) = self.step.source {
                self.spend(2 * count);
            }
            return Value::Constant(count);
        }
        let count = Value::Slot(slot::VALUE);
        self.assign(slot::VALUE, Value::Slot(self.step.source.register()), 0);
        self.apply(BinaryOperation::And, Size::Long, slot::VALUE, Value::Constant(63));
        self.assign(slot::ADDRESS, count, u32::MAX);
        self.apply(
            BinaryOperation::Compare,
            Size::Long,
            slot::ADDRESS,
            Value::Constant(size.bits() - 1),
        );
        let unusual = Op::JumpIf(Test::of(Condition::CarryClear), self.bail());
        self.emit(unusual);
        self.emit(Op::Spend(slot::VALUE));
        count
    }

    /// Shifts a long, with no flags.
    pub(super) fn shift_by(&mut self, kind: ShiftKind, direction: Direction, to: u8, count: Value) {
        self.emit(Op::Shift { kind, direction, size: Size::Long, to, count, carry: None });
    }

    /// Adds a register to itself, with no flags. Doing so twice is how a 68000 scales an index.
    pub(super) fn double(&mut self, size: Size, to: u8) {
        let (kind, direction) = (ShiftKind::Logical, Direction::Left);
        let is_in_recipe =
            self.state.recipe.is_some_and(|it| [it.left, it.right].contains(&Value::Slot(to)));
        if let Some(Op::Shift {
            kind: ShiftKind::Logical,
            direction: Direction::Left,
            size: last_size,
            to: last,
            count: Value::Constant(count),
            carry: None,
        }) = self.ops().last_mut()
            && (*last_size, *last) == (size, to)
            && *count + 1 < size.bits()
            && !is_in_recipe
        {
            *count += 1;
        } else {
            self.emit(Op::Shift {
                kind,
                direction,
                size,
                to,
                count: Value::Constant(1),
                carry: None,
            });
        }
    }
}
