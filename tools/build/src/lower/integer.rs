//! The simple integer operations, at any width.

use super::expression::{Expr, c_type, container};
use crate::ir::{Predicate, Type};

impl Expr {
    /// The code for a C operator, or for its stand-in from `prelude.h` when the operands are wide.
    pub(super) fn operator(&self, symbol: &str, wide: &str, other: &Self) -> String {
        if self.is_wide() {
            format!("WIDE({wide}, {}, {self}, {other})", c_type(&self.ty))
        } else {
            format!("{self} {symbol} {other}")
        }
    }

    /// An operation that leaves the spare bits zero by itself.
    fn bitwise(&self, symbol: &str, wide: &str, other: &Self) -> Self {
        let whole = Self::wrapped(container(self.width()), self.operator(symbol, wide, other));
        Self::int(self.width(), whole.to_string())
            .within_signed(self.signed_bits.max(other.signed_bits))
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        self.bitwise("&", "and", other).within_unsigned(self.unsigned_bits.min(other.unsigned_bits))
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        self.bitwise("|", "or", other).within_unsigned(self.unsigned_bits.max(other.unsigned_bits))
    }

    pub(super) fn xor(&self, other: &Self) -> Self {
        self.bitwise("^", "xor", other).within_unsigned(self.unsigned_bits.max(other.unsigned_bits))
    }

    pub(super) fn not(&self) -> Self {
        self.xor(&Self::low_ones(self.width(), self.width()))
    }

    pub(super) fn add(&self, other: &Self) -> Self {
        Self::wrapped(self.width(), self.operator("+", "add", other))
            .within_unsigned(self.unsigned_bits.max(other.unsigned_bits) + 1)
            .within_signed(self.signed_bits.max(other.signed_bits) + 1)
    }

    pub(super) fn subtract(&self, other: &Self) -> Self {
        Self::wrapped(self.width(), self.operator("-", "subtract", other))
            .within_signed(self.signed_bits.max(other.signed_bits) + 1)
    }

    pub(super) fn negate(&self) -> Self {
        Self::zero(self.width()).subtract(self)
    }

    pub(super) fn shift_left(&self, count: &Self) -> Self {
        let (width, count) = (self.width(), count.resize(32));
        let distance = count.small_constant().map(|distance| distance.min(width));
        let code = match distance {
            _ if !self.is_wide() => format!("{} << {count}", self.contained()),
            Some(distance) => self.window(-(distance as i32), &Self::zero(32)),
            None => format!("WIDE_SHIFT(left, {}, {self}, {count}, 0)", c_type(&self.ty)),
        };
        let most = distance.unwrap_or((1 << count.unsigned_bits.min(16)) - 1);
        Self::wrapped(width, code)
            .within_unsigned(self.unsigned_bits + most)
            .within_signed(self.signed_bits + most)
    }

    pub(super) fn shift_right(&self, count: &Self) -> Self {
        let count = count.resize(32);
        let code = if self.is_wide() {
            self.wide_shift_right(&count, &Self::zero(32))
        } else {
            format!("({})({} >> {count})", c_type(&self.ty), self.contained())
        };
        let least = count.small_constant().unwrap_or(0);
        Self::int(self.width(), code).within_unsigned(self.unsigned_bits.saturating_sub(least))
    }

    pub(super) fn shift_right_signed(&self, count: &Self) -> Self {
        let count = count.resize(32);
        let code = if self.is_wide() {
            let filled = self.sign_extend(container(self.width()));
            filled.wide_shift_right(&count, &self.sign_word())
        } else {
            format!("{} >> {count}", self.signed())
        };
        let least = count.small_constant().unwrap_or(0);
        Self::wrapped(self.width(), code)
            .within_signed(self.signed_bits.saturating_sub(least).max(1))
    }

    pub(super) fn shift_left_by(&self, distance: u32) -> Self {
        if distance == 0 { self.clone() } else { self.shift_left(&Self::number(distance, 32)) }
    }

    pub(super) fn shift_right_by(&self, distance: u32) -> Self {
        if distance == 0 { self.clone() } else { self.shift_right(&Self::number(distance, 32)) }
    }

    fn wide_shift_right(&self, count: &Self, fill: &Self) -> String {
        match count.small_constant() {
            Some(distance) => self.window(distance.min(self.width()) as i32, fill),
            None => format!("WIDE_SHIFT(right, {}, {self}, {count}, {fill})", c_type(&self.ty)),
        }
    }

