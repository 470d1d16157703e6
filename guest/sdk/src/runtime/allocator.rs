//! The default allocator: a heap at the end of the process's memory block, which grows with it.

#![expect(unsafe_code, reason = "an allocator hands out raw memory")]

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr;

use super::heap::{Heap, Memory};
use crate::sys::{dos, process};

/// The block grows by this much more than is needed, to save calls.
const SPARE: usize = 16 * 1024;

struct ProcessBlock;

// SAFETY: start-up leaves nothing above `heap_start`, and `_SETBLOCK` makes the rest the process's.
unsafe impl Memory for ProcessBlock {
    fn start(&self) -> usize {
        process::heap_start()
    }

    fn extend(&mut self, end: usize) -> Option<usize> {
        [end.saturating_add(SPARE), end].into_iter().find(|&end| process::extend_to(end))
    }
}

struct Allocator(UnsafeCell<Heap<ProcessBlock>>);

static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Heap::new(ProcessBlock)));

// SAFETY: a guest has one thread, and `with` keeps interrupt handlers out.
unsafe impl Sync for Allocator {}

impl Allocator {
    fn with<T>(&self, action: impl FnOnce(&mut Heap<ProcessBlock>) -> T) -> T {
        dos::refuse_in_interrupt();
        // SAFETY: nothing else runs, and the heap does not call the allocator.
        action(unsafe { &mut *self.0.get() })
    }
}

// SAFETY: the heap's blocks are aligned, and stay apart until they are freed.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ptr::with_exposed_provenance_mut(self.with(|heap| heap.allocate(layout)).unwrap_or(0))
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        // SAFETY: the caller got the pointer from this allocator.
        unsafe { free(pointer) };
    }

    #[inline(never)]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller got `old` from this allocator, and vouches for the new layout.
        unsafe {
            if self.with(|heap| heap.resize(old.expose_provenance(), size)) {
                return ptr::with_exposed_provenance_mut(old.addr());
            }
            let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !new.is_null() {
                new.copy_from_nonoverlapping(old, layout.size());
                free(old);
            }
            new
        }
    }
}

/// Takes no layout, so that its many callers need not pass one.
#[inline(never)]
unsafe fn free(pointer: *mut u8) {
    // SAFETY: the caller got the pointer from this allocator.
    ALLOCATOR.with(|heap| unsafe { heap.free(pointer.expose_provenance()) });
}

// What rustc calls when no crate has a `#[global_allocator]`. The contracts are `GlobalAlloc`'s.

#[rustc_std_internal_symbol]
unsafe fn __rdl_alloc(size: usize, align: usize) -> *mut u8 {
    // SAFETY: as the caller promises.
    unsafe { ALLOCATOR.alloc(Layout::from_size_align_unchecked(size, align)) }
}

#[rustc_std_internal_symbol]
unsafe fn __rdl_alloc_zeroed(size: usize, align: usize) -> *mut u8 {
    // SAFETY: as the caller promises.
    unsafe { ALLOCATOR.alloc_zeroed(Layout::from_size_align_unchecked(size, align)) }
}

#[rustc_std_internal_symbol]
unsafe fn __rdl_dealloc(pointer: *mut u8, size: usize, align: usize) {
    // SAFETY: as the caller promises.
    unsafe { ALLOCATOR.dealloc(pointer, Layout::from_size_align_unchecked(size, align)) }
}

#[rustc_std_internal_symbol]
unsafe fn __rdl_realloc(old: *mut u8, size: usize, align: usize, new_size: usize) -> *mut u8 {
    // SAFETY: as the caller promises.
    unsafe { ALLOCATOR.realloc(old, Layout::from_size_align_unchecked(size, align), new_size) }
}
