//! How long instructions take, when all their accesses go to main memory.
//!
//! The interpreter has no such table: it adds up bus cycles as they happen. The tests hold the two
//! together for every form of every instruction.

use std::ops::Add;

use x68kit_m68k::decode::{
    AddressOperation, BinaryOperation, BitOperation, Condition, ExtendedOperation, Operand,
    Operation, Size, UnaryOperation,
};
use x68kit_m68k::{Cycles, Instruction, Subcycles, timing};

use super::effects::is_in_memory;

/// Bus cycles, whose length depends on the memory, and clock cycles off the bus.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    bus: u32,
    idle: u32,
}

impl Cost {
    pub(crate) const ZERO: Self = idle(0);

    pub(crate) fn length(self, bus_cycle: Subcycles) -> Subcycles {
        Subcycles(u64::from(self.bus) * bus_cycle.0) + Cycles(self.idle.into()).into()
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bus: self.bus + other.bus, idle: self.idle + other.idle }
    }
}

const fn bus(bus: u32) -> Cost {
    Cost { bus, idle: 0 }
}

pub(crate) const fn idle(idle: u32) -> Cost {
    Cost { bus: 0, idle }
}

/// What `Bcc` and `DBcc` take besides their fixed time, if they jump.
pub(crate) const BRANCH_TAKEN: Cost = Cost { bus: 2, idle: 2 };
/// The same for `DBcc` whose count has run out.
pub(crate) const COUNT_EXPIRED: Cost = Cost { bus: 3, idle: 2 };
/// The most by which one way of a branch is longer than another.
pub(crate) const BRANCH_EXCESS: Cost = bus(1);
/// A shift or rotation of a register takes this many cycles for each bit.
const SHIFT_STEP: u32 = 2;

const LONG_ACCESS: Cost = bus(2);

/// What `Bcc` and `DBcc` take if their condition sends them on to the next instruction.
pub(crate) fn branch_not_taken(instruction: &Instruction) -> Cost {
    idle(4) + bus(instruction.words() as u32)
}

/// The time of an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Time {
    /// The part that is the same for all operand values.
    pub(crate) fixed: Cost,
    /// The most that their values can add.
    pub(crate) variable: Cost,
}

/// Gives `None` for the instructions that are left to the interpreter: those that change the
/// system byte or may trap, and those too rare to be worth translating.
pub(super) fn of(instruction: &Instruction) -> Option<Time> {
    let Instruction { operation, size, source, destination, .. } = *instruction;
    let fetches = bus(instruction.words() as u32);
    let in_register = !is_in_memory(destination);
    let (fixed, variable) = match operation {
        Operation::Branch(Condition::True) => (BRANCH_TAKEN, 0),
        Operation::Branch(_) | Operation::DecrementAndBranch(_) => (Cost::ZERO, 0),
        Operation::BranchToSubroutine => (BRANCH_TAKEN + LONG_ACCESS, 0),
        Operation::Jump => (jump(source), 0),
        Operation::JumpToSubroutine => (jump(source) + LONG_ACCESS, 0),
        Operation::Return => (LONG_ACCESS + bus(2), 0),
        Operation::MultiplyUnsigned | Operation::MultiplySigned => (
            fetches + read(source, size) + idle(timing::MULTIPLY),
            timing::multiply(false, u16::MAX) - timing::MULTIPLY,
        ),
        Operation::DivideUnsigned | Operation::DivideSigned => {
            (fetches + read(source, size), timing::MAX_DIVISION)
        }
        Operation::Shift(..) if in_register => {
            let start = fetches + idle(if size == Size::Long { 4 } else { 2 });
            match source {
                Operand::Quick(count) => (start + idle(SHIFT_STEP * count), 0),
                _ => (start, SHIFT_STEP * 63),
            }
        }
        Operation::Bit(BitOperation::Test) if in_register => (fetches + idle(2), 0),
        Operation::Bit(BitOperation::Clear) if in_register => (fetches + idle(4), 2),
        Operation::Bit(_) if in_register => (fetches + idle(2), 2),
        Operation::Set(_) if in_register => (fetches, 2),
        _ => (fetches + besides_fetches(instruction)?, 0),
    };
    Some(Time { fixed, variable: idle(variable) })
}

