//! A heap with boundary tags and free lists by size.
//!
//! A block starts with a word that holds its size and two flags. A free block also has the links of
//! its list, and ends with its size, so that the block above can merge with it. Free blocks never
//! touch each other, nor the unused top of the heap.
//!
//! It is the SDK's own because an allocation has to cost hundreds of cycles, not thousands, and
//! because published allocators take a word to be aligned to its size, which here it is not.

#![expect(unsafe_code, reason = "the heap's records lie in raw memory")]

use core::alloc::Layout;
use core::ptr;

const WORD: usize = size_of::<usize>();
/// Sizes are multiples of this, and so are the addresses that are handed out.
const GRAIN: usize = 2 * WORD;
const SMALLEST: usize = 4 * WORD;
/// More than any request can get, and little enough that sums of sizes cannot overflow.
const TOO_LARGE: usize = 1 << 24;
/// Below this there is a list for each size, and from it one for each power of two.
const LARGE: usize = 16 * GRAIN;
const LISTS: usize = 32;

const IS_FREE: usize = 1;
const FOLLOWS_FREE: usize = 2;

/// Where a heap lies.
///
/// # Safety
///
/// From `start` up to the last result of `extend`, the memory is the heap's alone.
pub(super) unsafe trait Memory {
    fn start(&self) -> usize;
    /// Makes the memory reach at least to `end`, and returns where it does.
    fn extend(&mut self, end: usize) -> Option<usize>;
}

/// The address of a block's first word, or 0 for none. Only a [`Heap`] makes them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Block(usize);

impl Block {
    const NONE: Self = Self(0);
    const TAG: isize = 0;
    const NEXT: isize = 1;
    const PREVIOUS: isize = 2;
    const SIZE_BELOW: isize = -1;

    fn get(self, field: isize) -> usize {
        // SAFETY: the heap reads only fields that it has written, inside its memory.
        unsafe { ptr::with_exposed_provenance::<usize>(self.0).offset(field).read() }
    }

    fn set(self, field: isize, value: usize) {
        // SAFETY: the heap writes only tags and free blocks, which nobody else refers to.
        unsafe { ptr::with_exposed_provenance_mut::<usize>(self.0).offset(field).write(value) }
    }

    fn size(self) -> usize {
        self.get(Self::TAG) & !(IS_FREE | FOLLOWS_FREE)
    }

    fn has(self, flag: usize) -> bool {
        self.get(Self::TAG) & flag != 0
    }

    /// For a block in use.
    fn set_size(self, size: usize) {
        self.set(Self::TAG, size | self.get(Self::TAG) & FOLLOWS_FREE);
    }

    fn plus(self, bytes: usize) -> Self {
        Self(self.0 + bytes)
    }
}

fn block_size(bytes: usize) -> usize {
    ((bytes + WORD + GRAIN - 1) & !(GRAIN - 1)).max(SMALLEST)
}

fn list_of(size: usize) -> usize {
    let list =
        if size < LARGE { size / GRAIN } else { (size / LARGE).ilog2() as usize + LARGE / GRAIN };
    (list - SMALLEST / GRAIN).min(LISTS - 1)
}

pub(super) struct Heap<M> {
    memory: M,
    /// Where the next new block will be, or none before the first.
    top: Block,
    end: usize,
    lists: [Block; LISTS],
    /// A bit for each list that is not empty.
    filled: u32,
}

impl<M: Memory> Heap<M> {
    pub(super) const fn new(memory: M) -> Self {
        Self { memory, top: Block::NONE, end: 0, lists: [Block::NONE; LISTS], filled: 0 }
    }

    pub(super) fn allocate(&mut self, layout: Layout) -> Option<usize> {
        if layout.size() | layout.align() >= TOO_LARGE {
            return None;
        }
        let size = block_size(layout.size());
        let block = if layout.align() <= GRAIN {
            self.take(size)
        } else {
            self.take_aligned(size, layout.align())
        };
        Some(block?.0 + WORD)
    }

    /// # Safety
    ///
    /// `address` came from `allocate`, and is used no more.
    pub(super) unsafe fn free(&mut self, address: usize) {
        self.release(Block(address - WORD));
    }

    /// Changes a block's size if that can be done where it lies, as shrinking always can.
    ///
    /// # Safety
    ///
    /// `address` came from `allocate`, and has not been freed.
    pub(super) unsafe fn resize(&mut self, address: usize, bytes: usize) -> bool {
        let (block, wanted) = (Block(address - WORD), block_size(bytes.min(TOO_LARGE)));
        let (size, above) = (block.size(), block.plus(block.size()));
        if wanted <= size {
            self.trim(block, wanted);
        } else if above == self.top && self.raise_top(wanted - size).is_some() {
            block.set_size(wanted);
        } else if above != self.top && above.has(IS_FREE) && size + above.size() >= wanted {
            self.claim(above);
            block.set_size(size + above.size());
            self.trim(block, wanted);
        }
        block.size() >= wanted
    }

    #[inline(never)]
    fn take(&mut self, size: usize) -> Option<Block> {
        let Some(block) = self.find(size) else {
            let block = self.raise_top(size)?;
            block.set(Block::TAG, size);
            return Some(block);
        };
        self.claim(block);
        self.trim(block, size);
        Some(block)
    }

    /// Takes more than enough, and frees both ends.
    #[cold]
    fn take_aligned(&mut self, size: usize, alignment: usize) -> Option<Block> {
        let whole = self.take(size + alignment + SMALLEST)?;
        let block = Block(((whole.0 + SMALLEST + WORD + alignment - 1) & !(alignment - 1)) - WORD);
        block.set(Block::TAG, whole.size() - (block.0 - whole.0));
        whole.set_size(block.0 - whole.0);
        self.release(whole);
        self.trim(block, size);
        Some(block)
    }

