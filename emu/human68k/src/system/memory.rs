//! The calls that allocate memory.

use crate::error::DosError;
use crate::kernel::chain::{Block, Chain, Fit, HEADER_SIZE, Heap};
use crate::kernel::prelude::*;
use crate::kernel::psp::Process;
use crate::threads;

pub(crate) const CALLS: &[Call] = calls![
    /// Allocates the lowest block that fits. A failure tells the largest size that would.
    0x48 MALLOC => malloc(size), 400;
    /// Frees a block, or with 0 every block that the caller owns.
    0x49 MFREE => mfree(pointer), 400;
    /// Resizes a block in place.
    0x4A SETBLOCK => setblock(pointer, size), 300;
    /// Allocates the lowest, the smallest or the highest block that fits.
    0x88 MALLOC2 => malloc2(mode, size), 400;
    /// Allocates from the main heap, as `_MALLOC2` does.
    0xAD S_MALLOC => s_malloc(mode, size), 400;
    /// Frees a block of the main heap.
    0xAE S_MFREE => s_mfree(pointer), 400;
    /// Gives a thread a heap of its own, with a first block of `size` bytes.
    0xAF S_PROCESS => s_process(thread, start, length, size), 400;
];

/// In the mode of `_MALLOC2`: an owner follows the size.
const WITH_OWNER: u16 = 0x8000;

fn malloc(cx: &mut Context, size: u32) -> Outcome<Address> {
    malloc2(cx, 0, size)
}

fn malloc2(cx: &mut Context, mode: u16, size: u32) -> Outcome<Address> {
    let heap = Heap::current(&mut cx.guest)?;
    allocate(cx, heap, mode, size)
}

fn s_malloc(cx: &mut Context, mode: u16, size: u32) -> Outcome<Address> {
    let heap = threads::main_heap(&mut cx.guest)?;
    allocate(cx, heap, mode, size)
}

fn allocate(cx: &mut Context, heap: Heap, mode: u16, size: u32) -> Outcome<Address> {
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
    Ok(Chain::read_heap(cx, heap)?.allocate(&mut cx.guest, fit, size, owner)?.contents())
}

fn mfree(cx: &mut Context, pointer: Address) -> Outcome<i32> {
    let chain = Chain::read(cx)?;
    if pointer.0 == 0 {
        let process = Process::current(&mut cx.guest)?;
        chain.free_owned(&mut cx.guest, process.block())?;
    } else {
        chain.free(&mut cx.guest, Block::holding(pointer))?;
    }
    Ok(0)
}

fn s_mfree(cx: &mut Context, pointer: Address) -> Outcome<i32> {
    let (own, main) = (Heap::current(&mut cx.guest)?, threads::main_heap(&mut cx.guest)?);
    Chain::read_heap(cx, main)?.free(&mut cx.guest, Block::holding(pointer))?;
    // A thread that frees the heap it lives in has asked to end.
    if own.first == pointer { threads::kill_pr(cx) } else { Ok(0) }
}

fn s_process(
    cx: &mut Context,
    thread: u16,
    start: Address,
    length: u32,
    size: u32,
) -> Outcome<Address> {
    if length.checked_sub(HEADER_SIZE) < Some(size) {
        return Err(DosError::BadParameter.into());
    }
    threads::set_heap(&mut cx.guest, thread, Heap { first: start, end: start + length })?;
    Block(start).start_heap(&mut cx.guest, size)?;
    Ok(Block(start).contents())
}

fn setblock(cx: &mut Context, pointer: Address, size: u32) -> Outcome<i32> {
    Chain::read(cx)?.resize(&mut cx.guest, Block::holding(pointer), size)?;
    Ok(0)
}
