//! The scalar types, and their literals.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Int { bits: u32, is_signed: bool },
    Float { bits: u32 },
}

impl Type {
    pub const U32: Self = Self::Int { bits: 32, is_signed: false };
    pub const U64: Self = Self::Int { bits: 64, is_signed: false };

    pub fn any(random: &mut Rng) -> Self {
        match random.u8(..10) {
            0 => Self::Float { bits: 32 << random.u8(..2) },
            _ => Self::any_integer(random),
        }
    }

    pub fn any_integer(random: &mut Rng) -> Self {
        let bits = random.choice([8, 8, 16, 16, 32, 32, 32, 64, 64, 128]).unwrap();
        Self::Int { bits, is_signed: random.bool() }
    }

    pub fn bits(self) -> u32 {
        let (Self::Int { bits, .. } | Self::Float { bits }) = self;
        bits
    }

    /// Mostly the values where mistakes show: small ones, and those beside a power of two.
    pub fn literal(self, random: &mut Rng) -> String {
        let power = 1_u128 << random.u32(..self.bits());
        let magnitude = match random.u8(..5) {
            0 => random.u128(..12),
            1 => power,
            2 => power - 1,
            3 => random.u128(..1000),
            _ => random.u128(..=power),
        };
        let value = if random.u8(..4) == 0 { magnitude.wrapping_neg() } else { magnitude };
        match self {
            Self::Int { .. } => format!("({value:#x}u128 as {self})"),
            Self::Float { .. } => format!("({}e{}{self})", value as i32, random.i8(-9..9)),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = match self {
            Self::Int { is_signed: true, .. } => 'i',
            Self::Int { is_signed: false, .. } => 'u',
            Self::Float { .. } => 'f',
        };
        write!(formatter, "{letter}{}", self.bits())
    }
}
