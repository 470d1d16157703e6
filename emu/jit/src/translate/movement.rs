//! Instructions that move data and addresses.

use cranelift_codegen::ir::InstBuilder;
use x68kit_m68k::decode::{Operand, Size};
use x68kit_m68k::{Instruction, STACK_POINTER};

use super::Translator;
use super::flags::Recipe;
use super::operands::register_of;
use super::registers::members;
use super::values::type_for;

/// A `movem` of more registers than this loads them straight into the context.
const MAX_KEPT_REGISTERS: u32 = 3;

impl Translator<'_> {
    pub(super) fn move_data(&mut self, instruction: &Instruction) {
        let value = self.read(instruction.source, instruction.size);
        self.write(instruction.destination, instruction.size, value);
        self.set_flags(Recipe::Test(value));
    }

    pub(super) fn move_address(&mut self, instruction: &Instruction) {
        let value = self.read(instruction.source, instruction.size);
        let value = self.signed_long(value);
        self.write(instruction.destination, Size::Long, value);
    }

    pub(super) fn move_multiple(&mut self, instruction: &Instruction) {
        match (instruction.source, instruction.destination) {
            (Operand::RegisterList(list), to) => self.store_multiple(list, to, instruction.size),
            (from, Operand::RegisterList(list)) => self.load_multiple(from, list, instruction.size),
            operands => unreachable!("{operands:?} holds no register list"),
        }
    }

    /// A register that is also the base of `-(An)` is stored as it was at the start.
    fn store_multiple(&mut self, list: u16, to: Operand, size: Size) {
        let bytes = list.count_ones() * size.bytes();
        if bytes == 0 {
            return;
        }
        let start = if let Operand::PreDecrement(base) = to {
            let end = self.register(base);
            self.offset(end, -(bytes as i32))
        } else {
            self.address(to, size)
        };
        let mut place = self.writable_host_address(start, bytes);
        for number in members(list) {
            let value = self.register_part(number, size);
            self.store(place, value);
            place = place.after(size.bytes());
        }
        if let Operand::PreDecrement(base) = to {
            self.set_register(base, start);
        }
    }

    /// The CPU reads one word more than it needs.
    fn load_multiple(&mut self, from: Operand, list: u16, size: Size) {
        let bytes = list.count_ones() * size.bytes();
        let start = self.address(from, size);
        let mut place = self.host_address(start, bytes + 2);
        for number in members(list) {
            let value = self.load(place, type_for(size));
            let value = self.signed_long(value);
            self.set_register(number, value);
            if list.count_ones() > MAX_KEPT_REGISTERS {
                self.evict_register(number);
            }
            place = place.after(size.bytes());
        }
        if let Operand::PostIncrement(base) = from {
            let end = self.offset(start, bytes as i32);
            self.set_register(base, end);
        }
    }

    pub(super) fn load_address(&mut self, instruction: &Instruction) {
        let address = self.address(instruction.source, Size::Long);
        self.write(instruction.destination, Size::Long, address);
    }

    pub(super) fn push_address(&mut self, instruction: &Instruction) {
        let address = self.address(instruction.source, Size::Long);
        self.push(address);
    }

    pub(super) fn link(&mut self, instruction: &Instruction) {
        let saved = self.read(instruction.source, Size::Long);
        self.push(saved);
        let frame = self.register(STACK_POINTER);
        self.write(instruction.source, Size::Long, frame);
        let displacement = self.read(instruction.destination, Size::Word);
        let displacement = self.signed_long(displacement);
        let top = self.sum(frame, displacement);
        self.set_register(STACK_POINTER, top);
    }

    pub(super) fn unlink(&mut self, instruction: &Instruction) {
        let frame = self.read(instruction.source, Size::Long);
        self.set_register(STACK_POINTER, frame);
        let saved = self.pop();
        self.write(instruction.source, Size::Long, saved);
    }

    pub(super) fn exchange(&mut self, instruction: &Instruction) {
        let numbers = [instruction.source, instruction.destination].map(register_of);
        let [first, second] = numbers.map(|number| self.register(number));
        self.set_register(numbers[0], second);
        self.set_register(numbers[1], first);
    }

    pub(super) fn swap(&mut self, instruction: &Instruction) {
        self.update(instruction.destination, Size::Long, |this, value| {
            let swapped = this.cursor.ins().rotl_imm_u(value, 16);
            this.tested(swapped)
        });
    }

    pub(super) fn sign_extend(&mut self, instruction: &Instruction) {
        let Instruction { size, destination, .. } = *instruction;
        let value =
            self.read(destination, if size == Size::Long { Size::Word } else { Size::Byte });
        let value = self.cursor.ins().sextend(type_for(size), value);
        self.write(destination, size, value);
        self.set_flags(Recipe::Test(value));
    }
}
