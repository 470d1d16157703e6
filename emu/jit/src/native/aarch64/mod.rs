//! The AArch64 back end. Every slot stays in a host register, and x16 and x17 are its own.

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
    ADCS, ADD, ADDS, AND, ASRV, B, BFM, BL, BR, CBNZ, EOR, EXTR, Encoder, HIGHER, LESS, LSLV, LSRV,
    MUL, NOT_EQUAL, ORR, RORV, Register, SBCS, SBFM, SUB, SUBS, SXTW, Transfer, UBFM, UXTH, WIDE,
    ZR, aim,
};

const FIRST: Register = 16;
const SECOND: Register = 17;
const CONTEXT: Register = 19;
const RAM: Register = 20;
const CLOCK: Register = 21;
const RING: Register = 22;
/// The slots after the guest's registers start here.
const TEMPORARIES: Register = 23;

pub(super) const HOST: Host = Host {
    held_slots: u32::MAX,
    is_baseline: || false,
    routines: routines::assemble,
    encode: |assembler, environment, op| Encoder(assembler).op(environment, op),
    aim,
};

fn held(slot: u8) -> Register {
    slot.checked_sub(slot::VALUE).map_or(slot.into(), |later| TEMPORARIES + u32::from(later))
}

/// The host's carry is the opposite of a borrow.
fn condition_code(Test { condition, follows_sum }: Test) -> u32 {
    match condition {
        Condition::Equal => 0,
        Condition::NotEqual => NOT_EQUAL,
        Condition::CarrySet => 3 - u32::from(follows_sum),
        Condition::CarryClear => 2 + u32::from(follows_sum),
        Condition::Minus => 4,
        Condition::Plus => 5,
        Condition::OverflowSet => 6,
        Condition::OverflowClear => 7,
        Condition::Higher => HIGHER,
        Condition::LowerOrSame => 9,
        Condition::GreaterOrEqual => 10,
        Condition::Less => LESS,
        Condition::Greater => 12,
        Condition::LessOrEqual => 13,
        Condition::True | Condition::False => unreachable!("{condition:?} needs no test"),
    }
}

