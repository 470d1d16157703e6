//! The calls that allocate memory.

mod chain;

pub(super) use chain::{Block, Chain, Fit, HEADER_SIZE};

use super::DosError;
use super::process::Process;
use crate::call::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Allocates the lowest block that fits. A failure tells the largest size that would.
    0x48 MALLOC => malloc(size), 400;
    /// Frees a block, or with 0 every block that the caller owns.
    0x49 MFREE => mfree(pointer), 400;
    /// Resizes a block in place.
    0x4A SETBLOCK => setblock(pointer, size), 300;
    /// Allocates the lowest, the smallest or the highest block that fits.
    0x88 MALLOC2 => malloc2(mode, size), 400;
    /// Allocates from the main heap, as `_MALLOC2` does.
    0xAD S_MALLOC => malloc2(mode, size), 400;
    /// Frees a block of the main heap.
    0xAE S_MFREE => mfree(pointer), 400;
];

/// In the mode of `_MALLOC2`: an owner follows the size.
const WITH_OWNER: u16 = 0x8000;

fn malloc(cx: &mut Context, size: u32) -> Outcome<Address> {
    malloc2(cx, 0, size)
}

fn malloc2(cx: &mut Context, mode: u16, size: u32) -> Outcome<Address> {
    let fit = match mode as u8 {
        0 => Fit::Lowest,
        1 => Fit::Smallest,
        2 => Fit::Highest,
        _ => return Err(DosError::BadParameter.into()),
    };
    let owner = match mode & WITH_OWNER {
        0 => Process::current(&mut cx.guest)?.block(),
        _ => Block(cx.next("owner")?),
    };
    Ok(Chain::read(cx)?.allocate(&mut cx.guest, fit, size, owner)?.contents())
}

fn mfree(cx: &mut Context, pointer: Address) -> Outcome<i32> {
    let chain = Chain::read(cx)?;
    if pointer.0 == 0 {
        let process = Process::current(&mut cx.guest)?;
        chain.free_owned(cx, process.block())?;
    } else {
        chain.free(cx, Block::holding(pointer))?;
    }
    Ok(0)
}

fn setblock(cx: &mut Context, pointer: Address, size: u32) -> Outcome<i32> {
    Chain::read(cx)?.resize(&mut cx.guest, Block::holding(pointer), size)?;
    Ok(0)
}
