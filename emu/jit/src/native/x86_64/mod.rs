//! The x86-64 back end. The guest registers that programs use most stay in host registers, and the
//! others in the context. rax is its own.

mod encode;
mod routines;

use x68kit_m68k::Ram;
use x68kit_m68k::decode::{BinaryOperation, Condition, Direction, ShiftKind, Size};

use super::assembler::{Destination, Environment, Host};
use super::ir::{Guard, Label, Memory, Op, Test};
use crate::clock::STEP_SHIFT;
use crate::context::{RING_STEP, offset, slot};
use crate::lazy_flags::{Flag, Value};
use encode::{
    Alu, Encoder, RAX, RBP, RBX, RCX, RDI, RDX, RSI, Register, Rm, Shift, Width, at, indexed,
};

const CONTEXT: Register = RBX;
const CLOCK: Register = 13;
const RING: Register = 14;
const RAM: Register = 15;
/// d0-d3, a0-a2, a7 and two temporaries. Shifts need their count in rcx.
const HELD: [(u8, Register); 10] = [
    (0, RSI),
    (1, RDI),
    (2, 8),
    (3, 9),
    (8, RBP),
    (9, 10),
    (10, 11),
    (15, 12),
    (slot::VALUE, RCX),
    (slot::ADDRESS, RDX),
];

/// Where each slot is.
const PLACES: [Rm; 32] = {
    let (mut places, mut number) = ([Rm::Register(RAX); 32], 0);
    while number < places.len() {
        let displacement = offset::slot(number as u8);
        places[number] = Rm::Memory { base: CONTEXT, index: None, displacement };
        number += 1;
    }
    number = 0;
    while number < HELD.len() {
        places[HELD[number].0 as usize] = Rm::Register(HELD[number].1);
        number += 1;
    }
    places
};

pub(super) const HOST: Host = Host {
    held_slots: {
        let (mut set, mut number) = (0, 0);
        while number < HELD.len() {
            set |= 1 << HELD[number].0;
            number += 1;
        }
        set
    },
    is_baseline,
    routines: routines::assemble,
    encode: |assembler, environment, op| Encoder(assembler).op(environment, op),
    aim: |_, at, to| to.wrapping_sub(at + 4),
};

fn is_baseline() -> bool {
    #[cfg(target_arch = "x86_64")]
    return !(is_x86_feature_detected!("movbe") && is_x86_feature_detected!("popcnt"));
    #[cfg(not(target_arch = "x86_64"))]
    true
}

const CARRY: u8 = 2;
const NOT_EQUAL: u8 = 5;
const ABOVE: u8 = 7;
const LESS: u8 = 12;

/// The host's flags mean just what the 68000's do.
fn condition_code(Test { condition, .. }: Test) -> u8 {
    match condition {
        Condition::OverflowSet => 0,
        Condition::OverflowClear => 1,
        Condition::CarrySet => CARRY,
        Condition::CarryClear => 3,
        Condition::Equal => 4,
        Condition::NotEqual => NOT_EQUAL,
        Condition::LowerOrSame => 6,
        Condition::Higher => ABOVE,
        Condition::Minus => 8,
        Condition::Plus => 9,
        Condition::Less => LESS,
        Condition::GreaterOrEqual => 13,
        Condition::LessOrEqual => 14,
        Condition::Greater => 15,
        Condition::True | Condition::False => unreachable!("{condition:?} needs no test"),
    }
}

fn place(slot: u8) -> Rm {
    PLACES[usize::from(slot)]
}

fn held(slot: u8) -> Register {
    let Rm::Register(register) = place(slot) else { unreachable!("slot {slot} is not held") };
    register
}

fn flag(flag: Flag) -> Rm {
    at(CONTEXT, flag as i32)
}

/// A constant as an immediate, which the processor extends with its sign.
fn signed(size: Size, value: u32) -> i32 {
    (value << (32 - size.bits())) as i32 >> (32 - size.bits())
}

