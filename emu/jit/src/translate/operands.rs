//! Addressing modes.

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::STACK_POINTER;
use x68kit_m68k::decode::{Index, Operand, Size};

use super::Translator;
use super::memory::HostAddress;
use super::values::type_for;

/// An operand that is about to be written, and has passed its checks.
#[derive(Clone, Copy)]
pub(super) enum WriteTarget {
    Register(u8),
    Memory(HostAddress),
}

/// The register of an operand that can only be one.
pub(super) fn register_of(operand: Operand) -> u8 {
    match operand {
        Operand::Register(number) => number,
        _ => unreachable!("{operand:?} is no register"),
    }
}

impl Translator<'_> {
    /// The address of a memory operand. This steps the register of `(An)+` and `-(An)`.
    pub(super) fn address(&mut self, operand: Operand, size: Size) -> Value {
        match operand {
            Operand::Indirect(number) => self.register(number),
            Operand::PostIncrement(number) => {
                let address = self.register(number);
                self.advance(number, size.step(number) as i32);
                address
            }
            Operand::PreDecrement(number) => self.advance(number, -(size.step(number) as i32)),
            Operand::Displacement(number, displacement) => {
                let base = self.register(number);
                self.offset(base, displacement.into())
            }
            Operand::Indexed(number, displacement, index) => {
                let (base, index) = (self.register(number), self.index(index));
                let sum = self.sum(base, index);
                self.offset(sum, displacement.into())
            }
            Operand::RelativeIndexed(base, index) => {
                let index = self.index(index);
                self.offset(index, base.0 as i32)
            }
            Operand::AbsoluteShort(address)
            | Operand::AbsoluteLong(address)
            | Operand::Relative(address) => self.constant(I32, address.0),
            _ => unreachable!("{operand:?} is not in memory"),
        }
    }

    /// Adds two longs, keeping a constant where [`split_offset`](Self::split_offset) finds it.
    pub(super) fn sum(&mut self, left: Value, right: Value) -> Value {
        match (self.constant_of(left), self.constant_of(right)) {
            (_, Some(known)) => self.offset(left, known as i32),
            (Some(known), _) => self.offset(right, known as i32),
            _ => self.cursor.ins().iadd(left, right),
        }
    }

    /// Adds to a register, and gives its new value.
    pub(super) fn advance(&mut self, number: u8, bytes: i32) -> Value {
        let old = self.register(number);
        let new = self.offset(old, bytes);
        self.set_register(number, new);
        new
    }

    fn index(&mut self, Index { register, long }: Index) -> Value {
        let value = self.register_part(register, if long { Size::Long } else { Size::Word });
        self.signed_long(value)
    }

    pub(super) fn read(&mut self, operand: Operand, size: Size) -> Value {
        match operand {
            Operand::Register(number) => self.register_part(number, size),
            Operand::Immediate(value) | Operand::Quick(value) => {
                self.constant(type_for(size), value)
            }
            _ => {
                let address = self.address(operand, size);
                let place = self.host_address(address, size.bytes());
                self.load(place, type_for(size))
            }
        }
    }

    pub(super) fn target(&mut self, operand: Operand, size: Size) -> WriteTarget {
        if let Operand::Register(number) = operand {
            return WriteTarget::Register(number);
        }
        let address = self.address(operand, size);
        WriteTarget::Memory(self.writable_host_address(address, size.bytes()))
    }

    pub(super) fn write(&mut self, operand: Operand, size: Size, value: Value) {
        let target = self.target(operand, size);
        self.write_target(target, value);
    }

    /// Replaces an operand with what `change` makes of it.
    pub(super) fn update(
        &mut self,
        operand: Operand,
        size: Size,
        change: impl FnOnce(&mut Self, Value) -> Value,
    ) {
        let target = self.target(operand, size);
        let old = match target {
            WriteTarget::Register(number) => self.register_part(number, size),
            WriteTarget::Memory(place) => self.load(place, type_for(size)),
        };
        let new = change(self, old);
        self.write_target(target, new);
    }

    fn write_target(&mut self, target: WriteTarget, value: Value) {
        match target {
            WriteTarget::Register(number) => self.set_register(number, value),
            WriteTarget::Memory(place) => self.store(place, value),
        }
    }

    pub(super) fn push(&mut self, value: Value) {
        self.write(Operand::PreDecrement(STACK_POINTER), Size::Long, value);
    }

    pub(super) fn pop(&mut self) -> Value {
        self.read(Operand::PostIncrement(STACK_POINTER), Size::Long)
    }
}