fn besides_fetches(instruction: &Instruction) -> Option<Cost> {
    let Instruction { operation, size, source, destination, .. } = *instruction;
    let in_register = !is_in_memory(destination);
    let is_long = size == Size::Long;
    let long_in_register = |cycles| idle(if is_long && in_register { cycles } else { 0 });
    let update = read(destination, size) + accesses((!in_register).into(), size);
    let operand = read(source, size);
    Some(match operation {
        Operation::Move if in_register => operand,
        Operation::Move => operand + idle(indexing(destination)) + accesses(1, size),
        Operation::MoveAddress | Operation::Test => operand,
        Operation::MoveMultiple => match (source, destination) {
            (Operand::RegisterList(list), _) => {
                idle(indexing(destination)) + accesses(list.count_ones(), size)
            }
            (_, Operand::RegisterList(list)) => {
                idle(indexing(source)) + accesses(list.count_ones(), size) + bus(1)
            }
            _ => return None,
        },
        Operation::LoadAddress => idle(2 * indexing(source)),
        Operation::PushAddress => idle(2 * indexing(source)) + LONG_ACCESS,
        Operation::Link | Operation::Unlink => LONG_ACCESS,
        Operation::Exchange => idle(2),
        Operation::Swap | Operation::SignExtend | Operation::Nothing => Cost::ZERO,
        Operation::Binary(BinaryOperation::Compare) | Operation::CompareMemory => {
            operand + read(destination, size) + long_in_register(2)
        }
        Operation::Binary(_) => {
            operand + update + long_in_register(if is_in_memory(source) { 2 } else { 4 })
        }
        Operation::Address(AddressOperation::Compare) => operand + idle(2),
        Operation::Address(_) => {
            operand + idle(if is_long && is_in_memory(source) { 2 } else { 4 })
        }
        Operation::Extended(ExtendedOperation::Add | ExtendedOperation::Subtract) => {
            in_register.then(|| long_in_register(4))?
        }
        Operation::Unary(operation) if operation != UnaryOperation::NegateDecimal => {
            update + long_in_register(2)
        }
        Operation::Bit(BitOperation::Test) => read(destination, size),
        Operation::MoveFromStatus if in_register => idle(2),
        Operation::Shift(..)
        | Operation::Bit(_)
        | Operation::Set(_)
        | Operation::MoveFromStatus => update,
        Operation::MoveToStatus if destination == Operand::ConditionCodes => {
            operand + idle(4) + bus(1)
        }
        Operation::StatusLogic(_) if destination == Operand::ConditionCodes => idle(8) + bus(1),
        _ => return None,
    })
}

/// The time from an instruction's start to the first access of its source and of its destination.
/// Only memories that are not main memory can tell.
pub(crate) fn until_accesses(instruction: &Instruction) -> [Cost; 2] {
    let Instruction { operation, size, source, destination, .. } = *instruction;
    let extensions = instruction.words() as u32 - 1;
    let of_destination = match destination {
        Operand::AbsoluteLong(_) => 2,
        Operand::Displacement(..) | Operand::Indexed(..) | Operand::AbsoluteShort(_) => 1,
        _ => 0,
    };
    let to_destination = match (operation, destination) {
        (Operation::Move, Operand::PreDecrement(_)) => bus(extensions + 1),
        (Operation::Move, Operand::AbsoluteLong(_)) if is_in_memory(source) => bus(extensions - 1),
        (Operation::MoveMultiple, _) => bus(extensions) + idle(indexing(destination)),
        _ => bus(extensions) + addressing(destination),
    };
    [bus(extensions - of_destination) + addressing(source), read(source, size) + to_destination]
}

fn accesses(count: u32, size: Size) -> Cost {
    bus(if size == Size::Long { 2 * count } else { count })
}

/// The idle cycles that add an index.
fn indexing(operand: Operand) -> u32 {
    if matches!(operand, Operand::Indexed(..) | Operand::RelativeIndexed(..)) { 2 } else { 0 }
}

/// The idle cycles that find an operand which is read.
fn addressing(operand: Operand) -> Cost {
    idle(if matches!(operand, Operand::PreDecrement(_)) { 2 } else { indexing(operand) })
}

fn read(operand: Operand, size: Size) -> Cost {
    if is_in_memory(operand) { addressing(operand) + accesses(1, size) } else { Cost::ZERO }
}

fn jump(target: Operand) -> Cost {
    match target {
        Operand::Indirect(_) => bus(2),
        Operand::AbsoluteLong(_) => bus(3),
        _ => bus(2) + idle(2 + 2 * indexing(target)),
    }
}
