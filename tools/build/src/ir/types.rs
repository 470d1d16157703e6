//! Types, and their layout under the m68k target's data layout.

use std::rc::Rc;

use super::{Operand, Value};
use crate::error::{Problem, Translated};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatKind {
    Half,
    Single,
    Double,
    Quad,
}

impl FloatKind {
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Half => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::Quad => 128,
        }
    }

    /// The stored bits of the significand.
    pub(crate) fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::Single => 23,
            Self::Double => 52,
            Self::Quad => 112,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// Also stands for `metadata`, which has no value at run time.
    Void,
    Int(u32),
    Float(FloatKind),
    Pointer,
    Array(u32, Rc<Type>),
    Struct {
        fields: Rc<[Type]>,
        packed: bool,
    },
}

impl Type {
    pub(crate) const BOOL: Self = Self::Int(1);

    pub(crate) fn alignment(&self) -> u32 {
        match self {
            Self::Void | Self::Int(..=8) | Self::Struct { packed: true, .. } => 1,
            Self::Int(..=32) | Self::Pointer => 2,
            Self::Int(_) => 4,
            Self::Float(kind) => kind.bits() / 8,
            Self::Array(_, element) => element.alignment(),
            Self::Struct { fields, .. } => fields.iter().map(Self::alignment).max().unwrap_or(1),
        }
    }

    /// The bytes that a store writes. A size beyond the address space saturates.
    pub(crate) fn store_size(&self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Int(bits) => bits.div_ceil(8),
            Self::Float(kind) => kind.bits() / 8,
            Self::Pointer => 4,
            Self::Array(length, element) => length.saturating_mul(element.size()),
            Self::Struct { fields, packed } => Self::end_of(fields, *packed),
        }
    }

    /// The distance between neighbours in an array.
    pub(crate) fn size(&self) -> u32 {
        round_up(self.store_size(), self.alignment())
    }

    fn end_of(fields: &[Self], packed: bool) -> u32 {
        fields.iter().fold(0, |end, field| field.start(end, packed).saturating_add(field.size()))
    }

    fn start(&self, after: u32, packed: bool) -> u32 {
        if packed { after } else { round_up(after, self.alignment()) }
    }

    /// The offset and type of each field or element; none for a scalar.
    pub(crate) fn members(&self) -> Box<dyn Iterator<Item = (u32, &Self)> + '_> {
        match self {
            Self::Array(length, element) => Box::new(
                (0..*length).map(|index| (index.saturating_mul(element.size()), &**element)),
            ),
            Self::Struct { fields, packed } => Box::new(fields.iter().scan(0, |end, field| {
                let offset = field.start(*end, *packed);
                *end = offset.saturating_add(field.size());
                Some((offset, field))
            })),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub(crate) fn member(&self, index: u32) -> Translated<(u32, &Self)> {
        let member = self.members().nth(index as usize);
        member.ok_or_else(|| Problem::Malformed(format!("no member {index} in {self:?}")))
    }

    /// Follows the indices of a `getelementptr` from a pointer to this type. Gives the constant
    /// part of the offset, and each variable index with its stride.
    pub(crate) fn path<'i, 'a>(
        &self,
        indices: &'i [Operand<'a>],
    ) -> Translated<(u32, Vec<(&'i Operand<'a>, u32)>)> {
        let (mut offset, mut scaled) = (0_u32, Vec::new());
        let mut outer = &Self::Array(0, self.clone().into());
        for index in indices {
            let constant = match (&index.value, &index.ty) {
                (Value::Bits(bits), Self::Int(width)) => Some(bits.to_offset(*width) as u32),
                _ => None,
            };
            let (step, inner) = match (outer, constant) {
                (Self::Array(_, element), Some(count)) => {
                    (count.wrapping_mul(element.size()), &**element)
                }
                (Self::Array(_, element), None) => {
                    scaled.push((index, element.size()));
                    (0, &**element)
                }
                (_, field) => outer.member(field.unwrap_or(u32::MAX))?,
            };
            offset = offset.wrapping_add(step);
            outer = inner;
        }
        Ok((offset, scaled))
    }
}

fn round_up(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longs_align_to_two_bytes_and_wider_integers_to_four() {
        let fields = [Type::Int(8), Type::Int(32), Type::Int(64), Type::Int(8)];
        let plain = Type::Struct { fields: fields.clone().into(), packed: false };
        let offsets: Vec<_> = plain.members().map(|(offset, _)| offset).collect();
        assert_eq!((offsets, plain.size()), (vec![0, 2, 8, 16], 20));
        assert_eq!(Type::Struct { fields: fields.into(), packed: true }.size(), 14);
        assert_eq!((Type::Int(24).store_size(), Type::Int(24).size()), (3, 4));
    }
}
