//! Accesses to main memory, and the checks that keep all others from host code.

use x68kit_m68k::Address;
use x68kit_m68k::decode::{BinaryOperation, Size};

use super::{Lowering, Section};
use crate::block::Reference;
use crate::lazy_flags::Value;
use crate::native::ir::{Guard, Memory, Op};

/// A register that has moved farther than this from its guard needs another.
const MAX_DRIFT: i32 = 0x4000;

/// What the path so far has shown about a register.
#[derive(Clone, Copy, Default)]
pub(super) enum Knowledge {
    #[default]
    Nothing,
    Constant(u32),
    /// It is this far from the base of the guard that is this op of the path.
    Guarded {
        op: u16,
        offset: i32,
    },
}

impl Lowering<'_> {
    fn knowledge(&self, slot: u8) -> Knowledge {
        self.state.registers.get(usize::from(slot)).copied().unwrap_or_default()
    }

    pub(super) fn constant_of(&self, value: Value) -> Option<u32> {
        match value {
            Value::Constant(value) => Some(value),
            Value::Slot(slot) => match self.knowledge(slot) {
                Knowledge::Constant(value) => Some(value),
                _ => None,
            },
        }
    }

    pub(super) fn forget_registers(&mut self, set: u16) {
        for number in super::movement::members(set) {
            self.state.registers[usize::from(number)] = Knowledge::Nothing;
        }
    }

    /// Sets a slot to a long plus a constant.
    pub(super) fn assign(&mut self, to: u8, from: Value, addend: u32) {
        let (op, knowledge) = match (from, self.constant_of(from)) {
            (Value::Slot(base), None) => {
                let op = match addend {
                    0 if base == to => return,
                    0 => Op::Move { size: Size::Long, to, from },
                    _ => Op::Offset { to, base, index: None, displacement: addend },
                };
                let Knowledge::Guarded { op: guard, offset } = self.knowledge(base) else {
                    return self.emit(op);
                };
                let offset = offset
                    .checked_add(addend as i32)
                    .filter(|it| (-MAX_DRIFT..MAX_DRIFT).contains(it));
                (
                    op,
                    offset.map_or(Knowledge::Nothing, |offset| Knowledge::Guarded {
                        op: guard,
                        offset,
                    }),
                )
            }
            (_, known) => {
                let value = known.unwrap_or_default().wrapping_add(addend);
                let from = Value::Constant(value);
                (Op::Move { size: Size::Long, to, from }, Knowledge::Constant(value))
            }
        };
        self.emit(op);
        if let Some(register) = self.state.registers.get_mut(usize::from(to)) {
            *register = knowledge;
        }
    }

    /// Puts an address in a slot. With an index, that is a temporary which is held.
    pub(super) fn compute_address(&mut self, to: u8, reference: Reference) {
        let Reference { base, index, displacement, .. } = reference;
        let Some(index) = index else {
            return self.assign(to, base.map_or(Value::Constant(0), Value::Slot), displacement);
        };
        let mut from = index.register;
        if !index.long {
            self.emit(Op::Extend { signed: true, size: Size::Word, to, from });
            from = to;
        }
        let (base, index) = base.map_or((from, None), |base| (base, Some(from)));
        self.emit(Op::Offset { to, base, index, displacement });
    }

    /// Bails unless `bytes` at the address are main memory that the CPU may use, are aligned, and
    /// if they are written are no part of translated code. The result may depend on `temporary`.
    pub(super) fn checked_memory(
        &mut self,
        reference: Reference,
        bytes: u32,
        writes: bool,
        temporary: u8,
    ) -> Memory {
        let memory = self.guarded_memory(reference, bytes, temporary);
        let width = 1 << bytes.min(8).ilog2();
        for start in (0..bytes).step_by(width as usize).filter(|_| writes) {
            let (memory, otherwise) = (memory.after(start.min(bytes - width)), self.bail());
            self.emit(Op::Watch { memory, bytes: width, otherwise });
        }
        memory
    }

    /// The usual address has no top byte and no negative index, so its parts are used as they are.
    fn guarded_memory(&mut self, mut reference: Reference, bytes: u32, temporary: u8) -> Memory {
        let window = self.block.window.clone();
        let known = reference.base.and_then(|base| self.constant_of(Value::Slot(base)));
        if let Some(base) = known.filter(|base| window.contains(base)) {
            reference.displacement = reference.displacement.wrapping_add(base);
            reference.base = None;
        }
        let fixed = reference.fixed_address().map(Address::masked);
        let is_inside = |Address(at)| {
            window.contains(&at) && at + bytes <= window.end && (bytes == 1 || at % 2 == 0)
        };
        if let Some(address) = fixed.filter(|&address| is_inside(address)) {
            return Memory { displacement: address.0 as i32, ..Memory::default() };
        }
        if fixed.is_some() || bytes as usize + 1 >= window.len() {
            let always = Op::Jump(self.bail());
            self.emit(always);
            return Memory::default();
        }
        let displacement = reference.displacement as i32;
        let is_usable = |slot| !self.step.is_irregular && self.is_held(slot);
        let memory = match (reference.base, reference.index) {
            (Some(base), None) if !self.step.is_irregular => {
                return self.based_memory(base, displacement, bytes, temporary);
            }
            (None, Some(index)) if index.long && is_usable(index.register) => {
                Memory::at(index.register, displacement)
            }
            (Some(base), Some(index))
                if index.long && is_usable(index.register) && is_usable(base) =>
            {
                Memory { index: Some(index.register), ..Memory::at(base, displacement) }
            }
            _ => {
                self.compute_address(temporary, reference);
                if self.step.is_irregular {
                    self.apply(
                        BinaryOperation::And,
                        Size::Long,
                        temporary,
                        Value::Constant(Address::MASK),
                    );
                }
                Memory::at(temporary, 0)
            }
        };
        self.add_guard(memory, bytes);
        memory
    }

    fn based_memory(&mut self, base: u8, displacement: i32, bytes: u32, temporary: u8) -> Memory {
        let memory = Memory::at(self.hold(base, temporary), displacement);
        if !self.widen_guard(base, displacement, bytes) {
            self.add_guard(memory, bytes);
            let op = self.ops().len() as u16 - 1;
            self.state.registers[usize::from(base)] = Knowledge::Guarded { op, offset: 0 };
        }
        memory
    }

    fn add_guard(&mut self, Memory { base, index, displacement }: Memory, bytes: u32) {
        let base = base.expect("a fixed address needs no guard");
        let (span, even_at) =
            (displacement..displacement + bytes as i32, (bytes > 1).then_some(displacement));
        let guard = Guard { base, index, span, even_at, otherwise: self.bail() };
        self.emit(Op::Guard(guard));
    }

    /// Has an earlier guard vouch for this access too, if one can.
    fn widen_guard(&mut self, base: u8, displacement: i32, bytes: u32) -> bool {
        let Knowledge::Guarded { op, offset } = self.knowledge(base) else { return false };
        let Op::Guard(guard) = &mut self.output.sections[Section::Path as usize][usize::from(op)]
        else {
            unreachable!("guards are on the path")
        };
        let at = offset + displacement;
        let mut span = guard.span.start.min(at)..guard.span.end.max(at + bytes as i32);
        if offset != 0 {
            // The register itself must not have wrapped round, since it is added in 64 bits.
            span = span.start.min(offset)..span.end.max(offset);
        }
        let even_at = guard.even_at.or((bytes > 1).then_some(at));
        let is_aligned = bytes == 1 || even_at.is_some_and(|even| (even ^ at) & 1 == 0);
        let can_widen = is_aligned && span.len() + 1 < self.block.window.len();
        if can_widen {
            (guard.span, guard.even_at) = (span, even_at);
        }
        can_widen
    }

    /// A slot that is held in a host register and has the same value: itself, or `temporary`.
    pub(super) fn hold(&mut self, slot: u8, temporary: u8) -> u8 {
        if self.is_held(slot) {
            return slot;
        }
        self.emit(Op::Move { size: Size::Long, to: temporary, from: Value::Slot(slot) });
        temporary
    }
}