    /// The bits from position `start` up, with zeros below bit 0 and `fill` above the top.
    fn window(&self, start: i32, fill: &Self) -> String {
        let (words, zero) = (self.words(), Self::zero(32));
        let word =
            |index: i32| usize::try_from(index).map_or(&zero, |i| words.get(i).unwrap_or(fill));
        let (first, skew) = (start.div_euclid(32), start.rem_euclid(32) as u32);
        let shifted = (first..first + words.len() as i32).map(|index| match skew {
            0 => word(index).clone(),
            _ => word(index).shift_right_by(skew).or(&word(index + 1).shift_left_by(32 - skew)),
        });
        Self::from_words(self.width(), &shifted.collect::<Vec<_>>()).to_string()
    }

    /// A literal is an `unsigned int` whatever its width; this has exactly the container's type.
    fn contained(&self) -> String {
        if self.constant.is_some() {
            format!("({}){self}", c_type(&self.ty))
        } else {
            self.to_string()
        }
    }

    /// The value in a signed C type. Not for wide integers.
    pub(super) fn signed(&self) -> String {
        let bits = container(self.width());
        match bits - self.width() {
            0 => format!("(s{bits}){self}"),
            spare => format!("(s{bits})((s{bits})({self} << {spare}) >> {spare})"),
        }
    }

    /// The most significant word, at its own width.
    fn top_word(&self) -> Self {
        let width = (self.width() - 1) % 32 + 1;
        let top = self.words().pop().unwrap_or_else(|| Self::zero(32));
        top.resize(width)
    }

    /// 32 copies of the sign bit.
    fn sign_word(&self) -> Self {
        Self::wrapped(32, format_args!("(s32){} >> 31", self.top_word().signed()))
    }

    pub(super) fn is_negative(&self) -> Self {
        let top = if self.width() > 32 { self.top_word() } else { self.clone() };
        Self::int(1, format!("({} < 0)", top.signed()))
    }

    /// Cuts the value, or extends it with zeros.
    pub(super) fn resize(&self, width: u32) -> Self {
        let code = match &self.constant {
            _ if width == self.width() => return self.as_integer(),
            Some(bits) => return Self::constant(&bits.resized(width), width),
            None if self.is_wide() || width > 64 => {
                Self::from_words(width, &self.words()).to_string()
            }
            None => format!("(u{}){self}", container(width)),
        };
        if self.unsigned_bits <= width {
            Self::int(width, code).within_unsigned(self.unsigned_bits)
        } else {
            Self::wrapped(width, code).within_signed(self.signed_bits)
        }
    }

    /// Extends the value with its sign, or cuts it.
    pub(super) fn sign_extend(&self, width: u32) -> Self {
        if width <= self.width() || self.unsigned_bits < self.width() {
            return self.resize(width);
        }
        let code = if width > 64 {
            let mut words = self.words();
            words.pop();
            words.push(self.top_word().sign_extend(32));
            words.resize(width.div_ceil(32) as usize, self.sign_word());
            Self::from_words(width, &words).to_string()
        } else {
            self.signed()
        };
        Self::wrapped(width, code).within_signed(self.signed_bits)
    }

    pub(super) fn compare(&self, predicate: Predicate, other: &Self) -> Self {
        let (symbol, is_signed) = match predicate {
            Predicate::Equal => ("==", false),
            Predicate::NotEqual => ("!=", false),
            Predicate::Below => ("<", false),
            Predicate::BelowOrEqual => ("<=", false),
            Predicate::Above => (">", false),
            Predicate::AboveOrEqual => (">=", false),
            Predicate::Less => ("<", true),
            Predicate::LessOrEqual => ("<=", true),
            Predicate::Greater => (">", true),
            Predicate::GreaterOrEqual => (">=", true),
        };
        // Pointers are compared as numbers, since C orders them only within one object.
        let (left, right) = (self.as_integer(), other.as_integer());
        let code = if self.is_wide() {
            let flip = Self::sign_bit(self.width());
            let [left, right] =
                [left, right].map(|side| if is_signed { side.xor(&flip) } else { side });
            format!("(WIDE_COMPARE({}, {left}, {right}) {symbol} 0)", c_type(&self.ty))
        } else if is_signed {
            format!("({} {symbol} {})", left.signed(), right.signed())
        } else {
            format!("({} {symbol} {})", left.contained(), right.contained())
        };
        Self::new(Type::BOOL, code)
    }

    pub(super) fn is_zero(&self) -> Self {
        self.compare(Predicate::Equal, &Self::zero(self.width()))
    }

    /// `yes` if this condition holds, else `no`.
    pub(super) fn select(&self, yes: &Self, no: &Self) -> Self {
        let cast = if yes.is_wide() { String::new() } else { format!("({})", c_type(&yes.ty)) };
        Self::new(yes.ty.clone(), format!("{cast}({self} ? {yes} : {no})"))
            .within_unsigned(yes.unsigned_bits.max(no.unsigned_bits))
            .within_signed(yes.signed_bits.max(no.signed_bits))
    }
}