impl Encoder<'_> {
    fn op(&mut self, environment: &Environment, op: &Op) {
        match *op {
            Op::Label(label) => self.0.bind(label),
            Op::Jump(label) => self.0.field(B, Destination::Label(label)),
            Op::JumpIf(test, label) => self.branch(condition_code(test), label),
            Op::Move { size: Size::Long, to, from: Value::Constant(value) } => {
                self.constant(held(to), value.into());
            }
            Op::Move { size, to, from } => {
                let from = self.fetch(from);
                self.merge(size, held(to), from);
            }
            Op::Extend { signed, size, to, from } => {
                self.extract(
                    if signed { SBFM } else { UBFM },
                    held(to),
                    held(from),
                    0,
                    size.bits(),
                );
            }
            Op::Offset { to, base, index, displacement } => {
                let sum = self.sum(0, held(base), index);
                self.add_constant(0, held(to), sum, displacement as i32);
            }
            Op::Binary { operation, size, to, from, sets_flags } => {
                self.binary(operation, size, held(to), from, sets_flags);
            }
            Op::Carrying { subtracts, to, from } => {
                self.transfer(Transfer::Load, 1, FIRST, CONTEXT, Flag::Extend as i32);
                if subtracts {
                    self.three(SUBS, ZR, ZR, FIRST);
                } else {
                    self.small(SUBS, ZR, FIRST, 1);
                }
                self.three(if subtracts { SBCS } else { ADCS }, held(to), held(to), held(from));
            }
            Op::Shift { kind, direction, size, to, count, carry } => {
                let last_out = self.shift(kind, direction, size, held(to), count);
                if let Some(carry) = carry {
                    self.extract(UBFM | WIDE, FIRST, FIRST, last_out, 1);
                    self.transfer(Transfer::Store, 1, FIRST, CONTEXT, carry as i32);
                }
            }
            Op::Multiply { to, from } => {
                let from = self.fetch(from);
                self.three(MUL, held(to), held(to), from);
            }
            Op::CountOnes(slot) => self.count_ones(held(slot)),
            Op::Test(size, slot) => {
                self.binary(BinaryOperation::Compare, size, held(slot), Value::Constant(0), true);
            }
            Op::TestBits(slot, mask) => {
                let mask = self.fetch(mask);
                self.three(AND, FIRST, held(slot), mask);
                self.small(SUBS, ZR, FIRST, 0);
            }
            Op::TestFlag(flag) => {
                self.transfer(Transfer::Load, 1, FIRST, CONTEXT, flag as i32);
                self.small(SUBS, ZR, FIRST, 0);
            }
            Op::Set(test, to) => self.set_if(condition_code(test), held(to)),
            Op::SetFlag(test, flag) => {
                self.set_if(condition_code(test), FIRST);
                self.transfer(Transfer::Store, 1, FIRST, CONTEXT, flag as i32);
            }
            Op::LoadFlags { size, to, first } => {
                self.transfer(Transfer::Load, size.bytes(), held(to), CONTEXT, first as i32);
            }
            Op::StoreFlags { size, first, from } => {
                let from = self.fetch(from);
                self.transfer(Transfer::Store, size.bytes(), from, CONTEXT, first as i32);
            }
            Op::Guard(ref guard) => self.guard(guard, environment),
            Op::Watch { memory, bytes, otherwise } => {
                let offset = self.guest(memory.after(Ram::WATCH_OFFSET as u32));
                self.transfer(Transfer::Load, bytes, FIRST, FIRST, offset);
                self.0.field(CBNZ | WIDE | FIRST, Destination::Label(otherwise));
            }
            Op::Load { size, to, memory } => self.load_guest(size, held(to), memory),
            Op::Store { size, memory, from } => self.store_guest(size, memory, from),
            _ => self.control(environment, op),
        }
    }

    fn control(&mut self, environment: &Environment, op: &Op) {
        let target = held(slot::VALUE);
        let load_cached = |code: &mut Self, field: i32| {
            code.add_constant(WIDE, FIRST, CONTEXT, offset::jump_cache(environment.supervisor));
            code.shifted(ADD | WIDE | UXTH, FIRST, FIRST, target, 2);
            code.transfer(Transfer::Load, 4, FIRST, FIRST, field);
        };
        match *op {
            Op::Charge { ticks, otherwise } => {
                self.constant(FIRST, (ticks.0 as u32).into());
                self.three(SUBS | WIDE | SXTW, CLOCK, CLOCK, FIRST);
                self.branch(LESS, otherwise);
            }
            Op::Refund(ticks) => self.add_constant(WIDE, CLOCK, CLOCK, ticks.0),
            Op::Spend(steps) => self.shifted(SUB | WIDE, CLOCK, CLOCK, held(steps), STEP_SHIFT),
            Op::Record { edge, is_computed } => {
                self.constant(FIRST, edge.into());
                self.transfer(Transfer::Store, 4, FIRST, RING, 0);
                if is_computed {
                    self.transfer(Transfer::Store, 4, target, RING, offset::RING_TARGET);
                }
                self.small(ADD, FIRST, RING, RING_STEP.into());
                self.extract(BFM | WIDE, RING, FIRST, 0, 8);
            }
            Op::Find { otherwise } => {
                load_cached(self, 0);
                self.three(SUBS, ZR, FIRST, target);
                self.branch(NOT_EQUAL, otherwise);
            }
            Op::JumpComputed => {
                load_cached(self, 4);
                self.transfer(Transfer::Load, 8, SECOND, CONTEXT, offset::CODE_BASE);
                self.three(ADD | WIDE, FIRST, FIRST, SECOND);
                self.0.word(BR | FIRST << 5);
            }
            Op::Link { target, otherwise } => self.0.link_field(B, target, otherwise),
            Op::Stop(number) => {
                self.constant(FIRST, number.into());
                self.0.field(B, Destination::Code(environment.routines.exit));
            }
            Op::CallOut(op) => {
                self.constant(FIRST, op.into());
                self.0.field(BL, Destination::Code(environment.routines.call_out));
            }
            _ => unreachable!("it is no op of control"),
        }
    }

    fn branch(&mut self, condition: u32, label: Label) {
        self.branch_if(condition, Destination::Label(label));
    }

    /// A register that holds the value: its own, or `SECOND`.
    fn fetch(&mut self, value: Value) -> Register {
        match value {
            Value::Slot(slot) => held(slot),
            Value::Constant(value) => {
                self.constant(SECOND, value.into());
                SECOND
            }
        }
    }

    /// A register that holds the sum: `base`, or `FIRST`.
    fn sum(&mut self, width: u32, base: Register, index: Option<u8>) -> Register {
        let Some(index) = index else { return base };
        self.three(ADD | width, FIRST, base, held(index));
        FIRST
    }

    /// This may use `SECOND`.
    fn add_constant(&mut self, width: u32, to: Register, from: Register, constant: i32) {
        if constant.unsigned_abs() < 4096 {
            self.small(
                if constant < 0 { SUB } else { ADD } | width,
                to,
                from,
                constant.unsigned_abs(),
            );
        } else {
            self.constant(SECOND, (constant as u32).into());
            self.three(ADD | if width == WIDE { WIDE | SXTW } else { 0 }, to, from, SECOND);
        }
    }

    /// Operands that set flags are moved to the top, where the host's flags are the 68000's.
    fn binary(
        &mut self,
        operation: BinaryOperation,
        size: Size,
        to: Register,
        from: Value,
        sets_flags: bool,
    ) {
        let (instruction, sets_flags) = match operation {
            BinaryOperation::Add => (if sets_flags { ADDS } else { ADD }, sets_flags),
            BinaryOperation::Subtract => (if sets_flags { SUBS } else { SUB }, sets_flags),
            BinaryOperation::Compare => (SUBS, true),
            BinaryOperation::And => (AND, false),
            BinaryOperation::Or => (ORR, false),
            BinaryOperation::ExclusiveOr => (EOR, false),
        };
        let is_comparison = operation == BinaryOperation::Compare;
        let right = if from == Value::Constant(0) { ZR } else { self.fetch(from) };
        if size == Size::Long {
            return self.three(instruction, if is_comparison { ZR } else { to }, to, right);
        }
        let raise = if sets_flags { 32 - size.bits() } else { 0 };
        let left = if sets_flags { FIRST } else { to };
        if sets_flags {
            self.shifted(ORR, FIRST, ZR, to, raise);
        }
        self.shifted(instruction, FIRST, left, right, raise);
        if !is_comparison {
            self.extract(BFM, to, FIRST, raise, size.bits());
        }
    }

    /// Works in 64 bits, and gives which bit of `FIRST` was the last to go out.
    fn shift(
        &mut self,
        kind: ShiftKind,
        direction: Direction,
        size: Size,
        to: Register,
        count: Value,
    ) -> u32 {
        let (mut count, bits) = (self.fetch(count), size.bits());
        let is_signed = (kind, direction) == (ShiftKind::Arithmetic, Direction::Right);
        self.extract(if is_signed { SBFM } else { UBFM } | WIDE, FIRST, to, 0, bits);
        let (lowest, last_out) = match (kind, direction) {
            (ShiftKind::Rotate, _) => {
                // Copies of the operand fill a long, which then rotates as each of them does.
                for filled in [8, 16].into_iter().filter(|&filled| filled >= bits) {
                    self.shifted(ORR, FIRST, FIRST, FIRST, filled);
                }
                if direction == Direction::Left {
                    self.three(SUB, SECOND, ZR, count);
                    count = SECOND;
                }
                self.three(RORV, FIRST, FIRST, count);
                (0, if direction == Direction::Left { 0 } else { bits - 1 })
            }
            (_, Direction::Left) => {
                self.three(LSLV | WIDE, FIRST, FIRST, count);
                (0, bits)
            }
            (_, Direction::Right) => {
                self.three(ADD | WIDE, FIRST, FIRST, FIRST);
                self.three(if is_signed { ASRV } else { LSRV } | WIDE, FIRST, FIRST, count);
                (1, 0)
            }
        };
        self.extract(BFM | WIDE, to, FIRST, lowest, bits);
        last_out
    }

    fn guard(&mut self, guard: &Guard, environment: &Environment) {
        let (bias, last) = guard.bounds(&environment.window);
        let sum = self.sum(WIDE, held(guard.base), guard.index);
        self.add_constant(WIDE, FIRST, sum, bias);
        if guard.even_at.is_some() {
            self.shifted(EXTR, FIRST, FIRST, FIRST, 1);
        }
        self.constant(SECOND, last.into());
        self.three(SUBS | WIDE, ZR, FIRST, SECOND);
        self.branch(HIGHER, guard.otherwise);
    }

    /// Puts a host address in `FIRST`, and gives the offset of guest memory from it.
    fn guest(&mut self, Memory { base, index, displacement }: Memory) -> i32 {
        self.three(ADD | WIDE, FIRST, RAM, base.map_or(ZR, held));
        self.sum(WIDE, FIRST, index);
        if (-256..256).contains(&displacement) {
            return displacement;
        }
        self.add_constant(WIDE, FIRST, FIRST, displacement);
        0
    }

    fn load_guest(&mut self, size: Size, to: Register, memory: Memory) {
        let offset = self.guest(memory);
        let loaded = if size == Size::Long { to } else { FIRST };
        self.transfer(Transfer::Load, size.bytes(), loaded, FIRST, offset);
        if size != Size::Byte {
            self.swap_bytes(size, loaded, loaded);
        }
        self.merge(size, to, loaded);
    }

    fn store_guest(&mut self, size: Size, memory: Memory, from: Value) {
        let (offset, mut from) = (self.guest(memory), self.fetch(from));
        if size != Size::Byte {
            self.swap_bytes(size, SECOND, from);
            from = SECOND;
        }
        self.transfer(Transfer::Store, size.bytes(), from, FIRST, offset);
    }
}
