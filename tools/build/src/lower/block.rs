//! Copying and filling blocks of memory.

use super::Lowering;
use super::convention::Assembly;
use super::expression::{Expr, width_of};
use super::memory::{Place, pieces};
use crate::error::Translated;
use crate::ir::Type;

/// The length of the unrolled `x68kit_copy_longs` and `x68kit_fill_longs`.
const UNROLLED_LONGS: u32 = 64;

impl Lowering<'_> {
    /// The moves for a block short enough to handle in line.
    fn short_block(&self, size: &Expr, alignment: u32) -> Option<Vec<(u32, Type)>> {
        let limit = if self.function.prefers_size { 4 } else { 10 };
        let moves = pieces(size.small_constant()?, if alignment >= 2 { 4 } else { 1 });
        let moves: Vec<_> =
            moves.take(limit + 1).map(|(at, size)| (at, Type::Int(8 * size))).collect();
        (moves.len() <= limit).then_some(moves)
    }

    /// Enters an unrolled routine so as to handle the whole longs of a block. Gives their size.
    fn unrolled(
        &mut self,
        routine: &str,
        size: &Expr,
        alignment: u32,
        operands: [(&str, &Expr); 2],
    ) -> Option<u32> {
        let longs = size.small_constant().filter(|_| alignment >= 2)? / 4;
        (longs <= UNROLLED_LONGS).then(|| {
            self.assembly(Assembly {
                code: format!("jsr {routine}+{}", 2 * (UNROLLED_LONGS - longs)),
                inputs: operands
                    .iter()
                    .map(|(register, value)| (*register, (*value).clone()))
                    .collect(),
                clobbers: operands.iter().map(|(register, _)| *register).collect(),
                ..Assembly::default()
            });
            4 * longs
        })
    }

    pub(super) fn copy_memory(
        &mut self,
        to: &Expr,
        from: &Expr,
        size: &Expr,
        alignment: u32,
    ) -> Translated<()> {
        if let Some(moves) = self.short_block(size, alignment) {
            for (offset, ty) in moves {
                let source = Place::plain(from, alignment).at(offset).read(&ty);
                self.store_scalar(&Place::plain(to, alignment).at(offset), &source);
            }
            Ok(())
        } else if let Some(done) =
            self.unrolled("x68kit_copy_longs", size, alignment, [("a0", to), ("a1", from)])
        {
            self.copy_memory(
                &to.offset(done),
                &from.offset(done),
                &remainder_of_longs(size),
                alignment,
            )
        } else {
            self.call_runtime("x68kit_memcpy", &[to.clone(), from.clone(), size.resize(32)])
        }
    }

    pub(super) fn fill_memory(
        &mut self,
        to: &Expr,
        byte: &Expr,
        size: &Expr,
        alignment: u32,
    ) -> Translated<()> {
        let long =
            byte.small_constant().map(|byte| Expr::number(byte.wrapping_mul(0x0101_0101), 32));
        let alignment = if long.is_some() { alignment } else { 1 };
        let long = long.unwrap_or_else(|| byte.clone());
        if let Some(moves) = self.short_block(size, alignment) {
            for (offset, ty) in moves {
                self.store_scalar(
                    &Place::plain(to, alignment).at(offset),
                    &long.resize(width_of(&ty)),
                );
            }
            Ok(())
        } else if let Some(done) =
            self.unrolled("x68kit_fill_longs", size, alignment, [("a0", to), ("d0", &long)])
        {
            self.fill_memory(&to.offset(done), byte, &remainder_of_longs(size), alignment)
        } else {
            self.call_runtime("x68kit_memset", &[to.clone(), byte.clone(), size.resize(32)])
        }
    }
}

fn remainder_of_longs(size: &Expr) -> Expr {
    Expr::number(size.small_constant().unwrap_or(0) % 4, 32)
}
