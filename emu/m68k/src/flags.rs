//! The condition codes.

use serde::{Deserialize, Serialize};

use crate::decode::Condition;
use crate::status;

/// The condition codes, a byte each so that an instruction sets them without reading the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "the hardware has five independent flags")]
pub(crate) struct Flags {
    pub(crate) carry: bool,
    pub(crate) overflow: bool,
    pub(crate) zero: bool,
    pub(crate) negative: bool,
    pub(crate) extend: bool,
}

impl Flags {
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Self {
        Self {
            carry: bits & status::CARRY != 0,
            overflow: bits & status::OVERFLOW != 0,
            zero: bits & status::ZERO != 0,
            negative: bits & status::NEGATIVE != 0,
            extend: bits & status::EXTEND != 0,
        }
    }

    #[inline]
    pub(crate) fn bits(self) -> u16 {
        (u16::from(self.carry) * status::CARRY)
            | (u16::from(self.overflow) * status::OVERFLOW)
            | (u16::from(self.zero) * status::ZERO)
            | (u16::from(self.negative) * status::NEGATIVE)
            | (u16::from(self.extend) * status::EXTEND)
    }

    #[inline]
    pub(crate) fn satisfy(self, condition: Condition) -> bool {
        let Self { carry, overflow, zero, negative, .. } = self;
        match condition {
            Condition::True => true,
            Condition::False => false,
            Condition::Higher => !(carry | zero),
            Condition::LowerOrSame => carry | zero,
            Condition::CarryClear => !carry,
            Condition::CarrySet => carry,
            Condition::NotEqual => !zero,
            Condition::Equal => zero,
            Condition::OverflowClear => !overflow,
            Condition::OverflowSet => overflow,
            Condition::Plus => !negative,
            Condition::Minus => negative,
            Condition::GreaterOrEqual => negative == overflow,
            Condition::Less => negative != overflow,
            Condition::Greater => !zero && negative == overflow,
            Condition::LessOrEqual => zero || negative != overflow,
        }
    }
}
