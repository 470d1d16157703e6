//! What an instruction reads and writes.

use std::ops::{BitOr, Sub};

use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, BitOperation, Condition, Operand, Operation, ShiftKind,
    UnaryOperation,
};
use x68kit_m68k::{Instruction, STACK_POINTER};

/// The condition codes, in the two groups that are stored separately.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FlagSet(u8);

impl FlagSet {
    pub(crate) const NONE: Self = Self(0);
    /// N, Z, V and C.
    pub(crate) const RESULT: Self = Self(1);
    pub(crate) const EXTEND: Self = Self(2);
    pub(crate) const ALL: Self = Self(3);

    pub(crate) fn contains(self, other: Self) -> bool {
        self | other == self
    }
}

impl BitOr for FlagSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for FlagSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

pub(super) fn is_in_memory(operand: Operand) -> bool {
    matches!(
        operand,
        Operand::Indirect(_)
            | Operand::PostIncrement(_)
            | Operand::PreDecrement(_)
            | Operand::Displacement(..)
            | Operand::Indexed(..)
            | Operand::RelativeIndexed(..)
    ) || operand.fixed_address().is_some()
}

pub(super) fn pushes(operation: Operation) -> bool {
    use Operation as Op;
    matches!(operation, Op::PushAddress | Op::Link | Op::JumpToSubroutine | Op::BranchToSubroutine)
}

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct Effects {
    /// Whether it reads or writes its memory operands, rather than only taking their addresses.
    pub(super) accesses_operands: bool,
    pub(super) writes_memory: bool,
    /// Whether translated code may stop before it, depending on the operands' values.
    pub(crate) may_stop: bool,
    /// Whether it reads or changes any flag.
    pub(super) touches_flags: bool,
    pub(super) flags_read: FlagSet,
    pub(super) flags_replaced: FlagSet,
    /// A bit for each register that it may write.
    pub(crate) registers_written: u16,
}

impl Effects {
    pub(super) fn of(instruction: &Instruction) -> Self {
        use Operation as Op;
        let Instruction { operation, source, destination, .. } = *instruction;
        let uses_stack = pushes(operation) || matches!(operation, Op::Unlink | Op::Return);
        let accesses_operands = !uses_stack
            && !matches!(
                operation,
                Op::LoadAddress | Op::Jump | Op::Branch(_) | Op::DecrementAndBranch(_)
            );
        let writes_destination = !matches!(
            operation,
            Op::Binary(BinaryOperation::Compare)
                | Op::Address(AddressOperation::Compare)
                | Op::CompareMemory
                | Op::Bit(BitOperation::Test)
        );
        let writes_source =
            matches!(operation, Op::DecrementAndBranch(_) | Op::Exchange | Op::Link | Op::Unlink);
        let (flags_read, flags_replaced) = flags(instruction);
        Self {
            accesses_operands,
            writes_memory: pushes(operation)
                || accesses_operands && writes_destination && is_in_memory(destination),
            may_stop: uses_stack
                || accesses_operands && (is_in_memory(source) || is_in_memory(destination))
                || matches!(operation, Op::DivideUnsigned | Op::DivideSigned)
                || matches!((operation, source), (Op::Shift(..), Operand::Register(_))),
            touches_flags: (flags_read | flags_replaced) != FlagSet::NONE
                || matches!(operation, Op::Bit(_)),
            flags_read,
            flags_replaced,
            registers_written: changed(source, writes_source)
                | changed(destination, writes_destination)
                | u16::from(uses_stack) << STACK_POINTER,
        }
    }

    /// Whether N, Z, V and C matter no more once it has begun.
    pub(crate) fn discards_flags(self) -> bool {
        (self.flags_replaced - self.flags_read).contains(FlagSet::RESULT)
    }
}

/// The registers that an operand changes.
fn changed(operand: Operand, is_written: bool) -> u16 {
    match operand {
        Operand::PostIncrement(number) | Operand::PreDecrement(number) => 1 << number,
        Operand::Register(number) if is_written => 1 << number,
        Operand::RegisterList(list) if is_written => list,
        _ => 0,
    }
}

/// The flags that are read, and those that are always replaced whole.
fn flags(instruction: &Instruction) -> (FlagSet, FlagSet) {
    use Operation as Op;
    match instruction.operation {
        Op::Extended(_)
        | Op::Unary(UnaryOperation::NegateExtended)
        | Op::StatusLogic(_)
        | Op::Shift(ShiftKind::RotateExtended, _) => (FlagSet::ALL, FlagSet::ALL),
        Op::MoveFromStatus => (FlagSet::ALL, FlagSet::NONE),
        Op::Shift(ShiftKind::Rotate, _) => (FlagSet::NONE, FlagSet::RESULT),
        // A count of zero leaves X as it was.
        Op::Shift(..) if matches!(instruction.source, Operand::Register(_)) => {
            (FlagSet::EXTEND, FlagSet::ALL)
        }
        Op::Binary(BinaryOperation::Add | BinaryOperation::Subtract)
        | Op::Unary(UnaryOperation::Negate)
        | Op::Shift(..)
        | Op::MoveToStatus => (FlagSet::NONE, FlagSet::ALL),
        Op::Move
        | Op::Swap
        | Op::SignExtend
        | Op::Binary(_)
        | Op::Address(AddressOperation::Compare)
        | Op::Unary(_)
        | Op::CompareMemory
        | Op::Test
        | Op::MultiplyUnsigned
        | Op::MultiplySigned
        | Op::DivideUnsigned
        | Op::DivideSigned => (FlagSet::NONE, FlagSet::RESULT),
        Op::Set(condition) | Op::Branch(condition) | Op::DecrementAndBranch(condition)
            if !matches!(condition, Condition::True | Condition::False) =>
        {
            (FlagSet::RESULT, FlagSet::NONE)
        }
        _ => (FlagSet::NONE, FlagSet::NONE),
    }
}