    fn find(&self, size: usize) -> Option<Block> {
        let list = list_of(size);
        let mut block = self.lists[list];
        while block != Block::NONE {
            if block.size() >= size {
                return Some(block);
            }
            block = Block(block.get(Block::NEXT));
        }
        let larger = self.filled >> list >> 1;
        (larger != 0).then(|| self.lists[(list + 1 + larger.trailing_zeros() as usize) % LISTS])
    }

    /// Returns the old top.
    fn raise_top(&mut self, bytes: usize) -> Option<Block> {
        if self.top.0 + bytes > self.end {
            if self.top == Block::NONE {
                self.top = Block(self.memory.start().next_multiple_of(GRAIN) + WORD);
            }
            self.end = self.memory.extend(self.top.0 + bytes)?;
        }
        let raised = self.top.plus(bytes);
        Some(core::mem::replace(&mut self.top, raised))
    }

    /// Puts a free block to use.
    fn claim(&mut self, block: Block) {
        self.unlink(block);
        let above = block.plus(block.size());
        block.set(Block::TAG, block.size());
        above.set(Block::TAG, above.get(Block::TAG) & !FOLLOWS_FREE);
    }

    /// Frees what a block in use has beyond `size`, if that makes a block.
    fn trim(&mut self, block: Block, size: usize) {
        let surplus = block.size() - size;
        if surplus >= SMALLEST {
            block.set_size(size);
            block.plus(size).set(Block::TAG, surplus);
            self.release(block.plus(size));
        }
    }

    #[inline(never)]
    fn release(&mut self, mut block: Block) {
        let mut above = block.plus(block.size());
        if block.has(FOLLOWS_FREE) {
            block = Block(block.0 - block.get(Block::SIZE_BELOW));
            self.unlink(block);
        }
        if above == self.top {
            self.top = block;
            return;
        }
        if above.has(IS_FREE) {
            self.unlink(above);
            above = above.plus(above.size());
        }
        let size = above.0 - block.0;
        block.set(Block::TAG, size | IS_FREE);
        above.set(Block::SIZE_BELOW, size);
        above.set(Block::TAG, above.get(Block::TAG) | FOLLOWS_FREE);

        let list = list_of(size);
        let next = core::mem::replace(&mut self.lists[list], block);
        block.set(Block::NEXT, next.0);
        block.set(Block::PREVIOUS, Block::NONE.0);
        if next == Block::NONE {
            self.filled |= 1 << list;
        } else {
            next.set(Block::PREVIOUS, block.0);
        }
    }

    #[inline(never)]
    fn unlink(&mut self, block: Block) {
        let (next, previous) = (Block(block.get(Block::NEXT)), Block(block.get(Block::PREVIOUS)));
        if next != Block::NONE {
            next.set(Block::PREVIOUS, previous.0);
        }
        if previous == Block::NONE {
            let list = list_of(block.size());
            self.lists[list] = next;
            if next == Block::NONE {
                self.filled &= !(1 << list);
            }
        } else {
            previous.set(Block::NEXT, next.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use core::ops::Range;
    use std::vec;
    use std::vec::Vec;

    use super::*;

    // SAFETY: the test leaks the range, and gives it to one heap.
    unsafe impl Memory for Range<usize> {
        fn start(&self) -> usize {
            self.start
        }

        fn extend(&mut self, end: usize) -> Option<usize> {
            (end <= self.end).then_some(end)
        }
    }

    fn contents(address: usize, size: usize) -> &'static mut [u8] {
        // SAFETY: the test passes blocks that it holds.
        unsafe { core::slice::from_raw_parts_mut(ptr::with_exposed_provenance_mut(address), size) }
    }

    #[test]
    fn blocks_keep_their_contents_and_all_memory_comes_back() {
        const BYTES: usize = 60_000;
        let start = vec![0_u8; BYTES].leak().as_mut_ptr().expose_provenance();
        let mut heap = Heap::new(start..start + BYTES);
        let mut random = fastrand::Rng::with_seed(68_000);
        let (mut held, mut refusals) = (Vec::<(usize, usize, u8)>::new(), 0);
        for _ in 0..50_000 {
            let limit = 4 << random.u8(..11);
            let (size, mark) = (random.usize(1..limit), random.u8(..));
            let block = if held.is_empty() || random.bool() {
                let layout = Layout::from_size_align(size, 1 << random.u8(..7)).unwrap();
                let address = heap.allocate(layout);
                assert!(address.is_none_or(|address| address.is_multiple_of(layout.align())));
                refusals += u32::from(address.is_none());
                address
            } else {
                let (address, old_size, old_mark) = held.swap_remove(random.usize(..held.len()));
                assert!(contents(address, old_size).iter().all(|&byte| byte == old_mark));
                // SAFETY: the block was held, and is freed once.
                unsafe {
                    let is_resized = random.bool() && heap.resize(address, size);
                    is_resized.then_some(address).ok_or_else(|| heap.free(address)).ok()
                }
            };
            if let Some(address) = block {
                assert!(start <= address && address + size <= start + BYTES);
                contents(address, size).fill(mark);
                held.push((address, size, mark));
            }
        }
        assert!(refusals > 0, "the heap was never full");
        for (address, ..) in held {
            // SAFETY: the block was held.
            unsafe { heap.free(address) };
        }
        assert!(heap.allocate(Layout::array::<u8>(BYTES - 2 * SMALLEST).unwrap()).is_some());
    }
}
