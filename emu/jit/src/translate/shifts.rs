//! Shifts and rotations.
//!
//! A count in a register is worked in 64 bits, where any up to 63 is an ordinary one. A constant
//! count that is less than the operand's width, which is the usual case, takes the short way.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::Instruction;
use x68kit_m68k::decode::{Direction, Operand, ShiftKind, Size};

use super::Translator;
use super::flags::Recipe;

/// A result, and the last bit that was shifted out of it.
type Shifted = (Value, Value);

impl Translator<'_> {
    pub(super) fn shift(&mut self, kind: ShiftKind, way: Direction, instruction: &Instruction) {
        let count = self.shift_count(instruction.source);
        self.update(instruction.destination, instruction.size, |this, value| {
            let width = instruction.size.bits();
            let short = this.constant_of(count).filter(|count| (1..width).contains(count));
            let (result, carry) = match (kind, short) {
                (ShiftKind::RotateExtended, _) => this.rotate_extended(way, value, count),
                (ShiftKind::Rotate, _) => this.rotate(way, value, count),
                (_, Some(count)) => this.shift_by_constant(kind, way, value, count),
                (_, None) => this.shift_by_any(kind, way, value, count),
            };
            let overflow = if (kind, way) == (ShiftKind::Arithmetic, Direction::Left) {
                this.lost_significance(value, result, count)
            } else {
                this.constant(I8, 0)
            };
            this.set_flags(Recipe::Explicit { result, overflow, carry });
            this.state.flags.extend = match (kind, short) {
                (ShiftKind::Rotate, _) => this.state.flags.extend,
                (ShiftKind::RotateExtended, _) | (_, Some(_)) => Some(carry),
                (_, None) => {
                    let before = this.extend();
                    Some(this.cursor.ins().select(count, carry, before))
                }
            };
            result
        });
    }

    /// The count as a long. The time of one that is in the opcode has been spent already.
    fn shift_count(&mut self, source: Operand) -> Value {
        let Operand::Register(number) = source else {
            return self.constant(I32, if let Operand::Quick(count) = source { count } else { 1 });
        };
        let count = self.register_part(number, Size::Byte);
        let count = self.resize(count, I32);
        let count = match self.constant_of(count) {
            Some(known) => self.constant(I32, known % 64),
            None => self.cursor.ins().band_imm_u(count, 63),
        };
        self.spend_steps(count);
        count
    }

    fn shift_by_constant(
        &mut self,
        kind: ShiftKind,
        way: Direction,
        value: Value,
        count: u32,
    ) -> Shifted {
        let width = self.type_of(value).bits();
        let (builder, by) = (self.cursor.ins(), i64::from(count));
        let (result, last_out) = match (way, kind) {
            (Direction::Left, _) => (builder.ishl_imm_u(value, by), width - count),
            (_, ShiftKind::Arithmetic) => (builder.sshr_imm_u(value, by), count - 1),
            _ => (builder.ushr_imm_u(value, by), count - 1),
        };
        (result, self.has_bits(value, 1 << last_out))
    }

    fn shift_by_any(
        &mut self,
        kind: ShiftKind,
        way: Direction,
        value: Value,
        count: Value,
    ) -> Shifted {
        let narrow = self.type_of(value);
        if way == Direction::Left {
            let wide = self.resize(value, I64);
            let shifted = self.cursor.ins().ishl(wide, count);
            return (self.resize(shifted, narrow), self.has_bits(shifted, 1 << narrow.bits()));
        }
        let wide = if kind == ShiftKind::Arithmetic {
            self.cursor.ins().sextend(I64, value)
        } else {
            self.resize(value, I64)
        };
        let shifted = self.cursor.ins().sshr(wide, count);
        let doubled = self.cursor.ins().ishl_imm_u(wide, 1);
        let out = self.cursor.ins().sshr(doubled, count);
        (self.resize(shifted, narrow), self.has_bits(out, 1))
    }

    /// Whether shifting the result back fails to give the value.
    fn lost_significance(&mut self, value: Value, result: Value, count: Value) -> Value {
        let [value, result] = [value, result].map(|it| self.cursor.ins().sextend(I64, it));
        let back = self.cursor.ins().sshr(result, count);
        self.cursor.ins().icmp(IntCC::NotEqual, back, value)
    }

    fn rotate(&mut self, way: Direction, value: Value, count: Value) -> Shifted {
        let (result, last_out) = match way {
            Direction::Left => (self.cursor.ins().rotl(value, count), 0),
            Direction::Right => {
                (self.cursor.ins().rotr(value, count), self.type_of(value).bits() - 1)
            }
        };
        let (bit, clear) = (self.has_bits(result, 1 << last_out), self.constant(I8, 0));
        (result, self.cursor.ins().select(count, bit, clear))
    }

    /// Rotates the value with X above it.
    fn rotate_extended(&mut self, way: Direction, value: Value, count: Value) -> Shifted {
        let narrow = self.type_of(value);
        let extend = self.extend();
        let [value, extend] = [value, extend].map(|it| self.resize(it, I64));
        let extend = self.cursor.ins().ishl_imm_u(extend, i64::from(narrow.bits()));
        let whole = self.cursor.ins().bor(extend, value);

        let width = self.constant(I32, narrow.bits() + 1);
        let count = self.cursor.ins().urem(count, width);
        let rest = self.cursor.ins().isub(width, count);
        let (up, down) = if way == Direction::Left { (count, rest) } else { (rest, count) };
        let (high, low) = (self.cursor.ins().ishl(whole, up), self.cursor.ins().ushr(whole, down));
        let rotated = self.cursor.ins().bor(high, low);
        (self.resize(rotated, narrow), self.has_bits(rotated, 1 << narrow.bits()))
    }
}