impl Encoder<'_> {
    fn op(&mut self, environment: &Environment, op: &Op) {
        match *op {
            Op::Label(label) => self.0.bind(label),
            Op::Jump(label) => self.jump(Destination::Label(label)),
            Op::JumpIf(test, label) => self.branch(condition_code(test), label),
            Op::Move { size, to, from } => self.copy(size, to, from),
            Op::Extend { signed, size, to, from } => {
                self.produce(to, |code, register| code.extend(signed, size, register, place(from)));
            }
            Op::Offset { to, base, index, displacement } => {
                self.offset(to, base, index, displacement);
            }
            Op::Binary { operation, size, to, from, .. } => self.binary(operation, size, to, from),
            Op::Carrying { subtracts, to, from } => {
                self.alu_constant(Alu::Cmp, Width::Byte, flag(Flag::Extend), 1);
                self.byte(0xF5); // cmc
                self.combine(
                    if subtracts { Alu::Sbb } else { Alu::Adc },
                    Size::Long,
                    to,
                    Value::Slot(from),
                );
            }
            Op::Shift { kind, direction, size, to, count, carry } => {
                self.shift_slot(kind, direction, size, to, count);
                if let Some(carry) = carry {
                    self.set_if(CARRY, flag(carry));
                }
            }
            Op::Multiply { to, from } => self.produce(to, |code, register| match from {
                Value::Constant(factor) => {
                    code.with_rm(Width::Long, &[0x69], register, place(to));
                    code.0.word(factor);
                }
                Value::Slot(from) => {
                    code.fetch(to);
                    code.with_rm(Width::Long, &[0x0F, 0xAF], register, place(from));
                }
            }),
            Op::CountOnes(slot) => self.produce(slot, |code, register| {
                code.byte(0xF3);
                code.with_rm(Width::Long, &[0x0F, 0xB8], register, place(slot));
            }),
            Op::Test(size, slot) => match place(slot) {
                rm @ Rm::Register(register) => self.sized(size.into(), 0x84, register, rm),
                rm @ Rm::Memory { .. } => self.alu_constant(Alu::Cmp, size.into(), rm, 0),
            },
            Op::TestBits(slot, Value::Constant(mask)) => {
                self.sized(Width::Long, 0xF6, 0, place(slot));
                self.0.word(mask);
            }
            Op::TestBits(slot, Value::Slot(mask)) => {
                let mask = self.fetch(mask);
                self.sized(Width::Long, 0x84, mask, place(slot));
            }
            Op::TestFlag(which) => self.alu_constant(Alu::Cmp, Width::Byte, flag(which), 0),
            Op::Set(test, to) => self.produce(to, |code, register| {
                code.set_if(condition_code(test), Rm::Register(RAX));
                code.extend(false, Size::Byte, register, Rm::Register(RAX));
            }),
            Op::SetFlag(test, which) => self.set_if(condition_code(test), flag(which)),
            Op::LoadFlags { size, to, first } => {
                self.produce(to, |code, register| code.extend(false, size, register, flag(first)));
            }
            Op::StoreFlags { size, first, from } => self.put(size, flag(first), from),
            Op::Guard(ref guard) => self.guard(guard, environment),
            Op::Watch { memory, bytes, otherwise } => {
                let width =
                    [Width::Byte, Width::Word, Width::Long, Width::Quad][bytes.ilog2() as usize];
                let marks = self.guest(memory.after(Ram::WATCH_OFFSET as u32));
                self.alu_constant(Alu::Cmp, width, marks, 0);
                self.branch(NOT_EQUAL, otherwise);
            }
            Op::Load { size, to, memory } => self.load_guest(size, to, memory, environment),
            Op::Store { size, memory, from } => self.store_guest(size, memory, from, environment),
            _ => self.control(environment, op),
        }
    }

    fn control(&mut self, environment: &Environment, op: &Op) {
        let (clock, rax) = (Rm::Register(CLOCK), Rm::Register(RAX));
        let cached = |code: &mut Self, field: i32| {
            code.extend(false, Size::Word, RAX, place(slot::VALUE));
            let displacement = offset::jump_cache(environment.supervisor) + field;
            Rm::Memory { base: CONTEXT, index: Some((RAX, 2)), displacement }
        };
        match *op {
            Op::Charge { ticks, otherwise } => {
                self.alu_constant(Alu::Sub, Width::Quad, clock, ticks.0);
                self.branch(LESS, otherwise);
            }
            Op::Refund(ticks) => self.alu_constant(Alu::Add, Width::Quad, clock, ticks.0),
            Op::Spend(steps) => {
                self.load(Width::Long, RAX, place(steps));
                self.shift(Shift::Shl, Width::Quad, rax, Some(STEP_SHIFT));
                self.alu(Alu::Sub, Width::Quad, clock, rax);
            }
            Op::Record { edge, is_computed } => {
                self.store_constant(Width::Long, at(RING, 0), edge);
                if is_computed {
                    self.store(Width::Long, at(RING, offset::RING_TARGET), held(slot::VALUE));
                }
                self.alu_constant(Alu::Add, Width::Byte, Rm::Register(RING), RING_STEP.into());
            }
            Op::Find { otherwise } => {
                let address = cached(self, 0);
                self.alu(Alu::Cmp, Width::Long, address, place(slot::VALUE));
                self.branch(NOT_EQUAL, otherwise);
            }
            Op::JumpComputed => {
                let code = cached(self, 4);
                self.load(Width::Long, RAX, code);
                self.alu(Alu::Add, Width::Quad, rax, at(CONTEXT, offset::CODE_BASE));
                self.with_rm(Width::Long, &[0xFF], 4, rax);
            }
            Op::Link { target, otherwise } => {
                self.byte(0xE9);
                self.0.link_field(0, target, otherwise);
            }
            Op::Stop(number) => {
                self.store_constant(Width::Long, rax, number);
                self.jump(Destination::Code(environment.routines.exit));
            }
            Op::CallOut(op) => {
                self.store_constant(Width::Long, rax, op);
                self.byte(0xE8);
                self.0.field(0, Destination::Code(environment.routines.call_out));
            }
            _ => unreachable!("it is no op of control"),
        }
    }

    fn branch(&mut self, condition: u8, label: Label) {
        self.jump_if(condition, Destination::Label(label));
    }

    /// A register that holds the slot: its own, or rax.
    fn fetch(&mut self, slot: u8) -> Register {
        if let Rm::Register(register) = place(slot) {
            return register;
        }
        self.load(Width::Long, RAX, place(slot));
        RAX
    }

    /// Lets `work` put a slot's new value in a register.
    fn produce(&mut self, slot: u8, work: impl FnOnce(&mut Self, Register)) {
        if let Rm::Register(register) = place(slot) {
            return work(self, register);
        }
        work(self, RAX);
        self.store(Width::Long, place(slot), RAX);
    }

    /// Lets `work` change a slot in a register. Storing only a part would stall the next load.
    fn change(&mut self, slot: u8, work: impl FnOnce(&mut Self, Rm)) {
        self.produce(slot, |code, register| {
            code.fetch(slot);
            work(code, Rm::Register(register));
        });
    }

    fn put(&mut self, size: Size, to: Rm, from: Value) {
        match (to, from) {
            (_, Value::Constant(value)) => self.store_constant(size.into(), to, value),
            (Rm::Register(to), Value::Slot(from)) => self.load(size.into(), to, place(from)),
            (_, Value::Slot(from)) => {
                let from = self.fetch(from);
                self.store(size.into(), to, from);
            }
        }
    }

    fn copy(&mut self, size: Size, to: u8, from: Value) {
        if size == Size::Long {
            self.put(size, place(to), from);
        } else {
            self.change(to, |code, to| code.put(size, to, from));
        }
    }

    fn offset(&mut self, to: u8, base: u8, index: Option<u8>, displacement: u32) {
        // Of two slots in the context, the index passes through the destination's register.
        let index = index.map(|index| match (place(base), place(index)) {
            (Rm::Memory { .. }, from @ Rm::Memory { .. }) => {
                self.load(Width::Long, held(to), from);
                held(to)
            }
            _ => self.fetch(index),
        });
        let address = indexed(self.fetch(base), index, displacement as i32);
        self.produce(to, |code, register| code.lea(Width::Long, register, address));
    }

    fn binary(&mut self, operation: BinaryOperation, size: Size, to: u8, from: Value) {
        let operation = match operation {
            BinaryOperation::Add => Alu::Add,
            BinaryOperation::Subtract => Alu::Sub,
            BinaryOperation::And => Alu::And,
            BinaryOperation::Or => Alu::Or,
            BinaryOperation::ExclusiveOr => Alu::Xor,
            BinaryOperation::Compare => {
                let is_direct =
                    !matches!(from, Value::Slot(from) if matches!(place(from), Rm::Memory { .. }));
                let left = if is_direct { place(to) } else { Rm::Register(self.fetch(to)) };
                return self.apply(Alu::Cmp, size, left, from);
            }
        };
        self.combine(operation, size, to, from);
    }

    fn combine(&mut self, operation: Alu, size: Size, to: u8, from: Value) {
        self.change(to, |code, to| code.apply(operation, size, to, from));
    }

    fn apply(&mut self, operation: Alu, size: Size, to: Rm, from: Value) {
        match from {
            Value::Constant(value) => {
                self.alu_constant(operation, size.into(), to, signed(size, value));
            }
            Value::Slot(from) => self.alu(operation, size.into(), to, place(from)),
        }
    }

    fn shift_slot(
        &mut self,
        kind: ShiftKind,
        direction: Direction,
        size: Size,
        to: u8,
        count: Value,
    ) {
        let operation = match (kind, direction) {
            (ShiftKind::Rotate, Direction::Left) => Shift::Rol,
            (ShiftKind::Rotate, Direction::Right) => Shift::Ror,
            (_, Direction::Left) => Shift::Shl,
            (ShiftKind::Arithmetic, Direction::Right) => Shift::Sar,
            (_, Direction::Right) => Shift::Shr,
        };
        let count = if let Value::Constant(count) = count { Some(count) } else { None };
        self.change(to, |code, to| code.shift(operation, size.into(), to, count));
    }

    fn guard(&mut self, guard: &Guard, environment: &Environment) {
        let ((bias, last), rax) = (guard.bounds(&environment.window), Rm::Register(RAX));
        self.lea(Width::Quad, RAX, indexed(held(guard.base), guard.index.map(held), bias));
        if guard.even_at.is_some() {
            self.sized(Width::Quad, 0xD0, Shift::Ror as u8, rax);
        }
        self.0.bytes.extend_from_slice(&[0x48, 0x3D]); // cmp rax
        self.0.word(last);
        self.branch(ABOVE, guard.otherwise);
    }

    /// The operand for guest memory, which may use rax.
    fn guest(&mut self, Memory { base, index, displacement }: Memory) -> Rm {
        let Some(index) = index else { return indexed(RAM, base.map(held), displacement) };
        self.lea(Width::Quad, RAX, indexed(RAM, base.map(held), 0));
        indexed(RAX, Some(held(index)), displacement)
    }

    fn load_guest(&mut self, size: Size, to: u8, memory: Memory, environment: &Environment) {
        let (register, from) = (held(to), self.guest(memory));
        if size == Size::Byte && to >= slot::VALUE {
            self.extend(false, size, register, from);
        } else if size == Size::Byte || environment.is_baseline {
            self.load(size.into(), register, from);
            self.swap_bytes(size, register);
        } else {
            self.with_rm(size.into(), &[0x0F, 0x38, 0xF0], register, from); // movbe
        }
    }

    fn store_guest(&mut self, size: Size, memory: Memory, from: Value, environment: &Environment) {
        let to = self.guest(memory);
        match from {
            Value::Constant(value) => {
                self.store_constant(size.into(), to, value.swap_bytes() >> (32 - size.bits()));
            }
            Value::Slot(from) if size == Size::Byte => self.store(Width::Byte, to, held(from)),
            Value::Slot(from) if environment.is_baseline => {
                self.lea(Width::Quad, RAX, to);
                self.swap_bytes(size, held(from));
                self.store(size.into(), at(RAX, 0), held(from));
                self.swap_bytes(size, held(from));
            }
            Value::Slot(from) => self.with_rm(size.into(), &[0x0F, 0x38, 0xF1], held(from), to),
        }
    }
}
