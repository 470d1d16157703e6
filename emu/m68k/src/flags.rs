//! The condition codes.

use serde::{Deserialize, Serialize};

use crate::decode::Condition;
use crate::status;

/// The condition codes, a byte each so that an instruction sets them without reading the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct Flags {
    /// C
    pub carry: bool,
    /// V
    pub overflow: bool,
    /// Z
    pub zero: bool,
    /// N
    pub negative: bool,
    /// X
    pub extend: bool,
}

impl Flags {
    /// The flags in the low bits of a status word.
    #[inline]
    pub fn from_bits(bits: u16) -> Self {
        Self {
            carry: bits & status::CARRY != 0,
            overflow: bits & status::OVERFLOW != 0,
            zero: bits & status::ZERO != 0,
            negative: bits & status::NEGATIVE != 0,
            extend: bits & status::EXTEND != 0,
        }
    }

    /// The low bits of the status register.
    #[inline]
    pub fn bits(self) -> u16 {
        (u16::from(self.carry) * status::CARRY)
            | (u16::from(self.overflow) * status::OVERFLOW)
            | (u16::from(self.zero) * status::ZERO)
            | (u16::from(self.negative) * status::NEGATIVE)
            | (u16::from(self.extend) * status::EXTEND)
    }

    /// Whether the condition holds.
    #[inline]
    pub fn satisfy(self, condition: Condition) -> bool {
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
