//! Operands: locals, and constants of every kind.

use super::{BinaryOp, CastOp, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LocalId(pub(crate) usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Operand<'a> {
    pub(crate) ty: Type,
    pub(crate) value: Value<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Local(LocalId),
    /// The address of a function or a static.
    Global(&'a str),
    /// An integer, or the bits of a float.
    Bits(Bits),
    /// `null` and `zeroinitializer`; also `undef` and `poison`, for which zero is a valid choice.
    Zero,
    Bytes(Vec<u8>),
    Aggregate(Vec<Operand<'a>>),
    /// `getelementptr`: the element type, then the base and the indices.
    Element(Type, Vec<Operand<'a>>),
    Cast(CastOp, Box<Operand<'a>>),
    Binary(BinaryOp, Box<[Operand<'a>; 2]>),
}

/// An integer of any width, as 32-bit words with the least significant first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits(Vec<u32>);

impl Bits {
    /// `value`, cut or extended with zeros to `width` bits.
    pub(crate) fn new(value: u128, width: u32) -> Self {
        Self::from_fn(width, |index| value.checked_shr(32 * index).unwrap_or(0) as u32)
    }

    /// The lowest `count` bits set.
    pub(crate) fn low_ones(count: u32, width: u32) -> Self {
        Self::from_fn(width, |index| word_mask(count, index))
    }

    fn from_fn(width: u32, mut word: impl FnMut(u32) -> u32) -> Self {
        Self((0..width.div_ceil(32)).map(|index| word(index) & word_mask(width, index)).collect())
    }

    /// A decimal number with an optional minus sign, in two's complement.
    pub(super) fn parse_decimal(text: &str, width: u32) -> Option<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let sign = if digits.len() == text.len() { 1 } else { -1 };
        let mut number = Self::new(0, width);
        for digit in digits.chars() {
            let mut carry = sign * i64::from(digit.to_digit(10)?);
            number = Self::from_fn(width, |index| {
                let sum = i64::from(number.word(index)) * 10 + carry;
                carry = sum >> 32;
                sum as u32
            });
        }
        Some(number)
    }

    pub(crate) fn word(&self, index: u32) -> u32 {
        self.0.get(index as usize).copied().unwrap_or(0)
    }

    /// The position of the highest set bit, plus one.
    pub(crate) fn length(&self) -> u32 {
        let top = self.0.iter().rposition(|&word| word != 0);
        top.map_or(0, |index| 32 * index as u32 + self.0[index].ilog2() + 1)
    }

    pub(crate) fn resized(&self, width: u32) -> Self {
        Self::from_fn(width, |index| self.word(index))
    }

    pub(crate) fn inverted(&self, width: u32) -> Self {
        Self::from_fn(width, |index| !self.word(index))
    }

    /// The value, if it fits.
    pub(crate) fn to_u32(&self) -> Option<u32> {
        (self.length() <= 32).then(|| self.word(0))
    }

    /// The value of a `width`-bit index: extended by its sign, or cut.
    pub(crate) fn to_offset(&self, width: u32) -> i32 {
        let spare = 32_u32.saturating_sub(width);
        (self.word(0) << spare) as i32 >> spare
    }

    pub(crate) fn to_be_bytes(&self, size: u32) -> impl Iterator<Item = u8> {
        (0..size).rev().map(|index| (self.word(index / 4) >> (index % 4 * 8)) as u8)
    }
}

/// Which bits of word `index` lie within the lowest `count` bits of a number.
fn word_mask(count: u32, index: u32) -> u32 {
    u32::MAX.checked_shr(32 - count.saturating_sub(32 * index).min(32)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_of_any_width_are_read_in_twos_complement() {
        let parse = |text, width| Bits::parse_decimal(text, width).unwrap();
        assert_eq!(parse("-2", 9), Bits::new(0x1fe, 9));
        assert_eq!(parse("-4294967297", 128), Bits::new(-4_294_967_297_i128 as u128, 128));
        assert_eq!(parse("340282366920938463463374607431768211456", 130).length(), 129);
        assert_eq!(parse("-1", 129), Bits::low_ones(129, 129));
        assert_eq!(parse("-3", 8).to_offset(8), -3);
    }
}
