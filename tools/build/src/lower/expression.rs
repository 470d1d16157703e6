//! A C expression of scalar type, with what is known of its value.
//!
//! An integer lives in the smallest of `u8`, `u16`, `u32`, `u64` and `wideN` (N words of 32 bits)
//! that holds it, with the spare bits zero. A float is the integer of its bits, so C's floating
//! point never comes into it. Expressions have no side effects, and may be repeated.

use std::fmt;

use crate::ir::{Bits, Type};

#[derive(Clone, Debug)]
pub(super) struct Expr {
    pub(super) ty: Type,
    code: String,
    pub(super) constant: Option<Bits>,
    /// The value fits in this many bits, read as unsigned.
    pub(super) unsigned_bits: u32,
    /// The value fits in this many bits, read as signed.
    pub(super) signed_bits: u32,
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.code)
    }
}

pub(super) fn width_of(ty: &Type) -> u32 {
    match ty {
        Type::Int(width) => *width,
        Type::Float(kind) => kind.bits(),
        _ => 32,
    }
}

/// The bits of the C type that holds an integer of `width` bits.
pub(super) fn container(width: u32) -> u32 {
    if width > 64 { width.next_multiple_of(32) } else { width.next_power_of_two().max(8) }
}

pub(super) fn c_type(ty: &Type) -> String {
    match container(width_of(ty)) {
        _ if *ty == Type::Pointer => "ptr".into(),
        bits @ ..=64 => format!("u{bits}"),
        bits => format!("wide{}", bits / 32),
    }
}

impl Expr {
    /// `code` must bind as tightly as a cast does.
    pub(super) fn new(ty: Type, code: String) -> Self {
        let width = width_of(&ty);
        Self { ty, code, constant: None, unsigned_bits: width, signed_bits: width }
    }

    pub(super) fn int(width: u32, code: String) -> Self {
        Self::new(Type::Int(width), code)
    }

    /// The result of C arithmetic, cut to `width` bits.
    pub(super) fn wrapped(width: u32, code: impl fmt::Display) -> Self {
        let bits = container(width);
        let whole = if bits > 64 { code.to_string() } else { format!("(u{bits})({code})") };
        if bits == width {
            return Self::int(width, whole);
        }
        let mask = Self::constant(&Bits::low_ones(width, bits), bits);
        Self::int(width, Self::int(bits, whole).and(&mask).code)
    }

    pub(super) fn constant(bits: &Bits, width: u32) -> Self {
        let code = match container(width) {
            ..=32 => format!("{}u", bits.word(0)),
            64 => format!("0x{:x}{:08x}ull", bits.word(1), bits.word(0)),
            size => wide_literal((0..size / 32).map(|index| format!("{}u", bits.word(index)))),
        };
        let signed_bits = (bits.length().min(bits.inverted(width).length()) + 1).min(width);
        let (ty, constant) = (Type::Int(width), Some(bits.clone()));
        Self { ty, code, constant, unsigned_bits: bits.length(), signed_bits }
    }

    pub(super) fn number(value: impl Into<u128>, width: u32) -> Self {
        Self::constant(&Bits::new(value.into(), width), width)
    }

    pub(super) fn zero(width: u32) -> Self {
        Self::number(0_u32, width)
    }

    pub(super) fn low_ones(count: u32, width: u32) -> Self {
        Self::constant(&Bits::low_ones(count, width), width)
    }

    pub(super) fn sign_bit(width: u32) -> Self {
        Self::constant(&Bits::low_ones(width - 1, width).inverted(width), width)
    }

    pub(super) fn width(&self) -> u32 {
        width_of(&self.ty)
    }

    pub(super) fn is_wide(&self) -> bool {
        self.width() > 64
    }

    pub(super) fn small_constant(&self) -> Option<u32> {
        self.constant.as_ref()?.to_u32()
    }

    /// The same value under another name.
    pub(super) fn renamed(&self, code: String) -> Self {
        Self { code, ..self.clone() }
    }

    /// Notes that the value, read as unsigned, fits in `bits`.
    pub(super) fn within_unsigned(mut self, bits: u32) -> Self {
        self.unsigned_bits = self.unsigned_bits.min(bits);
        self.within_signed(bits + 1)
    }

    /// Notes that the value, read as signed, fits in `bits`.
    pub(super) fn within_signed(mut self, bits: u32) -> Self {
        self.signed_bits = self.signed_bits.min(bits);
        self
    }

    /// The same bits as an integer, a float or a pointer of the same width.
    pub(super) fn reinterpret(&self, ty: &Type) -> Self {
        let changes_c_type = (self.ty == Type::Pointer) != (*ty == Type::Pointer);
        let code =
            if changes_c_type { format!("({}){self}", c_type(ty)) } else { self.to_string() };
        Self { ty: ty.clone(), ..self.renamed(code) }
    }

    pub(super) fn as_integer(&self) -> Self {
        self.reinterpret(&Type::Int(self.width()))
    }

    /// The 32-bit words, least significant first.
    pub(super) fn words(&self) -> Vec<Self> {
        let word = |index: u32| {
            let known_bits = self.unsigned_bits.saturating_sub(32 * index);
            let code = match (&self.constant, container(self.width())) {
                (Some(bits), _) => return Self::number(bits.word(index), 32),
                _ if known_bits == 0 => return Self::zero(32),
                (None, 64) if index == 1 => format!("high({self})"),
                (None, ..=64) => format!("(u32){self}"),
                (None, _) => format!("({self}).word[{index}]"),
            };
            Self::int(32, code).within_unsigned(known_bits)
        };
        (0..self.width().div_ceil(32)).map(word).collect()
    }

    /// The integer with these words, least significant first. Words are dropped or zeros added to
    /// suit its container, but spare bits are not cleared.
    pub(super) fn from_words(width: u32, words: &[Self]) -> Self {
        let word = |index: u32| words.get(index as usize).map_or("0u".into(), Self::to_string);
        let code = match container(width) {
            bits @ ..=32 => format!("(u{bits}){}", word(0)),
            64 => format!("join({}, {})", word(1), word(0)),
            bits => wide_literal((0..bits / 32).map(word)),
        };
        Self::int(width, code)
    }

    /// The pieces that travel in registers, most significant first.
    pub(super) fn register_words(&self) -> Vec<Self> {
        if self.width() <= 32 {
            vec![self.clone()]
        } else {
            self.words().into_iter().rev().collect()
        }
    }
}

fn wide_literal(words: impl Iterator<Item = String>) -> String {
    let words: Vec<_> = words.collect();
    // The outer parentheses keep the commas from splitting a macro's arguments.
    format!("((wide{}){{{{{}}}}})", words.len(), words.join(", "))
}
