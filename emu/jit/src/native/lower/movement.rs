//! Instructions that move data and addresses.

use x68kit_m68k::STACK_POINTER;
use x68kit_m68k::decode::{self, Direction, ShiftKind, Size};

use super::Lowering;
use super::operands::Operand;
use crate::block::{Location, Reference};
use crate::context::slot;
use crate::lazy_flags::Value;
use crate::native::ir::{Memory, Op};

/// The registers in a set, lowest first.
pub(super) fn members(set: u16) -> impl Iterator<Item = u8> {
    (0..16).filter(move |number| set >> number & 1 != 0)
}

impl Lowering<'_> {
    pub(super) fn move_data(&mut self) {
        let size = self.step.instruction.size;
        let (source, destination) = self.check_operands(size, true);
        if let (Operand::Memory(memory), Operand::Value(to @ Value::Slot(number))) =
            (source, destination)
        {
            self.load(size, number, memory);
            self.take_step(self.step.source);
            return self.set_tested(size, to);
        }
        let value = self.read(source, size, slot::VALUE);
        self.write(destination, size, value);
        match (value, destination) {
            (Value::Slot(_), Operand::Value(to)) => self.set_tested(size, to),
            _ => self.set_tested(size, value),
        }
        self.finish(destination);
    }

    pub(super) fn move_address(&mut self) {
        let (size, to) = (self.step.instruction.size, self.step.destination.register());
        let (source, _) = self.check_operands(size, true);
        if let (Operand::Memory(memory), Size::Long) = (source, size) {
            self.load(size, to, memory);
        } else {
            match self.read(source, size, slot::VALUE) {
                Value::Slot(from) if size == Size::Word => {
                    self.emit(Op::Extend { signed: true, size, to, from });
                }
                value => {
                    let value = self.widen(true, size, value);
                    self.assign(to, value, 0);
                }
            }
        }
        if self.step.source.reference().is_some_and(|reference| reference.base != Some(to)) {
            self.take_step(self.step.source);
        }
    }

    pub(super) fn move_multiple(&mut self) {
        let size = self.step.instruction.size;
        match (self.step.source, self.step.destination) {
            (Location::Constant(0), _) => {}
            (Location::Constant(list), Location::Memory(to)) => {
                self.store_multiple(list as u16, to, size);
            }
            (Location::Memory(from), Location::Constant(list)) => {
                self.load_multiple(from, list as u16, size);
            }
            _ => unreachable!("there is no register list"),
        }
    }

    /// A register that is also the base of `-(An)` is stored as it was at the start.
    fn store_multiple(&mut self, list: u16, to: Reference, size: Size) {
        let mut memory =
            self.checked_memory(to, list.count_ones() * size.bytes(), true, slot::ADDRESS);
        for number in members(list) {
            self.write(Operand::Memory(memory), size, Value::Slot(number));
            memory = memory.after(size.bytes());
        }
        self.take_step(self.step.destination);
    }

    /// The CPU reads one word more than it needs. The base of `(An)+` ends up stepped, not loaded.
    fn load_multiple(&mut self, from: Reference, list: u16, size: Size) {
        let bytes = list.count_ones() * size.bytes();
        let mut memory = self.checked_memory(from, bytes + 2, false, slot::ADDRESS);
        let is_loaded =
            |slot: Option<u8>| slot.is_some_and(|slot| u32::from(list) >> slot & 1 != 0);
        if let Memory { base: Some(base), index, displacement } = memory
            && (is_loaded(Some(base)) || is_loaded(index))
        {
            let displacement = displacement as u32;
            self.emit(Op::Offset { to: slot::ADDRESS, base, index, displacement });
            memory = Memory::at(slot::ADDRESS, 0);
        }
        for to in members(list) {
            let is_stepped = from.step != 0 && from.base == Some(to);
            match size {
                _ if is_stepped => {}
                Size::Long => self.load(size, to, memory),
                _ => {
                    self.emit(Op::Load { size, to: slot::VALUE, memory });
                    self.emit(Op::Extend { signed: true, size, to, from: slot::VALUE });
                }
            }
            memory = memory.after(size.bytes());
        }
        self.take_step(self.step.source);
    }

    /// The address that the source names. It is in `VALUE`, if that takes any work.
    pub(super) fn source_address(&mut self) -> Value {
        let reference = self.step.source.reference().expect("the source is an address");
        if let Some(fixed) = reference.fixed_address() {
            return Value::Constant(fixed.0);
        }
        self.compute_address(slot::VALUE, reference);
        Value::Slot(slot::VALUE)
    }

    pub(super) fn load_address(&mut self) {
        let to = self.step.destination.register();
        match self.step.source.reference() {
            Some(reference) if reference.index.is_none() => self.compute_address(to, reference),
            _ => {
                let address = self.source_address();
                self.assign(to, address, 0);
            }
        }
    }

    /// Checks the long that the instruction pushes.
    pub(super) fn check_push(&mut self) -> Memory {
        let top = self.step.destination.reference().expect("the destination is the stack");
        self.checked_memory(top, 4, true, slot::ADDRESS)
    }

    pub(super) fn push(&mut self, top: Memory, value: Value) {
        self.write(Operand::Memory(top), Size::Long, value);
        self.take_step(self.step.destination);
    }

    pub(super) fn push_address(&mut self) {
        let (top, address) = (self.check_push(), self.source_address());
        self.push(top, address);
    }

    pub(super) fn link(&mut self) {
        let decode::Operand::Immediate(displacement) = self.step.instruction.destination else {
            unreachable!("link has a displacement")
        };
        let (top, frame) = (self.check_push(), self.step.source.register());
        self.push(top, Value::Slot(frame));
        self.assign(frame, Value::Slot(STACK_POINTER), 0);
        let displacement = i32::from(displacement as i16) as u32;
        self.assign(STACK_POINTER, Value::Slot(STACK_POINTER), displacement);
    }

    pub(super) fn unlink(&mut self) {
        let frame = self.step.destination.register();
        let (saved, _) = self.operands(Size::Long, true);
        self.assign(STACK_POINTER, Value::Slot(frame), 4);
        self.assign(frame, saved, 0);
    }

    pub(super) fn exchange(&mut self) {
        let (first, second) = (self.step.source.register(), self.step.destination.register());
        self.assign(slot::VALUE, Value::Slot(first), 0);
        self.assign(first, Value::Slot(second), 0);
        self.assign(second, Value::Slot(slot::VALUE), 0);
    }

    pub(super) fn swap(&mut self) {
        let (size, to) = (Size::Long, self.step.destination.register());
        self.commit();
        self.shift_by(ShiftKind::Rotate, Direction::Left, to, Value::Constant(16));
        self.set_tested(size, Value::Slot(to));
    }

    pub(super) fn sign_extend(&mut self) {
        let (size, to) = (self.step.instruction.size, self.step.destination.register());
        self.commit();
        if size == Size::Long {
            self.emit(Op::Extend { signed: true, size: Size::Word, to, from: to });
        } else {
            let from = self.widen(true, Size::Byte, Value::Slot(to));
            self.emit(Op::Move { size, to, from });
        }
        self.set_tested(size, Value::Slot(to));
    }
}
