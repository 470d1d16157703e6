//! An allocator, and functions with names that GCC calls by itself.

use alloc::vec::Vec;
use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;
use core::sync::atomic::{AtomicU8, AtomicUsize, Ordering};

use x68kit_sdk::println;

struct Bump {
    memory: [AtomicU8; 100_000],
    used: AtomicUsize,
}

#[global_allocator]
static HEAP: Bump = Bump { memory: [const { AtomicU8::new(0) }; _], used: AtomicUsize::new(0) };

// SAFETY: blocks are aligned, lie within the memory, and are never used twice.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let room = layout.size() + layout.align();
        let start = self.used.fetch_add(room, Ordering::Relaxed);
        let block = self.memory[start..][..room].as_ptr().cast::<u8>().cast_mut();
        block.map_addr(|address| address.next_multiple_of(layout.align()))
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, size: usize) -> *mut u8 {
    for index in 0..size {
        // SAFETY: the caller vouches for the block.
        unsafe { to.add(index).write_volatile(byte as u8) };
    }
    to
}

#[unsafe(no_mangle)]
extern "C" fn __lshrdi3(value: u64, count: u32) -> u64 {
    (0..count).fold(value, |value, _| black_box(value) / 2)
}

pub fn run() {
    let squares: Vec<u32> = (0..100).map(|n| n * n).collect();
    let is_own = HEAP.memory.as_ptr_range().contains(&squares.as_ptr().cast());
    println!("allocator {is_own} {}", squares.iter().sum::<u32>());

    let mut bytes = [0_u8; 5];
    let fill: unsafe extern "C" fn(*mut u8, i32, usize) -> *mut u8 = black_box(memset);
    // SAFETY: the array has three bytes and more.
    unsafe { fill(bytes.as_mut_ptr(), 7, 3) };
    let shift: extern "C" fn(u64, u32) -> u64 = black_box(__lshrdi3);
    println!("own {bytes:?} {} {}", shift(1 << 40, 9), black_box(1_u64 << 40) >> black_box(9));
}
