//! Lazy condition codes, kept as the operands that they follow from.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32};
use cranelift_codegen::ir::{InstBuilder, Value};
use x68kit_m68k::decode::Condition;
use x68kit_m68k::status;

use super::Translator;
use crate::context::{self, offset};
use crate::region::FlagSet;
use crate::stored_flags::{Formula, ZERO_IS_GIVEN};

/// Each part is `None` while the context holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    recipe: Option<Recipe>,
    /// Z, where it was set apart from the recipe.
    pub(super) zero: Option<Value>,
    pub(super) extend: Option<Value>,
}

/// How N, Z, V and C are found; see [`Formula`].
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Test(Value),
    Subtract(Value, Value),
    Add(Value, Value),
    Explicit { result: Value, overflow: Value, carry: Value },
}

impl Translator<'_> {
    /// Sets N, Z, V and C.
    pub(super) fn set_flags(&mut self, recipe: Recipe) {
        (self.state.flags.recipe, self.state.flags.zero) = (Some(recipe), None);
    }

    /// Sets N, Z, V and C, and copies C to X.
    pub(super) fn set_flags_and_extend(&mut self, recipe: Recipe) {
        self.set_flags(recipe);
        self.state.flags.extend = Some(self.carry());
    }

    /// Sets all five from the low bits of a long.
    pub(super) fn set_condition_codes(&mut self, bits: Value) {
        self.state.flags = self.unpack(bits);
    }

    fn unpack(&mut self, bits: Value) -> Flags {
        let [extend, zero, overflow, carry] =
            [status::EXTEND, status::ZERO, status::OVERFLOW, status::CARRY]
                .map(|flag| self.has_bits(bits, flag.into()));
        let to_sign = u32::from(status::NEGATIVE).leading_zeros();
        let result = self.cursor.ins().ishl_imm_u(bits, i64::from(to_sign));
        let recipe = Recipe::Explicit { result, overflow, carry };
        Flags { recipe: Some(recipe), zero: Some(zero), extend: Some(extend) }
    }

    /// All five, as the low bits of a long.
    pub(super) fn condition_codes(&mut self) -> Value {
        let flags = [self.carry(), self.overflow(), self.zero(), self.negative(), self.extend()];
        self.pack(&flags)
    }

    /// The first truth value is the lowest bit.
    fn pack(&mut self, flags: &[Value]) -> Value {
        let mut bits = self.constant(I32, 0);
        for (position, &flag) in (0..).zip(flags) {
            let flag = self.resize(flag, I32);
            let flag = self.cursor.ins().ishl_imm_u(flag, position);
            bits = self.cursor.ins().bor(bits, flag);
        }
        bits
    }

    /// The recipe, which has to be fetched if it is from before the last join.
    fn recipe(&mut self) -> Recipe {
        if self.state.flags.recipe.is_none() {
            let bits = self.call(context::condition_codes as *const (), &[self.context], I32);
            let stored = self.unpack(bits);
            let flags = &mut self.state.flags;
            (flags.recipe, flags.zero) = (stored.recipe, flags.zero.or(stored.zero));
        }
        self.state.flags.recipe.expect("it has just been fetched")
    }

    fn result(&mut self) -> Value {
        match self.recipe() {
            Recipe::Test(result) | Recipe::Explicit { result, .. } => result,
            Recipe::Subtract(left, right) => self.cursor.ins().isub(left, right),
            Recipe::Add(left, right) => self.cursor.ins().iadd(left, right),
        }
    }

    fn negative(&mut self) -> Value {
        let result = self.result();
        self.is_negative(result)
    }

    pub(super) fn zero(&mut self) -> Value {
        if let Some(zero) = self.state.flags.zero {
            return zero;
        }
        let result = self.result();
        self.state.flags.zero.unwrap_or_else(|| self.is_zero(result))
    }

    fn overflow(&mut self) -> Value {
        let result = self.result();
        match self.recipe() {
            Recipe::Test(_) => self.constant(I8, 0),
            Recipe::Subtract(left, right) => self.sum_overflows(result, right, left),
            Recipe::Add(left, right) => self.sum_overflows(left, right, result),
            Recipe::Explicit { overflow, .. } => overflow,
        }
    }

    /// Whether a sum's sign differs from that of both its terms.
    pub(super) fn sum_overflows(&mut self, left: Value, right: Value, sum: Value) -> Value {
        let [left, right] = [left, right].map(|term| self.cursor.ins().bxor(term, sum));
        let both = self.cursor.ins().band(left, right);
        self.is_negative(both)
    }

    fn carry(&mut self) -> Value {
        match self.recipe() {
            Recipe::Test(_) => self.constant(I8, 0),
            Recipe::Subtract(left, right) => {
                self.cursor.ins().icmp(IntCC::UnsignedLessThan, left, right)
            }
            Recipe::Add(_, right) => {
                let sum = self.result();
                self.cursor.ins().icmp(IntCC::UnsignedLessThan, sum, right)
            }
            Recipe::Explicit { carry, .. } => carry,
        }
    }

    pub(super) fn extend(&mut self) -> Value {
        self.state.flags.extend.unwrap_or_else(|| self.load_field(I8, offset::EXTEND))
    }

    pub(super) fn holds(&mut self, condition: Condition) -> Value {
        use Condition as C;
        match (comparison(condition), self.state.flags.recipe, self.state.flags.zero) {
            (Some(code), Some(Recipe::Subtract(left, right)), None) => {
                return self.cursor.ins().icmp(code, left, right);
            }
            (Some(code), Some(Recipe::Test(value)), None) => {
                return self.cursor.ins().icmp_imm_s(code, value, 0);
            }
            _ => {}
        }
        let opposite = match condition {
            C::False => return self.constant(I8, 0),
            C::True => return self.constant(I8, 1),
            C::CarrySet => return self.carry(),
            C::Equal => return self.zero(),
            C::OverflowSet => return self.overflow(),
            C::Minus => return self.negative(),
            C::LowerOrSame => return self.holds_or_zero(C::CarrySet),
            C::LessOrEqual => return self.holds_or_zero(C::Less),
            C::Less => {
                let (negative, overflow) = (self.negative(), self.overflow());
                return self.cursor.ins().bxor(negative, overflow);
            }
            C::Higher => C::LowerOrSame,
            C::CarryClear => C::CarrySet,
            C::NotEqual => C::Equal,
            C::OverflowClear => C::OverflowSet,
            C::Plus => C::Minus,
            C::GreaterOrEqual => C::Less,
            C::Greater => C::LessOrEqual,
        };
        let opposite = self.holds(opposite);
        self.is_zero(opposite)
    }

    fn holds_or_zero(&mut self, condition: Condition) -> Value {
        let (holds, zero) = (self.holds(condition), self.zero());
        self.cursor.ins().bor(holds, zero)
    }

    /// Brings the context up to date for the flags in `set`.
    pub(super) fn save_flags(&mut self, set: FlagSet) {
        let Flags { recipe, zero, extend } = self.state.flags;
        if set.contains(FlagSet::RESULT) {
            if let Some(recipe) = recipe {
                self.save_recipe(recipe);
            }
            if let Some(zero) = zero {
                let given = self.cursor.ins().bor_imm_u(zero, i64::from(ZERO_IS_GIVEN));
                self.store_field(offset::ZERO, given);
            }
        }
        if let Some(extend) = extend.filter(|_| set.contains(FlagSet::EXTEND)) {
            self.store_field(offset::EXTEND, extend);
        }
    }

    fn save_recipe(&mut self, recipe: Recipe) {
        let (formula, left, right) = match recipe {
            Recipe::Test(value) => (Formula::Test, value, None),
            Recipe::Subtract(left, right) => (Formula::Subtract, left, Some(right)),
            Recipe::Add(left, right) => (Formula::Add, left, Some(right)),
            Recipe::Explicit { result, overflow, carry } => {
                (Formula::Explicit, result, Some(self.pack(&[carry, overflow])))
            }
        };
        let code = self.constant(I16, formula.recipe(self.type_of(left).bits()).into());
        self.store_field(offset::RECIPE, code);
        for (offset, value) in [(offset::LEFT, Some(left)), (offset::RIGHT, right)] {
            if let Some(value) = value {
                let value = self.resize(value, I32);
                self.store_field(offset, value);
            }
        }
    }
}

/// What a condition says about the operands of `cmp`.
fn comparison(condition: Condition) -> Option<IntCC> {
    Some(match condition {
        Condition::Higher => IntCC::UnsignedGreaterThan,
        Condition::LowerOrSame => IntCC::UnsignedLessThanOrEqual,
        Condition::CarryClear => IntCC::UnsignedGreaterThanOrEqual,
        Condition::CarrySet => IntCC::UnsignedLessThan,
        Condition::NotEqual => IntCC::NotEqual,
        Condition::Equal => IntCC::Equal,
        Condition::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
        Condition::Less => IntCC::SignedLessThan,
        Condition::Greater => IntCC::SignedGreaterThan,
        Condition::LessOrEqual => IntCC::SignedLessThanOrEqual,
        _ => return None,
    })
}
