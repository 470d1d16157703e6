//! Reading and writing an instruction's operands.
//!
//! `VALUE` holds what has been read from memory, and `ADDRESS` an address that had to be worked
//! out. With two operands in memory, the source's address waits in `VALUE`.

use x68kit_m68k::decode::{BinaryOperation, Size};

use super::Lowering;
use crate::block::Location;
use crate::context::slot;
use crate::lazy_flags::Value;
use crate::native::ir::{Memory, Op};

/// An operand that has passed its checks.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Value(Value),
    Memory(Memory),
}

impl Lowering<'_> {
    fn check(&mut self, location: Location, size: Size, writes: bool, temporary: u8) -> Operand {
        match location {
            Location::None => Operand::Value(Value::Constant(0)),
            Location::Register(number) => Operand::Value(Value::Slot(number)),
            Location::Constant(value) => Operand::Value(Value::Constant(value)),
            Location::Memory(reference) => {
                Operand::Memory(self.checked_memory(reference, size.bytes(), writes, temporary))
            }
        }
    }

    /// Checks both operands and commits. Gives the source's value, and the destination.
    pub(super) fn operands(&mut self, size: Size, writes: bool) -> (Value, Operand) {
        let (source, destination) = self.check_operands(size, writes);
        let value = self.read(source, size, slot::VALUE);
        // Memory that has been located goes by the registers as they were.
        if let Operand::Value(_) = destination {
            self.take_step(self.step.source);
        }
        (value, destination)
    }

    /// Checks both operands and commits.
    pub(super) fn check_operands(&mut self, size: Size, writes: bool) -> (Operand, Operand) {
        let (source, destination) = (self.step.source, self.step.destination);
        let temporary = if destination.reference().is_some() { slot::VALUE } else { slot::ADDRESS };
        let source = self.check(source, size, false, temporary);
        let destination = self.check(destination, size, writes, slot::ADDRESS);
        self.commit();
        (source, destination)
    }

    /// Ends an instruction whose destination may be in memory.
    pub(super) fn finish(&mut self, destination: Operand) {
        if let Operand::Memory(_) = destination {
            self.take_step(self.step.source);
            self.take_step(self.step.destination);
        }
    }

    /// Moves the register of `(An)+` and `-(An)`.
    pub(super) fn take_step(&mut self, location: Location) {
        if let Some(reference) = location.reference()
            && let Some(base) = reference.base
        {
            self.assign(base, Value::Slot(base), i32::from(reference.step) as u32);
        }
    }

    pub(super) fn read(&mut self, operand: Operand, size: Size, temporary: u8) -> Value {
        match operand {
            Operand::Value(value) => value,
            Operand::Memory(memory) => {
                self.emit(Op::Load { size, to: temporary, memory });
                Value::Slot(temporary)
            }
        }
    }

    /// Loads the low part of a register.
    pub(super) fn load(&mut self, size: Size, to: u8, memory: Memory) {
        if self.is_held(to) {
            return self.emit(Op::Load { size, to, memory });
        }
        self.emit(Op::Load { size, to: slot::VALUE, memory });
        self.emit(Op::Move { size, to, from: Value::Slot(slot::VALUE) });
    }

    /// This may use `VALUE`.
    pub(super) fn write(&mut self, operand: Operand, size: Size, value: Value) {
        match (operand, value) {
            (Operand::Value(Value::Slot(to)), _) if size == Size::Long => self.assign(to, value, 0),
            (Operand::Value(Value::Slot(to)), from) => self.emit(Op::Move { size, to, from }),
            (Operand::Memory(memory), Value::Slot(from)) => {
                let from = Value::Slot(self.hold(from, slot::VALUE));
                self.emit(Op::Store { size, memory, from });
            }
            (Operand::Memory(memory), from) => self.emit(Op::Store { size, memory, from }),
            (Operand::Value(Value::Constant(_)), _) => unreachable!("a constant is not written"),
        }
    }

    /// Lets `change` work on the destination in a slot, and ends the instruction. The source is not
    /// in memory if the destination is.
    pub(super) fn update(
        &mut self,
        destination: Operand,
        size: Size,
        change: impl FnOnce(&mut Self, u8),
    ) {
        let Value::Slot(slot) = self.read(destination, size, slot::VALUE) else {
            unreachable!("a constant is not written")
        };
        change(self, slot);
        if let Operand::Memory(_) = destination {
            self.write(destination, size, Value::Slot(slot));
            self.finish(destination);
        }
    }

    /// An operation whose flags do not matter.
    pub(super) fn apply(&mut self, operation: BinaryOperation, size: Size, to: u8, from: Value) {
        self.emit(Op::Binary { operation, size, to, from, sets_flags: false });
    }

    /// A long, from a value of this size. It is in `VALUE`, if that takes any work.
    pub(super) fn widen(&mut self, signed: bool, size: Size, value: Value) -> Value {
        let unused = 32 - size.bits();
        match value {
            _ if size == Size::Long => value,
            Value::Constant(value) if signed => {
                Value::Constant(((value << unused) as i32 >> unused) as u32)
            }
            Value::Constant(value) => Value::Constant(value & size.mask()),
            Value::Slot(from) => {
                self.emit(Op::Extend { signed, size, to: slot::VALUE, from });
                Value::Slot(slot::VALUE)
            }
        }
    }
}
