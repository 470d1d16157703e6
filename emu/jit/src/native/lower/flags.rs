//! Lazy condition codes. N, Z, V and C are kept as a [`Recipe`], and worked out in the host's flags
//! when something tests them. X is always in the context.

use x68kit_m68k::Flags;
use x68kit_m68k::alu::Long;
use x68kit_m68k::decode::{BinaryOperation, Condition, Size};

use super::Lowering;
use crate::block::FlagSet;
use crate::context::slot;
use crate::lazy_flags::{Flag, Formula, Recipe, Value};
use crate::native::ir::{Op, Test};

/// Which of the guest's flags the host's own hold.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum HostFlags {
    #[default]
    Nothing,
    Zero,
    /// N, Z, V and C, as the recipe's formula gives them.
    All {
        follow_sum: bool,
    },
}

/// The conditions that are C, V, Z and N themselves.
const FLAG_CONDITIONS: [Condition; 4] =
    [Condition::CarrySet, Condition::OverflowSet, Condition::Equal, Condition::Minus];

impl Lowering<'_> {
    pub(super) fn set_flags(&mut self, formula: Formula, size: Size, left: Value, right: Value) {
        self.state.recipe = Some(Recipe { formula, size, left, right, has_zero: false });
        self.state.host = HostFlags::Nothing;
    }

    /// Sets N and Z from a value, and clears V and C.
    pub(super) fn set_tested(&mut self, size: Size, value: Value) {
        self.set_flags(Formula::Test, size, value, Value::Constant(0));
    }

    /// Sets Z from the host's, and leaves the others.
    pub(super) fn set_zero(&mut self) {
        if self.step.live_flags.contains(FlagSet::RESULT) {
            self.emit(Op::SetFlag(Test::of(Condition::Equal), Flag::Zero));
            self.state.recipe.iter_mut().for_each(|recipe| recipe.has_zero = true);
            self.state.host = HostFlags::Zero;
        }
    }

    pub(super) fn drop_flags(&mut self) {
        (self.state.recipe, self.state.host) = (None, HostFlags::Nothing);
    }

    /// Moves the recipe's operands out of a slot that is about to change.
    #[inline]
    pub(super) fn preserve(&mut self, changing: u8) {
        let Some(Recipe { left, right, .. }) = &mut self.state.recipe else { return };
        let ops = &mut self.output.sections[self.section as usize];
        for (operand, refuge) in [(left, slot::LEFT), (right, slot::RIGHT)] {
            if *operand == Value::Slot(changing) {
                ops.push(Op::Move { size: Size::Long, to: refuge, from: *operand });
                *operand = Value::Slot(refuge);
            }
        }
    }

    pub(super) fn preserve_temporaries(&mut self) {
        for slot in [slot::VALUE, slot::ADDRESS, slot::SPARE] {
            self.preserve(slot);
        }
    }

    /// Puts N, Z, V and C in the context. This changes no temporary but `SPARE`.
    pub(super) fn save_flags(&mut self) {
        let Some(recipe) = self.state.recipe else { return };
        let clear = |size, first| Op::StoreFlags { size, first, from: Value::Constant(0) };
        let mut computed = &FLAG_CONDITIONS[Flag::Zero as usize..];
        match (recipe.formula, recipe.left) {
            (Formula::Test, Value::Constant(value)) if !recipe.has_zero => {
                let mut flags = Flags::default();
                flags.test::<Long>(value << (32 - recipe.size.bits()));
                let bytes = [false, false, flags.zero, flags.negative].map(u8::from);
                let from = Value::Constant(u32::from_le_bytes(bytes));
                self.emit(Op::StoreFlags { size: Size::Long, first: Flag::Carry, from });
                return self.drop_flags();
            }
            (Formula::Test, _) => self.emit(clear(Size::Word, Flag::Carry)),
            (Formula::Shifted { carry, has_overflow }, _) => {
                if carry != Flag::Carry {
                    self.emit(Op::LoadFlags { size: Size::Byte, to: slot::SPARE, first: carry });
                    let from = Value::Slot(slot::SPARE);
                    self.emit(Op::StoreFlags { size: Size::Byte, first: Flag::Carry, from });
                }
                if !has_overflow {
                    self.emit(clear(Size::Byte, Flag::Overflow));
                }
            }
            _ => computed = &FLAG_CONDITIONS,
        }
        let follows_sum = self.compute_flags(recipe);
        for (&condition, &flag) in computed.iter().rev().zip(Flag::ALL[..4].iter().rev()) {
            if flag != Flag::Zero || !recipe.has_zero {
                self.emit(Op::SetFlag(Test { condition, follows_sum }, flag));
            }
        }
        self.drop_flags();
    }

    /// Has the host's flags follow the recipe's formula, and gives whether an addition set them.
    /// Of a shift, they get only N and Z.
    fn compute_flags(&mut self, Recipe { formula, size, left, right, has_zero }: Recipe) -> bool {
        use BinaryOperation::{Add, Compare, Subtract};
        if let HostFlags::All { follow_sum } = self.state.host {
            return follow_sum;
        }
        let left = match (formula, left) {
            (Formula::Sum | Formula::Difference, _) | (_, Value::Constant(_)) => {
                self.emit(Op::Move { size: Size::Long, to: slot::SPARE, from: left });
                slot::SPARE
            }
            (_, Value::Slot(left)) => left,
        };
        let apply =
            |operation| Op::Binary { operation, size, to: left, from: right, sets_flags: true };
        match formula {
            Formula::Test | Formula::Shifted { .. } => self.emit(Op::Test(size, left)),
            Formula::Compare => self.emit(apply(Compare)),
            Formula::Sum => [Subtract, Add].into_iter().for_each(|it| self.emit(apply(it))),
            Formula::Difference => [Add, Compare].into_iter().for_each(|it| self.emit(apply(it))),
        }
        let follow_sum = formula == Formula::Sum;
        if !has_zero && !matches!(formula, Formula::Shifted { .. }) {
            self.state.host = HostFlags::All { follow_sum };
        }
        follow_sum
    }

    /// Prepares the host's flags for a condition that is neither `t` nor `f`. This changes no
    /// temporary but `SPARE`.
    pub(super) fn test_for(&mut self, condition: Condition) -> Test {
        use Condition as C;
        let is_zero = matches!(condition, C::Equal | C::NotEqual);
        let is_sign = matches!(condition, C::Plus | C::Minus);
        if is_zero && self.state.host != HostFlags::Nothing {
            return Test::of(condition);
        }
        let recipe = match self.state.recipe {
            Some(recipe) if !recipe.has_zero => recipe,
            Some(_) if is_zero => return self.test_saved(condition, Flag::Carry),
            _ => {
                self.save_flags();
                return self.test_saved(condition, Flag::Carry);
            }
        };
        match (recipe.formula, condition) {
            (Formula::Sum | Formula::Difference | Formula::Shifted { .. }, _)
                if (is_zero || is_sign) && self.state.host == HostFlags::Nothing =>
            {
                self.compute_flags(Recipe { formula: Formula::Test, has_zero: true, ..recipe });
                Test::of(condition)
            }
            (Formula::Shifted { carry, .. }, C::CarrySet | C::CarryClear) => {
                self.test_saved(condition, carry)
            }
            (Formula::Shifted { .. }, _) | (Formula::Sum, C::Higher | C::LowerOrSame) => {
                self.save_flags();
                self.test_saved(condition, Flag::Carry)
            }
            _ => Test { condition, follows_sum: self.compute_flags(recipe) },
        }
    }

    /// The same from the context, where C is in `carry`.
    fn test_saved(&mut self, condition: Condition, carry: Flag) -> Test {
        use Condition as C;
        // Of each pair of conditions, the second holds if a function of the flags is set.
        let when_set = Test::of(if condition as u8 % 2 == 1 { C::NotEqual } else { C::Equal });
        let op = match condition {
            C::CarryClear | C::CarrySet => Op::TestFlag(carry),
            C::NotEqual | C::Equal => Op::TestFlag(Flag::Zero),
            C::OverflowClear | C::OverflowSet => Op::TestFlag(Flag::Overflow),
            C::Plus | C::Minus => Op::TestFlag(Flag::Negative),
            _ => self.combine_saved(condition),
        };
        self.emit(op);
        when_set
    }

    /// The op that tests a condition on several flags, which it loads as one long.
    fn combine_saved(&mut self, condition: Condition) -> Op {
        use Condition as C;
        let (bits, byte) = (slot::SPARE, |flag: Flag| 1 << (8 * flag as u32));
        self.emit(Op::LoadFlags { size: Size::Long, to: bits, first: Flag::Carry });
        let mut mask = byte(Flag::Carry) | byte(Flag::Zero);
        if !matches!(condition, C::Higher | C::LowerOrSame) {
            // Without C, the product adds V to N, whose low bit is then the two's difference.
            self.apply(BinaryOperation::And, Size::Long, bits, Value::Constant(!byte(Flag::Carry)));
            self.emit(Op::Multiply { to: bits, from: Value::Constant(0x1_0001) });
            let heeds_zero = matches!(condition, C::Greater | C::LessOrEqual);
            mask = byte(Flag::Negative) | if heeds_zero { byte(Flag::Zero) } else { 0 };
        }
        Op::TestBits(bits, Value::Constant(mask))
    }
}
