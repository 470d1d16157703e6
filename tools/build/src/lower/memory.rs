//! Loads, stores and atomics.

use super::expression::{Expr, c_type, width_of};
use super::operand::scalars;
use super::{Lowering, Parts};
use crate::error::Translated;
use crate::ir::{AtomicOp, Memory, Operand, Predicate, Type};

/// A place in memory, and what may be assumed about it.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) address: Expr,
    pub(super) is_even: bool,
    pub(super) is_volatile: bool,
}

impl Place {
    pub(super) fn plain(address: &Expr, alignment: u32) -> Self {
        Self { address: address.clone(), is_even: alignment >= 2, is_volatile: false }
    }

    pub(super) fn at(&self, offset: u32) -> Self {
        let is_even = self.is_even && offset.is_multiple_of(2);
        Self { address: self.address.offset(offset), is_even, ..*self }
    }

    /// Whether one C expression can read or write a value of this type here. GCC would take the
    /// halves of a `u64` in either order.
    fn takes_whole(&self, ty: &Type) -> bool {
        matches!(width_of(ty), 8 | 16 | 32)
            || width_of(ty) == 64 && self.is_even && !self.is_volatile
    }

    /// The family of macros in `prelude.h` for an address that may be odd.
    fn unaligned(&self) -> &'static str {
        if self.is_volatile { "volatile" } else { "odd" }
    }

    /// A C lvalue, unless the address may be too odd for the type.
    fn direct(&self, ty: &Type) -> Option<String> {
        let volatile = if self.is_volatile { "volatile " } else { "" };
        (self.is_even || width_of(ty) == 8)
            .then(|| format!("(*({} {volatile}*){})", c_type(ty), self.address))
    }

    pub(super) fn read(&self, ty: &Type) -> Expr {
        let (kind, width) = (self.unaligned(), width_of(ty));
        let by_bytes = || format!("({})load_{kind}{width}({})", c_type(ty), self.address);
        Expr::new(ty.clone(), self.direct(ty).unwrap_or_else(by_bytes))
    }

    /// A C statement.
    fn write(&self, value: &Expr) -> String {
        if let Some(place) = self.direct(&value.ty) {
            return format!("{place} = {value};");
        }
        let (kind, width) = (self.unaligned(), value.width());
        format!("store_{kind}{width}({}, {});", self.address, value.as_integer())
    }
}

/// Cuts `size` bytes into pieces of at most `largest`, as offsets and sizes.
pub(super) fn pieces(size: u32, largest: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    let piece = move |offset: u32| {
        (offset < size).then(|| (offset, 1 << (size - offset).min(largest).ilog2()))
    };
    std::iter::successors(piece(0), move |(offset, length)| piece(offset + length))
}

/// Where the bytes of each 32-bit word of a big-endian integer lie, from the lowest address up.
fn word_spans(size: u32) -> impl Iterator<Item = (u32, u32)> {
    let first = (size + 3) % 4 + 1;
    (first..=size).step_by(4).map(|end| (end.saturating_sub(4), end.min(4)))
}

