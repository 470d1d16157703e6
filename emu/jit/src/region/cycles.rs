//! How long instructions take, when all their accesses go to main memory.
//!
//! The interpreter has no such table: it adds up bus cycles as they happen. The tests hold the two
//! together for every form of every instruction.

use x68kit_m68k::Instruction;
use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, BitOperation, Condition, ExtendedOperation, Operand,
    Operation, Size, UnaryOperation,
};
use x68kit_m68k::timing::{self, BUS_CYCLE};

use super::effects::is_in_memory;

/// `Bcc` or `DBcc` that jumps.
pub(crate) const BRANCH_TAKEN: u32 = 10;
/// `DBcc` whose count has run out.
pub(crate) const COUNT_EXPIRED: u32 = 14;
/// A shift or rotation of a register takes this for each bit.
const SHIFT_STEP: u32 = 2;

const LONG_ACCESS: u32 = 2 * BUS_CYCLE;

/// `Bcc` or `DBcc` that its condition sends on to the next instruction.
pub(crate) fn branch_not_taken(instruction: &Instruction) -> u32 {
    4 + BUS_CYCLE * instruction.words() as u32
}

/// The time of an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Time {
    /// The part that is the same for all operand values.
    pub(crate) fixed: u32,
    /// The most that their values can add.
    pub(crate) variable: u32,
}

/// Gives `None` for the instructions that are left to the interpreter: those that change the
/// system byte or may trap, and those too rare to be worth compiling.
pub(crate) fn of(instruction: &Instruction) -> Option<Time> {
    let Instruction { operation, size, source, destination, .. } = *instruction;
    let fetches = BUS_CYCLE * instruction.words() as u32;
    let in_register = !is_in_memory(destination);
    let (fixed, variable) = match operation {
        Operation::Branch(Condition::True) => (BRANCH_TAKEN, 0),
        Operation::Branch(_) | Operation::DecrementAndBranch(_) => (0, COUNT_EXPIRED),
        Operation::BranchToSubroutine => (BRANCH_TAKEN + LONG_ACCESS, 0),
        Operation::Jump => (jump(source), 0),
        Operation::JumpToSubroutine => (jump(source) + LONG_ACCESS, 0),
        Operation::Return => (2 * LONG_ACCESS, 0),
        Operation::MultiplyUnsigned | Operation::MultiplySigned => (
            fetches + read(source, size) + timing::MULTIPLY,
            timing::multiply_unsigned(u16::MAX) - timing::MULTIPLY,
        ),
        Operation::DivideUnsigned | Operation::DivideSigned => {
            (fetches + read(source, size), timing::MAX_DIVISION)
        }
        Operation::Shift(..) if in_register => {
            let start = fetches + if size == Size::Long { 4 } else { 2 };
            match source {
                Operand::Quick(count) => (start + SHIFT_STEP * count, 0),
                _ => (start, SHIFT_STEP * 63),
            }
        }
        Operation::Bit(BitOperation::Test) if in_register => (fetches + 2, 0),
        Operation::Bit(BitOperation::Clear) if in_register => (fetches + 4, 2),
        Operation::Bit(_) if in_register => (fetches + 2, 2),
        Operation::Set(_) if in_register => (fetches, 2),
        _ => (fetches + besides_fetches(instruction)?, 0),
    };
    Some(Time { fixed, variable })
}

fn besides_fetches(instruction: &Instruction) -> Option<u32> {
    let Instruction { operation, size, source, destination, .. } = *instruction;
    let in_register = !is_in_memory(destination);
    let is_long = size == Size::Long;
    let long_in_register = |idle| if is_long && in_register { idle } else { 0 };
    let update = read(destination, size) + if in_register { 0 } else { access(size) };
    let operand = read(source, size);
    Some(match operation {
        Operation::Move if in_register => operand,
        Operation::Move => operand + indexing(destination) + access(size),
        Operation::MoveAddress | Operation::Test => operand,
        Operation::MoveMultiple => match (source, destination) {
            (Operand::RegisterList(list), _) => {
                indexing(destination) + list.count_ones() * access(size)
            }
            (_, Operand::RegisterList(list)) => {
                indexing(source) + list.count_ones() * access(size) + BUS_CYCLE
            }
            _ => return None,
        },
        Operation::LoadAddress => 2 * indexing(source),
        Operation::PushAddress => 2 * indexing(source) + LONG_ACCESS,
        Operation::Link | Operation::Unlink => LONG_ACCESS,
        Operation::Exchange => 2,
        Operation::Swap | Operation::SignExtend | Operation::Nothing => 0,
        Operation::Binary(BinaryOperation::Compare) | Operation::CompareMemory => {
            operand + read(destination, size) + long_in_register(2)
        }
        Operation::Binary(_) => {
            operand + update + long_in_register(if is_in_memory(source) { 2 } else { 4 })
        }
        Operation::Address(AddressOperation::Compare) => operand + 2,
        Operation::Address(_) => operand + if is_long && is_in_memory(source) { 2 } else { 4 },
        Operation::Extended(ExtendedOperation::Add | ExtendedOperation::Subtract) => {
            if in_register { long_in_register(4) } else { 2 + 3 * access(size) }
        }
        Operation::Unary(operation) if operation != UnaryOperation::NegateDecimal => {
            update + long_in_register(2)
        }
        Operation::Bit(BitOperation::Test) => read(destination, size),
        Operation::MoveFromStatus if in_register => 2,
        Operation::Shift(..)
        | Operation::Bit(_)
        | Operation::Set(_)
        | Operation::MoveFromStatus => update,
        Operation::MoveToStatus if destination == Operand::ConditionCodes => operand + 8,
        Operation::StatusLogic(_) if destination == Operand::ConditionCodes => 12,
        _ => return None,
    })
}

fn access(size: Size) -> u32 {
    if size == Size::Long { LONG_ACCESS } else { BUS_CYCLE }
}

fn indexing(operand: Operand) -> u32 {
    if matches!(operand, Operand::Indexed(..) | Operand::RelativeIndexed(..)) { 2 } else { 0 }
}

fn read(operand: Operand, size: Size) -> u32 {
    match operand {
        Operand::PreDecrement(_) => 2 + access(size),
        _ if is_in_memory(operand) => indexing(operand) + access(size),
        _ => 0,
    }
}

fn jump(target: Operand) -> u32 {
    match target {
        Operand::Indirect(_) => 8,
        Operand::AbsoluteLong(_) => 12,
        _ => 10 + 2 * indexing(target),
    }
}
