//! Multiplication and division, whose times depend on the operands.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::{I16, I32, I64};
use x68kit_m68k::decode::Size;
use x68kit_m68k::{Instruction, timing};

use super::Translator;
use super::flags::Recipe;

/// Where a division's answer holds half its time. The low long is the new register.
const STEPS_SHIFT: i64 = 33;
const OVERFLOWED: u64 = 1 << 32;

impl Translator<'_> {
    pub(super) fn multiply(&mut self, signed: bool, instruction: &Instruction) {
        let multiplier = self.read(instruction.source, Size::Word);
        let multiplicand = self.read(instruction.destination, Size::Word);
        let [left, right] = [multiplicand, multiplier]
            .map(|factor| if signed { self.signed_long(factor) } else { self.resize(factor, I32) });
        let product = self.cursor.ins().imul(left, right);
        self.write(instruction.destination, Size::Long, product);
        self.set_flags(Recipe::Test(product));

        // See `timing::multiply_unsigned` and `timing::multiply_signed`.
        let mut steps = multiplier;
        if signed {
            let below = self.cursor.ins().ishl_imm_u(multiplier, 1);
            steps = self.cursor.ins().bxor(multiplier, below);
        }
        let steps = self.resize(steps, I32);
        let steps = self.cursor.ins().popcnt(steps);
        self.spend_steps(steps);
    }

    pub(super) fn divide(&mut self, signed: bool, instruction: &Instruction) {
        let divisor = self.read(instruction.source, Size::Word);
        let is_zero = self.is_zero(divisor);
        self.stop_if(is_zero);
        let arguments = [self.read(instruction.destination, Size::Long), self.resize(divisor, I32)];
        let function: extern "C" fn(u32, u32) -> u64 =
            if signed { divide_signed } else { divide_unsigned };
        let answer = self.call(function as *const (), &arguments, I64);

        let register = self.resize(answer, I32);
        self.write(instruction.destination, Size::Long, register);
        let overflow = self.has_bits(answer, OVERFLOWED);
        let (quotient, negative) = (self.resize(answer, I16), self.constant(I16, u32::MAX));
        let result = self.cursor.ins().select(overflow, negative, quotient);
        let carry = self.constant(self.type_of(overflow), 0);
        self.set_flags(Recipe::Explicit { result, overflow, carry });
        let steps = self.cursor.ins().ushr_imm_u(answer, STEPS_SHIFT);
        self.spend_steps(steps);
    }
}

extern "C" fn divide_unsigned(dividend: u32, divisor: u32) -> u64 {
    let quotient = u16::try_from(dividend / divisor).ok();
    let time = timing::divide_unsigned(dividend, divisor as u16);
    answer(dividend, quotient, dividend % divisor, time)
}

extern "C" fn divide_signed(dividend: u32, divisor: u32) -> u64 {
    let (left, right) = (i64::from(dividend as i32), i64::from(divisor as i16));
    let quotient = i16::try_from(left / right).ok().map(i16::cast_unsigned);
    let time = timing::divide_signed(dividend as i32, divisor as i16);
    answer(dividend, quotient, (left % right) as u32, time)
}

/// A quotient too wide for a word leaves the register as it was.
fn answer(dividend: u32, quotient: Option<u16>, remainder: u32, cycles: u32) -> u64 {
    let outcome = match quotient {
        Some(quotient) => u64::from(remainder << 16 | u32::from(quotient)),
        None => u64::from(dividend) | OVERFLOWED,
    };
    outcome | u64::from(cycles / 2) << STEPS_SHIFT
}
