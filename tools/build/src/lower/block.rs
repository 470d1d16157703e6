//! Copying and filling blocks of memory.
//!
//! Where the block is volatile, each byte is read or written once, upwards, and by words wherever
//! the address allows: the X68000's video chips take a byte write differently from a word's.

use super::Lowering;
use super::expression::{Expr, width_of};
use super::memory::{Place, pieces};
use super::registers::Assembly;
use crate::error::Translated;
use crate::ir::Type;

/// The length of the unrolled `x68kit_copy_longs` and `x68kit_fill_longs`.
const UNROLLED_LONGS: u32 = 64;

impl Lowering<'_> {
    /// The moves for a block short enough to handle in line.
    fn short_block(&self, size: &Expr, by_longs: bool) -> Option<Vec<(u32, Type)>> {
        let limit = if self.function.prefers_size { 4 } else { 10 };
        let moves = pieces(size.small_constant()?, if by_longs { 4 } else { 1 });
        let moves: Vec<_> =
            moves.take(limit + 1).map(|(at, size)| (at, Type::Int(8 * size))).collect();
        (moves.len() <= limit).then_some(moves)
    }

    /// Enters an unrolled routine so as to handle the whole longs of a block. Gives their size.
    fn unrolled(
        &mut self,
        routine: &str,
        size: &Expr,
        by_longs: bool,
        operands: [(&str, &Expr); 2],
    ) -> Option<u32> {
        let longs = size.small_constant().filter(|_| by_longs)? / 4;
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

    pub(super) fn copy_memory(&mut self, to: &Place, from: &Place, size: &Expr) -> Translated<()> {
        let by_longs = to.is_even && from.is_even;
        let is_volatile = to.is_volatile || from.is_volatile;
        let operands = [("a0", &to.address), ("a1", &from.address)];
        if let Some(moves) = self.short_block(size, by_longs).filter(|_| by_longs || !is_volatile) {
            for (offset, ty) in moves {
                self.store_scalar(&to.at(offset), &from.at(offset).read(&ty));
            }
            Ok(())
        } else if let Some(done) = self.unrolled("x68kit_copy_longs", size, by_longs, operands) {
            self.copy_memory(&to.at(done), &from.at(done), &remainder_of_longs(size))
        } else {
            self.call_copy("x68kit_memcpy", to, from, size)
        }
    }

    /// As [`Self::copy_memory`], for blocks that may overlap.
    pub(super) fn move_memory(&mut self, to: &Place, from: &Place, size: &Expr) -> Translated<()> {
        self.call_copy("x68kit_memmove", to, from, size)
    }

    fn call_copy(&mut self, name: &str, to: &Place, from: &Place, size: &Expr) -> Translated<()> {
        let arguments = [to.address.clone(), from.address.clone(), size.resize(32)];
        if to.is_volatile || from.is_volatile {
            let [to, from, size] = arguments;
            self.statement(format_args!("x68kit_volatile_copy({to}, {from}, {size});"));
            return Ok(());
        }
        self.call_runtime(name, &arguments)
    }

    pub(super) fn fill_memory(&mut self, to: &Place, byte: &Expr, size: &Expr) -> Translated<()> {
        let long =
            byte.small_constant().map(|byte| Expr::number(byte.wrapping_mul(0x0101_0101), 32));
        let by_longs = to.is_even && long.is_some();
        let long = long.unwrap_or_else(|| byte.clone());
        let operands = [("a0", &to.address), ("d0", &long)];
        if let Some(moves) =
            self.short_block(size, by_longs).filter(|_| by_longs || !to.is_volatile)
        {
            for (offset, ty) in moves {
                self.store_scalar(&to.at(offset), &long.resize(width_of(&ty)));
            }
            Ok(())
        } else if let Some(done) = self.unrolled("x68kit_fill_longs", size, by_longs, operands) {
            self.fill_memory(&to.at(done), byte, &remainder_of_longs(size))
        } else if to.is_volatile {
            let (to, size) = (&to.address, size.resize(32));
            self.statement(format_args!("x68kit_volatile_fill({to}, {byte}, {size});"));
            Ok(())
        } else {
            self.call_runtime("x68kit_memset", &[to.address.clone(), byte.clone(), size.resize(32)])
        }
    }
}

fn remainder_of_longs(size: &Expr) -> Expr {
    Expr::number(size.small_constant().unwrap_or(0) % 4, 32)
}