impl Lowering<'_> {
    pub(super) fn place(&mut self, memory: &Memory) -> Translated<Place> {
        let place = Place::plain(&self.scalar(&memory.address)?, memory.alignment);
        Ok(Place { is_volatile: memory.is_volatile || memory.is_atomic, ..place })
    }

    /// Makes one access to memory. Other accesses may not move across an atomic one, and no
    /// interrupt handler may run in the middle of one that takes several instructions.
    fn with_place<T>(
        &mut self,
        memory: &Memory,
        is_one_instruction: bool,
        access: impl FnOnce(&mut Self, &Place) -> Translated<T>,
    ) -> Translated<T> {
        let place = self.place(memory)?;
        if !memory.is_atomic {
            return access(self, &place);
        }
        self.statement("BARRIER();");
        let state =
            (!is_one_instruction).then(|| self.bind(&Expr::int(64, "begin_atomic()".into())));
        let result = access(self, &place);
        if let Some(state) = state {
            self.statement(format_args!("end_atomic({state});"));
        }
        self.statement("BARRIER();");
        result
    }

    pub(super) fn load(&mut self, ty: &Type, memory: &Memory) -> Translated<Parts> {
        self.with_place(memory, width_of(ty) <= 32, |lowering, place| lowering.load_from(place, ty))
    }

    pub(super) fn load_from(&mut self, place: &Place, ty: &Type) -> Translated<Parts> {
        let load = |(offset, ty): &(u32, Type)| self.load_scalar(&place.at(*offset), ty);
        Ok(scalars(ty)?.iter().map(load).collect())
    }

    fn load_scalar(&mut self, place: &Place, ty: &Type) -> Expr {
        if place.takes_whole(ty) {
            return self.bind(&place.read(ty));
        }
        let words = word_spans(ty.store_size()).map(|(start, size)| {
            pieces(size, 4).fold(Expr::zero(32), |word, (offset, length)| {
                let piece = self.bind(&place.at(start + offset).read(&Type::Int(8 * length)));
                word.or(&piece.resize(32).shift_left_by(8 * (size - offset - length)))
            })
        });
        let (width, mut words) = (width_of(ty), words.collect::<Vec<_>>());
        words.reverse();
        Expr::wrapped(width, Expr::from_words(width, &words)).reinterpret(ty)
    }

    pub(super) fn store(&mut self, value: &Operand, memory: &Memory) -> Translated<()> {
        let parts = self.parts(value)?;
        self.with_place(memory, width_of(&value.ty) <= 32, |lowering, place| {
            for ((offset, _), part) in scalars(&value.ty)?.iter().zip(&parts) {
                lowering.store_scalar(&place.at(*offset), part);
            }
            Ok(())
        })
    }

    pub(super) fn store_scalar(&mut self, place: &Place, value: &Expr) {
        if place.takes_whole(&value.ty) {
            return self.statement(place.write(value));
        }
        let words = value.words().into_iter().rev();
        for ((start, size), word) in word_spans(value.ty.store_size()).zip(words) {
            for (offset, length) in pieces(size, 4) {
                let piece = word.shift_right_by(8 * (size - offset - length)).resize(8 * length);
                self.store_scalar(&place.at(start + offset), &piece);
            }
        }
    }

    /// Replaces a value with no interrupt handler running in between, and gives the old one.
    fn update(
        &mut self,
        memory: &Memory,
        ty: &Type,
        new: impl FnOnce(&Expr) -> Expr,
    ) -> Translated<Expr> {
        self.with_place(memory, false, |lowering, place| {
            let old = lowering.load_scalar(place, ty);
            lowering.store_scalar(place, &new(&old));
            Ok(old)
        })
    }

    pub(super) fn atomic(
        &mut self,
        op: AtomicOp,
        memory: &Memory,
        operand: &Operand,
    ) -> Translated<Expr> {
        let value = self.scalar(operand)?;
        self.update(memory, &operand.ty, |old| {
            let (old, new) = (old.as_integer(), value.as_integer());
            let keep_if = |predicate| old.compare(predicate, &new).select(&old, &new);
            let result = match op {
                AtomicOp::Exchange => new.clone(),
                AtomicOp::Add => old.add(&new),
                AtomicOp::Subtract => old.subtract(&new),
                AtomicOp::And => old.and(&new),
                AtomicOp::Nand => old.and(&new).not(),
                AtomicOp::Or => old.or(&new),
                AtomicOp::Xor => old.xor(&new),
                AtomicOp::SignedMax => keep_if(Predicate::Greater),
                AtomicOp::SignedMin => keep_if(Predicate::Less),
                AtomicOp::UnsignedMax => keep_if(Predicate::Above),
                AtomicOp::UnsignedMin => keep_if(Predicate::Below),
            };
            result.reinterpret(&operand.ty)
        })
    }

    pub(super) fn compare_exchange(
        &mut self,
        memory: &Memory,
        expected: &Operand,
        new: &Operand,
    ) -> Translated<Parts> {
        let (expected, new) = (self.scalar(expected)?, self.scalar(new)?);
        let matches = |old: &Expr| old.compare(Predicate::Equal, &expected);
        let old = self.update(memory, &new.ty, |old| matches(old).select(&new, old))?;
        Ok(vec![old.clone(), matches(&old)])
    }
}
